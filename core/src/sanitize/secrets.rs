//! Runs every detector of secrets over a text.

use std::ops::Range;

use super::{MASK, banking, blocks, gitleaks, labelled, random};

/// Replaces each secret with [`MASK`], and changes nothing else. Lines stay lines.
pub fn mask_secrets(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    let mut kept_from = 0;
    for secret in secrets_in(text) {
        masked.push_str(&text[kept_from..secret.start]);
        masked.push_str(MASK);
        masked.extend(text[secret.clone()].matches('\n'));
        kept_from = secret.end;
    }
    masked.push_str(&text[kept_from..]);
    masked
}

/// In order, and none touches another.
pub(crate) fn secrets_in(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for detect in [gitleaks::find, random::find, blocks::find, banking::find, labelled::find] {
        detect(text, &mut found);
    }
    found.sort_unstable_by_key(|secret| secret.start);
    found.dedup_by(|next, earlier| {
        let touches = next.start <= earlier.end;
        if touches {
            earlier.end = earlier.end.max(next.end);
        }
        touches
    });
    found
}
