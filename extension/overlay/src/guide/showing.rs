//! Builds what each panel shows.

use guide_protocol::conversation::Mode;
use guide_protocol::notes::{self, Presence};
use guide_protocol::panel::{Place, Section, Stored, Surface, TabPlace, ToPanel, View, Voice};
use guide_protocol::walkthroughs::{Review, WalkthroughView};
use guide_tasks::digest::operable;
use guide_tasks::files;
use guide_tasks::library::Library;

use super::Guide;
use crate::page::ImageCopy;
use crate::tab::Tab;
use crate::view::{self, Panel};
use crate::{Millis, PanelId, TabId, words};

const MOST_ELEMENTS_LISTED: usize = 500;

impl Guide {
    pub(super) fn tab_of(&self, panel: &Panel) -> Option<TabId> {
        panel.tab.or_else(|| self.active.get(&panel.window).copied())
    }

    pub(super) fn has_panel(&self) -> bool {
        self.panels.iter().any(|panel| panel.surface != Surface::Practice)
    }

    /// The tabs that have a side panel beside them, or are the wizard.
    pub(super) fn watched_tabs(&self) -> Vec<TabId> {
        self.panels
            .iter()
            .filter(|panel| panel.surface != Surface::Practice)
            .filter_map(|panel| self.tab_of(panel))
            .collect()
    }

    pub(super) fn tell_panel(&mut self, id: PanelId, message: &ToPanel) {
        self.panels.iter().filter(|panel| panel.id == id).for_each(|panel| panel.tell(message, &mut self.out));
    }

    pub(super) fn take_panels_to(&mut self, tab: TabId, place: Place) {
        let beside =
            self.panels.iter().filter(|panel| panel.surface == Surface::Panel && self.tab_of(panel) == Some(tab));
        beside.map(|panel| panel.id).collect::<Vec<_>>().into_iter().for_each(|panel| self.browse(panel, place));
    }

    pub(super) fn show_panels(&mut self, now: Millis) {
        let no_tab = Tab::default();
        for at in 0..self.panels.len() {
            let id = self.tab_of(&self.panels[at]);
            let tab = id.and_then(|id| self.tabs.get(&id)).unwrap_or(&no_tab);
            let view = self.view(now, &self.panels[at], id, tab);
            self.panels[at].show(view, &tab.page, &mut self.out);
        }
    }

    pub(super) fn tour_view(&self, now: Millis) -> Option<WalkthroughView> {
        let walk = self.lasting.walk.as_ref()?;
        Some(words::tour_view(now, walk, self.tabs.get(&walk.tab)?, &self.shortcuts, self.has_model()))
    }

    fn view(&self, now: Millis, panel: &Panel, id: Option<TabId>, tab: &Tab) -> View {
        let (preferences, language) = (self.preferred.chosen, self.preferred.language());
        if panel.surface == Surface::Practice {
            return View { preferences, language, ..View::default() };
        }
        let others = self.tabs.iter().filter(|(other, tab)| Some(**other) != id && tab.is_shared());
        let is_paused =
            self.front_tab().and_then(|id| self.tabs.get(&id)).is_none_or(|tab| tab.readable_address().is_none());
        let titles = || self.shelf.library.recordings.iter().map(|recording| recording.body.title.clone()).collect();
        let faults = tab.page.anchored_reading().map(|(_, elements)| elements.marker_faults());
        let guidance = tab.page.guidance.as_ref();
        View {
            sharing: view::sharing(tab, &self.kept, &self.blocked, &self.shortcuts),
            also_shared: others.map(|(_, tab)| view::title(tab)).collect(),
            turns: tab.page.turns.iter().filter(|turn| turn.mode != Mode::Walkthrough).cloned().collect(),
            showing: guidance.filter(|guidance| guidance.is_shown()).map(|guidance| guidance.turn),
            voice: self.voice.as_ref().map_or(Voice::Idle, |voice| voice.phase),
            hearing: self.voice.as_ref().map(|voice| voice.words.clone()).unwrap_or_default(),
            reminder: self.voice.as_ref().map(|voice| words::reminder(voice, &self.shortcuts)).unwrap_or_default(),
            voice_settings: self.helper.voice_settings.clone(),
            is_speaking: self.helper.is_speaking,
            mode: self.mode(),
            takes_screenshots: self.lasting.takes_screenshots,
            status: self.helper.status.clone(),
            remembered: view::remembered(tab),
            origin: tab.address.as_ref().map(|address| address.site.origin()),
            blocked: self.blocked.hosts().to_vec(),
            offers: self.offers(now),
            backups: self.backups.others(&self.shelf).map(|(backup, _)| words::backup_line(now, backup)).collect(),
            notice: tab.notice.clone(),
            shortcuts: self.shortcuts.clone(),
            section: self.section(panel.place, tab),
            walkthrough: self.tour_view(now),
            recorder: self
                .lasting
                .session
                .as_ref()
                .map(|session| words::recorder_view(&session.recorder, is_paused, &self.shortcuts)),
            draft: self.lasting.draft.as_ref().map(|draft| draft.view(titles())),
            image_copy: match tab.page.photo {
                ImageCopy::None | ImageCopy::Failed(_) => notes::ImageCopy::None,
                ImageCopy::Wanted | ImageCopy::Shooting(_) => notes::ImageCopy::Taking,
                ImageCopy::Ready(_) => notes::ImageCopy::Ready,
            },
            undo: self.lasting.undo.as_ref().map(|undo| words::undo_offer(&undo.earlier, undo.was_deleted)),
            eyes: id.filter(|_| tab.eyes.is_some()).map(|id| TabPlace {
                tab: id.0,
                window: tab.window.0,
                position: tab.index + 1,
            }),
            shares_with_agents: self.shelf.shares_with_agents,
            marker_warnings: faults
                .iter()
                .flatten()
                .map(words::marker_warning)
                .chain(tab.visit.is_full().then(words::page_is_full))
                .collect(),
            kept: self.kept.grants(),
            stored: self.stored(),
            download: self.helper.download,
            preferences,
            language,
        }
    }

    fn stored(&self) -> Stored {
        let Library { notes, recordings, signals, images } = &self.shelf.library;
        Stored {
            notes: notes.len(),
            recordings: recordings.len(),
            signals: signals.len() + images.len(),
            bytes: self.shelf.bytes,
            questions: self.tabs.values().map(|tab| tab.page.turns.len()).sum(),
        }
    }

    /// A recording that has been deleted gives way to the list.
    fn section(&self, place: Place, tab: &Tab) -> Section {
        let library = &self.shelf.library;
        let list = || Section::Recordings(library.recordings.iter().rev().map(words::recording_line).collect());
        match place {
            Place::Guide => Section::Guide,
            Place::Notes => {
                let mut lines: Vec<_> =
                    library.notes.iter().map(|note| words::note_line(note, tab.visit.presence(note.id))).collect();
                lines.sort_by_key(|line| line.presence == Presence::Elsewhere);
                Section::Notes(lines)
            }
            Place::Elements => Section::Elements(tab.page.reading().map(|reading| {
                let mut nodes = operable(&reading.snapshot);
                (nodes.by_ref().take(MOST_ELEMENTS_LISTED).filter_map(words::element_line).collect(), nodes.count())
            })),
            Place::Recordings => list(),
            Place::Recording(id) => self
                .shelf
                .recording(id)
                .map_or_else(list, |recording| Section::Recording(words::recording_detail(id, recording))),
            Place::Review(id) => {
                self.lasting.review.as_ref().filter(|review| review.id == id).map_or_else(list, |review| {
                    Section::Review(Review {
                        id,
                        title: review.body.title.clone(),
                        strings: files::strings(&review.body),
                        risks: words::risky_steps(&review.body),
                    })
                })
            }
        }
    }
}
