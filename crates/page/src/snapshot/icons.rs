//! Words for a control that shows only a picture, taken from what its markup calls the picture, or from its outline.

use super::annotated::AnnotatedTree;
use super::identifier::{is_listed, words_of};
use super::outlines;
use super::role::Role;
use super::states::CHOICE_WORDS;
use crate::raw::Attribute;

const MOST_WORDS: usize = 5;
const MOST_NODES: usize = 12;

/// The names of icon sets, and words for size, style and layout.
const NOISE: &str = "active alt anticon block btn button bxs center circle codicon col control dark dashicons default \
    end fab far fas feather fill filled flex float fluid glyph glyphicon group hover ico icon \
    iconify icons image img inline item light link lucide material mdi nav octicon outline outlined \
    png primary regular rounded secondary solid square svg symbols tabler text";
/// Any other word of two letters is a prefix or a size.
const SHORT_WORDS: [&str; 4] = ["in", "no", "ok", "up"];
/// On a field or a box to tick, these only say what it is, or give away how it is set.
const FIELD_NOISE: [&str; 12] =
    ["check", "checkbox", "custom", "field", "form", "input", "off", "radio", "select", "slider", "switch", "toggle"];
const PAIRS: [&str; 10] =
    ["bookmark", "check box", "favorite", "flag", "heart", "radio button", "star", "thumb down", "thumb up", "toggle"];
/// A class that starts with one of these was made by a tool, or belongs to a library's component and not to its use.
const MADE_BY_TOOLS: [&str; 7] = ["Mui", "css-", "el-tooltip", "jsx-", "sc-", "svelte-", "ng-"];
/// Utility classes: each sets one style.
const UTILITIES: &str = "absolute align bg border cursor duration ease font gap grid h inset items justify leading m \
    max mb me min ml mr ms mt mx my opacity overflow p pb pe pl pointer pr ps pt px py relative ring shadow shrink size \
    stroke text transition w whitespace z";

pub(super) fn words(tree: &AnnotatedTree, control: usize, role: Role) -> String {
    // The picture in a box to tick shows whether it is ticked, and the one in a field what was chosen.
    let holds_value = role.is_toggle() || role.is_field();
    let inner = || tree.branch(control).take(if holds_value { 0 } else { 1 + MOST_NODES });
    let outlined = inner().find_map(|index| outlines::name(tree[index].attribute(Attribute::Drawing)?));
    let named = || pick(inner().skip(1).flat_map(|index| picture_names(tree, index)), &[]);
    let pictured = without_choice(outlined.map_or_else(named, str::to_owned));
    if !pictured.is_empty() {
        return pictured;
    }
    let node = &tree[control];
    let own = [Attribute::Id, Attribute::Name, Attribute::DataTestid].into_iter().filter_map(|name| node.filled(name));
    let own = node.filled(Attribute::DataIcon).into_iter().chain(classes(node.filled(Attribute::Class))).chain(own);
    pick(own, if holds_value || node.tag() == "input" { &FIELD_NOISE } else { &[] })
}

/// A button that is on or off shows how it is set by which picture of a pair it has, so both get one name.
fn without_choice(name: String) -> String {
    let spaced = format!(" {name} ");
    let kind = PAIRS.into_iter().find(|kind| spaced.contains(&format!(" {kind} ")));
    kind.map_or(name, str::to_owned)
}

fn classes(list: Option<&str>) -> impl Iterator<Item = &str> {
    list.unwrap_or_default().split_ascii_whitespace().filter(|class| {
        let first = class.trim_start_matches('-').split('-').next().unwrap_or_default();
        !class.contains([':', '['])
            && !MADE_BY_TOOLS.iter().any(|prefix| class.starts_with(prefix))
            && !is_listed(UTILITIES, first)
    })
}

fn picture_names<'a>(tree: &'a AnnotatedTree, index: usize) -> impl Iterator<Item = &'a str> {
    let node = &tree[index];
    let sprite = node.filled(Attribute::Href).filter(|_| node.tag() == "use").and_then(|href| href.rsplit('#').next());
    let file = node.filled(Attribute::Src).and_then(|src| src.split(['?', '#']).next()?.rsplit('/').next());
    let is_element = node.tag().contains("icon");
    let is_picture = matches!(node.tag(), "svg" | "i") || is_element || tree.branch(index).len() == 1;
    let name = node.filled(Attribute::Name).filter(|_| is_element);
    let test_id = node.filled(Attribute::DataTestid).filter(|_| is_picture);
    let named = [node.filled(Attribute::DataIcon), name, test_id, sprite, file];
    named.into_iter().flatten().chain(classes(node.filled(Attribute::Class).filter(|_| is_picture)))
}

/// Only short alphabetic words pass, so hashes, ids and tokens in the markup stay behind.
fn pick<'a>(names: impl Iterator<Item = &'a str>, more_noise: &[&str]) -> String {
    let mut words: Vec<String> = Vec::new();
    for word in names.flat_map(words_of).filter(|word| word.is_ascii()) {
        let is_noise = is_listed(NOISE, &word) || CHOICE_WORDS.contains(&&*word) || more_noise.contains(&&*word);
        let is_word = (3..=14).contains(&word.len()) || SHORT_WORDS.contains(&&*word);
        if is_word && !is_noise && !words.contains(&word) && words.len() < MOST_WORDS {
            words.push(word);
        }
    }
    words.join(" ")
}
