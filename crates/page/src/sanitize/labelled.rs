//! Pairs each label with its value. Three things add up to the verdict: how surely the label
//! announces a secret, how closely the value is tied to it, and how little else the value could be.

use std::ops::Range;

use super::MASK;
use super::label::Label;
use super::passage::{Kind, Passage};
use super::scan::{BESIDE, FIELD, digits_in, is_break, is_key_byte, is_spaced_script};
use super::shapes::{self, Fit};
use super::vocabulary::{Class, Meaning, Strength, describes_password};

/// The least sum of strength, tie and fit that makes a secret. Each counts from 0 to 2.
const ENOUGH: u8 = 4;
/// How far from its label a value may start, in bytes: in the same box, and in a later one.
const SENTENCE: usize = 160;
const SECTION: usize = 500;
/// Longer words before a value introduce it, and are not its label.
const LONGEST_LABEL: usize = 64;
const QUOTES: [char; 3] = ['"', '\'', '`'];

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum Tie {
    /// In the same message, or past a hint.
    Near,
    /// The next word or box.
    Next,
    /// After a colon or "is", in the other cell of a pair, or under a table's header.
    Assigned,
}

pub(super) fn find(passage: &Passage, found: &mut Vec<Range<usize>>) {
    let mut covered = 0;
    for (at, label) in passage.labels.iter().enumerate() {
        if label.class == Class::Phrase || label.range.start < covered {
            continue;
        }
        // Text beyond the next label of the same kind belongs to that label.
        let is_same_kind = |other: &&Label| other.class == label.class && other.strength >= label.strength;
        let from = passage.labels[..at].last().filter(is_same_kind).map_or(0, |other| other.range.end);
        let to = passage.labels.get(at + 1).filter(is_same_kind).map_or(usize::MAX, |other| other.range.start + 1);
        let to = passage.text.ceil_char_boundary(to);
        let own = passage.around(label.range.end, SENTENCE, is_break);
        let earlier = before_label(passage, label, own.start.max(from));
        let later = in_same_box(passage, label, own.end.min(to))
            .or_else(|| earlier.is_none().then(|| in_later_box(passage, label, own, to))?);
        for value in earlier.into_iter().chain(later).filter(|value| !passage.text[value.clone()].starts_with(MASK)) {
            covered = value.end;
            found.push(value);
        }
    }
}

impl Passage<'_> {
    /// The value of this label that a box begins with. The kind of an account may come before its number.
    pub fn value_in(&self, label: &Label, words: Range<usize>, tie: Tie) -> Option<Range<usize>> {
        let words = words.start..words.start + self.after(words.start, words.len().min(SENTENCE)).len();
        starts(self, words.clone()).take(3).find_map(|start| {
            let before = &self.text[words.start..start];
            if !before.contains(char::is_alphanumeric) {
                self.value_at(label, start, tie)
            } else if label.class == Class::Number && !before.contains(':') && self.part_at(start).kind != Kind::Link {
                self.loose_value_at(label, start, Tie::Near)
            } else {
                None
            }
        })
    }

    fn value_at(&self, label: &Label, start: usize, tie: Tie) -> Option<Range<usize>> {
        // The value was masked by an earlier pass, so the search for it ends here.
        if self.text[start..].starts_with(MASK) {
            return Some(start..start + MASK.len());
        }
        let (length, fit) = shapes::measure(label.class, &self.text[start..])?;
        let value = start..start + length;
        let is_control =
            self.part_at(start).control.is_some_and(|it| Some(it) != self.part_at(label.range.start).control);
        let is_caption =
            is_control && (fit == Fit::Plain || (fit == Fit::Likely && digits_in(&self.text[value.clone()]) == 0));
        let is_term =
            fit == Fit::Plain && self.terms_within(start..start + 1).iter().any(|it| it.range.end == value.end);
        let is_secret = label.is_enough(tie, fit) && !is_caption && !is_term;
        (is_secret && !self.is_amount(&value)).then_some(value)
    }

    /// As `value_at`, for a value that is some words from its label. Those words may say that it is no secret.
    fn loose_value_at(&self, label: &Label, start: usize, tie: Tie) -> Option<Range<usize>> {
        // The end of a phone number would pass for a code.
        let last_word = self.before(start, 8).strip_suffix(' ').and_then(|before| before.rsplit(' ').next());
        let goes_on = last_word
            .is_some_and(|word| word.len() >= 3 && word.chars().all(|c| c.is_ascii_digit() || "+()".contains(c)));
        self.value_at(label, start, tie).filter(|_| !goes_on && !self.is_called_other(start))
    }

    fn is_amount(&self, value: &Range<usize>) -> bool {
        const SIGNS: [char; 7] = ['$', '€', '£', '¥', '₩', '₽', '%'];
        let next = value.end + usize::from(self.text[value.end..].starts_with(' '));
        !self.text[value.clone()].contains(char::is_alphabetic)
            && (self.text[..value.start].ends_with(SIGNS)
                || self.text[next..].starts_with(SIGNS)
                || self.terms_within(next..next + 1).iter().any(|term| term.meaning == Meaning::Unit))
    }

    /// Whether the words in a range end with a colon, an equals sign or "is".
    pub(super) fn assigns(&self, words: Range<usize>) -> bool {
        let bare = self.text[words.clone()].trim_end_matches(|c| is_mark(c) && c != ':' && c != '=');
        let last = self.terms_within(words.clone()).last().filter(|term| term.range.end == words.start + bare.len());
        bare.ends_with([':', '=']) || last.is_some_and(|term| is_copula(&self.text[term.range.clone()], term.meaning))
    }
}

impl Label {
    fn is_enough(&self, tie: Tie, fit: Fit) -> bool {
        self.strength as u8 + tie as u8 + fit as u8 >= ENOUGH
    }

    /// Whether a word of a tooltip or the like, close after this label, is its value.
    pub fn is_value(&self, word: &str) -> bool {
        shapes::measure(self.class, word).is_some_and(|(_, fit)| self.is_enough(Tie::Near, fit))
    }
}

/// German says "lautet", which also marks a message as one to its reader.
fn is_copula(word: &str, meaning: Meaning) -> bool {
    meaning == Meaning::Is || word == "lautet"
}

fn is_mark(c: char) -> bool {
    !c.is_ascii_alphanumeric() && (c.is_whitespace() || ":=#>\"'`“”„‘«»「」『』【】、–—→".contains(c))
}

/// Where something that could be a value starts: after a space, a mark, another script or a seam.
fn starts<'a>(passage: &'a Passage, range: Range<usize>) -> impl Iterator<Item = usize> + 'a {
    let mut last = passage.text[..range.start].chars().next_back().unwrap_or(' ');
    passage.text[range.clone()].char_indices().filter_map(move |(offset, c)| {
        let at = range.start + offset;
        let before = std::mem::replace(&mut last, c);
        let is_parted = is_mark(before) || !is_spaced_script(before) || matches!(before, '[' | '(');
        let could_start = !is_mark(c) && (is_spaced_script(c) || c == '•');
        (could_start && (is_parted || passage.is_seam(at))).then_some(at)
    })
}

fn in_same_box(passage: &Passage, label: &Label, end: usize) -> Option<Range<usize>> {
    const MOST_WORDS: usize = 24;
    starts(passage, label.range.end..end).take(MOST_WORDS).find_map(|start| {
        let is_quoted = passage.text[..start].ends_with(QUOTES);
        if !is_quoted && !passage.text[start..].starts_with(MASK) {
            shapes::measure(label.class, &passage.text[start..])?;
        }
        let gap = label.range.end..start;
        let words = words_between(passage, gap.clone());
        let is_set_apart = passage.is_seam(start) && passage.part_at(start).kind == Kind::Monospace;
        let is_assigned = passage.assigns(gap.clone()) || (words == 0 && passage.text[gap.clone()].contains(':'));
        let is_close = words <= 8 && !passage.text[gap].contains(['。', '?', '!']);
        let tie = match label.class {
            _ if words == 0 && is_assigned => {
                return quoted(passage, label, start).or_else(|| passage.value_at(label, start, Tie::Assigned));
            }
            _ if words == 0 => return passage.value_at(label, start, Tie::Next),
            Class::Code if label.strength == Strength::Strong && is_close => Tie::Next,
            // "Account manager: …" is about something else.
            Class::Number if label.strength < Strength::Strong || words > 3 => return None,
            _ if (is_assigned || is_set_apart) && is_close => Tie::Next,
            Class::Password if !passage.is_seam(start) && !is_assigned => return None,
            _ => Tie::Near,
        };
        // "Your code must handle up to 100000 rows" goes on after its number.
        let is_said =
            |value: &Range<usize>| label.strength == Strength::Strong || shapes::is_end(&passage.text[value.end..]);
        passage.loose_value_at(label, start, tie).filter(is_said)
    })
}

/// Counts the words in a gap, other than those in brackets, those on controls, and "is".
fn words_between(passage: &Passage, gap: Range<usize>) -> usize {
    let control = passage.part_at(gap.start.saturating_sub(1)).control;
    let mut in_aside = false;
    let mut at = gap.start;
    let counts = |word: &&str| {
        let start = at;
        at += word.len();
        let was_aside = in_aside || word.starts_with('(');
        in_aside = was_aside && !word.contains(')');
        let bare = word.trim_end_matches(is_mark);
        let is_filler = passage
            .terms_within(start..start + 1)
            .iter()
            .any(|term| term.range.len() == bare.len() && is_copula(bare, term.meaning));
        let is_aside = was_aside || passage.part_at(start).control.is_some_and(|other| Some(other) != control);
        bare.contains(char::is_alphanumeric) && !is_aside && !is_filler
    };
    passage.text[gap.clone()].split_inclusive(is_mark).filter(counts).count()
}

/// Between quotes, a password may be any words.
fn quoted(passage: &Passage, label: &Label, start: usize) -> Option<Range<usize>> {
    let quote = passage.text[..start].chars().next_back().filter(|c| QUOTES.contains(c))?;
    let (value, _) = passage.after(start, LONGEST_LABEL).split(is_break).next()?.split_once(quote)?;
    let is_words = value.contains(' ') && value.is_ascii() && !value.split(' ').any(describes_password);
    let is_set = passage.text[label.range.end..start].contains('=');
    (label.class == Class::Password && is_words && is_set).then_some(start..start + value.len())
}

/// Whether the text at `start` follows "enter" or the like.
fn is_told(passage: &Passage, start: usize) -> bool {
    let last = passage.terms_within(start.saturating_sub(24)..start).last();
    last.is_some_and(|term| term.meaning == Meaning::Reader && term.range.end + 1 >= start)
}

/// A value that comes before its label, as in "771204 is your code" and "Enter 771204 to sign in with a code".
fn before_label(passage: &Passage, label: &Label, start: usize) -> Option<Range<usize>> {
    if label.class == Class::Number {
        return None;
    }
    starts(passage, start.min(label.range.start)..label.range.start).find_map(|start| {
        let (length, fit) = shapes::measure(label.class, &passage.text[start..label.range.start])?;
        let between = start + length..label.range.start;
        let words = &passage.text[between.clone()];
        let first = between.end - words.trim_start_matches(|c| is_mark(c) || "-])".contains(c)).len();
        let is_said = passage.terms_within(first..first + 1).iter().any(|term| term.meaning == Meaning::Is)
            || words.trim_start().starts_with(['—', '–', '-']);
        match label.class {
            _ if fit == Fit::Plain => None,
            Class::Code if is_said && words.split_whitespace().count() <= 5 => {
                passage.value_at(label, start, Tie::Assigned)
            }
            Class::Code => {
                passage.loose_value_at(label, start, Tie::Next).filter(|_| fit == Fit::Sure || is_told(passage, start))
            }
            _ if is_said && words.contains(" your ") => passage.value_at(label, start, Tie::Next),
            _ => None,
        }
    })
}

/// A value in a later box: past any buttons and icons, and perhaps past a hint or a few sentences.
fn in_later_box(passage: &Passage, label: &Label, own: Range<usize>, to: usize) -> Option<Range<usize>> {
    if to <= own.end {
        return None;
    }
    let text = passage.text;
    let home = passage.part_at(label.range.start);
    let rest = label.range.end..own.end;
    let ends_box = words_between(passage, rest.clone()) == 0;
    let is_caption = own.len() <= LONGEST_LABEL && !passage.is_called_other(own.end);
    let has_own_value = text[rest.clone()].split_once([':', '=']).is_some_and(|(_, value)| !value.trim().is_empty());
    let mut tie = match label.strength {
        _ if has_own_value && own.len() <= LONGEST_LABEL && !ends_box => return None,
        _ if ends_box || text[rest].ends_with(':') => Tie::Next,
        Strength::Strong if is_caption && label.class != Class::Number => Tie::Next,
        Strength::Strong if is_caption || label.class != Class::Number => Tie::Near,
        Strength::Weak if label.class != Class::Number => Tie::Next,
        _ => return None,
    };
    let most_hints = if label.class == Class::Number { 2 } else { 6 };
    let mut hints = 0;
    let line = line_at(passage, label.range.start);
    let mut previous = own.clone();
    for span in passage.spans(own.end..to.min(own.end + passage.after(own.end, SECTION).len())).take(16) {
        let part = passage.part_at(span.start);
        let is_new_box = text[previous.end..span.start].contains(is_break);
        let is_in_line = span.start < line.end;
        let is_other_row = !is_in_line && is_row(passage, &line) && is_row(passage, &line_at(passage, span.start));
        let leaves_link = home.kind == Kind::Link && part.control != home.control;
        if text[span.clone()].starts_with(FIELD) || is_other_row {
            return None;
        }
        let is_assigned = tie == Tie::Next
            && ends_box
            && part.kind != Kind::ColumnHead
            && is_paired(passage, label, &own, &line, &span);
        // A message sets its code on a line of its own, and a form sets a value under its hint.
        let words = &text[span.clone()];
        let is_shown = match label.class {
            Class::Code => !is_in_line && digits_in(words) == words.len(),
            _ => hints == 1 && ends_box && is_caption && digits_in(words) > 0 && !words.starts_with(char::is_uppercase),
        };
        let closeness = match tie {
            // "Reset password" ends one card, and a name begins the next.
            _ if home.control.is_some() && part.control != home.control && !is_in_line => Tie::Near,
            _ if is_assigned && !leaves_link => Tie::Assigned,
            Tie::Near if is_shown && label.strength == Strength::Strong => Tie::Next,
            tie => tie,
        };
        let is_sure = || passage.value_in(label, span.clone(), Tie::Near).is_some();
        let fills_span =
            |value: &Range<usize>| value.end + 2 >= span.end || (closeness > Tie::Near && (is_in_line || is_sure()));
        let value = passage
            .value_in(label, span.clone(), closeness)
            .filter(|_| previous == own || !passage.is_called_other(span.start));
        if let Some(value) = value.filter(|value| fills_span(value) || label.class == Class::Number) {
            return Some(value);
        }
        if label.class == Class::Code && label.strength == Strength::Strong && !label.is_of_many && !leaves_link {
            let in_message = starts(passage, span.clone()).take(40).find_map(|at| {
                passage.loose_value_at(label, at, if is_told(passage, at) { Tie::Next } else { Tie::Near })
            });
            if let Some(value) = in_message.filter(|value| text[value.clone()].bytes().all(|b| !b.is_ascii_lowercase()))
            {
                return Some(value);
            }
        }
        let is_aside = (part.control.is_some() && part.control != home.control)
            || !text[span.clone()].contains(char::is_alphanumeric);
        if matches!(part.kind, Kind::Heading(_)) || (part.kind == Kind::Link && leaves_link) {
            return None;
        }
        if !is_aside && is_new_box {
            let is_other_label = span.len() <= LONGEST_LABEL
                && if label.class == Class::Number {
                    passage.names_a_value(span.clone())
                } else {
                    passage
                        .label_at(span.end - 1)
                        .is_some_and(|other| other.strength == Strength::Strong || other.range == span)
                };
            hints += 1;
            if hints > most_hints || is_other_label {
                return None;
            }
            tie = Tie::Near;
        }
        previous = span;
    }
    None
}

fn line_at(passage: &Passage, at: usize) -> Range<usize> {
    passage.around(at, SECTION, |c| c == '\n')
}

/// The boxes of a line that have words and are no controls.
fn cells<'a>(passage: &'a Passage, line: &Range<usize>) -> impl Iterator<Item = usize> + 'a {
    let mut at = line.start;
    passage.text[line.clone()].split_inclusive(['\t', BESIDE]).filter_map(move |cell| {
        let start = at;
        at += cell.len();
        (cell.contains(char::is_alphanumeric) && passage.part_at(start).control.is_none()).then_some(start)
    })
}

fn is_row(passage: &Passage, line: &Range<usize>) -> bool {
    passage.text[line.clone()].contains('\t') || cells(passage, line).count() > 1
}

/// Whether the layout says what a colon would: the two are all that their row holds, or the
/// value is set as no caption would be.
fn is_paired(passage: &Passage, label: &Label, own: &Range<usize>, line: &Range<usize>, span: &Range<usize>) -> bool {
    let (caption, words) = (&passage.text[own.clone()], &passage.text[span.clone()]);
    let is_pair = span.start < line.end && cells(passage, line).eq([own.start, span.start]);
    let is_set_apart = passage.part_at(span.start).kind == Kind::Monospace
        || (words.bytes().all(is_key_byte) && !words.starts_with(char::is_uppercase) && label.class != Class::Number);
    // A reference lists `password` and then its type.
    let is_parameter = !caption.contains(|c: char| !c.is_ascii_lowercase() && c != '_');
    own.len() <= LONGEST_LABEL && !is_parameter && (is_pair || (is_set_apart && label.strength == Strength::Strong))
}
