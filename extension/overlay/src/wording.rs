//! The words that more than one feature needs.

use guide_i18n::{caption, kind, say};
use guide_page::risk::Risk;
use guide_page::sanitize::Clean;
use guide_page::snapshot::Node;
use guide_tasks::notes::{Look, Note};

/// The longest label that an answer quotes, in characters.
pub(crate) const CAPTION_LIMIT: usize = 60;

pub(crate) fn node_caption(node: &Node) -> String {
    if node.caption().is_empty() {
        say!("caption-unlabelled", kind = kind(node.role))
    } else {
        Clean::new(node.caption(), CAPTION_LIMIT).to_string()
    }
}

pub(crate) fn risk_warning(risk: Risk) -> String {
    match risk {
        Risk::Deletes => say!("risk-deletes"),
        Risk::Pays => say!("risk-pays"),
        Risk::Sends => say!("risk-sends"),
    }
}

pub(crate) fn about_note(note: &Note) -> String {
    let target = note.target.as_ref().map_or_else(|| say!("the-page"), caption);
    match note.look {
        Look::Pin => say!("about-pin", target = target),
        Look::Outline => say!("about-outline", target = target),
        Look::Notice => say!("about-notice"),
        Look::Cue { .. } => say!("about-cue", target = target),
        Look::Drawing { .. } => say!("about-drawing", target = target),
    }
}
