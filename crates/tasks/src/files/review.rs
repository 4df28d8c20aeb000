//! The review before an export, since a page can echo private text into a label.

use std::collections::HashSet;
use std::ops::Range;

use super::validate;
use crate::recording::placeholders::{self, placeholder, strings_of};
use crate::recording::{Parameter, Recording, parameter_name};
use guide_page::phrase::words;
use guide_page::sanitize::{MASK, Query};

/// Every distinct stored string: the title and description, then each step's with its parameter.
pub fn strings(recording: &Recording) -> Vec<String> {
    let of_parameter = |parameter: &Parameter| [parameter.name.clone(), parameter.example.clone()];
    let mut all = vec![recording.title.clone(), recording.description.clone()];
    for step in &recording.steps {
        all.extend(strings_of(&mut step.clone()).map(std::mem::take));
        all.extend(placeholders::needed(recording, step).into_iter().flat_map(of_parameter));
    }
    all.extend(recording.parameters.iter().flat_map(of_parameter));
    let mut seen = HashSet::new();
    all.retain(|text| !text.trim().is_empty() && seen.insert(text.clone()));
    all
}

/// Takes `text` out wherever it stands as whole words, in any case and with any punctuation between them.
pub fn remove_string(recording: &mut Recording, text: &str) {
    replace(recording, text, None);
}

/// As `remove_string`, leaving the placeholder of a new parameter with a neutral name.
pub fn make_parameter(recording: &mut Recording, text: &str) {
    let name = neutral_name(recording, text);
    recording.parameters.push(Parameter { name: name.clone(), ..Parameter::default() });
    if !replace(recording, text, Some(&placeholder(&name))) {
        recording.parameters.pop();
    }
}

/// Replaces `text` throughout a recording. Returns whether `stand_in` was put anywhere.
fn replace(recording: &mut Recording, text: &str, stand_in: Option<&str>) -> bool {
    let text = text.trim();
    if text.is_empty() {
        return false;
    }
    let parameters = recording.parameters.clone();
    let phrase = Phrase { text, words: words(text), parameters: &parameters };
    let mut is_used = false;
    let mut rewrite = |string: &mut String, gap: &str| {
        is_used |= phrase.replace(string, stand_in.unwrap_or(gap));
    };
    rewrite(&mut recording.title, "");
    rewrite(&mut recording.description, "");
    for step in &mut recording.steps {
        rewrite(&mut step.page, MASK);
        for string in step.query.iter_mut().flat_map(Query::strings_mut) {
            rewrite(string, "");
        }
        rewrite(&mut step.note, "");
        let Some(anchor) = &mut step.target else { continue };
        let frames = anchor.selector.frames.iter_mut().map(|frame| &mut frame.css);
        for chain in frames.chain([&mut anchor.selector.css]) {
            if chain.iter().any(|css| !phrase.within(css).is_empty()) {
                chain.clear();
            }
        }
        for string in anchor.strings_mut() {
            rewrite(string, "");
        }
        anchor.classes.retain(|class| !class.is_empty());
    }
    for (index, Parameter { name, .. }) in parameters.iter().enumerate() {
        phrase.replace(&mut recording.parameters[index].example, "");
        let is_new = stand_in == Some(&placeholder(name));
        if !is_new && (!phrase.within(name).is_empty() || is_named_after(name, text)) {
            recording.rename_parameter(index, neutral_name(recording, text));
        }
    }
    for index in 0..recording.steps.len() {
        if !validate::is_page(recording, &recording.steps[index].page) {
            recording.steps[index].page.clear();
        }
    }
    is_used
}

/// A name holds only the first words of its label, and perhaps a number.
fn is_named_after(name: &str, label: &str) -> bool {
    let is_number = |rest: &str| rest.strip_prefix('_').is_some_and(|rest| rest.parse::<u32>().is_ok());
    label.contains(char::is_alphanumeric)
        && name.strip_prefix(&parameter_name(label)).is_some_and(|rest| rest.is_empty() || is_number(rest))
}

fn neutral_name(recording: &Recording, hidden: &str) -> String {
    let stem = if hidden.to_lowercase().contains("value") { "entry" } else { "value" };
    let mut names = (1..).map(|number| format!("{stem}{number}"));
    names.find(|name| recording.parameter(name).is_none() && !name.eq_ignore_ascii_case(hidden)).unwrap_or_default()
}

struct Phrase<'a> {
    text: &'a str,
    words: Vec<Range<usize>>,
    parameters: &'a [Parameter],
}

impl Phrase<'_> {
    /// Where it stands in `string`, other than within a placeholder.
    fn within(&self, string: &str) -> Vec<Range<usize>> {
        let mut found: Vec<Range<usize>> = match (self.words.first(), self.words.last()) {
            (Some(first), Some(last)) => {
                let (before, after) = (&self.text[..first.start], &self.text[last.end..]);
                let is_same = |(one, own): (&Range<usize>, &Range<usize>)| {
                    string[one.clone()].to_lowercase() == self.text[own.clone()].to_lowercase()
                };
                let all = words(string);
                let runs = all.windows(self.words.len()).filter(|run| run.iter().zip(&self.words).all(is_same));
                let runs = runs.map(|run| run[0].start..run[run.len() - 1].end);
                runs.filter(|run| string[..run.start].ends_with(before) && string[run.end..].starts_with(after))
                    .map(|run| run.start - before.len()..run.end + after.len())
                    .collect()
            }
            _ => string.match_indices(self.text).map(|(at, text)| at..at + text.len()).collect(),
        };
        let placeholders = placeholders::find(self.parameters, string);
        let is_inside = |at: usize| placeholders.iter().any(|(range, _)| range.start < at && at < range.end);
        let mut end = 0;
        found.retain(|range| {
            let is_kept = range.start >= end && !is_inside(range.start) && !is_inside(range.end);
            end = if is_kept { range.end } else { end };
            is_kept
        });
        found
    }

    fn replace(&self, string: &mut String, with: &str) -> bool {
        let found = self.within(string);
        for mut range in found.iter().rev().cloned() {
            if with.is_empty() && string[..range.start].ends_with(' ') && string[range.end..].starts_with(' ') {
                range.end += 1;
            }
            string.replace_range(range, with);
        }
        if !found.is_empty() && with.is_empty() {
            *string = string.trim().to_owned();
            // What was on either side may now spell it again.
            self.replace(string, with);
        }
        !found.is_empty()
    }
}
