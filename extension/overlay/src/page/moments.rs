//! Pairs each gesture with the page as it was at that moment, keeping their order.

use std::rc::Rc;

use guide_core::messages::gesture::Gesture;
use guide_core::raw::RawPage;
use guide_core::snapshot::Snapshot;

use super::{Elements, Page, Reading};

const MOST_WAITING: usize = 50;

pub(crate) struct Moment {
    pub gesture: Gesture,
    pub snapshot: Rc<Snapshot>,
    pub elements: Rc<Elements>,
}

impl Page {
    pub fn gestured(&mut self, gesture: Gesture) {
        if self.gestures.len() < MOST_WAITING {
            self.gestures.push_back(gesture);
        }
    }

    pub fn has_gestures(&self) -> bool {
        !self.gestures.is_empty()
    }

    /// Gives nothing while the oldest gesture waits for a reading.
    pub fn next_moment(&mut self) -> Option<Moment> {
        loop {
            let oldest = self.gestures.front()?;
            let own;
            let reading = match (&oldest.tree, oldest.element) {
                (None, Some(_)) => {
                    Some(self.anchored_reading()?.0).filter(|last| last.snapshot.document == oldest.document)
                }
                (tree, _) => {
                    let raw = tree.as_deref().map_or(Ok(RawPage::default()), RawPage::from_json);
                    own = raw.ok().map(|raw| Reading::of(&raw, 0, true));
                    own.as_ref()
                }
            };
            let seen = reading.and_then(|reading| Some((reading.snapshot.clone(), reading.elements.clone()?)));
            let gesture = Gesture { tree: None, ..self.gestures.pop_front()? };
            if let Some((snapshot, elements)) = seen {
                return Some(Moment { gesture, snapshot, elements });
            }
        }
    }
}
