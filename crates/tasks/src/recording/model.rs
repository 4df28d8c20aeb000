//! A recording and its parameters.

use guide_page::unicode::composed;
use serde::{Deserialize, Serialize};

use super::step::Step;
use guide_page::sanitize::PageId;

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

impl Recording {
    /// Fills in the query values that the page's links show to be safe. A step may be taken before its page has been
    /// read.
    pub(crate) fn learn_words(&mut self, here: &PageId) {
        let Some(known) = &here.query else { return };
        let steps = self.steps.iter_mut().filter(|step| step.page == here.page);
        for query in steps.filter_map(|step| step.query.as_mut()) {
            query.learn_from(known);
        }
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
    let label = composed(label);
    let words = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = words.take(MOST_WORDS).collect::<Vec<_>>().join("_").to_lowercase();
    let name: String = name.chars().filter(|&c| c.is_alphanumeric() || c == '_').take(LONGEST).collect();
    if name.is_empty() { "value".to_owned() } else { name }
}
