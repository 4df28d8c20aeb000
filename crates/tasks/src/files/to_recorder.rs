//! Chrome DevTools Recorder JSON, as `@puppeteer/replay` runs it.

use std::collections::HashSet;

use serde_json::{Value, json};
use url::Url;

use super::serialize::{pretty, quoted};
use super::target::{self, Locator, Words, is_drawn_slider};
use super::{FileNotice, plan, xpath};
use crate::recording::placeholders::{self, example, fill, filled, placeholder};
use crate::recording::{Action, Key, Recording, Step};

/// Where a click lands, in pixels from the top left: inside the smallest checkbox, and clear of a button's round
/// corner.
const PRESS_AT: u32 = 8;
/// Playwright's default viewport. The player's own is so small that many sites fold their menus away.
const WIDTH: u32 = 1280;
const HEIGHT: u32 = 720;
/// The player aims at a fixed offset, and misses a button in a dialog that is still growing. Libraries start such an
/// animation a frame or two after they draw, so four frames in a row must have none. A spinner never ends, and is
/// not waited for.
pub(super) const AT_REST: &str = "(async () => { \
    const moves = (it) => it.playState !== \"finished\" && it.effect.getComputedTiming().endTime < 2000; \
    for (let still = 0, end = Date.now() + 2000; still < 4 && Date.now() < end; ) { \
    await new Promise((go) => { requestAnimationFrame(go); setTimeout(go, 250); }); \
    still = document.getAnimations().some(moves) ? 0 : still + 1; } \
    return true; })()";

struct Writer<'a> {
    recording: &'a Recording,
    allows_risks: bool,
    notices: &'a mut Vec<FileNotice>,
    steps: Vec<Value>,
    /// The recording's tab that the player's own page stands for.
    main: u32,
    open_tabs: HashSet<u32>,
}

pub(super) fn write(recording: &Recording, allows_risks: bool, notices: &mut Vec<FileNotice>) -> String {
    let empty = target::needed(recording).into_iter().filter(|parameter| example(parameter).is_none());
    notices.extend(empty.map(|parameter| FileNotice::NoValue { name: parameter.name.clone() }));
    let viewport = json!({
        "type": "setViewport", "width": WIDTH, "height": HEIGHT,
        "deviceScaleFactor": 1, "isMobile": false, "hasTouch": false, "isLandscape": false,
    });
    let mut writer =
        Writer { recording, allows_risks, notices, steps: vec![viewport], main: 0, open_tabs: HashSet::new() };
    for (index, step) in recording.steps.iter().enumerate() {
        writer.step(index, step);
    }
    pretty(&json!({ "title": fill(recording, &recording.title), "steps": writer.steps }))
}

impl Writer<'_> {
    fn step(&mut self, index: usize, step: &Step) {
        let (recording, number) = (self.recording, index + 1);
        if step.after_gap {
            self.notices.push(FileNotice::Gap { step: number });
            self.steps.push(json!({ "type": "customStep", "name": "gap", "parameters": {} }));
        }
        if step.action == Action::Close {
            // The player fails on a tab that has gone, and a pop-up often closes itself at a press.
            let is_press = |last: &Step| matches!(last.action, Action::Click | Action::PressKey { .. });
            let may_be_gone =
                recording.steps[..index].last().is_some_and(|last| last.tab == step.tab && is_press(last));
            // Other tabs are reached through the main one, and the player has no use for closing it.
            if self.open_tabs.remove(&step.tab) && step.tab != self.main && !may_be_gone {
                self.push(index, json!({ "type": "close" }));
            }
            return;
        }
        self.arrive(index, step);
        if matches!(step.action, Action::Open | Action::Switch) {
            return;
        }
        self.open_tabs.extend(step.opens_tab);
        if let Some((notice, words)) = target::refusal(recording, index).filter(|_| !self.allows_risks) {
            self.notices.push(notice);
            self.stop(&words);
        }
        self.notices.extend(Locator::of(recording, step).and_then(|locator| locator.ambiguity_notice(step, number)));
        let Some(mut acts) = self.acts(index, step) else {
            if let Some(words) = target::gap(step, number) {
                self.stop(&words);
            }
            self.notices.extend((step.action != Action::Read).then_some(FileNotice::NotExpressed { step: number }));
            let parameters = json!({ "step": plan::line(&filled(recording, step)) });
            return self.steps.push(json!({ "type": "customStep", "name": "manual", "parameters": parameters }));
        };
        let frames = step.target.iter().flat_map(|anchor| &anchor.selector.frames);
        let frames: Vec<u32> = frames.map(|frame| frame.position).collect();
        // The player would wait for the frame to navigate, and it is the page that does.
        if let Some(first) = acts.first_mut().filter(|_| step.navigates && frames.is_empty()) {
            first["assertedEvents"] = json!([{ "type": "navigation" }]);
            let next = recording.steps[number..].iter().find(|next| next.tab == step.tab);
            if let Some(next) = next.filter(|next| next.action != Action::Open && !next.after_gap) {
                first["assertedEvents"][0]["url"] = self.url(next).into();
            }
        }
        // The player stalls on a tab that is behind another, so Shift makes the new one a window.
        if step.opens_tab.is_some() && step.action == Action::Click && step.tab == self.main {
            acts.insert(0, json!({ "type": "keyDown", "key": "Shift" }));
            acts.push(json!({ "type": "keyUp", "key": "Shift" }));
        }
        // The player takes the first of several matches.
        if let Some(selectors) = acts.iter().find_map(|act| act.get("selectors")) {
            acts.insert(0, json!({ "type": "waitForElement", "selectors": selectors, "operator": "==", "count": 1 }));
        }
        if acts.iter().any(|act| act.get("offsetX").is_some()) {
            acts.insert(1, json!({ "type": "waitForExpression", "expression": AT_REST }));
        }
        for mut act in acts {
            if !frames.is_empty() && act.get("key").is_none() {
                act["frame"] = json!(frames);
            }
            self.push(index, act);
        }
    }

    /// Opens the step's tab or goes to its page, where the step calls for that.
    fn arrive(&mut self, index: usize, step: &Step) {
        let is_new = self.open_tabs.insert(step.tab);
        if !is_new && !target::needs_visit(self.recording, index) {
            return;
        }
        let returns = |later: &Step| later.tab == self.main && later.action != Action::Close;
        if is_new && (index == 0 || !self.recording.steps[index..].iter().any(returns)) {
            // The page is taken over, so the tab that it stood for is not there to be closed.
            self.open_tabs.retain(|&tab| tab != self.main || tab == step.tab);
            self.main = step.tab;
        }
        let url = self.url(step);
        if let Some((_, lacking)) = placeholders::find(&self.recording.parameters, &url).first() {
            let name = &lacking.name;
            self.stop(&format!("The address of step {} needs {name}. Export again with that value.", index + 1));
        }
        if is_new && step.tab != self.main {
            // The format has no step that opens a tab. With a size it is a window, and hides no other.
            let features = format!("\"noopener,width={WIDTH},height={HEIGHT}\"");
            let expression = format!("(window.open({}, \"_blank\", {features}), true)", quoted(&url));
            return self.steps.push(json!({ "type": "waitForExpression", "expression": expression }));
        }
        let mut navigate = json!({ "type": "navigate", "url": url });
        let before = self.recording.steps[..index].iter().rfind(|before| before.tab == step.tab);
        if step.tab != self.main {
            navigate["target"] = self.url(before.unwrap_or(step)).into();
        }
        self.steps.push(navigate);
    }

    /// The format has no step that fails by itself, and the player waits on through an error.
    fn stop(&mut self, words: &str) {
        let expression = format!("(() => {{ throw new Error({}); }})()", quoted(words));
        self.steps.push(json!({ "type": "waitForExpression", "expression": expression, "timeout": 1 }));
    }

    fn push(&mut self, index: usize, mut act: Value) {
        let step = &self.recording.steps[index];
        if step.tab != self.main {
            act["target"] = self.url(step).into();
            if self.steps.last().is_none_or(|last| last["target"] != act["target"]) {
                self.notices.push(FileNotice::TabByAddress { step: index + 1 });
            }
        }
        self.steps.push(act);
    }

    /// Spelt as the browser does, since the player compares it as text.
    fn url(&self, step: &Step) -> String {
        let page = placeholders::url(self.recording, step);
        Url::parse(&page).map_or(page, String::from)
    }

    fn value(&self, step: &Step) -> String {
        step.action.parameter().map(|name| fill(self.recording, &placeholder(name))).unwrap_or_default()
    }

    fn acts(&self, index: usize, step: &Step) -> Option<Vec<Value>> {
        let value = self.value(step);
        let selectors = Some(self.selectors(step)).filter(|all| !all.is_empty());
        let press = |kind: &str, selectors: Vec<Vec<String>>| json!({ "type": kind, "selectors": selectors, "offsetX": PRESS_AT, "offsetY": PRESS_AT });
        Some(match &step.action {
            Action::Click | Action::Check { .. } => vec![press("click", selectors?)],
            Action::DoubleClick => vec![press("doubleClick", selectors?)],
            Action::Type { .. } if is_drawn_slider(step) => return None,
            Action::Type { .. } => vec![json!({ "type": "change", "selectors": selectors?, "value": value })],
            Action::Choose { .. } => {
                let change = json!({ "type": "change", "selectors": selectors?, "value": value });
                match self.choose_by_label(step, &value) {
                    Some(script) if step.navigates => vec![script],
                    script => [change].into_iter().chain(script).collect(),
                }
            }
            Action::Pick { .. } => {
                let mut options: Vec<_> = aria(&value, "option").map(|option| vec![option]).into_iter().collect();
                let lists = selectors.into_iter().flatten().filter(|_| !value.contains('\\'));
                // Not `text/`, by which "Teal" would also be "Dark Teal".
                let exact = xpath::named("", Words { text: &value, is_start: false }, false);
                let exact = format!("xpath/{}", xpath::only(&format!(".//{exact}")));
                options.extend(lists.map(|list| [list, vec![exact.clone()]].concat()));
                vec![press("click", Some(options).filter(|options| !options.is_empty())?)]
            }
            Action::PressKey { key } if step.tab == self.main => {
                vec![json!({ "type": "keyDown", "key": key }), json!({ "type": "keyUp", "key": key })]
            }
            // The player sends keys only to its main page, but it types a line break as Enter anywhere.
            Action::PressKey { key: Key::Enter } => {
                let is_typing = |last: &&Step| matches!(last.action, Action::Type { .. }) && last.tab == step.tab;
                let typing = self.recording.steps[..index].last().filter(is_typing)?;
                let mut acts = self.acts(index - 1, typing)?;
                acts.first_mut()?["value"] = format!("{}\n", self.value(typing)).into();
                acts
            }
            Action::Scroll { x, y } if step.target.is_none() => vec![json!({ "type": "scroll", "x": x, "y": y })],
            Action::Scroll { x, y } => vec![json!({ "type": "scroll", "selectors": selectors?, "x": x, "y": y })],
            Action::PressKey { .. } | Action::Upload { .. } => return None,
            Action::Open | Action::Switch | Action::Close | Action::Read => return None,
        })
    }

    /// A `change` step knows an option only by its value, and a person knows it by its label.
    fn choose_by_label(&self, step: &Step, wanted: &str) -> Option<Value> {
        let select = self.selectors(step).into_iter().find_map(|chain| match &chain[..] {
            [only] if let Some(path) = only.strip_prefix("xpath/") => {
                Some(format!("evaluate({}, document).iterateNext()", quoted(path)))
            }
            _ if chain.iter().any(|link| link.starts_with("aria/") || link.starts_with("xpath/")) => None,
            _ => {
                let queries: Vec<String> = chain.iter().map(|css| format!("querySelector({})", quoted(css))).collect();
                Some(queries.join("?.shadowRoot?."))
            }
        })?;
        let wanted = quoted(wanted);
        let expression = format!(
            "((select, wanted) => {{ \
             const options = [...(select?.options ?? [])]; \
             const option = options.find((o) => o.value === wanted) ?? options.find((o) => o.label === wanted); \
             if (option && !option.selected) {{ option.selected = true; \
             for (const type of [\"input\", \"change\"]) select.dispatchEvent(new Event(type, {{ bubbles: true }})); }} \
             return Boolean(option); }})(document.{select}, {wanted})"
        );
        Some(json!({ "type": "waitForExpression", "expression": expression }))
    }

    /// The selectors of a step's element. The player races them, so each must lead to this element and no other.
    fn selectors(&self, step: &Step) -> Vec<Vec<String>> {
        let Some((anchor, locator)) = step.target.as_ref().zip(Locator::of(self.recording, step)) else {
            return Vec::new();
        };
        let fill = |text: &str| fill(self.recording, text);
        let css: Vec<String> = locator.css.iter().map(|css| fill(css)).collect();
        let name = locator.name.map(|name| fill(name.text));
        let name = locator.name.zip(name.as_deref()).map(|(words, text)| Words { text, ..words });
        // An import may know a name and neither tag nor role.
        let role = locator.role.as_deref().or((anchor.tag.is_empty() && !anchor.name.is_empty()).then_some(""));
        let by_role = role.and_then(|role| match name {
            Some(name) => aria(name.text, role).filter(|_| !name.is_start),
            None => aria("", role),
        });
        let by_words = name.map(|name| xpath::named(&anchor.tag, name, locator.is_field));

        let mut chains = Vec::new();
        if locator.row.is_empty() && locator.is_identity && anchor.twins > 0 && name.is_some() {
            // Both `aria/` and `xpath/self::` can match the element that they start from.
            let by_words = by_words.map(|named| format!("xpath/self::{named}"));
            chains.extend(by_role.into_iter().chain(by_words).map(|way| [css.clone(), vec![way]].concat()));
        } else if locator.row.is_empty() {
            chains.extend(by_role.map(|way| vec![way]));
            // In a race it could win over the name, so it is there only where the name may find nothing.
            let is_name_enough = !chains.is_empty() && name.is_some() && !anchor.tag.is_empty() && css.len() == 1;
            chains.extend((locator.css_suffices && !is_name_enough).then(|| css.clone()));
            chains.extend(by_words.map(|named| vec![format!("xpath/{}", xpath::only(&format!("//{named}")))]));
        } else {
            let phrases: Vec<String> = locator.row.iter().map(|words| fill(words.text)).collect();
            let phrases: Vec<Words> =
                locator.row.iter().zip(&phrases).map(|(&words, text)| Words { text, ..words }).collect();
            // XPath does not enter a shadow root, so the row is also looked for in each of those on the way.
            for hosts in (0..css.len().max(1)).map(|depth| &css[..depth]) {
                // A control in a further shadow root is known by its host.
                let host = css.get(hosts.len()).filter(|_| hosts.len() + 1 < css.len());
                let control = match host {
                    Some(host) => xpath::tagged(target::identifier(target::last_compound(host))),
                    None => by_words.clone().unwrap_or_else(|| xpath::tagged(&anchor.tag)),
                };
                let row = xpath::row(&phrases, &control);
                let (inside, start) =
                    if hosts.is_empty() { (None, "//") } else { (Some(":host > *"), "descendant-or-self::") };
                let root: Vec<String> = hosts.iter().cloned().chain(inside.map(str::to_owned)).collect();
                let within = |way: String| {
                    [root.clone(), vec![format!("xpath/{}", xpath::only(&format!("{start}{row}"))), way]].concat()
                };
                let own = css.last().filter(|_| locator.css_suffices).map(|css| target::last_compound(css).to_owned());
                chains.extend(by_role.clone().into_iter().chain(own).map(within));
                let whole =
                    by_words.as_ref().map(|named| format!("xpath/{}", xpath::only(&format!("{start}{row}//{named}"))));
                chains.extend(whole.map(|way| [root.clone(), vec![way]].concat()));
            }
        }
        // The player would read a backslash there as syntax.
        chains.retain(|chain| !chain.iter().any(|link| link.starts_with("xpath/") && link.contains('\\')));
        chains
    }
}

/// An `aria/` selector. Nothing for a name that the player would read as syntax.
fn aria(name: &str, role: &str) -> Option<String> {
    let is_syntax = name.contains('\\') || (name.contains('[') && name.contains('='));
    let role = if role.is_empty() { String::new() } else { format!("[role=\"{role}\"]") };
    (!is_syntax).then(|| format!("aria/{name}{role}"))
}
