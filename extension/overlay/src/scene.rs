//! Decides what is drawn on a page, among all that has a claim on it.

use guide_page::raw::DocumentId;
use guide_protocol::probe::{Card, Lettering, Mark, Scene, Shield};

/// What each feature wants drawn on one tab. A `Scene` here holds only a card, its beacons and their document.
pub(crate) struct Claims {
    /// That of the current reading.
    pub document: Option<DocumentId>,
    pub voice: Option<Card>,
    pub shield: Option<Shield>,
    pub answer: Option<Scene>,
    pub spotlight: Option<Scene>,
    pub recording: Option<Card>,
    pub walkthrough: Option<Scene>,
    pub marks: Vec<Mark>,
    pub lettering: Option<Lettering>,
}

/// There is one card, so a step comes back by itself once what was in front of it has gone.
pub(crate) fn compose(claims: Claims) -> Scene {
    let Claims { document, voice, shield, answer, spotlight, recording, walkthrough, marks, lettering } = claims;
    let listens = recording.is_some() || walkthrough.is_some();
    let plain = |card| Scene { document, card, ..Scene::default() };
    let in_order_of_claim = [
        voice.map(Some).map(plain),
        shield.map(|_| plain(None)),
        answer,
        spotlight,
        recording.map(Some).map(plain),
        walkthrough,
    ];
    let front = in_order_of_claim.into_iter().flatten().next().unwrap_or_else(|| plain(None));
    Scene { marks, shield, listens, lettering, ..front }.unless_blank()
}
