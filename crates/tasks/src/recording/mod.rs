//! A recorded task: its steps and parameters, and the files that it travels in.

mod edit;
mod recorder;
mod risk;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub use edit::{Edit, EditError};
pub use recorder::{Recorder, Whereabouts};
pub use risk::Risk;

use guide_page::anchor::Anchor;
use guide_page::sanitize::{PageId, Query};

pub const MOST_STEPS: usize = 1000;

/// Nothing that was typed or chosen is in it, unless the author has added an example.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Recording {
    pub title: String,
    pub description: String,
    pub parameters: Vec<Parameter>,
    pub steps: Vec<Step>,
}

/// Any string of a step may hold `[PARAM:name]`, which stands for its value.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Parameter {
    /// Letters, digits and `_`.
    pub name: String,
    /// A password. It never has an example.
    pub secret: bool,
    /// Empty until the author gives one.
    pub example: String,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Step {
    #[serde(flatten)]
    pub action: Action,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Anchor>,
    /// The sanitized address that it happens at. For `Open` and `Switch`, where it leads.
    pub page: String,
    /// Absent in what version 0.1 stored, which fits any query.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<Query>,
    /// The recording's own number for the tab, from 0.
    pub tab: u32,
    /// The author's words.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The page went to another address because of it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub navigates: bool,
    /// The page opened this tab because of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opens_tab: Option<u32>,
    /// Just before it, the person was on a tab or site that was not shared.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub after_gap: bool,
    /// Set only where its words do not show it. [`Recording::risk`] has the whole answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<Risk>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Action {
    /// Go to the step's page. A recording starts with one.
    Open,
    Click,
    DoubleClick,
    /// In a field or an editor. On a slider, it is setting it.
    Type {
        parameter: String,
    },
    /// From a `<select>`.
    Choose {
        parameter: String,
    },
    /// An option of a list that the page draws itself. The target is the list.
    Pick {
        parameter: String,
    },
    Upload {
        parameter: String,
    },
    /// A checkbox, a switch or a radio button.
    Check {
        on: bool,
    },
    Press {
        key: Key,
    },
    /// To this offset, in the target or else the page. It brought in what the next step needs.
    Scroll {
        x: i32,
        y: i32,
    },
    /// To the step's tab, which may be new.
    Switch,
    /// The step's tab.
    Close,
    /// Only the step's note, and any target to look at.
    #[default]
    Read,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Key {
    Enter,
    Tab,
    Escape,
}

impl Action {
    pub fn parameter(&self) -> Option<&String> {
        use Action::*;
        match self {
            Type { parameter } | Choose { parameter } | Pick { parameter } | Upload { parameter } => Some(parameter),
            _ => None,
        }
    }

    pub fn parameter_mut(&mut self) -> Option<&mut String> {
        use Action::*;
        match self {
            Type { parameter } | Choose { parameter } | Pick { parameter } | Upload { parameter } => Some(parameter),
            _ => None,
        }
    }
}

impl Step {
    pub fn page_id(&self) -> PageId {
        PageId { page: self.page.clone(), record: None, query: self.query.clone() }
    }

    pub fn move_to(&mut self, here: &PageId) {
        self.page.clone_from(&here.page);
        self.query.clone_from(&here.query);
    }

    /// Its page with the query, for a person or a file. A model gets only `page`.
    pub fn address(&self) -> String {
        self.page_id().to_string()
    }
}

impl Recording {
    /// A step may be taken before its page has been read, and the links there vouch for words of its query.
    pub(crate) fn learn_words(&mut self, here: &PageId) {
        let Some(known) = &here.query else { return };
        let steps = self.steps.iter_mut().filter(|step| step.page == here.page);
        steps.filter_map(|step| step.query.as_mut()).for_each(|query| query.learn_from(known));
    }

    pub fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    /// Adds a parameter that is named after `label` and like no other, and gives its name.
    pub fn add_parameter(&mut self, label: &str, secret: bool) -> String {
        let stem = parameter_name(label);
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let name = [stem.clone()].into_iter().chain(numbered).find(|name| self.parameter(name).is_none());
        let name = name.unwrap_or(stem);
        self.parameters.push(Parameter { name: name.clone(), secret, example: String::new() });
        name
    }
}

/// The first words of a label, as a name that a shell and a script both take.
pub fn parameter_name(label: &str) -> String {
    const MOST_WORDS: usize = 3;
    const LONGEST: usize = 32;
    let label: String = label.nfc().collect();
    let words = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = words.take(MOST_WORDS).collect::<Vec<_>>().join("_").to_lowercase();
    let name: String = name.chars().filter(|&c| c.is_alphanumeric() || c == '_').take(LONGEST).collect();
    if name.is_empty() { "value".to_owned() } else { name }
}
