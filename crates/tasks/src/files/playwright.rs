//! A test file for `@playwright/test`. Text reaches it only through `quoted`.

use std::collections::HashSet;

use super::serialize::quoted;
use super::target::{self, Locator, Words, is_drawn_slider};
use super::{FileNotice, plan};
use crate::recording::placeholders::{self, example, placeholder};
use crate::recording::{Action, Parameter, Recording, Step};
use guide_page::anchor::Anchor;
use guide_page::snapshot::Role;

/// Functions that a test may call, with an empty line between them.
const FUNCTIONS: &str = include_str!("playwright.js.txt");
/// In milliseconds. Playwright's own limit is for the whole test, however many steps it has.
const TIME_TO_START: usize = 30_000;
const TIME_FOR_A_STEP: usize = 3000;

struct Writer<'a> {
    recording: &'a Recording,
    allows_risks: bool,
    notices: &'a mut Vec<FileNotice>,
    lines: Vec<String>,
    open_tabs: HashSet<u32>,
    functions: HashSet<&'static str>,
}

pub(super) fn write(recording: &Recording, allows_risks: bool, notices: &mut Vec<FileNotice>) -> String {
    let mut writer = Writer {
        recording,
        allows_risks,
        notices,
        lines: Vec::new(),
        open_tabs: HashSet::new(),
        functions: HashSet::new(),
    };
    let mut file = vec!["import { test } from \"@playwright/test\";\n".to_owned()];
    writer.lines.push(format!("test.setTimeout({});", TIME_TO_START + TIME_FOR_A_STEP * recording.steps.len()));
    let mut constants = Vec::new();
    for parameter in target::needed(recording) {
        let constant = writer.constant(parameter);
        let fallback = example(parameter).map(|example| format!(" ?? {}", quoted(example)));
        if fallback.is_none() {
            writer.notices.push(FileNotice::NoValue { name: parameter.name.clone() });
        }
        let (fallback, name) = (fallback.unwrap_or_default(), quoted(&parameter.name));
        file.push(format!("const {constant} = process.env.{constant}{fallback}; // {name}"));
        constants.push(constant);
    }
    if !constants.is_empty() {
        file.push(String::new());
        let need = writer.call("need", &format!("{{ {} }}", constants.join(", ")));
        writer.lines.push(format!("{need};"));
    }
    writer.lines.push("const tabs = {};".to_owned());
    for (number, step) in (1..).zip(&recording.steps) {
        writer.step(number, step);
    }
    file.extend(recording.description.lines().map(|line| format!("// {}", quoted(line))));
    file.push(format!("test({}, async ({{ page, context }}) => {{", quoted(&recording.title)));
    file.extend(writer.lines.iter().map(|line| format!("  {line}")));
    file.push("});".to_owned());
    let is_used = |source: &&str| writer.functions.iter().any(|name| source.contains(&format!("function {name}(")));
    file.extend(FUNCTIONS.split("\n\n").filter(is_used).map(|source| format!("\n{}", source.trim_end())));
    file.join("\n") + "\n"
}

impl Writer<'_> {
    fn step(&mut self, number: usize, step: &Step) {
        let tab = format!("tabs[{}]", step.tab);
        self.lines.push(format!("// [{number}] {}", plan::line(step)));
        if step.after_gap {
            self.notices.push(FileNotice::Gap { step: number });
        }
        if step.action == Action::Close {
            if self.open_tabs.remove(&step.tab) {
                self.lines.push(format!("await {tab}.close();"));
            }
            return;
        }
        let is_new = self.open_tabs.insert(step.tab);
        if is_new {
            self.lines.push(format!("{tab} = {};", if number == 1 { "page" } else { "await context.newPage()" }));
        }
        if is_new || target::needs_visit(self.recording, number - 1) {
            self.lines.push(format!("await {tab}.goto({});", self.address(step)));
        }
        match step.action {
            Action::Open => return,
            Action::Switch => return self.lines.push(format!("await {tab}.bringToFront();")),
            _ => {}
        }
        if let Some((notice, words)) = target::refusal(self.recording, number - 1).filter(|_| !self.allows_risks) {
            self.notices.push(notice);
            self.lines.push(format!("throw new Error({});", quoted(&words)));
        }
        self.notices
            .extend(Locator::of(self.recording, step).and_then(|locator| locator.ambiguity_notice(step, number)));
        let Some(mut act) = self.act(step, &tab) else {
            self.notices.extend((step.action != Action::Read).then_some(FileNotice::NotExpressed { step: number }));
            return self
                .lines
                .extend(target::gap(step, number).map(|words| format!("throw new Error({});", quoted(&words))));
        };
        if step.navigates {
            act = self.call("navigating", &format!("{tab}, async () => {act}"));
        }
        if let Some(opened) = step.opens_tab {
            self.open_tabs.insert(opened);
            let opening = self.call("opening", &format!("context, async () => {act}"));
            return self.lines.push(format!("tabs[{opened}] = await {opening};"));
        }
        self.lines.push(format!("await {act};"));
    }

    fn address(&self, step: &Step) -> String {
        let address = step.address();
        match address.split_once('?').filter(|(_, query)| query.contains("[PARAM:")) {
            Some((page, query)) => {
                let encoded = |constant| format!("encodeURIComponent({constant})");
                format!("{} + {}", self.text(&format!("{page}?")), self.text_with(query, encoded))
            }
            None => self.text(&address),
        }
    }

    /// A JavaScript expression for the promise of performing the step. Nothing if Playwright cannot perform it.
    fn act(&mut self, step: &Step, tab: &str) -> Option<String> {
        let scope = step.target.as_ref().map(|anchor| self.scope(anchor, tab));
        let found = scope.as_ref().and_then(|scope| self.find(step, scope));
        let value = step.action.parameter().map(|name| self.text(&placeholder(name))).unwrap_or_default();
        let is_link = step.target.as_ref().is_some_and(|anchor| anchor.role == Some(Role::Link));
        // A Recorder file often does not say what kind of field it has.
        let is_vague = step.target.as_ref().is_some_and(|anchor| {
            anchor.tag.is_empty() && matches!(anchor.role, None | Some(Role::Combobox | Role::Listbox))
        });
        Some(match (&step.action, found) {
            (Action::PressKey { key }, None) => format!("{tab}.keyboard.press(\"{key:?}\")"),
            (Action::Scroll { x, y }, None) if scope.is_none() => format!("{tab}.evaluate(() => scrollTo({x}, {y}))"),
            (_, None) | (Action::Open | Action::Switch | Action::Close | Action::Read, _) => return None,
            // The link may have opened a tab only because the person held this key.
            (Action::Click, Some(it)) if is_link && step.opens_tab.is_some() => {
                format!("({it}).click({{ modifiers: [\"ControlOrMeta\"] }})")
            }
            (Action::Click, Some(it)) => format!("({it}).click()"),
            (Action::DoubleClick, Some(it)) => format!("({it}).dblclick()"),
            (Action::Type { .. }, Some(it)) if is_drawn_slider(step) => self.call("slide", &format!("{it}, {value}")),
            (Action::Type { .. }, Some(it)) if is_vague => self.call("enter", &format!("{it}, {value}")),
            (Action::Type { .. }, Some(it)) => format!("({it}).fill({value})"),
            (Action::Choose { .. }, Some(it)) => format!("({it}).selectOption({value})"),
            (Action::Pick { .. }, Some(it)) => self.call("pick", &format!("{}, {it}, {value}", scope?)),
            (Action::Upload { .. }, Some(it)) => self.call("upload", &format!("{tab}, {it}, {value}")),
            // `setChecked` looks at the box again afterwards, when it would be gone.
            (Action::Check { .. }, Some(it)) if step.navigates => format!("({it}).click()"),
            (Action::Check { on }, Some(it)) => format!("({it}).setChecked({on})"),
            (Action::PressKey { key }, Some(it)) => format!("({it}).press(\"{key:?}\")"),
            (Action::Scroll { x, y }, Some(it)) => format!("({it}).evaluate((area) => area.scrollTo({x}, {y}))"),
        })
    }

    fn scope(&mut self, anchor: &Anchor, tab: &str) -> String {
        anchor.selector.frames.iter().fold(tab.to_owned(), |outer, frame| {
            if frame.css.is_empty() {
                return format!("{outer}.locator(\"iframe, frame\").nth({}).contentFrame()", frame.position);
            }
            let arguments = format!("{outer}, {{ css: {} }}", self.chain(&frame.css));
            format!("(await {}).contentFrame()", self.call("find", &arguments))
        })
    }

    fn find(&mut self, step: &Step, scope: &str) -> Option<String> {
        let (anchor, locator) = step.target.as_ref().zip(Locator::of(self.recording, step))?;
        let words = |words: Words| match words.is_start {
            true => format!("{{ start: {} }}", self.text(words.text)),
            false => self.text(words.text),
        };
        let row: Vec<String> = locator.row.iter().copied().map(words).collect();
        // A row is searched from within, where a path from the top of the page means nothing.
        let own = locator.css.last().map(|css| vec![target::last_compound(css).to_owned()]);
        let css = own.filter(|_| !row.is_empty()).unwrap_or(locator.css);
        let is_bare = locator.name.is_some() && !locator.is_field && !anchor.tag.is_empty();
        let parts = [
            ("role", locator.role.map(|role| quoted(&role))),
            ("name", locator.name.map(words)),
            ("row", (!row.is_empty()).then(|| format!("[{}]", row.join(", ")))),
            ("tag", (is_bare || anchor.tag == "label").then(|| quoted(&anchor.tag))),
            ("css", locator.css_suffices.then(|| self.chain(&css))),
            ("among", (!locator.css_suffices && locator.is_identity && row.is_empty()).then(|| self.chain(&css))),
        ];
        let parts: Vec<String> = parts.into_iter().filter_map(|(key, it)| Some(format!("{key}: {}", it?))).collect();
        if !row.is_empty() {
            self.functions.extend(["inRow", "isAnothers"]);
        }
        Some(format!("await {}", self.call("find", &format!("{scope}, {{ {} }}", parts.join(", ")))))
    }

    fn call(&mut self, function: &'static str, arguments: &str) -> String {
        self.functions.insert(function);
        self.functions.extend((function == "find").then_some(["first", "saying"]).into_iter().flatten());
        format!("{function}({arguments})")
    }

    fn chain(&self, css: &[String]) -> String {
        format!("[{}]", css.iter().map(|css| self.text(css)).collect::<Vec<_>>().join(", "))
    }

    /// An expression for the text, with constants for its placeholders.
    fn text(&self, text: &str) -> String {
        self.text_with(text, |constant| constant)
    }

    fn text_with(&self, text: &str, wrapped: fn(String) -> String) -> String {
        let (mut parts, mut from) = (Vec::new(), 0);
        for (range, parameter) in placeholders::find(&self.recording.parameters, text) {
            parts.extend((from < range.start).then(|| quoted(&text[from..range.start])));
            parts.push(wrapped(self.constant(parameter)));
            from = range.end;
        }
        parts.extend((from < text.len() || parts.is_empty()).then(|| quoted(&text[from..])));
        parts.join(" + ")
    }

    /// The name of a parameter's constant and environment variable. A name that a shell could not take, or tell apart,
    /// is replaced by a number.
    fn constant(&self, parameter: &Parameter) -> String {
        if parameter.name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_')) {
            return format!("PARAM_{}", parameter.name.to_uppercase());
        }
        let earlier = self.recording.parameters.iter().take_while(|other| other.name != parameter.name);
        format!("PARAM{}", earlier.count() + 1)
    }
}
