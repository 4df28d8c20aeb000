//! One question on its way to a model and back.

use std::rc::Rc;

use guide_page::snapshot::Snapshot;
use guide_protocol::TurnId;
use guide_protocol::conversation::Question;
use guide_protocol::panel::{Screenshot, Turn};

use crate::boundary::Outbox;
use crate::guidance::Guidance;
use crate::lookup::Lookup;
use crate::screenshot::{Shoot, Shot};
use crate::words;

pub(crate) struct Inquiry {
    pub turn: TurnId,
    /// What the model's references mean. Absent once the page has gone, and nothing is drawn then.
    pub snapshot: Option<Rc<Snapshot>>,
    /// What local Find made of the question, for when the model fails.
    pub fallback: Option<Guidance>,
    pub stage: Stage,
    question: Question,
}

pub(crate) enum Stage {
    Shooting(Shoot),
    /// The user is looking at this blacked-out JPEG.
    Approval(String),
    Ready,
    Asked,
}

impl Inquiry {
    pub fn new(turn: &mut Turn, question: Question, lookup: Lookup, fallback: Option<Guidance>) -> Self {
        let snapshot = Some(lookup.index.snapshot().clone());
        let mut inquiry = Self { turn: turn.id, snapshot, fallback, stage: Stage::Ready, question };
        turn.reply.clear();
        turn.is_for_model = true;
        match lookup.shoot {
            Some(Ok(shoot)) => inquiry.stage = Stage::Shooting(shoot),
            Some(Err(obstacle)) => inquiry.shot(turn, Some(Err(obstacle))),
            None => {}
        }
        inquiry
    }

    pub fn is_asked(&self) -> bool {
        matches!(self.stage, Stage::Asked)
    }

    pub fn shot(&mut self, turn: &mut Turn, shot: Shot) {
        match shot {
            Some(Ok(jpeg)) if turn.screenshot == Screenshot::WantedBlackedOut => self.stage = Stage::Approval(jpeg),
            Some(Ok(jpeg)) => self.attach(turn, jpeg),
            Some(Err(obstacle)) => (turn.screenshot, self.stage) = (words::screenshot_left_out(obstacle), Stage::Ready),
            None => {}
        }
    }

    pub fn approve(&mut self, turn: &mut Turn) {
        if let Stage::Approval(jpeg) = &mut self.stage {
            let jpeg = std::mem::take(jpeg);
            self.attach(turn, jpeg);
        }
    }

    fn attach(&mut self, turn: &mut Turn, jpeg: String) {
        (self.question.screenshot, turn.screenshot, self.stage) = (Some(jpeg), Screenshot::Sent, Stage::Ready);
    }

    pub fn send_if_ready(&mut self, out: &mut Outbox) {
        if matches!(self.stage, Stage::Ready) {
            self.stage = Stage::Asked;
            out.ask_model(std::mem::take(&mut self.question));
        }
    }
}
