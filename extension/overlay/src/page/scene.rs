//! What is drawn on a page, from everything that has a claim on it.

use guide_page::raw::{DocumentId, ElementId};
use guide_protocol::conversation::Mode;
use guide_protocol::probe::{Beacon, Card, Lettering, Manner, Mark, Scene, Shield};
use serde::{Deserialize, Serialize};

use super::Page;

/// What the rest of the overlay wants drawn. Its elements are those of the page's current reading.
#[derive(Default)]
pub(crate) struct Layers {
    pub voice: Option<Card>,
    /// A walkthrough's step, or the recorder's indicator.
    pub task: Option<(Card, Vec<Beacon>)>,
    pub marks: Vec<Mark>,
    pub shield: Option<Shield>,
    pub listens: bool,
    pub lettering: Option<Lettering>,
}

/// A card that answers no question: on an element chosen from a list, or for a cue that was pressed.
#[derive(Deserialize, Serialize)]
pub(crate) struct Spotlight {
    pub document: DocumentId,
    pub element: Option<ElementId>,
    pub card: Card,
}

/// What a press on the page, or Esc, was meant for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shown {
    Shield,
    Card(Manner),
}

impl Page {
    /// There is one card. The microphone has first claim on it, then an answer, then a task.
    pub(super) fn scene(&self, layers: Layers) -> Scene {
        let Layers { voice, task, marks, shield, listens, lettering } = layers;
        let guidance = self.guidance.as_ref().filter(|guidance| guidance.is_shown() && !self.is_step(guidance.turn));
        let document = self.reading.as_ref().map(|reading| reading.snapshot.document);
        let front = match (voice, guidance, &self.spotlight, task) {
            (Some(card), ..) => Scene { card: Some(card), document, ..Scene::default() },
            _ if shield.is_some() => Scene { document, ..Scene::default() },
            (_, Some(guidance), ..) => guidance.scene(),
            (_, _, Some(Spotlight { document, element, card }), _) => Scene {
                document: Some(*document),
                beacons: element.iter().map(|&element| Beacon { element, rank: 1, numbered: false }).collect(),
                card: Some(card.clone()),
                ..Scene::default()
            },
            (.., Some((card, beacons))) => Scene { document, beacons, card: Some(card), ..Scene::default() },
            _ => Scene { document, ..Scene::default() },
        };
        unless_blank(Scene { marks, shield, listens, lettering, ..front })
    }

    pub(super) fn is_step(&self, id: guide_protocol::TurnId) -> bool {
        self.turns.iter().any(|turn| turn.id == id && turn.mode == Mode::Walkthrough)
    }

    pub fn shown(&self) -> Option<Shown> {
        let card = self.painted.card.as_ref().map(|card| Shown::Card(card.manner));
        self.painted.shield.map(|_| Shown::Shield).or(card)
    }

    /// The probe has already taken away all but the notes.
    pub fn dismissed(&mut self) {
        let painted = std::mem::take(&mut self.painted);
        self.painted = unless_blank(Scene { beacons: Vec::new(), card: None, shield: None, ..painted });
    }
}

fn unless_blank(scene: Scene) -> Scene {
    let is_blank = scene.card.is_none() && scene.shield.is_none() && scene.marks.is_empty() && !scene.listens;
    if is_blank { Scene::default() } else { scene }
}
