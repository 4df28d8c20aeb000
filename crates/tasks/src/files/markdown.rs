//! A how-to. It has no words of its own, so it is wholly in the language of `describe`.

use super::FileNotice;
use crate::recording::placeholders::{fill, filled};
use crate::recording::{Recording, Step};
use guide_page::sanitize::one_line;

pub(super) fn write(
    recording: &Recording,
    describe: &dyn Fn(&Recording, &Step) -> String,
    notices: &mut Vec<FileNotice>,
) -> String {
    let title = escaped(&fill(recording, &recording.title));
    let mut blocks: Vec<String> = (!title.is_empty()).then(|| format!("# {title}")).into_iter().collect();
    blocks.extend(paragraphs(&fill(recording, &recording.description)));
    let mut list = Vec::new();
    for (number, step) in (1..).zip(&recording.steps) {
        notices.extend(step.after_gap.then_some(FileNotice::Gap { step: number }));
        let step = filled(recording, step);
        let (marker, sentence) = (format!("{number}. "), describe(recording, &step));
        list.push(format!("{marker}{}", escaped(&sentence)));
        if !one_line(&sentence).contains(&one_line(&step.note)) {
            list.extend(paragraphs(&step.note).map(|line| format!("{}> {line}", " ".repeat(marker.len()))));
        }
    }
    blocks.push(list.join("\n"));
    blocks.join("\n\n") + "\n"
}

fn paragraphs(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(escaped).filter(|line| !line.is_empty())
}

fn escaped(text: &str) -> String {
    let line = one_line(text);
    // Some characters mean something only where a list or a rule could begin.
    let after_digits = line.find(|c: char| !c.is_ascii_digit());
    let mut escaped = String::new();
    for (at, c) in line.char_indices() {
        if "\\`*_[]<>#|~&$".contains(c) || (Some(at) == after_digits && "-+=.):".contains(c)) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
