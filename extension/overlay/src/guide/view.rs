//! Gathers each feature's part of what a page and a panel show.

use guide_protocol::panel::{Place, Section, Surface, View};
use guide_protocol::probe::Scene;

use super::features::Guide;
use crate::scene::{self, Claims};
use crate::{Millis, TabId, element_list};

impl Guide {
    pub(super) fn scene(&self, now: Millis, id: TabId) -> Scene {
        let tab = self.tabs.get(id);
        scene::compose(Claims {
            document: tab.link().document(),
            voice: self.voice.card(id, self.tabs.shortcuts()),
            shield: self.notes.shield(id),
            answer: self.questions.of(id).scene(),
            spotlight: self.spotlights.scene(id),
            recording: self.recorder.card(id, &self.tabs),
            walkthrough: self.walkthrough.scene(now, id, &self.tabs),
            marks: self.notes.marks(id, tab, &self.library),
            lettering: self.preferences.lettering(),
        })
    }

    pub(super) fn show_panels(&mut self, now: Millis) {
        self.panels.send_digests(
            &self.tabs,
            |id| self.notes.digest(id, self.tabs.get(id), &self.library),
            &mut self.out,
        );
        for panel in self.panels.list(&self.tabs) {
            let id = panel.tab.unwrap_or(TabId::NONE);
            let (preferences, language) = (self.preferences.chosen(), self.preferences.language());
            let shown =
                if panel.surface == Surface::Practice { View::default() } else { self.view(now, id, panel.place) };
            let screenshot = self.images.jpeg(id).or(self.questions.of(id).awaiting_approval());
            let view = View { preferences, language, ..shown };
            self.panels.show(panel.id, view, self.tabs.get(id).link().text(), screenshot, &mut self.out);
        }
    }

    fn view(&self, now: Millis, id: TabId, place: Place) -> View {
        let Self { tabs, questions, library, helper, .. } = self;
        let (tab, turns) = (tabs.get(id), questions.of(id).transcript());
        let offers = [tabs.offer(), self.recorder.offer(), self.backups.offer(now, library), library.offer()];
        View {
            sharing: tabs.sharing(id),
            also_shared: tabs.titles_of_others(id),
            origin: tab.site().map(|site| site.origin()),
            blocked: tabs.blocked_hosts().to_vec(),
            kept: tabs.grants(),
            shortcuts: tabs.shortcuts().clone(),
            remembered: self.memory.view(id, &turns),
            turns,
            showing: questions.of(id).showing(),
            mode: questions.mode(helper.has_model()),
            takes_screenshots: questions.takes_screenshots(),
            voice: self.voice.phase(),
            hearing: self.voice.words().to_owned(),
            reminder: self.voice.reminder(tabs.shortcuts()).unwrap_or_default(),
            status: helper.status().cloned(),
            voice_settings: helper.voice_settings().cloned(),
            is_speaking: helper.is_speaking(),
            download: helper.download(),
            notice: self.panels.notice(id).cloned(),
            offers: offers.into_iter().flatten().chain(self.frame_offers(id)).collect(),
            backups: self.backups.list(now, library),
            section: self.section(id, place),
            walkthrough: self.walkthrough.view(now, tabs, helper.has_model()),
            recorder: self.recorder.view(tabs),
            draft: self.notes.draft_view(library),
            marker_warnings: self.notes.warnings(id, tab),
            image_copy: self.images.view(id),
            eyes: self.agents.has_eyes(id).then(|| tab.position(id)),
            shares_with_agents: library.shares_with_agents(),
            undo: library.undo_offer(),
            stored: library.stored(questions.count()),
            maps: self.maps.lines(),
            pursuable: questions.of(id).unfound().filter(|_| tab.is_readable() && self.walkthrough.tab().is_none()),
            ..View::default()
        }
    }

    /// A recording that has been deleted gives way to the list.
    fn section(&self, id: TabId, place: Place) -> Section {
        let list = || Section::Recordings(self.library.recording_lines());
        match place {
            Place::Guide => Section::Guide,
            Place::Notes => Section::Notes(self.notes.lines(id, &self.library)),
            Place::Elements => Section::Elements(
                self.tabs.get(id).link().reading().map(|reading| element_list::lines(reading.snapshot())),
            ),
            Place::Recordings => list(),
            Place::Recording(id) => self.library.recording_detail(id).map_or_else(list, Section::Recording),
            Place::Review(id) => self.review.view(id).map_or_else(list, Section::Review),
        }
    }
}
