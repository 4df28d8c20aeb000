//! The features side by side, and the delivery of what one wants of another.

use guide_protocol::panel::{Place, Surface};
use serde::{Deserialize, Serialize};

use crate::agents::Agents;
use crate::backups::Backups;
use crate::helper_link::HelperLink;
use crate::image_copy::ImageCopies;
use crate::library::{ExportReview, LibraryStore};
use crate::maps::Maps;
use crate::notes::Notes;
use crate::outbox::{Outbox, Want};
use crate::panels::Panels;
use crate::preferences::PreferenceStore;
use crate::questions::{Failure, Questions};
use crate::recorder::TaskRecorder;
use crate::session::Session;
use crate::site_memory::SiteMemory;
use crate::spotlight::Spotlights;
use crate::tabs::{TabChange, Tabs};
use crate::timer::Timer;
use crate::voice::VoiceInput;
use crate::walkthrough::Walkthrough;
use crate::warm_up::WarmUp;
use crate::{PanelId, TabId};

/// What is serialized outlasts the worker, which Chrome stops whenever it is idle.
#[derive(Default, Deserialize, Serialize)]
pub struct Guide {
    pub(super) tabs: Tabs,
    pub(super) panels: Panels,
    pub(super) questions: Questions,
    pub(super) spotlights: Spotlights,
    pub(super) walkthrough: Walkthrough,
    pub(super) recorder: TaskRecorder,
    pub(super) notes: Notes,
    pub(super) library: LibraryStore,
    pub(super) review: ExportReview,
    pub(super) agents: Agents,
    #[serde(skip)]
    pub(super) backups: Backups,
    #[serde(skip)]
    pub(super) images: ImageCopies,
    #[serde(skip)]
    pub(super) voice: VoiceInput,
    #[serde(skip)]
    pub(super) memory: SiteMemory,
    #[serde(skip)]
    pub(super) maps: Maps,
    #[serde(skip)]
    pub(super) warm_up: WarmUp,
    #[serde(skip)]
    pub(super) helper: HelperLink,
    #[serde(skip)]
    pub(super) preferences: PreferenceStore,
    #[serde(skip)]
    pub(super) session: Session,
    #[serde(skip)]
    pub(super) timer: Timer,
    #[serde(skip)]
    pub(super) out: Outbox,
}

impl Guide {
    /// Carries each change of a tab, and each want in the outbox, to the features that it concerns.
    pub(super) fn deliver(&mut self) {
        while let Some((tab, change)) = self.tabs.next_change() {
            match change {
                TabChange::OtherSite => self.questions.fail(Some(tab), &Failure::OtherSite, &mut self.out),
                TabChange::Blocked => self.questions.fail(Some(tab), &Failure::Blocked, &mut self.out),
                TabChange::OtherPage => self.on_page_gone(tab),
                TabChange::Left | TabChange::Stopped => {
                    if matches!(change, TabChange::Stopped) {
                        self.questions.stop_model(tab, &mut self.out);
                    }
                    self.images.close(tab);
                    self.on_page_gone(tab);
                }
            }
        }
        while let Some(want) = self.out.next_want() {
            match want {
                Want::Notify(tab, notice) => self.panels.notify(tab, &notice, &self.tabs),
                Want::ClearNotice(tab) => self.panels.clear_notice(tab),
                Want::ClearCards(tab) => _ = self.clear_cards(tab),
                Want::Speak(text) if self.helper.reads_aloud() => self.helper.speak(text, &mut self.out),
                Want::Speak(_) => {}
                Want::Open(tab, place) => {
                    let panels = self.panels.list(&self.tabs).into_iter();
                    for panel in panels.filter(|panel| panel.surface == Surface::Panel && panel.tab == Some(tab)) {
                        self.browse(panel.id, panel.place, place);
                    }
                }
            }
        }
    }

    fn on_page_gone(&mut self, tab: TabId) {
        if let Some(conversation) = self.questions.of_mut(tab) {
            conversation.on_page_gone();
        }
        self.spotlights.clear(tab);
        self.notes.on_page_gone(tab);
        self.images.on_page_gone(tab, &mut self.out);
    }

    /// Says whether there was an answer or a spotlight on the page.
    pub(super) fn clear_cards(&mut self, tab: TabId) -> bool {
        self.questions.dismiss(tab) | self.spotlights.clear(tab)
    }

    pub(super) fn browse(&mut self, panel: PanelId, from: Place, to: Place) {
        self.panels.set_place(panel, to);
        self.on_place_left(from);
        if let Place::Review(id) = to {
            self.review.open(id, self.library.recording(id));
        }
    }

    pub(super) fn on_place_left(&mut self, place: Place) {
        if let Place::Review(id) = place
            && !self.panels.shows(place)
        {
            self.review.close(id);
        }
    }
}
