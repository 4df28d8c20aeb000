//! Words for a control that shows only a picture, taken from what its markup calls the picture.

use super::annotated::AnnotatedTree;
use super::states::CHOICE_WORDS;
use crate::raw::Attribute;

const MOST_WORDS: usize = 5;
const MOST_NODES: usize = 12;

/// The names of icon sets, and words for size, style and layout.
const NOISE: &str = "active alt block btn button bxs center circle col control dark default end fab far fas \
    feather fill filled flex float fluid glyph glyphicon group hover ico icon icons image img inline item light \
    link lucide material mdi nav octicon outline outlined png primary regular rounded secondary solid square svg \
    symbols text";
/// Any other word of two letters is a prefix or a size.
const SHORT_WORDS: [&str; 4] = ["in", "no", "ok", "up"];
/// On a field or a box to tick, these only say what it is.
const FIELD_NOISE: [&str; 9] = ["check", "checkbox", "custom", "field", "form", "input", "radio", "select", "switch"];

pub(super) fn words(tree: &AnnotatedTree, control: usize) -> String {
    // The picture in a box to tick shows whether it is ticked.
    let is_toggle = tree.role(control).is_some_and(|role| role.is_toggle());
    let inner = tree.branch(control).skip(1).take(if is_toggle { 0 } else { MOST_NODES });
    let pictured = pick(inner.flat_map(|index| picture_names(tree, index)), &[]);
    if !pictured.is_empty() {
        return pictured;
    }
    let node = &tree[control];
    let own = [Attribute::Class, Attribute::Id, Attribute::Name].into_iter().filter_map(|name| node.filled(name));
    let noise: &[&str] = if matches!(node.tag(), "input" | "select" | "textarea") { &FIELD_NOISE } else { &[] };
    pick(node.filled(Attribute::DataIcon).into_iter().chain(own), noise)
}

fn picture_names<'a>(tree: &'a AnnotatedTree, index: usize) -> impl Iterator<Item = &'a str> {
    let node = &tree[index];
    let sprite = node.filled(Attribute::Href).filter(|_| node.tag() == "use").and_then(|href| href.rsplit('#').next());
    let file = node.filled(Attribute::Src).and_then(|src| src.split(['?', '#']).next()?.rsplit('/').next());
    let is_picture = matches!(node.tag(), "svg" | "i") || tree.branch(index).len() == 1;
    let class = node.filled(Attribute::Class).filter(|_| is_picture);
    [node.filled(Attribute::DataIcon), sprite, file, class].into_iter().flatten()
}

/// Only short alphabetic words pass, so hashes, ids and tokens in the markup stay behind.
fn pick<'a>(names: impl Iterator<Item = &'a str>, more_noise: &[&str]) -> String {
    let mut words: Vec<String> = Vec::new();
    let parts = names.flat_map(|name| name.split(|c: char| !c.is_alphanumeric()));
    for word in parts.filter(|part| part.bytes().all(|b| b.is_ascii_alphabetic())).flat_map(split_camel_case) {
        let is_noise =
            NOISE.split(' ').chain(CHOICE_WORDS).chain(more_noise.iter().copied()).any(|noise| noise == word);
        let is_word = (3..=14).contains(&word.len()) || SHORT_WORDS.contains(&&*word);
        if is_word && !is_noise && !words.contains(&word) && words.len() < MOST_WORDS {
            words.push(word);
        }
    }
    words.join(" ")
}

fn split_camel_case(identifier: &str) -> Vec<String> {
    let words = identifier.as_bytes().chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()));
    words.map(|word| String::from_utf8_lossy(word).to_lowercase()).collect()
}
