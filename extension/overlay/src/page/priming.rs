//! Gives the helper the page's unusual words, once for each spoken question.

use guide_page::sanitize::Clean;
use guide_page::snapshot::Snapshot;
use guide_page::unusual::unusual_words;
use guide_protocol::TurnId;
use guide_protocol::helper::ToHelper;

use crate::boundary::Outbox;

#[derive(Default)]
pub(super) struct Priming {
    turn: Option<TurnId>,
    stage: Stage,
}

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    Wanted,
    Read(Vec<Clean>),
}

impl Priming {
    pub fn advance(&mut self, wanted: Option<TurnId>, out: &mut Outbox) {
        let is_new = std::mem::replace(&mut self.turn, wanted) != wanted;
        self.stage = match (wanted, std::mem::take(&mut self.stage)) {
            (None, _) => Stage::Idle,
            (Some(_), _) if is_new => Stage::Wanted,
            (Some(id), Stage::Read(words)) => {
                out.tell_helper(&ToHelper::Prime { id, words });
                Stage::Idle
            }
            (Some(_), stage) => stage,
        };
    }

    pub fn needs_reading(&self) -> bool {
        matches!(self.stage, Stage::Wanted)
    }

    pub fn read(&mut self, snapshot: &Snapshot) {
        if self.needs_reading() {
            self.stage = Stage::Read(unusual_words(snapshot));
        }
    }
}
