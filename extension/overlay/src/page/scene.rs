//! What is drawn on a page, from everything that has a claim on it.

use guide_core::messages::conversation::Mode;
use guide_core::messages::probe::{Beacon, Card, Lettering, Manner, Mark, Scene, Sheet};
use guide_core::raw::{DocumentId, ElementId};
use serde::{Deserialize, Serialize};

use super::Page;

/// What the rest of the overlay wants drawn. Its elements are those of the page's current reading.
#[derive(Default)]
pub(crate) struct Layers {
    pub voice: Option<Card>,
    /// A walkthrough's step, or the recorder's indicator.
    pub task: Option<(Card, Vec<Beacon>)>,
    pub marks: Vec<Mark>,
    pub sheet: Option<Sheet>,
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
    Sheet,
    Card(Manner),
}

impl Page {
    /// There is one card. The microphone has first claim on it, then an answer, then a task.
    pub(super) fn scene(&self, layers: Layers) -> Scene {
        let Layers { voice, task, marks, sheet, listens, lettering } = layers;
        let guidance = self.guidance.as_ref().filter(|guidance| guidance.is_shown() && !self.is_step(guidance.turn));
        let document = self.reading.as_ref().map(|reading| reading.snapshot.document);
        let front = match (voice, guidance, &self.spotlight, task) {
            (Some(card), ..) => Scene { card: Some(card), document, ..Scene::default() },
            _ if sheet.is_some() => Scene { document, ..Scene::default() },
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
        unless_blank(Scene { marks, sheet, listens, lettering, ..front })
    }

    pub(super) fn is_step(&self, id: guide_core::messages::TurnId) -> bool {
        self.turns.iter().any(|turn| turn.id == id && turn.mode == Mode::Walk)
    }

    pub fn shown(&self) -> Option<Shown> {
        let card = self.painted.card.as_ref().map(|card| Shown::Card(card.manner));
        self.painted.sheet.map(|_| Shown::Sheet).or(card)
    }

    /// The probe has already taken away all but the notes.
    pub fn dismissed(&mut self) {
        let painted = std::mem::take(&mut self.painted);
        self.painted = unless_blank(Scene { beacons: Vec::new(), card: None, sheet: None, ..painted });
    }
}

fn unless_blank(scene: Scene) -> Scene {
    let is_blank = scene.card.is_none() && scene.sheet.is_none() && scene.marks.is_empty() && !scene.listens;
    if is_blank { Scene::default() } else { scene }
}
