//! Reads Chrome DevTools Recorder JSON, and leaves out whatever was typed or could run.

use std::collections::BTreeSet;

use serde_json::Value;

use super::limits::{self, LARGEST_NUMBER};
use super::{FileNotice, ImportError, Imported};
use crate::anchor::{Anchor, Frame};
use crate::recording::{Action, Key, MOST_STEPS, Recording, Step};
use crate::sanitize::{Address, Clean, is_label, mask_secrets, one_line};
use crate::snapshot::Role;

/// Each keystroke is two steps of such a file.
const MOST_ENTRIES: usize = 20 * MOST_STEPS;
/// In characters.
const LONGEST_NAME: usize = 200;
/// In bytes.
const LONGEST_SELECTOR: usize = 1000;
/// Of alternatives, of the links in a chain, and of nested frames.
const MOST_PARTS: usize = 32;
/// DevTools cuts a longer `text/` selector after 12 characters or more, of which the last may be a space.
const SHORTEST_CUT: usize = 11;

#[derive(Default)]
struct Reader<'a> {
    recording: Recording,
    notices: Vec<FileNotice>,
    /// The address of each tab so far, by its number.
    pages: Vec<String>,
    tab: usize,
    /// DevTools writes what is in a field as its `text/` selector.
    typed: BTreeSet<&'a str>,
}

pub(super) fn read(file: &Value) -> Result<Imported, ImportError> {
    let (Some(title), Some(entries)) = (file["title"].as_str(), file["steps"].as_array()) else {
        return Err(ImportError::UnknownKind);
    };
    if entries.len() > MOST_ENTRIES {
        return Err(ImportError::TooMany);
    }
    let typed = entries.iter().filter_map(|entry| entry["value"].as_str()).map(str::trim).collect();
    let mut reader = Reader { pages: vec![String::new()], typed, ..Reader::default() };
    reader.recording.title = one_line(title);
    for (number, entry) in (1..).zip(entries) {
        reader.entry(number, entry)?;
        if reader.recording.steps.len() > MOST_STEPS {
            return Err(ImportError::TooMany);
        }
    }
    if reader.recording.steps.is_empty() {
        return Err(ImportError::NoSteps);
    }
    if !reader.typed.is_empty() {
        reader.notices.push(FileNotice::ValuesDropped);
    }
    forget_field_texts(&mut reader.recording.steps);
    limits::check(&reader.recording)?;
    Ok(Imported { recordings: vec![reader.recording], notes: Vec::new(), notices: reader.notices })
}

impl Reader<'_> {
    fn entry(&mut self, step: usize, entry: &Value) -> Result<(), ImportError> {
        let bad = || ImportError::BadStep { recording: 0, step };
        let text = |key: &str| entry[key].as_str().ok_or_else(bad);
        let (mut target, mut leads_to) = (None, None);
        let kind = text("type")?;
        if matches!(kind, "click" | "doubleClick" | "change") || (kind == "scroll" && !entry["selectors"].is_null()) {
            target = Some(self.anchor(entry).ok_or_else(bad)?);
        }
        let is_primary = entry["button"].as_str().is_none_or(|button| button == "primary");
        let action = match kind {
            "navigate" => {
                let url = text("url")?;
                leads_to = Address::parse(url).map(|address| address.to_string());
                // Many recordings begin on the browser's own new tab.
                let is_internal = ["about:", "chrome:", "edge:"].iter().any(|scheme| url.starts_with(scheme));
                if leads_to.is_none() && !is_internal {
                    return Err(ImportError::BadAddress { recording: 0, step });
                }
                leads_to.is_some().then_some(Action::Open)
            }
            "click" => is_primary.then_some(Action::Click),
            "doubleClick" => is_primary.then_some(Action::DoubleClick),
            "change" => Some(change(target.as_ref().ok_or_else(bad)?, text("value")?)),
            "keyDown" => match text("key")? {
                "Enter" => Some(Action::Press { key: Key::Enter }),
                "Tab" => Some(Action::Press { key: Key::Tab }),
                "Escape" => Some(Action::Press { key: Key::Escape }),
                _ => {
                    self.typed.insert("");
                    return Ok(());
                }
            },
            "scroll" => {
                let (x, y) = offset(&entry["x"]).zip(offset(&entry["y"])).ok_or_else(bad)?;
                Some(Action::Scroll { x, y })
            }
            "close" => Some(Action::Close),
            "keyUp" | "setViewport" => {
                self.note_navigation(entry);
                return Ok(());
            }
            "waitForExpression" | "customStep" => {
                self.notices.push(FileNotice::ScriptDropped { step });
                return Ok(());
            }
            "hover" | "waitForElement" | "emulateNetworkConditions" => None,
            _ => return Err(bad()),
        };
        let Some(action) = action else {
            self.notices.push(FileNotice::StepDropped { step });
            return Ok(());
        };
        self.enter_tab(entry["target"].as_str().and_then(Address::parse));
        if let Some(page) = leads_to {
            self.pages[self.tab] = page;
        }
        self.add(action, target, entry);
        self.note_navigation(entry);
        Ok(())
    }

    /// A tab other than the main one is known by its address.
    fn enter_tab(&mut self, address: Option<Address>) {
        let tab = address.map_or(0, |address| {
            let page = address.to_string();
            (1..self.pages.len()).find(|&tab| self.pages[tab] == page).unwrap_or_else(|| {
                if let Some(last) = self.recording.steps.last_mut().filter(|last| last.action == Action::Click) {
                    last.opens_tab = (!last.navigates).then_some(self.pages.len() as u32);
                }
                self.pages.push(page);
                self.pages.len() - 1
            })
        });
        if tab != self.tab {
            self.tab = tab;
            self.push(Action::Switch, None);
        }
    }

    fn note_navigation(&mut self, entry: &Value) {
        let mut events = entry["assertedEvents"].as_array().into_iter().flatten();
        let Some(event) = events.find(|event| event["type"] == "navigation") else { return };
        if let Some(last) = self.recording.steps.last_mut() {
            last.navigates = last.action != Action::Open;
        }
        if let Some(address) = event["url"].as_str().and_then(Address::parse) {
            self.pages[self.tab] = address.to_string();
        }
    }

    fn add(&mut self, mut action: Action, mut target: Option<Anchor>, entry: &Value) {
        if let (Some(parameter), Some(field)) = (action.parameter_mut(), &mut target) {
            field.text.clear();
            let is_here = |last: &Step| !last.navigates && last.target.as_ref().is_some_and(|it| is_same(it, field));
            let is_click = |last: &Step| matches!(last.action, Action::Click | Action::DoubleClick);
            while self.recording.steps.pop_if(|last| is_click(last) && is_here(last)).is_some() {}
            if self.recording.steps.last().is_some_and(|last| last.action.parameter().is_some() && is_here(last)) {
                return;
            }
            let label = [&field.name, &field.id, &field.test_id].into_iter().find(|label| !label.is_empty());
            *parameter = self.recording.add_parameter(label.map_or("", |label| label), is_secret(field, entry));
        }
        self.push(action, target);
    }

    fn push(&mut self, action: Action, target: Option<Anchor>) {
        let (page, tab) = (self.pages[self.tab].clone(), self.tab as u32);
        self.recording.steps.push(Step { action, target, page, tab, ..Step::default() });
    }

    fn anchor(&self, entry: &Value) -> Option<Anchor> {
        let mut anchor = Anchor::default();
        for selector in entry["selectors"].as_array().filter(|all| !all.is_empty())?.iter().take(MOST_PARTS) {
            let links = selector.as_array().map_or(std::slice::from_ref(selector), Vec::as_slice);
            let chain: Vec<&str> = links.iter().map(Value::as_str).collect::<Option<_>>()?;
            if chain.len() <= MOST_PARTS && chain.iter().all(|link| link.len() <= LONGEST_SELECTOR) {
                self.learn(&mut anchor, &chain);
            }
        }
        if matches!(&*anchor.tag, "input" | "textarea" | "select") || anchor.role.is_some_and(Role::is_field) {
            anchor.text.clear();
        }
        if let Some(path) = entry.get("frame") {
            for position in path.as_array().filter(|path| path.len() <= MOST_PARTS)? {
                let position = u16::try_from(position.as_u64()?).ok()?.into();
                anchor.selector.frames.push(Frame { position, css: Vec::new() });
            }
        }
        Some(anchor)
    }

    fn was_typed(&self, text: &str) -> bool {
        let next = self.typed.range(text..).next();
        next.is_some_and(|&typed| typed == text || (text.chars().count() >= SHORTEST_CUT && typed.starts_with(text)))
    }

    fn learn(&self, anchor: &mut Anchor, chain: &[&str]) {
        let clean = |text: &str| Clean::new(text, LONGEST_NAME).to_string();
        let Some(last) = chain.last() else { return };
        match last.split_once('/') {
            Some(("aria", _)) => {
                // A chain such as `aria/Save`, `aria/[role="image"]` ends at the icon inside the control.
                let mut links = chain.iter().rev().filter_map(|link| link.strip_prefix("aria/")).map(name_and_role);
                if let Some((name, role)) = links.find(|(name, _)| !name.is_empty()) {
                    (anchor.name, anchor.role) = (clean(name), role);
                }
            }
            Some(("text", text)) if !self.was_typed(text.trim()) => anchor.text = clean(text),
            Some(("text", _)) => {}
            Some(("xpath", path)) => learn_tag(anchor, path.rsplit('/').next().unwrap_or_default()),
            _ => {
                let css = chain.iter().map(|link| one_line(link.strip_prefix("pierce/").unwrap_or(link)));
                let css: Vec<String> = css.collect();
                let is_css = |link: &String| !matches!(link.split_once('/'), Some(("aria" | "text" | "xpath", _)));
                if !anchor.selector.css.is_empty() || !css.iter().all(|it| is_css(it) && mask_secrets(it) == *it) {
                    return;
                }
                let own = css.last().map_or("", |css| last_compound(css));
                learn_tag(anchor, own);
                anchor.test_id = clean(test_id(own).unwrap_or_default());
                let id = own.split('[').next().and_then(|own| own.split_once('#')).map(|(_, id)| identifier(id));
                anchor.id = clean(id.filter(|_| !own.contains('\\')).unwrap_or_default());
                anchor.selector.css = css.into_iter().filter(|link| !link.is_empty()).collect();
            }
        }
    }
}

/// A click on a field may not say that it is one, and its text is then whatever the field held.
fn forget_field_texts(steps: &mut [Step]) {
    let entries = steps.iter().filter(|step| step.action.parameter().is_some());
    let fields: Vec<Anchor> = entries.filter_map(|step| step.target.clone()).collect();
    for target in steps.iter_mut().filter_map(|step| step.target.as_mut()) {
        if fields.iter().any(|field| is_same(field, target)) {
            target.text.clear();
        }
    }
}

/// A parameter is named once the step is known to be new.
fn change(field: &Anchor, value: &str) -> Action {
    if field.role.is_some_and(Role::is_toggle) {
        Action::Check { on: !matches!(value, "" | "false") }
    } else if field.tag == "select" {
        Action::Choose { parameter: String::new() }
    } else {
        Action::Type { parameter: String::new() }
    }
}

fn offset(value: &Value) -> Option<i32> {
    if value.is_null() { Some(0) } else { value.as_f64().filter(|it| it.abs() <= LARGEST_NUMBER).map(|it| it as i32) }
}

fn is_same(one: &Anchor, other: &Anchor) -> bool {
    if one.selector.css.is_empty() || other.selector.css.is_empty() {
        !one.name.is_empty() && one.name == other.name && one.selector.frames == other.selector.frames
    } else {
        one.selector == other.selector
    }
}

fn is_secret(field: &Anchor, entry: &Value) -> bool {
    let own = field.selector.css.last().map_or("", |css| last_compound(css));
    let names = [&*field.name, &field.id, &field.test_id, own];
    let mut words = names.iter().flat_map(|name| name.split(|c: char| !c.is_alphanumeric()));
    entry["selectors"].to_string().to_lowercase().contains("password")
        || names.iter().any(|name| is_label(name))
        || words.any(|word| is_label(word) || word.eq_ignore_ascii_case("pass"))
}

fn name_and_role(selector: &str) -> (&str, Option<Role>) {
    let Some((name, role)) = selector.rsplit_once("[role=") else { return (selector, None) };
    (name, serde_json::from_value(role.trim_matches(['"', '\'', ']']).into()).ok())
}

/// The part of a CSS selector that describes the element itself.
fn last_compound(css: &str) -> &str {
    let (mut depth, mut start) = (0, 0);
    for (at, c) in css.char_indices() {
        match c {
            '[' | '(' => depth += 1,
            ']' | ')' => depth -= 1,
            ' ' | '>' | '+' | '~' if depth == 0 => start = at + 1,
            _ => {}
        }
    }
    &css[start..]
}

fn identifier(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_')).next().unwrap_or_default()
}

fn learn_tag(anchor: &mut Anchor, part: &str) {
    if anchor.tag.is_empty() {
        anchor.tag = identifier(part).to_lowercase();
    }
}

/// By the attributes that DevTools prefers.
fn test_id(compound: &str) -> Option<&str> {
    compound.split('[').skip(1).find_map(|attribute| {
        let (name, value) = attribute.split_once(']')?.0.split_once('=')?;
        let is_for_tests = name.starts_with("data-test") || name.starts_with("data-qa") || name == "data-cy";
        is_for_tests.then(|| value.trim_matches(['"', '\'']))
    })
}
