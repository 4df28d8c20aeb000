//! Finds secrets across the whole page, before its text is divided among nodes and cut to length.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::sight::Sight;
use super::transcript::{self, Transcript};
use super::tree::Tree;
use crate::raw::{Attribute, ElementId, Fact, RawPage};
use crate::sanitize::{Clean, MASK, one_line, secrets_in};

/// What a picture of the page must cover: private regions, and the smallest elements whose
/// visible text holds something that is masked. In reading order.
pub fn elements_showing_secrets(page: &RawPage) -> Vec<ElementId> {
    let tree = Tree::new(page);
    // `display: contents` has no box to cover, so its parent stands in.
    let has_box = |&index: &usize| tree[index].id.is_some() && tree[index].bounds.is_some();
    let holders: BTreeSet<usize> = (0..tree.len())
        .filter(|&index| shows_secret(&tree, index))
        .filter_map(|index| std::iter::once(index).chain(tree.ancestors(index)).find(has_box))
        .collect();
    holders.into_iter().filter_map(|index| tree[index].id).collect()
}

fn shows_secret(tree: &Tree, index: usize) -> bool {
    let node = &tree[index];
    let is_seen = tree.sight(index) == Sight::Seen;
    if node.has(Fact::Private) {
        // A child of a hidden region may be visible again, and the probe may not have looked.
        return is_seen || node.bounds.is_some();
    }
    let drawn = [node.text.as_deref(), node.caption.as_deref(), node.attribute(Attribute::Placeholder)];
    is_seen && (tree.text(index) != node.text.as_deref() || drawn.into_iter().flatten().any(loses_something))
}

/// To a detector of secrets, or to the rules for URLs.
fn loses_something(words: &str) -> bool {
    *Clean::new(words, usize::MAX) != one_line(words)
}

/// The new text of each text node that holds a secret or a part of one.
pub(super) fn masked_texts(tree: &Tree) -> HashMap<usize, String> {
    let mut masked = HashMap::new();
    for Transcript { text, pieces } in transcript::seen_and_unseen(tree) {
        let secrets = secrets_in(&text);
        for (index, piece) in pieces {
            let first = secrets.partition_point(|secret| secret.end <= piece.start);
            let count = secrets[first..].partition_point(|secret| secret.start < piece.end);
            if count > 0 {
                let original = tree[index].text.as_deref().unwrap_or_default();
                let words = mask_piece(&text, piece, &secrets[first..first + count]);
                masked.insert(index, spaced_like(original, &words));
            }
        }
    }
    masked
}

/// A secret leaves one mask, in the piece where it begins.
fn mask_piece(text: &str, piece: Range<usize>, secrets: &[Range<usize>]) -> String {
    let mut words = String::new();
    let mut kept_from = piece.start;
    for secret in secrets {
        if secret.start >= piece.start {
            words.push_str(&text[kept_from..secret.start]);
            words.push_str(MASK);
        }
        kept_from = secret.end.min(piece.end);
    }
    words + &text[kept_from..piece.end]
}

fn spaced_like(original: &str, words: &str) -> String {
    let space_if = |is_spaced| if is_spaced { " " } else { "" };
    [space_if(original.starts_with(char::is_whitespace)), words, space_if(original.ends_with(char::is_whitespace))]
        .concat()
}
