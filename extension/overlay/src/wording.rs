//! The words that more than one feature needs.

use guide_i18n::{caption, kind, say};
use guide_page::sanitize::Clean;
use guide_page::snapshot::Node;
use guide_protocol::conversation::Fault;
use guide_tasks::notes::{Look, Note};
use guide_tasks::recording::Risk;

/// The longest label that an answer quotes, in characters.
const CAPTION_LIMIT: usize = 60;

pub(crate) fn node_caption(node: &Node) -> String {
    if node.caption().is_empty() {
        say!("caption-unlabelled", kind = kind(node.role))
    } else {
        Clean::new(node.caption(), CAPTION_LIMIT).to_string()
    }
}

pub(crate) fn fault_text(fault: Fault) -> String {
    match fault {
        Fault::NoEngine => say!("fault-no-engine"),
        Fault::EngineChanged => say!("fault-engine-changed"),
        Fault::KeyRejected => say!("fault-key-rejected"),
        Fault::Forbidden => say!("fault-forbidden"),
        Fault::Billing => say!("fault-billing"),
        Fault::RateLimited => say!("fault-rate-limited"),
        Fault::Unavailable => say!("fault-unavailable"),
        Fault::Offline => say!("fault-offline"),
        Fault::CutShort => say!("fault-cut-short"),
        Fault::Stalled => say!("fault-stalled"),
        Fault::Empty => say!("fault-empty"),
        Fault::TooLong => say!("fault-too-long"),
        Fault::Declined => say!("fault-declined"),
        Fault::UnknownModel => say!("fault-unknown-model"),
        Fault::BadRequest => say!("fault-bad-request"),
        Fault::Misbehaved => say!("fault-misbehaved"),
        Fault::Insecure => say!("fault-insecure"),
        Fault::BadAddress => say!("fault-bad-address"),
        Fault::ClaudeFailed => say!("fault-claude-failed"),
        Fault::ClaudeHasTools => say!("fault-claude-has-tools"),
        Fault::Interrupted => say!("fault-interrupted"),
        Fault::Unknown => say!("fault-unknown"),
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
