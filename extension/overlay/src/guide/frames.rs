//! Offers to allow the frames that the guide cannot read, at the times when one is in the way.

use guide_page::snapshot::Node;
use guide_protocol::panel::{Offer, Outcome};

use super::features::Guide;
use crate::{Millis, TabId};

const MOST_OFFERS: usize = 3;

impl Guide {
    pub(super) fn frame_offers(&self, id: TabId) -> Vec<Offer> {
        let tab = self.tabs.get(id);
        let Some(reading) = tab.link().reading().filter(|_| tab.is_readable()) else { return Vec::new() };
        let is_unanswered = self.questions.of(id).last_answered().is_some_and(|(_, it)| it == Outcome::NotFound);
        let is_any_wanted =
            is_unanswered || self.recorder.is_on_tab(id, &self.tabs) || self.walkthrough.is_in_closed_frame(id, tab);
        let beacons = &tab.link().painted().beacons;
        let is_wanted = |frame: &&Node| is_any_wanted || beacons.iter().any(|it| Some(it.element) == frame.element);
        let mut offers = Vec::new();
        for frame in reading.closed_frames().filter(is_wanted) {
            let offer = frame.site.as_ref().and_then(|site| self.tabs.offer_frames_of(site));
            offers.extend(offer.filter(|offer| offers.len() < MOST_OFFERS && !offers.contains(offer)));
        }
        offers
    }

    pub(super) fn allow_frames(&mut self, id: TabId, pattern: &str) {
        let is_asking = self.walkthrough.tab().is_none() && !self.recorder.is_on();
        let question = self.questions.of(id).last_answered().filter(|_| is_asking);
        self.tabs.allow_frames(pattern, question.map(|(words, _)| (id, words.to_owned())), &mut self.out);
    }

    /// The question that led to the offer is asked again once Chrome has given the grant.
    pub(super) fn ask_again_if_allowed(&mut self, now: Millis) {
        if let Some((id, words)) = self.tabs.take_allowed_question()
            && self.questions.of(id).last_answered().is_some_and(|(last, _)| last == words)
        {
            let input = self.questions.typed(&words);
            self.on_input(now, id, input);
        }
    }
}
