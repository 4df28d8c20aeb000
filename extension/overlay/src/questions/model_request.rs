//! A question on its way to a model and back.

use std::rc::Rc;

use guide_page::sanitize::mask_secrets;
use guide_page::snapshot::Snapshot;
use guide_protocol::conversation::Question;
use guide_protocol::helper::ToHelper;
use guide_protocol::panel::Screenshot;

use super::answers;
use super::guidance::Guidance;
use super::lookup::Lookup;
use crate::outbox::Outbox;
use crate::screenshot::{Capture, Outcome};

pub(super) struct ModelRequest {
    /// What the model's references mean. Absent once the page has gone, and nothing is drawn then.
    pub snapshot: Option<Rc<Snapshot>>,
    /// What Find made of the question, for when the model fails.
    pub fallback: Option<Guidance>,
    /// Find's beacons, until they are shown.
    pub found: Option<Guidance>,
    stage: Stage,
    message: Question,
}

enum Stage {
    Capturing(Capture),
    /// The user is looking at this blacked-out JPEG.
    Approval(String),
    Ready,
    Sent,
}

impl ModelRequest {
    pub fn with_no_page(message: Question) -> Self {
        Self { snapshot: None, fallback: None, found: None, stage: Stage::Ready, message }
    }

    /// `screenshot` is the question's own, which tells the user what became of it.
    pub fn new(message: Question, lookup: Lookup, fallback: Option<Guidance>, screenshot: &mut Screenshot) -> Self {
        let (snapshot, found) = (Some(lookup.index.snapshot().clone()), lookup.beacons());
        let mut request = Self { snapshot, fallback, found, ..Self::with_no_page(message) };
        match lookup.capture {
            Some(Ok(capture)) => request.stage = Stage::Capturing(capture),
            Some(Err(obstacle)) => request.on_captured(Some(Err(obstacle)), screenshot),
            None => {}
        }
        request
    }

    pub fn is_sent(&self) -> bool {
        matches!(self.stage, Stage::Sent)
    }

    pub fn capture(&mut self) -> Option<&mut Capture> {
        if let Stage::Capturing(capture) = &mut self.stage { Some(capture) } else { None }
    }

    pub fn awaiting_approval(&self) -> Option<&str> {
        if let Stage::Approval(jpeg) = &self.stage { Some(jpeg) } else { None }
    }

    pub fn on_captured(&mut self, outcome: Outcome, screenshot: &mut Screenshot) {
        match outcome {
            Some(Ok(jpeg)) if *screenshot == Screenshot::WantedBlackedOut => self.stage = Stage::Approval(jpeg),
            Some(Ok(jpeg)) => self.attach(jpeg, screenshot),
            Some(Err(obstacle)) => {
                *screenshot = answers::screenshot_left_out(obstacle);
                self.stage = Stage::Ready;
            }
            None => {}
        }
    }

    pub fn approve(&mut self, screenshot: &mut Screenshot) {
        if let Stage::Approval(jpeg) = &mut self.stage {
            let jpeg = std::mem::take(jpeg);
            self.attach(jpeg, screenshot);
        }
    }

    fn attach(&mut self, jpeg: String, screenshot: &mut Screenshot) {
        *screenshot = Screenshot::Sent;
        self.message.screenshot = Some(jpeg);
        self.stage = Stage::Ready;
    }

    /// A person may have pasted a key into a question, and no model needs it. Notes come masked.
    pub fn send_if_ready(&mut self, out: &mut Outbox) {
        if !matches!(self.stage, Stage::Ready) {
            return;
        }
        self.stage = Stage::Sent;
        let mut message = std::mem::take(&mut self.message);
        let history = message.history.iter_mut().flat_map(|earlier| [&mut earlier.question, &mut earlier.answer]);
        for words in history.chain([&mut message.text]) {
            *words = mask_secrets(words);
        }
        out.tell_helper(&ToHelper::Ask(Box::new(message)));
    }
}
