//! Words for a control that shows only a picture, taken from what its markup calls the picture.

use super::tree::Tree;
use crate::raw::Attribute;

const MOST_WORDS: usize = 5;
const MOST_NODES: usize = 12;

/// The names of icon sets, and words for size, style and layout.
const NOISE: &str = "a active alt bi block bs btn button center circle col control dark default el fa fab far fas fe \
    feather fill filled flex float fluid fw glyph glyphicon group hover ico icon icons image img inline item lg light \
    link lucide material mb md mdi ml mr ms mt mx my nav o octicon outline outlined png primary px py regular rounded \
    secondary sm solid square svg symbols text ti ui xl xs";

pub(super) fn words(tree: &Tree, control: usize) -> String {
    let inner = tree.branch(control).skip(1).take(MOST_NODES);
    let pictured = pick(inner.flat_map(|index| picture_names(tree, index)));
    if !pictured.is_empty() {
        return pictured;
    }
    let node = &tree[control];
    let own = [Attribute::Class, Attribute::Id, Attribute::Name].into_iter().filter_map(|name| node.filled(name));
    pick(node.filled(Attribute::DataIcon).into_iter().chain(own))
}

fn picture_names<'a>(tree: &'a Tree, index: usize) -> impl Iterator<Item = &'a str> {
    let node = &tree[index];
    let sprite = node.filled(Attribute::Href).filter(|_| node.tag() == "use").and_then(|href| href.rsplit('#').next());
    let file = node.filled(Attribute::Src).and_then(|src| src.split(['?', '#']).next()?.rsplit('/').next());
    let is_picture = matches!(node.tag(), "svg" | "i") || tree.branch(index).len() == 1;
    let class = node.filled(Attribute::Class).filter(|_| is_picture);
    [node.filled(Attribute::DataIcon), sprite, file, class].into_iter().flatten()
}

/// Only short alphabetic words pass, so hashes, ids and tokens in the markup stay behind.
fn pick<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut words: Vec<String> = Vec::new();
    let parts = names.flat_map(|name| name.split(|c: char| !c.is_alphanumeric()));
    for word in parts.filter(|part| part.bytes().all(|b| b.is_ascii_alphabetic())).flat_map(split_camel_case) {
        let is_noise = NOISE.split(' ').any(|noise| noise == word);
        if (2..=14).contains(&word.len()) && !is_noise && !words.contains(&word) && words.len() < MOST_WORDS {
            words.push(word);
        }
    }
    words.join(" ")
}

fn split_camel_case(identifier: &str) -> Vec<String> {
    let words = identifier.as_bytes().chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()));
    words.map(|word| String::from_utf8_lossy(word).to_lowercase()).collect()
}
