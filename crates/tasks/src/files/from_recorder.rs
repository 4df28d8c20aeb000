//! Reads Chrome DevTools Recorder JSON, and leaves out whatever was typed or could run.

use serde_json::Value;

use super::json::Json;
use super::limits::{self, LARGEST_NUMBER};
use super::target::{identifier, last_compound};
use super::typed::Typed;
use super::validate;
use super::{FileNotice, ImportError, Imported};
use crate::recording::placeholders::placeholder;
use crate::recording::{Action, Key, MOST_STEPS, Recording, Step};
use guide_page::anchor::{Anchor, Frame};
use guide_page::sanitize::{Clean, PageId, is_label, mask_secrets, one_line};
use guide_page::snapshot::Role;

/// The most entries in a file. It is far over `MOST_STEPS`, since each keystroke is two entries.
const MOST_ENTRIES: usize = 20 * MOST_STEPS;
/// In characters.
const LONGEST_NAME: usize = 200;
/// In bytes.
const LONGEST_SELECTOR: usize = 1000;
/// The most alternative selectors, links in one chain, and nested frames.
const MOST_PARTS: usize = 32;
const MODIFIERS: [&str; 4] = ["Shift", "Control", "Alt", "Meta"];

#[derive(Default)]
struct Reader {
    recording: Recording,
    notices: Vec<FileNotice>,
    /// The page of each tab so far, by its number.
    pages: Vec<PageId>,
    tab: usize,
    /// The file's own number for the step that is being read.
    number: usize,
    typed: Typed,
    has_values: bool,
    /// The modifiers that are down.
    held: Vec<&'static str>,
    /// The key that went down last, so that its repeats get one notice.
    last_key: String,
}

pub(super) fn read(title: Json, entries: Json) -> Result<Imported, ImportError> {
    let title = title.text().ok_or(ImportError::UnknownKind)?;
    let entries = entries.items(MOST_ENTRIES, ImportError::UnknownKind)?;
    let mut reader = Reader { pages: vec![PageId::default()], typed: typed_in(&entries)?, ..Reader::default() };
    for (number, entry) in (1..).zip(entries) {
        reader.number = number;
        reader.entry(&entry.value().ok_or(ImportError::BadStep { recording: 0, step: number })?)?;
        if reader.recording.steps.len() > MOST_STEPS {
            return Err(ImportError::TooMany);
        }
    }
    if reader.recording.steps.is_empty() {
        return Err(ImportError::NoSteps);
    }
    if title.chars().nth(limits::LONGEST_TEXT).is_some() {
        return Err(ImportError::BadRecording { recording: 0 });
    }
    reader.recording.title = reader.typed.masked_title(&one_line(&title));
    if reader.has_values {
        reader.notices.push(FileNotice::ValuesDropped);
    }
    forget_field_texts(&mut reader.recording.steps);
    reader.recording.drop_unused_parameters();
    validate::check(&reader.recording)?;
    Ok(Imported { recordings: vec![reader.recording], notes: Vec::new(), notices: reader.notices })
}

/// A file has what was typed as whole values, or key by key.
fn typed_in(entries: &[Json]) -> Result<Typed, ImportError> {
    let mut typed = Typed::default();
    let mut keys = String::new();
    for (number, entry) in (1..).zip(entries) {
        let [kind, value, key] =
            entry.fields(["type", "value", "key"]).map(|it| it.and_then(Json::text).unwrap_or_default());
        match (&*kind, &*key) {
            ("keyUp", _) => {}
            ("keyDown", "Backspace") => _ = keys.pop(),
            ("keyDown", key) if is_character(key) => keys.push_str(key),
            ("keyDown", key) if modifier(key).is_some() => {}
            _ => {
                // Between values, a lone key is part of the next.
                let keys = std::mem::take(&mut keys);
                typed.add(number - 1, if keys.chars().count() > 1 { &keys } else { "" })?;
                typed.add(number, &value)?;
            }
        }
    }
    typed.add(entries.len(), &keys)?;
    Ok(typed)
}

fn is_character(key: &str) -> bool {
    key.chars().count() == 1 && !key.contains(char::is_control)
}

/// A key may also be named by its place, as `ShiftLeft` is.
fn modifier(key: &str) -> Option<&'static str> {
    MODIFIERS.into_iter().find(|name| key.starts_with(name))
}

impl Reader {
    fn entry(&mut self, entry: &Value) -> Result<(), ImportError> {
        let step = self.number;
        let bad = || ImportError::BadStep { recording: 0, step };
        let text = |key: &str| entry[key].as_str().ok_or_else(bad);
        let (mut target, mut leads_to) = (None, None);
        let kind = text("type")?;
        if matches!(kind, "click" | "doubleClick" | "change") || (kind == "scroll" && !entry["selectors"].is_null()) {
            target = Some(Self::anchor(entry).ok_or_else(bad)?);
        }
        let is_primary = entry["button"].as_str().is_none_or(|button| button == "primary");
        let action = match kind {
            "navigate" => {
                let url = text("url")?;
                leads_to = self.page(url);
                self.held.clear();
                // Many recordings begin on the browser's own new tab.
                let is_internal = ["about:", "chrome:", "edge:"].iter().any(|scheme| url.starts_with(scheme));
                if leads_to.is_none() && !is_internal {
                    return Err(ImportError::BadAddress { recording: 0, step });
                }
                leads_to.is_some().then_some(Action::Open)
            }
            "click" => is_primary.then_some(Action::Click),
            "doubleClick" => is_primary.then_some(Action::DoubleClick),
            "change" => {
                self.has_values = true;
                Some(change(target.as_ref().ok_or_else(bad)?, text("value")?))
            }
            "keyDown" => match self.key(entry["key"].as_str().unwrap_or_default()) {
                Some(key) => Some(Action::PressKey { key }),
                None => {
                    self.note_navigation(entry, false);
                    return Ok(());
                }
            },
            "scroll" => {
                let (x, y) = offset(&entry["x"]).zip(offset(&entry["y"])).ok_or_else(bad)?;
                Some(Action::Scroll { x, y })
            }
            "close" => Some(Action::Close),
            "keyUp" | "setViewport" => {
                let released = entry["key"].as_str().and_then(modifier);
                self.held.retain(|&held| Some(held) != released);
                self.note_navigation(entry, self.last_key.is_empty());
                return Ok(());
            }
            // An export has one before each step, to make sure of its element.
            "waitForElement" if entry["operator"] == "==" && entry["count"] == 1 => return Ok(()),
            "waitForExpression" if entry["expression"] == super::to_recorder::AT_REST => return Ok(()),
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
        // A press with a modifier is another press.
        if matches!(action, Action::Click | Action::DoubleClick) && !self.held.is_empty() {
            self.notices.push(FileNotice::KeyDropped { step });
        }
        self.last_key.clear();
        let tab = entry["target"].as_str().and_then(|url| self.page(url));
        self.enter_tab(tab);
        if let Some(page) = leads_to {
            self.pages[self.tab] = page;
        }
        self.add(action, target, entry);
        self.note_navigation(entry, true);
        Ok(())
    }

    /// Any key but a plain Enter, Tab or Escape is left out, with a notice unless it is part of typing.
    fn key(&mut self, key: &str) -> Option<Key> {
        if let Some(modifier) = modifier(key) {
            self.held.retain(|&held| held != modifier);
            self.held.push(modifier);
            return None;
        }
        match key {
            _ if !self.held.is_empty() => {}
            "Enter" | "NumpadEnter" | "\r" | "\n" => return Some(Key::Enter),
            "Tab" => return Some(Key::Tab),
            "Escape" => return Some(Key::Escape),
            _ => {}
        }
        let is_plain = self.held.iter().all(|&held| held == "Shift");
        let is_writing = is_plain && (is_character(key) || matches!(key, "Backspace" | "Delete" | "Dead" | "Process"));
        let key = if is_writing { "a character" } else { key };
        let is_repeat = !key.is_empty() && std::mem::replace(&mut self.last_key, key.to_owned()) == key;
        self.has_values |= is_writing;
        if !(is_repeat || (is_writing && self.is_after_typing())) {
            self.notices.push(FileNotice::KeyDropped { step: self.number });
        }
        None
    }

    fn is_after_typing(&self) -> bool {
        self.recording.steps.last().is_some_and(|last| matches!(last.action, Action::Type { .. }) && !last.navigates)
    }

    /// The id of a page, with what was typed masked. Nothing for a URL that is no web page or file.
    fn page(&mut self, url: &str) -> Option<PageId> {
        let id = Some(PageId::of(url)).filter(|id| !id.page.is_empty())?;
        Some(PageId { page: self.typed.masked_page(self.number, &id.page), ..id })
    }

    /// A tab other than the main one is known by its address.
    fn enter_tab(&mut self, page: Option<PageId>) {
        let tab = page.map_or(0, |page| {
            (1..self.pages.len()).find(|&tab| self.pages[tab].is(&page)).unwrap_or_else(|| {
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

    fn note_navigation(&mut self, entry: &Value, is_by_last_step: bool) {
        let mut events = entry["assertedEvents"].as_array().into_iter().flatten();
        let Some(event) = events.find(|event| event["type"] == "navigation") else { return };
        if let Some(last) = self.recording.steps.last_mut().filter(|_| is_by_last_step) {
            last.navigates = last.action != Action::Open;
        }
        if let Some(page) = event["url"].as_str().and_then(|url| self.page(url)) {
            self.pages[self.tab] = page;
        }
    }

    /// Takes out what repeats the typing or is a chosen value. A press that went by such words gets a parameter.
    fn forget_values(&mut self, target: &mut Anchor, is_press: bool) {
        let (number, is_offered) = (self.number, is_press && self.is_after_typing());
        let own = target.selector.css.last().map_or("", |css| last_compound(css));
        let is_choice = matches!(target.role, Some(Role::Option | Role::Radio | Role::Menuitemradio))
            || own.split(|c: char| !c.is_alphabetic()).any(|word| word == "option");
        let is_editor = target.selector.css.iter().any(|css| css.contains("contenteditable"));
        let is_field = is_editor || is_field(target);
        let had_words = !target.caption().is_empty();
        let mut is_value = is_choice && is_press;
        for words in [&mut target.name, &mut target.text] {
            if self.typed.is_in(number, words, is_offered && !is_field) {
                words.clear();
                is_value = true;
            }
        }
        // An id may repeat the value too, as `#city-new-york` does.
        for id in [&mut target.id, &mut target.test_id] {
            if (is_choice && is_press) || self.typed.is_in(number, id, false) {
                id.clear();
            }
        }
        let is_named = |css: &String| is_choice && is_press && css.contains(['#', '[']);
        if target.selector.css.iter().any(|css| is_named(css) || self.typed.is_in(number, css, false)) {
            target.selector.css.clear();
        }
        if is_field {
            target.text.clear();
        } else if is_value && is_press && had_words {
            let parameter = placeholder(&self.recording.add_parameter("choice", false));
            let is_named = target.role.is_some() || target.tag.is_empty();
            target.name = if is_named { parameter.clone() } else { String::new() };
            target.text = if is_named { String::new() } else { parameter };
            self.has_values = true;
        }
    }

    fn add(&mut self, mut action: Action, mut target: Option<Anchor>, entry: &Value) {
        if let Some(target) = &mut target {
            self.forget_values(target, matches!(action, Action::Click | Action::DoubleClick));
        }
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
        let mut step = Step { action, target, tab: self.tab as u32, ..Step::default() };
        step.move_to(&self.pages[self.tab]);
        self.recording.steps.push(step);
    }

    fn anchor(entry: &Value) -> Option<Anchor> {
        let mut anchor = Anchor::default();
        for selector in entry["selectors"].as_array().filter(|all| !all.is_empty())?.iter().take(MOST_PARTS) {
            let links = selector.as_array().map_or(std::slice::from_ref(selector), Vec::as_slice);
            let chain: Vec<&str> = links.iter().map(Value::as_str).collect::<Option<_>>()?;
            if chain.len() <= MOST_PARTS && chain.iter().all(|link| link.len() <= LONGEST_SELECTOR) {
                Self::learn(&mut anchor, &chain);
            }
        }
        if let Some(path) = entry.get("frame") {
            for position in path.as_array().filter(|path| path.len() <= MOST_PARTS)? {
                let position = u16::try_from(position.as_u64()?).ok()?.into();
                anchor.selector.frames.push(Frame { position, css: Vec::new() });
            }
        }
        Some(anchor)
    }

    fn learn(anchor: &mut Anchor, chain: &[&str]) {
        let clean = |text: &str| Clean::new(text, LONGEST_NAME).to_string();
        let Some(last) = chain.last() else { return };
        match last.split_once('/') {
            Some(("aria", _)) => {
                // A chain such as `aria/Save`, `aria/[role="image"]` ends at the icon inside the control.
                let mut links = chain.iter().rev().filter_map(|link| link.strip_prefix("aria/")).map(name_and_role);
                if let Some((name, role)) = links.find(|(name, _)| !name.is_empty()) {
                    anchor.name = clean(name);
                    anchor.role = role;
                }
            }
            Some(("text", text)) => anchor.text = clean(text),
            // A path with words in it may have a slash anywhere.
            Some(("xpath", path)) if path.contains('(') => {}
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
        } else if fields.iter().any(|field| is_inside(target, field)) {
            target.text.clear();
            target.name.clear();
        }
    }
}

/// Whether `part` is inside `field`, as a paragraph is in its editor.
fn is_inside(part: &Anchor, field: &Anchor) -> bool {
    let Some((part, field)) = part.selector.css.last().zip(field.selector.css.last()) else { return false };
    let own = last_compound(field);
    let is_named = own.contains(['#', '.', '[']);
    part.starts_with(&format!("{field} ")) || (is_named && part.contains(&format!("{own} ")))
}

fn is_field(anchor: &Anchor) -> bool {
    matches!(&*anchor.tag, "textarea" | "select") || anchor.role.map_or(anchor.tag == "input", Role::is_field)
}

/// The action of a `change` entry. Its parameter is named later, once the step is known to be new.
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

fn learn_tag(anchor: &mut Anchor, part: &str) {
    if anchor.tag.is_empty() {
        anchor.tag = identifier(part).to_lowercase();
    }
}

/// The test id in a selector, by the attributes that DevTools prefers.
fn test_id(compound: &str) -> Option<&str> {
    compound.split('[').skip(1).find_map(|attribute| {
        let (name, value) = attribute.split_once(']')?.0.split_once('=')?;
        let is_for_tests = name.starts_with("data-test") || name.starts_with("data-qa") || name == "data-cy";
        is_for_tests.then(|| value.trim_matches(['"', '\'']))
    })
}
