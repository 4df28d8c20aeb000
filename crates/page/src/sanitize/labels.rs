//! Works out which terms are labels where they stand: "code" is one in "Sign-in code", and not in "Postal code".

use super::label::Label;
use super::passage::{Part, Passage};
use super::scan::{BESIDE, is_break, is_spaced_script, narrowed};
use super::vocabulary::{Class, Meaning, Strength, Term};

/// How far a message's other words count, in bytes.
const MESSAGE: usize = 160;

/// Whether a field of this name would hold a secret.
pub fn is_label(text: &str) -> bool {
    ending(text).is_some_and(|label| label.strength > Strength::Faint)
}

/// Whether a text asks for a password, as "New password:" does and "Password hint" does not.
pub fn asks_for_password(text: &str) -> bool {
    ending(text).is_some_and(|label| label.class == Class::Password && label.strength == Strength::Strong)
}

/// The label that a text ends with, but for marks and an aside.
fn ending(text: &str) -> Option<Label> {
    let text = narrowed(text);
    let label = labelled_passage(&text, &[]).labels.pop()?;
    (!text[label.range.end..].split('(').next()?.contains(char::is_alphanumeric)).then_some(label)
}

/// A passage with its labels found. `text` must have been through [`narrowed`].
pub(crate) fn labelled_passage<'a>(text: &'a str, parts: &'a [Part]) -> Passage<'a> {
    let mut passage = Passage::unlabelled(text, parts);
    passage.labels = among(&passage);
    passage
}

/// The labels of a passage, in order. None overlaps another.
fn among(passage: &Passage) -> Vec<Label> {
    let mut labels: Vec<Label> = Vec::new();
    for label in (0..passage.terms.len()).filter_map(|at| read(passage, at)) {
        // "Secret key" is one label, of the class of its surer word.
        let Some(last) = labels.last_mut().filter(|last| label.range.start < last.range.end) else {
            labels.push(label);
            continue;
        };
        let range = last.range.start..last.range.end.max(label.range.end);
        let is_of_many = last.is_of_many || label.is_of_many;
        let is_surer = label.strength > last.strength || label.class == Class::Phrase;
        *last = Label { range, is_of_many, ..if is_surer { label } else { last.clone() } };
    }
    labels
}

fn read(passage: &Passage, at: usize) -> Option<Label> {
    let (text, terms) = (passage.text, &passage.terms);
    let term = &terms[at];
    let Meaning::Label(class, listed) = term.meaning else { return instruction(passage, term) };
    let mut label = Label { range: term.range.clone(), class, strength: listed, is_of_many: false };
    let is_noun = listed == Strength::Faint && class != Class::Number;

    let is_telling = |term: &&Term| !matches!(term.meaning, Meaning::Is | Meaning::Reader);
    let earlier = terms[..at].iter().rev().take(3).filter(is_telling).map(|term| (term, false));
    let later = terms[at + 1..].iter().take(3).filter(is_telling).map(|term| (term, true));
    let mut is_about_other = false;
    for (neighbour, is_later) in earlier.chain(later) {
        let gap =
            if is_later { label.range.end..neighbour.range.start } else { neighbour.range.end..label.range.start };
        let Some(letters) = text.get(gap).and_then(letters_between) else { continue };
        match neighbour.meaning {
            Meaning::Other if is_later && letters == 0 && listed == Strength::Strong => return None,
            Meaning::Other => {
                is_about_other |= is_later || (letters == 0 && is_noun);
                continue;
            }
            Meaning::Numero if class == Class::Number => label.strength = Strength::Strong,
            Meaning::Numero if is_later && letters == 0 => {}
            Meaning::Spare | Meaning::Guard if class != Class::Number => {
                label.strength = Strength::Strong;
                label.is_of_many |= neighbour.meaning == Meaning::Spare && class == Class::Code;
            }
            Meaning::Label(other, strength) if letters == 0 || is_noun => {
                let is_secret = strength > Strength::Faint && other != Class::Number;
                if class != Class::Number && (is_secret || (class == Class::Key && other == Class::Number)) {
                    label.strength = Strength::Strong;
                } else if is_noun && strength == Strength::Faint {
                    continue;
                }
            }
            _ => continue,
        }
        label.range = label.range.start.min(neighbour.range.start)..label.range.end.max(neighbour.range.end);
    }
    if is_about_other && label.strength < Strength::Strong {
        return None;
    }
    label.is_of_many |=
        class == Class::Code && label.strength == Strength::Strong && is_plural(&text[term.range.clone()]);

    // The name of a variable is a label as a whole, as `SECRET_KEY_BASE` is.
    let name = passage.around(term.range.start, 48, |c| !c.is_ascii_alphanumeric() && c != '_');
    let is_variable = text[name.clone()].contains('_');
    if is_variable {
        label.range.end = label.range.end.max(name.end);
    }
    let word = &text[term.range.clone()];
    let is_capitals = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    let is_owned = terms[..at]
        .last()
        .is_some_and(|last| last.meaning == Meaning::Reader && last.range.end + 1 == term.range.start);
    label.strength = match label.strength {
        Strength::Weak if is_capitals || (class == Class::Code && is_owned) => Strength::Strong,
        Strength::Faint if is_capitals && (class == Class::Number || (class == Class::Key && is_variable)) => {
            Strength::Weak
        }
        Strength::Faint if is_noun && is_in_message(passage, term) => Strength::Weak,
        // With another word before it, it is some other code or key.
        Strength::Faint if !is_variable && !begins_box(passage, term) => return None,
        strength => strength,
    };
    Some(label)
}

/// "Enter 482913 to sign in" needs no noun.
fn instruction(passage: &Passage, term: &Term) -> Option<Label> {
    let is_before_number = matches!(passage.text.as_bytes()[term.range.end..], [b' ', b'0'..=b'9', ..]);
    if term.meaning != Meaning::Reader || !is_before_number {
        return None;
    }
    let rest = term.range.end..passage.around(term.range.end, MESSAGE / 4, is_break).end;
    let label = Label { range: term.range.clone(), class: Class::Code, strength: Strength::Weak, is_of_many: false };
    passage.terms_within(rest).iter().any(|term| term.meaning == Meaning::Guard).then_some(label)
}

/// The number of letters between two terms, if they are of one phrase with at most "de la" or the like between them.
fn letters_between(gap: &str) -> Option<usize> {
    let is_joint = |c: char| c.is_alphabetic() || " -_'’.".contains(c);
    if gap.len() > 12 || gap.len() > 2 && gap.contains('.') && !gap.starts_with('.') || !gap.chars().all(is_joint) {
        return None;
    }
    // The ending of a stem is no word, and a character of Chinese or Japanese is a whole one.
    let is_ending = |c: char| c.is_alphabetic() && is_spaced_script(c);
    let words = gap.trim_start_matches(is_ending);
    let letters = words.chars().filter(|c| c.is_alphabetic()).map(|c| if is_spaced_script(c) { 1 } else { 2 }).sum();
    (letters <= 4 && !(gap.starts_with(". ") && words.len() > 2 && !words.ends_with("de "))).then_some(letters)
}

fn is_plural(word: &str) -> bool {
    word.ends_with(['s', 'S', 'i', 'y', 'ы']) || word.ends_with("er")
}

fn is_in_message(passage: &Passage, term: &Term) -> bool {
    let line = passage.around(term.range.start, MESSAGE, |c| is_break(c) && c != BESIDE);
    passage.terms_within(line).iter().any(|term| matches!(term.meaning, Meaning::Reader | Meaning::Guard))
}

fn begins_box(passage: &Passage, term: &Term) -> bool {
    let before = passage.before(term.range.start, 8).trim_end_matches(' ');
    passage.is_seam(term.range.start) || !before.ends_with(char::is_alphabetic)
}
