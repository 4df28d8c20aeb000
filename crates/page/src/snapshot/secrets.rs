//! Finds secrets across the whole page, before its text is divided among nodes and cut to length.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use super::columns;
use super::echoes::Echoes;
use super::sight::Sight;
use super::transcript::{self, Piece, Transcript};
use super::tree::Tree;
use crate::raw::{Attribute, ElementId, Fact, RawPage};
use crate::sanitize::{Clean, MASK, Passage, Twin, merged, one_line};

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

/// The page's words without their secrets, for the nodes that had any.
#[derive(Default)]
pub(super) struct Masked {
    pub texts: HashMap<usize, String>,
    pub attributes: BTreeMap<(usize, Attribute), String>,
}

pub(super) fn masked(tree: &Tree) -> Masked {
    let transcripts = transcript::seen_and_unseen(tree);
    let mut echoes = Echoes::default();
    let secrets = transcripts.each_ref().map(|transcript| {
        let passage = Passage::new(&transcript.text, &transcript.parts);
        let mut found = passage.secrets();
        columns::find(tree, transcript, &passage, &mut found);
        let found = merged(found);
        echoes.learn(tree, transcript, &passage.labels, &found);
        found
    });
    let mut masked = Masked { attributes: echoes.in_attributes(tree), ..Masked::default() };
    for (Transcript { text, pieces, .. }, mut secrets) in transcripts.into_iter().zip(secrets) {
        secrets.extend(echoes.in_text(&text));
        let secrets = merged(secrets);
        for Piece { node, range, .. } in pieces {
            let first = secrets.partition_point(|secret| secret.end <= range.start);
            let count = secrets[first..].partition_point(|secret| secret.start < range.end);
            if count > 0 {
                let original = tree[node].text.as_deref().unwrap_or_default();
                let words = mask_piece(&one_line(original), &text, range, &secrets[first..first + count]);
                masked.texts.insert(node, spaced_like(original, &words));
            }
        }
    }
    masked
}

/// `line` is the piece as the page has it. A secret leaves one mask, in the piece where it begins.
pub(super) fn mask_piece(line: &str, text: &str, piece: Range<usize>, secrets: &[Range<usize>]) -> String {
    let mut twin = Twin::new(&text[piece.clone()], line);
    let mut words = String::new();
    let mut kept_from = 0;
    for secret in secrets {
        let within = twin.range(secret.start.saturating_sub(piece.start)..secret.end.min(piece.end) - piece.start);
        if secret.start >= piece.start {
            words.push_str(&line[kept_from..within.start]);
            words.push_str(MASK);
        }
        kept_from = within.end;
    }
    words + &line[kept_from..]
}

fn spaced_like(original: &str, words: &str) -> String {
    let space_if = |is_spaced| if is_spaced { " " } else { "" };
    [space_if(original.starts_with(char::is_whitespace)), words, space_if(original.ends_with(char::is_whitespace))]
        .concat()
}
