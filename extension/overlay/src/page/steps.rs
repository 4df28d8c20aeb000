//! A walkthrough plans each step as a question in the mode `Walk`, which no transcript shows.

use guide_page::anchor::Anchor;
use guide_protocol::TurnId;
use guide_protocol::conversation::Mode;
use guide_protocol::panel::{Answer, Turn};

use super::Page;
use crate::boundary::Outbox;

pub(crate) struct Planned {
    pub turn: Turn,
    pub answer: Answer,
    pub targets: Vec<Anchor>,
    pub progress: Option<(u8, u8)>,
}

impl Page {
    pub fn has_open_turn(&self) -> bool {
        self.turns.iter().any(|turn| turn.answer.is_none())
    }

    pub fn has_turn(&self, id: TurnId) -> bool {
        self.turns.iter().any(|turn| turn.id == id)
    }

    /// Gives nothing until the question has its answer.
    pub fn take_step(&mut self, id: TurnId) -> Option<Planned> {
        let place = self.turns.iter().position(|turn| turn.id == id)?;
        let answer = self.turns[place].answer.clone()?;
        let elements = self.reading.as_ref()?.elements.clone()?;
        let guidance = self.guidance.take_if(|guidance| guidance.turn == id);
        let pointed = guidance.iter().flat_map(|guidance| guidance.elements());
        let targets = pointed.filter_map(|element| elements.anchor(element)).collect();
        // Opening a menu is a step that the model has not counted.
        let progress = self.progress.take().filter(|_| guidance.is_some_and(|guidance| !guidance.is_on_the_way()));
        Some(Planned { turn: self.turns.remove(place), answer, targets, progress })
    }

    /// Drops every such question but the one that is still wanted.
    pub fn drop_steps(&mut self, wanted: Option<TurnId>, out: &mut Outbox) {
        let is_unwanted = |turn: &&Turn| turn.mode == Mode::Walkthrough && Some(turn.id) != wanted;
        while let Some(id) = self.turns.iter().find(is_unwanted).map(|turn| turn.id) {
            if self.inquiry.as_ref().is_some_and(|inquiry| inquiry.turn == id) && !self.stop_model(out) {
                self.inquiry = None;
            }
            self.lookup.take_if(|lookup| lookup.turn == id);
            self.guidance.take_if(|guidance| guidance.turn == id);
            self.turns.retain(|turn| turn.id != id);
            self.release_audio(out);
        }
    }
}
