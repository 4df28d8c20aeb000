//! A card that answers no question: on a note or an element that was chosen from a list, or for a cue that was pressed.

use guide_i18n::say;
use guide_page::raw::{DocumentId, ElementId};
use guide_protocol::probe::{Beacon, Card, Scene};
use serde::{Deserialize, Serialize};

use crate::TabId;
use crate::boundary::ByTab;

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Spotlights {
    by_tab: ByTab<Scene>,
}

pub(crate) struct Spotlight {
    pub element: Option<ElementId>,
    pub title: String,
    pub body: String,
}

impl Spotlights {
    pub fn show(&mut self, tab: TabId, document: DocumentId, Spotlight { element, title, body }: Spotlight) {
        let reveal_label = element.map(|_| say!("walkthrough-reveal")).unwrap_or_default();
        let card = Card { title, body, reveal_label, dismiss_label: say!("spotlight-dismiss"), ..Card::default() };
        let beacons = element.iter().map(|&element| Beacon { element, rank: 1, numbered: false }).collect();
        self.by_tab.insert(tab, Scene { document: Some(document), beacons, card: Some(card), ..Scene::default() });
    }

    pub fn scene(&self, tab: TabId) -> Option<Scene> {
        self.by_tab.get(&tab).cloned()
    }

    pub fn on_reading(&mut self, tab: TabId, document: DocumentId) {
        self.by_tab.retain(|&own, scene| own != tab || scene.document == Some(document));
    }

    /// Says whether there was one.
    pub fn clear(&mut self, tab: TabId) -> bool {
        self.by_tab.remove(&tab).is_some()
    }
}
