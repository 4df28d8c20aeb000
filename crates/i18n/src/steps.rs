//! A recorded step, and the thing that it is about, as a person would say them.

use guide_page::anchor::Anchor;
use guide_page::sanitize::Clean;
use guide_page::snapshot::Role;
use guide_tasks::recording::{Action, Key, Recording, Step};

use crate::say;

/// In characters.
const CAPTION_LIMIT: usize = 60;

pub fn kind(role: Role) -> String {
    match role {
        Role::Button => say!("kind-button"),
        Role::Link => say!("kind-link"),
        Role::Checkbox => say!("kind-checkbox"),
        Role::Switch => say!("kind-switch"),
        Role::Radio | Role::Option => say!("kind-option"),
        Role::Combobox | Role::Listbox => say!("kind-list"),
        Role::Searchbox => say!("kind-search-box"),
        Role::Spinbutton | Role::Textbox => say!("kind-field"),
        Role::Slider => say!("kind-slider"),
        Role::Tab => say!("kind-tab"),
        Role::Menuitem | Role::Menuitemcheckbox | Role::Menuitemradio => say!("kind-menu-item"),
        Role::Heading => say!("kind-section"),
        Role::Image => say!("kind-picture"),
        _ => say!("kind-item"),
    }
}

/// With its quotation marks, and its row if it has twins.
pub fn caption(anchor: &Anchor) -> String {
    let words = Clean::new(anchor.caption().trim_end_matches([':', '*', ' ']), CAPTION_LIMIT);
    let own = match &*words {
        "" => say!("the-unlabelled", kind = kind(anchor.role.unwrap_or_default())),
        words => say!("quoted", words = words),
    };
    match &*Clean::new(&anchor.row, CAPTION_LIMIT) {
        row if anchor.twins > 0 && !row.is_empty() => say!("by-row", target = own, row = row),
        _ => own,
    }
}

/// One sentence of plain text, with the parameter's example in it if there is one.
pub fn describe_step(recording: &Recording, step: &Step) -> String {
    let target = step.target.as_ref().map_or_else(|| say!("the-page"), caption);
    let role = step.target.as_ref().and_then(|target| target.role);
    let parameter = step.action.parameter().and_then(|name| recording.parameter(name));
    let value = parameter.map(|parameter| parameter.example.as_str()).filter(|example| !example.is_empty());
    let address = step.address();
    let page = address.as_str();
    match (&step.action, value) {
        (Action::Open, _) if page.is_empty() => say!("step-open-unnamed"),
        (Action::Open, _) => say!("step-open", page = page),
        (Action::Click, _) => say!("step-click", target = target),
        (Action::DoubleClick, _) => say!("step-double-click", target = target),
        (Action::Type { .. }, Some(value)) if role == Some(Role::Slider) => {
            say!("step-set-value", target = target, value = value)
        }
        (Action::Type { .. }, None) if role == Some(Role::Slider) => say!("step-set", target = target),
        (Action::Type { .. }, Some(value)) => say!("step-type-value", target = target, value = value),
        (Action::Type { .. }, None) => say!("step-type", target = target),
        (Action::Choose { .. } | Action::Pick { .. }, Some(value)) => {
            say!("step-choose-value", target = target, value = value)
        }
        (Action::Choose { .. } | Action::Pick { .. }, None) => say!("step-choose", target = target),
        (Action::Upload { .. }, Some(value)) => say!("step-upload-value", target = target, value = value),
        (Action::Upload { .. }, None) => say!("step-upload", target = target),
        (Action::Check { on: true }, _) if role == Some(Role::Radio) => say!("step-select", target = target),
        (Action::Check { on: true }, _) if role == Some(Role::Switch) => say!("step-switch-on", target = target),
        (Action::Check { on: false }, _) if role == Some(Role::Switch) => say!("step-switch-off", target = target),
        (Action::Check { on: true }, _) => say!("step-tick", target = target),
        (Action::Check { on: false }, _) => say!("step-untick", target = target),
        (Action::PressKey { key: Key::Enter }, _) => say!("step-key", key = "Enter"),
        (Action::PressKey { key: Key::Tab }, _) => say!("step-key", key = "Tab"),
        (Action::PressKey { key: Key::Escape }, _) => say!("step-key", key = "Esc"),
        (Action::Scroll { .. }, _) => say!("step-scroll"),
        (Action::Switch, _) => say!("step-switch", page = page),
        (Action::Close, _) => say!("step-close", page = page),
        (Action::Read, _) if step.is_unheard() => say!("step-unheard", target = target),
        (Action::Read, _) if step.target.is_some() => say!("step-look", target = target),
        (Action::Read, _) => say!("step-read"),
    }
}
