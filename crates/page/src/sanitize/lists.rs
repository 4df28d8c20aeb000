//! Secrets that come as many like items: recovery codes, and the words of a wallet's phrase.

use std::collections::HashMap;
use std::ops::Range;

use bip39::Language;

use super::label::Label;
use super::passage::{Kind, Passage};
use super::scan::{digits_in, is_break, is_spaced_script, runs};
use super::shapes::{is_quantity, is_unlike_word, is_year};
use super::vocabulary::{Class, Meaning, Strength};

/// How far a heading or a sentence introduces what follows, in bytes.
const SECTION: usize = 2500;
const SHORTEST_PHRASE: usize = 12;
/// No wallet's list has these.
const PROSE: [&str; 5] = ["and", "for", "the", "with", "your"];
const SHORTEST_CODE: usize = 6;

pub(super) fn find(passage: &Passage, found: &mut Vec<Range<usize>>) {
    let mut searched = [0..0, 0..0];
    for label in &passage.labels {
        let is_phrase = label.class == Class::Phrase && label.strength > Strength::Faint;
        // A page says "recovery codes" again and again, and one search serves for those that are close.
        let last = &mut searched[usize::from(is_phrase)];
        let is_served = last.contains(&label.range.start) && label.range.start - last.start < SECTION / 4;
        if !(is_phrase || label.is_of_many) || is_served {
            continue;
        }
        *last = section(passage, label);
        found.extend(if is_phrase { phrase(passage, last.clone()) } else { codes(passage, last.clone()) });
    }
    wallet_words(passage, found);
}

/// The text that a label introduces. It ends at the next heading that is not under the label's own.
fn section(passage: &Passage, label: &Label) -> Range<usize> {
    let start = label.range.end;
    let end = start + passage.after(start, SECTION).len();
    let own_end = passage.around(start, SECTION, |c| c == '\n').end;
    let level = if let Kind::Heading(level) = passage.part_at(label.range.start).kind { level } else { u8::MAX };
    let ends_section = |span: &Range<usize>| {
        let Kind::Heading(next) = passage.part_at(span.start).kind else { return false };
        let is_other = passage.terms_within(span.clone()).iter().any(|term| term.meaning == Meaning::Other);
        is_other || (next <= level && label.class != Class::Phrase)
    };
    start..passage.spans(own_end..end).find(ends_section).map_or(end, |heading| heading.start)
}

/// Runs of letters, digits and the marks inside a code or a date. A seam between a word and a digit ends one.
fn words<'a>(passage: &'a Passage, range: Range<usize>) -> impl Iterator<Item = Range<usize>> + 'a {
    let text = passage.text;
    let mut end = range.start;
    std::iter::from_fn(move || {
        let start = end + text.get(end..range.end)?.find(char::is_alphanumeric)?;
        let first = text[start..].chars().next()?;
        let mut last = first;
        let ends_word = |&(offset, c): &(usize, char)| {
            let before = std::mem::replace(&mut last, c);
            let is_inner =
                "-./:'".contains(c) && text[start + offset + 1..].starts_with(|c: char| c.is_ascii_alphanumeric());
            let is_numbering = offset <= 3 && first.is_ascii_digit() && passage.is_seam(start + offset);
            let is_letter =
                c.is_alphanumeric() || ('\u{300}'..'\u{370}').contains(&c) || matches!(c, '\u{3099}' | '\u{309A}');
            let changes_script = c.is_alphanumeric() && is_spaced_script(c) != is_spaced_script(before);
            let ends_numbering = c == '.'
                && offset <= 2
                && digits_in(&text[start..start + offset]) == offset
                && text[start + offset + 1..].starts_with(char::is_alphabetic);
            offset > 0 && (!(is_letter || is_inner) || is_numbering || changes_script || ends_numbering)
        };
        end = start + text[start..].char_indices().find(ends_word).map_or(text.len() - start, |(offset, _)| offset);
        Some(start..end)
    })
}

fn is_numbering(word: &str) -> bool {
    word.len() <= 2 && digits_in(word) == word.len()
}

/// Items that are alike in length and look like no word. An item is a word, or groups with a space between them.
fn codes(passage: &Passage, section: Range<usize>) -> Vec<Range<usize>> {
    let text = passage.text;
    let is_candidate = |word: &Range<usize>| {
        let word = &text[word.clone()];
        let is_title =
            word.starts_with(char::is_uppercase) && !word[1..].contains(|c: char| c.is_uppercase() || c.is_numeric());
        word.len() >= 3
            && word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-')
            && !is_title
            && !is_quantity(word)
    };
    let mut items: Vec<(Range<usize>, usize)> = Vec::new();
    for word in words(passage, section).filter(|word| text[word.clone()].is_ascii()).filter(is_candidate) {
        let is_like = |item: &Range<usize>, shape: usize| {
            shape == word.len() || digits_in(&text[item.start..word.end]) + 4 > word.end - item.start
        };
        let is_spaced = |item: &Range<usize>| matches!(&text[item.end..word.start], " " | " - " | "\u{2009}");
        match items.last_mut() {
            Some((item, shape)) if is_spaced(item) && is_like(item, *shape) => item.end = word.end,
            _ => items.push((word.clone(), word.len())),
        }
    }
    let groups = |item: &Range<usize>| text[item.clone()].split(|c: char| !c.is_ascii_alphanumeric());
    let odd_groups =
        |item: &Range<usize>| groups(item).filter(|group| is_unlike_word(group) && !is_year(group)).count();
    // A code of letters may look like a word by chance, so one that has its box to itself goes with its like.
    let is_alone = |item: &Range<usize>| {
        let own = passage.around(item.start, 200, is_break);
        own.len() <= item.len() + 4 && passage.part_at(item.start).kind != Kind::Link
    };
    items.retain(|(item, _)| {
        item.len() >= SHORTEST_CODE && (odd_groups(item) > 0 || is_alone(item)) && !passage.is_called_other(item.start)
    });
    let mut odd_by_shape: HashMap<usize, usize> = HashMap::new();
    for (item, shape) in
        items.iter().filter(|(item, _)| digits_in(&text[item.clone()]) > 0 || is_alone(item) || odd_groups(item) > 1)
    {
        let per_code = if *shape < SHORTEST_CODE { 2 } else { text[item.start..item.start + shape].split('-').count() };
        *odd_by_shape.entry(*shape).or_default() += odd_groups(item).div_ceil(per_code);
    }
    items
        .into_iter()
        .filter(|(_, shape)| odd_by_shape.get(shape).is_some_and(|&count| count >= 2))
        .map(|(item, _)| item)
        .collect()
}

/// Runs of words that `belongs` accepts, with nothing between them but spaces, commas and their numbers.
fn runs_of(
    passage: &Passage,
    range: Range<usize>,
    belongs: impl Fn(&Range<usize>, bool) -> bool,
) -> Vec<Vec<Range<usize>>> {
    let (mut runs, mut run) = (Vec::new(), Vec::new());
    let (mut last_end, mut is_numbered) = (range.start, false);
    for word in words(passage, range) {
        let gap = &passage.text[std::mem::replace(&mut last_end, word.end)..word.start];
        let follows_number = std::mem::replace(&mut is_numbered, is_numbering(&passage.text[word.clone()]));
        let is_word = !is_numbered && belongs(&word, follows_number);
        let is_joined = follows_number || gap.chars().all(|c| c.is_whitespace() || ",#".contains(c));
        if !is_joined || !(is_word || is_numbered) {
            if run.len() >= SHORTEST_PHRASE {
                runs.push(std::mem::take(&mut run));
            }
            run.clear();
        }
        run.extend(is_word.then_some(word));
    }
    runs.extend((run.len() >= SHORTEST_PHRASE).then_some(run));
    runs
}

/// Twelve or more short words in any language, which no sentence begins or goes on from.
fn phrase(passage: &Passage, section: Range<usize>) -> Vec<Range<usize>> {
    let text = passage.text;
    let belongs = |word: &Range<usize>, is_numbered: bool| {
        let mut letters = text[word.clone()].chars();
        let count = letters.clone().count();
        let is_short =
            if text[word.clone()].starts_with(is_spaced_script) { (3..=12).contains(&count) } else { count <= 8 };
        let is_bare =
            letters.all(|c| !c.is_ascii_punctuation() && !c.is_numeric() && (is_numbered || !c.is_uppercase()));
        is_short && is_bare && passage.part_at(word.start).kind != Kind::Link
    };
    let is_apart = |run: &Vec<Range<usize>>| {
        let (first, last) = (run[0].start, run[run.len() - 1].end);
        let continues = text[..first].trim_end_matches(' ').ends_with(char::is_alphabetic)
            && !passage.assigns(section.start..first);
        let is_korean_prose = !text[first..].starts_with(is_spaced_script) && text[last..].starts_with(['.', '。']);
        !continues && !is_korean_prose && !run.iter().any(|word| PROSE.contains(&&text[word.clone()]))
    };
    let runs = runs_of(passage, section.clone(), belongs).into_iter().map(|run| trimmed(passage, run));
    runs.filter(is_apart).flat_map(|run| joined(text, run)).collect()
}

/// The English words of BIP-39 need no label: no sentence has twelve of them in a row.
fn wallet_words(passage: &Passage, found: &mut Vec<Range<usize>>) {
    let text = passage.text;
    let mut run: Vec<Range<usize>> = Vec::new();
    let mut judge = |run: &mut Vec<Range<usize>>| {
        let is_listed = |word: &Range<usize>| {
            Language::English.word_list().binary_search(&&text[word.clone()]).is_ok()
                && passage.part_at(word.start).kind != Kind::Link
        };
        if run.len() >= SHORTEST_PHRASE {
            for words in run.split(|word| !is_listed(word)).filter(|words| words.len() >= SHORTEST_PHRASE) {
                found.extend(joined(text, trimmed(passage, words.to_vec())));
            }
        }
        run.clear();
    };
    if text.len() < SHORTEST_PHRASE * 4 - 1 {
        return;
    }
    let is_gap = |c: char| c.is_whitespace() || c.is_ascii_digit() || ".,:)#".contains(c);
    for word in runs(text, |b| b.is_ascii_alphabetic()) {
        let is_short = (3..=8).contains(&word.len()) && text.as_bytes()[word.start].is_ascii_lowercase();
        if !is_short || run.last().is_some_and(|last| !text[last.end..word.start].chars().all(is_gap)) {
            judge(&mut run);
        }
        run.extend(is_short.then_some(word));
    }
    judge(&mut run);
}

/// Trims a run of words of the end of a sentence before it, or a button after it, which only happen to fit.
fn trimmed(passage: &Passage, mut run: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let is_pressed = |word: &Range<usize>| passage.part_at(word.start).control.is_some();
    let is_set_so = is_pressed(&run[run.len() / 2]);
    while run.len() > SHORTEST_PHRASE && run.pop_if(|last| is_pressed(last) != is_set_so).is_some() {}
    let first_box = passage.around(run[0].start, 200, is_break);
    let count = run.partition_point(|word| word.start < first_box.end);
    if run.len() - count >= SHORTEST_PHRASE
        && passage.text[first_box.start..run[0].start].ends_with(' ')
        && !passage.text[first_box.start..run[0].start].contains([':', '1'])
    {
        run.drain(..count);
    }
    run
}

/// Merges adjacent words into one range, so that they leave one mask. Their numbering is not masked.
fn joined(text: &str, mut words: Vec<Range<usize>>) -> Vec<Range<usize>> {
    words.dedup_by(|next, earlier| {
        let is_next_word = &text[earlier.end..next.start] == " ";
        if is_next_word {
            earlier.end = next.end;
        }
        is_next_word
    });
    words
}
