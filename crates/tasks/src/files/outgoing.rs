//! What is left of a note or a recording when it leaves the browser, in a file or for an agent.

use crate::library::{Image, Item, Library};
use crate::notes::{Look, Note};
use crate::recording::Recording;
use guide_page::anchor::Anchor;

/// The phrases around an element may be another row's, and nothing stored says whose they are.
fn forget_surroundings(anchor: &mut Anchor) {
    for phrase in [&mut anchor.section, &mut anchor.dialog, &mut anchor.before, &mut anchor.after] {
        phrase.clear();
    }
    anchor.neighbours.clear();
    anchor.landmarks.clear();
}

impl Recording {
    pub fn outgoing(&self) -> Self {
        let mut recording = self.clone();
        for secret in recording.parameters.iter_mut().filter(|parameter| parameter.secret) {
            secret.example.clear();
        }
        for step in &mut recording.steps {
            if let Some(target) = &mut step.target {
                forget_surroundings(target);
            }
            if let Some(query) = &mut step.query {
                query.forget_hidden();
            }
        }
        // The words that showed a risk may just have been removed, so the risk is stored in their place.
        for index in 0..self.steps.len() {
            if let Some(risk) = self.risk(index).filter(|_| recording.risk(index).is_none()) {
                recording.steps[index].risk = Some(risk);
            }
        }
        recording
    }
}

impl Note {
    pub fn outgoing(&self) -> Self {
        let mut note = self.clone();
        let strokes = if let Look::Drawing { strokes } = &mut note.look { &mut strokes[..] } else { &mut [] };
        let own = [&mut note.target, &mut note.conditions.present, &mut note.conditions.absent];
        for anchor in strokes.iter_mut().map(|stroke| &mut stroke.target).chain(own).flatten() {
            forget_surroundings(anchor);
        }
        if let Some(query) = &mut note.query {
            query.blur();
        }
        note
    }
}

impl Library {
    pub fn outgoing(&self) -> Self {
        fn each<T>(items: &[Item<T>], outgoing: fn(&T) -> T) -> Vec<Item<T>> {
            items.iter().map(|item| Item { id: item.id, body: outgoing(&item.body) }).collect()
        }
        let image = |image: &Image| Image { query: image.query.as_ref().map(|it| it.without_words()), ..image.clone() };
        Self {
            notes: each(&self.notes, Note::outgoing),
            recordings: each(&self.recordings, Recording::outgoing),
            signals: self.signals.clone(),
            images: self.images.iter().map(image).collect(),
        }
    }
}
