//! Finds secrets across the whole page, before its text is divided among nodes and cut to length.

use std::collections::BTreeMap;

use super::annotated::AnnotatedTree;
use super::columns;
use super::repeats::Repeats;
use super::transcript::{self, Piece, Transcript, mask_piece};
use crate::raw::Attribute;
use crate::sanitize::{labelled_passage, merged, one_line};

/// The page's words without their secrets, for the nodes that had any.
#[derive(Default)]
pub(super) struct Masked {
    pub texts: BTreeMap<usize, String>,
    pub attributes: BTreeMap<(usize, Attribute), String>,
}

pub(super) fn masked(tree: &AnnotatedTree) -> Masked {
    let transcripts = transcript::visible_and_hidden(tree);
    let mut repeats = Repeats::default();
    let secrets = transcripts.each_ref().map(|transcript| {
        let passage = labelled_passage(&transcript.text, &transcript.parts);
        let mut found = passage.secrets();
        columns::find(tree, transcript, &passage, &mut found);
        let found = merged(found);
        repeats.learn(tree, transcript, &passage.labels, &found);
        found
    });
    let mut masked = Masked { attributes: repeats.in_attributes(tree), ..Masked::default() };
    for (Transcript { text, pieces, .. }, mut secrets) in transcripts.into_iter().zip(secrets) {
        secrets.extend(repeats.in_text(&text));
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

fn spaced_like(original: &str, words: &str) -> String {
    let space_if = |is_spaced| if is_spaced { " " } else { "" };
    [space_if(original.starts_with(char::is_whitespace)), words, space_if(original.ends_with(char::is_whitespace))]
        .concat()
}
