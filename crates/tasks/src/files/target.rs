//! How a script finds a step's element: by role, name and row, and never by its place among others.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::FileNotice;
use super::serialize::quoted;
use crate::recording::placeholders::{self, placeholder};
use crate::recording::{Action, Parameter, Recording, Step};
use guide_page::anchor::{Anchor, JOINT};
use guide_page::sanitize::MASK;
use guide_page::snapshot::Role;

/// In characters. Shorter words that end in an ellipsis have their own, as "Export…" has.
const SHORTEST_CUT: usize = 50;
/// An element with no name goes by its first three phrases, so one with this many parts may say more.
const MANY_PARTS: u32 = 3;

/// Words to look for: the whole of a text, or only its start.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub text: &'a str,
    pub is_start: bool,
}

impl<'a> Words<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let uncut = text.strip_suffix('…').filter(|_| text.chars().count() >= SHORTEST_CUT).unwrap_or(text);
        let known = uncut.split(MASK).next().unwrap_or_default().trim();
        (!known.is_empty()).then_some(Self { text: known, is_start: known.len() < text.trim().len() })
    }
}

pub(super) struct Locator<'a> {
    /// The element's role, if a tool can find it by that role and its name.
    pub role: Option<String>,
    pub name: Option<Words<'a>>,
    /// The phrases that its row must say.
    pub row: Vec<Words<'a>>,
    /// A CSS selector for each shadow host and then the element, with no `:nth-` part. Empty when there is none.
    pub css: Vec<String>,
    /// The selector names the element, as an id does, and so may tell it from its twins.
    pub is_identity: bool,
    /// The selector is enough by itself. It never is for a control whose words say what a press does.
    pub css_suffices: bool,
    pub is_field: bool,
}

impl<'a> Locator<'a> {
    pub fn of(recording: &'a Recording, step: &'a Step) -> Option<Self> {
        let anchor = step.target.as_ref()?;
        let has_parameter = |text: &str| !placeholders::find(&recording.parameters, text).is_empty();
        let has_more = anchor.name.is_empty() && anchor.role.is_none() && anchor.size >= Some(MANY_PARTS);
        let is_pane = matches!(step.action, Action::Scroll { .. });
        let name = Words::of(anchor.caption()).filter(|_| !is_pane);
        let name = name.map(|name| Words { is_start: name.is_start || has_more, ..name });

        // Where every row has a link of its own, the link's words are what names the row.
        let names_row =
            anchor.twins == 0 && anchor.role == Some(Role::Link) && anchor.row_place.is_some_and(|it| it[1] > 2);
        let row = anchor.row.split(JOINT).filter(|_| !names_row && !has_parameter(anchor.caption()));
        // A parameter asks for another row than the author's, of which nothing else is known.
        let row = row.filter(|phrase| has_parameter(phrase) || !has_parameter(&anchor.row));
        let row: Vec<Words> = row.filter_map(Words::of).collect();

        let recorded = css(anchor);
        let is_authors_choice = has_parameter(anchor.caption()) || has_parameter(&anchor.row);
        // Nothing is pressed by scrolling, so a pane may go by its place.
        let mut css = if is_pane { recorded.clone() } else { recorded.iter().map(|css| unplaced(css)).collect() };
        let is_identity = !css.is_empty() && css.last() == recorded.last() && !is_authors_choice;
        if let Some(own) = css.last_mut().filter(|_| !is_identity) {
            own.extend(anchor.classes.iter().map(|class| format!("[class~={}]", quoted(class))));
        }
        let is_field =
            step.action.parameter().is_some() || anchor.role.is_some_and(|it| it.is_field() || it.is_toggle());
        let takes_value = step.action.parameter().is_some() || anchor.role.is_some_and(Role::is_field);
        // These words stand beside it, where a tool does not look.
        let is_only_labelled = is_field && (anchor.name.is_empty() || anchor.tag == "label");
        let may_stand_in = (takes_value || is_only_labelled) && is_identity && row.is_empty();
        let css_suffices = !css.is_empty() && (name.is_none() || may_stand_in);

        // A label that stands in for a hidden input has that input's role, by which it cannot be pressed.
        let role = anchor.role.filter(|role| role.is_control() && anchor.tag != "label");
        let role = role.filter(|&role| !anchor.name.is_empty() || (role == Role::Listbox && name.is_none()));
        (name.is_some() || css_suffices || role.is_some()).then(|| Self {
            role: role.map(role_name),
            name,
            row,
            css,
            is_identity,
            css_suffices,
            is_field,
        })
    }

    /// A notice, if only its position told the element from others when it was recorded.
    pub fn ambiguity_notice(&self, step: &Step, number: usize) -> Option<FileNotice> {
        let has_likes = self.name.is_none() || step.target.as_ref().is_some_and(|anchor| anchor.twins > 0);
        let is_list = matches!(step.action, Action::Pick { .. });
        (has_likes && !is_list && self.row.is_empty() && !self.is_identity)
            .then_some(FileNotice::NotUnique { step: number })
    }
}

fn unplaced(css: &str) -> String {
    static PLACE: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(^|[\s>+~])?:(nth-[a-z-]+\([^)]*\)|(first|last)-(child|of-type))").ok());
    let without =
        |place: &regex_lite::Captures| place.get(1).map_or(String::new(), |joint| format!("{}*", joint.as_str()));
    PLACE.as_ref().map_or(String::new(), |place| place.replace_all(css, without).into_owned())
}

fn css(anchor: &Anchor) -> Vec<String> {
    if !anchor.selector.css.is_empty() {
        return anchor.selector.css.clone();
    }
    let attributes = [("data-agent-id", &anchor.marker), ("id", &anchor.id), ("data-testid", &anchor.test_id)];
    let known = attributes.into_iter().find(|(_, value)| !value.is_empty());
    known.map(|(name, value)| format!("[{name}={}]", quoted(value))).into_iter().collect()
}

/// The part of a CSS selector that describes the element itself.
pub(super) fn last_compound(css: &str) -> &str {
    let (mut depth, mut start, mut is_escaped) = (0, 0, false);
    for (at, c) in css.char_indices() {
        match c {
            _ if is_escaped => {}
            '[' | '(' => depth += 1,
            ']' | ')' => depth -= 1,
            ' ' | '>' | '+' | '~' if depth == 0 => start = at + 1,
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    &css[start..]
}

/// The name that a part of a selector starts with.
pub(super) fn identifier(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_')).next().unwrap_or_default()
}

pub(super) fn role_name(role: Role) -> String {
    format!("{role:?}").to_lowercase()
}

/// Whether the step sets a slider that the page draws itself, which takes keys instead of a value.
pub(super) fn is_drawn_slider(step: &Step) -> bool {
    let is_drawn = |anchor: &Anchor| anchor.role == Some(Role::Slider) && !matches!(&*anchor.tag, "" | "input");
    matches!(step.action, Action::Type { .. }) && step.target.as_ref().is_some_and(is_drawn)
}

/// Whether a tab that is already open must be sent to this step's address. Loading the page again would empty its
/// form, so a gap is a reason only if nothing else leads there.
pub(super) fn needs_visit(recording: &Recording, index: usize) -> bool {
    let step = &recording.steps[index];
    let before = recording.steps[..index].iter().rfind(|before| before.tab == step.tab);
    let is_led_there = before.is_some_and(|before| before.page_id().is(&step.page_id()) || before.navigates);
    step.action == Action::Open
        || (step.after_gap && !step.is_unheard() && step.action != Action::Switch && !is_led_there)
}

/// Makes a parameter of each hidden part of an address that a script loads, so that it never loads another page.
pub(super) fn ask_for_hidden_parts(recording: &mut Recording) -> Vec<FileNotice> {
    let mut notices = Vec::new();
    let mut open_tabs = std::collections::HashSet::new();
    for index in 0..recording.steps.len() {
        let mut step = recording.steps[index].clone();
        if step.action == Action::Close {
            open_tabs.remove(&step.tab);
            continue;
        }
        let is_loaded = open_tabs.insert(step.tab) || needs_visit(recording, index);
        open_tabs.extend(step.opens_tab);
        if !is_loaded {
            continue;
        }
        let known = recording.parameters.len();
        let mut ask = |label: &str| placeholder(&recording.add_parameter(label, false));
        if step.page.is_empty() {
            step.page = ask("address");
            step.query = None;
        }
        while step.page.contains(MASK) {
            step.page = step.page.replacen(MASK, &ask("id"), 1);
        }
        if let Some(query) = &mut step.query {
            notices.extend(query.drop_passes().then_some(FileNotice::TokenLeftOut { step: index + 1 }));
            query.fill_hidden(ask);
        }
        let asked = recording.parameters[known..].iter().map(|parameter| parameter.name.clone());
        notices.extend(asked.map(|name| FileNotice::HiddenAddress { step: index + 1, name }));
        recording.steps[index] = step;
    }
    notices
}

/// The parameters that running the recording needs, in their own order.
pub(super) fn needed(recording: &Recording) -> Vec<&Parameter> {
    let used = recording.steps.iter().flat_map(|step| placeholders::needed(recording, step));
    let names: std::collections::HashSet<&str> = used.map(|parameter| parameter.name.as_str()).collect();
    recording.parameters.iter().filter(|parameter| names.contains(parameter.name.as_str())).collect()
}

/// What a script says as it stops before a step that was not allowed.
pub(super) fn refusal(recording: &Recording, index: usize) -> Option<(FileNotice, String)> {
    let (risk, step) = (recording.risk(index)?, index + 1);
    let words = format!("Stopped before step {step}, which {risk}. To allow it, delete this stop or export again.");
    Some((FileNotice::StopsBefore { step, risk }, words))
}

/// What a script says as it stops before a step that it cannot perform. Going on would act on something else.
pub(super) fn gap(step: &Step, number: usize) -> Option<String> {
    (step.action != Action::Read || step.is_unheard()).then(|| {
        format!("Stopped before step {number}, which this file cannot perform. Write it in place of this stop.")
    })
}
