//! `[PARAM:name]` within a string. One that names no parameter is ordinary text.

use std::ops::Range;

use super::{Parameter, Recording, Step};
use guide_page::anchor::Anchor;
use guide_page::sanitize::Query;

const OPENING: &str = "[PARAM:";

pub(crate) fn placeholder(name: &str) -> String {
    format!("{OPENING}{name}]")
}

pub(crate) fn find<'a>(parameters: &'a [Parameter], text: &str) -> Vec<(Range<usize>, &'a Parameter)> {
    let found = text.match_indices(OPENING).filter_map(|(start, _)| {
        let rest = &text[start + OPENING.len()..];
        let (name, after) = rest.split_at(rest.find(['[', ']'])?);
        let parameter = parameters.iter().find(|parameter| parameter.name == name)?;
        after.starts_with(']').then(|| (start..start + OPENING.len() + name.len() + 1, parameter))
    });
    found.collect()
}

/// A parameter's example. A secret has none, whatever is stored.
pub(crate) fn example(parameter: &Parameter) -> Option<&str> {
    (!parameter.secret && !parameter.example.is_empty()).then_some(&parameter.example)
}

/// Replaces placeholders with examples. It makes one pass, so that an example which looks like a placeholder stays as
/// it is.
pub(crate) fn fill(recording: &Recording, text: &str) -> String {
    let mut text = text.to_owned();
    for (range, parameter) in find(&recording.parameters, &text).into_iter().rev() {
        if let Some(example) = example(parameter) {
            text.replace_range(range, example);
        }
    }
    text
}

/// The step's whole address. In its query, a value is encoded.
pub(crate) fn url(recording: &Recording, step: &Step) -> String {
    filled(recording, step).address()
}

/// Replaces each `[PARAM:name]` in a step's strings with that parameter's example, if it has one.
pub fn filled(recording: &Recording, step: &Step) -> Step {
    let mut step = step.clone();
    for text in strings_of(&mut step) {
        *text = fill(recording, text);
    }
    step
}

pub(crate) fn strings_of(step: &mut Step) -> impl Iterator<Item = &mut String> {
    let query = step.query.iter_mut().flat_map(Query::strings_mut);
    step.target.iter_mut().flat_map(Anchor::strings_mut).chain([&mut step.page, &mut step.note]).chain(query)
}

/// The parameters that a step needs in order to be performed.
pub(crate) fn needed<'a>(recording: &'a Recording, step: &Step) -> Vec<&'a Parameter> {
    let mut step = Step { note: String::new(), ..step.clone() };
    let own = step.action.parameter().and_then(|name| recording.parameter(name));
    let within = strings_of(&mut step).flat_map(|text| find(&recording.parameters, text));
    within.map(|(_, parameter)| parameter).chain(own).collect()
}
