//! What is said for each leg of a journey.

use guide_find::Hit;
use guide_find::journey::{Leg, LegKind};
use guide_i18n::say;
use guide_page::sanitize::Clean;
use guide_page::snapshot::Snapshot;
use guide_protocol::panel::{Answer, Outcome};

use super::answers::directions;
use crate::wording::{CAPTION_LIMIT, node_caption};

pub(super) fn answer(snapshot: &Snapshot, leg: &Leg) -> Answer {
    let labels = leg.labels.iter().filter(|label| !label.is_empty());
    let labels: Vec<String> = labels.map(|label| Clean::new(label, CAPTION_LIMIT).to_string()).collect();
    let name = leg.node.map(|node| node_caption(&snapshot.nodes[node])).unwrap_or_default();
    let place = || leg.node.map(|node| directions(snapshot, Hit { node, target: node })).unwrap_or_default();
    let (outcome, title, body) = match leg.kind {
        LegKind::Arrived => (Outcome::Pointed, say!("journey-arrived", name = name), place()),
        LegKind::Guess => (Outcome::Unsure, say!("journey-guess", name = name), place()),
        LegKind::Way => {
            let action = if leg.is_hovered { say!("journey-hover") } else { say!("journey-press") };
            let route = (labels.len() > 1).then(|| labels.join(" › "));
            let body = route.into_iter().chain([action]).collect::<Vec<_>>().join("\n");
            (Outcome::Unsure, say!("journey-way", name = name), body)
        }
        LegKind::Search => {
            (Outcome::Unsure, say!("journey-search", words = labels.join(" ")), say!("journey-search-advice"))
        }
        LegKind::Back => (Outcome::NotFound, say!("journey-back"), say!("journey-back-advice", name = labels.concat())),
        LegKind::NotFound if labels.is_empty() => {
            (Outcome::NotFound, say!("journey-not-found"), say!("not-found-advice"))
        }
        LegKind::NotFound => {
            (Outcome::NotFound, say!("journey-not-found"), say!("journey-tried", places = labels.join(" · ")))
        }
        LegKind::There => (Outcome::Answered, say!("journey-there"), String::new()),
    };
    Answer::new(outcome, title, body)
}
