//! What is said about notes, a page's elements, and agents.

use guide_i18n::{caption, kind, say};
use guide_page::anchor::MarkerFault;
use guide_page::snapshot::Node;
use guide_protocol::notes::{ElementLine, NoteLine, Presence};
use guide_protocol::panel::Notice;
use guide_protocol::probe::Card;
use guide_tasks::library::Item;
use guide_tasks::notes::{Look, NOTE_LIMIT, Note};

use super::{good_news, node_caption, notice};
use crate::draft::{DraftError, MOST_STROKES};
use crate::screenshot::Obstacle;
use crate::visit::MOST_NOTES_ON_A_PAGE;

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

pub(crate) fn note_line(Item { id, body: note }: &Item<Note>, presence: Presence) -> NoteLine {
    NoteLine {
        id: *id,
        text: note.text.clone(),
        about: about_note(note),
        page: note.page_id().to_string(),
        is_cue: matches!(note.look, Look::Cue { .. }),
        has_target: note.target.is_some(),
        presence,
    }
}

fn pointing_card(title: String, body: String) -> Card {
    Card {
        title,
        body,
        reveal_label: say!("walkthrough-reveal"),
        dismiss_label: say!("spotlight-dismiss"),
        ..Card::default()
    }
}

pub(crate) fn note_card(note: &Note) -> Card {
    pointing_card(about_note(note), String::new())
}

pub(crate) fn element_card(node: &Node) -> Card {
    pointing_card(node_caption(node), kind(node.role))
}

pub(crate) fn element_line(node: &Node) -> Option<ElementLine> {
    Some(ElementLine { element: node.element?, kind: kind(node.role), words: node_caption(node) })
}

pub(crate) fn signal_card(label: &str, is_shared: bool) -> Card {
    let body = if is_shared { say!("signal-shared") } else { say!("signal-unshared") };
    Card { reveal_label: String::new(), ..pointing_card(say!("signal-title", label = label), body) }
}

pub(crate) fn marker_warning(fault: &MarkerFault) -> String {
    match fault {
        MarkerFault::Malformed(marker) => say!("marker-malformed", marker = marker.as_str()),
        MarkerFault::Duplicate(marker) => say!("marker-duplicate", marker = marker.as_str()),
    }
}

pub(crate) fn page_is_full() -> String {
    say!("notes-page-full", notes = MOST_NOTES_ON_A_PAGE)
}

pub(crate) fn draft_refused(error: DraftError) -> Notice {
    let text = match error {
        DraftError::NoWords => say!("refusal-no-words"),
        DraftError::TooLong => say!("edit-too-long", limit = NOTE_LIMIT),
        DraftError::NoTarget => say!("refusal-no-target"),
        DraftError::NoStroke => say!("refusal-no-stroke"),
        DraftError::NoQuestion => say!("refusal-no-question"),
        DraftError::NoPattern => say!("refusal-no-pattern"),
        DraftError::TooManyStrokes => say!("refusal-many-strokes", strokes = MOST_STROKES),
        DraftError::OtherPage => say!("refusal-other-page"),
        DraftError::NothingThere => say!("refusal-nothing-there"),
        DraftError::NotFound => say!("refusal-not-found"),
    };
    notice(&text, None)
}

/// Whatever else stands in a picture's way is painted black.
pub(crate) fn no_photo(obstacle: Obstacle) -> Notice {
    let text = match obstacle {
        Obstacle::PartlyRead => say!("no-photo-large"),
        Obstacle::NotCaptured => say!("no-photo-refused"),
        _ => say!("no-photo-changed"),
    };
    notice(&text, None)
}

pub(crate) fn image_kept(is_shared: bool, has_replaced: bool) -> Notice {
    let kept = if is_shared { say!("image-shared") } else { say!("image-unshared") };
    good_news(if has_replaced { format!("{kept}\n{}", say!("image-replaced")) } else { kept })
}

pub(crate) fn agents_need_helper() -> Notice {
    notice(&say!("agents-need-helper"), Some("browser-guide init"))
}

pub(crate) fn copy_not_removed() -> Notice {
    notice(&say!("agents-copy-not-removed"), Some("browser-guide notes --clear"))
}

pub(crate) fn microphone_works(words: &str) -> Notice {
    good_news(if words.is_empty() { say!("microphone-works") } else { say!("microphone-heard", words = words) })
}
