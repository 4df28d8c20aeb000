//! Plays the worker's part: feeds events, and keeps what the effects would have done.

use std::collections::VecDeque;

use guide_overlay::{CallId, Effect, Event, Guide, Millis, PanelId, Store, Stores, TabId, TabInfo, WindowId};
use guide_page::raw::DocumentId;
use guide_protocol::helper::{FromHelper, ToHelper};
use guide_protocol::panel::{Intent, Outcome, Sharing, Shortcuts, Surface, ToPanel, View};
use guide_protocol::probe::{ProbeNotice, ProbeReply, ProbeRequest, Scene, Screen};
use serde_json::json;

const WINDOW: WindowId = WindowId(1);
const PANEL: PanelId = PanelId(1);

#[derive(Default)]
pub struct Chrome {
    pub view: View,
    pub badge: String,
    pub calls: VecDeque<(TabId, CallId, ProbeRequest)>,
    /// That of each call to a probe so far.
    pub origins: Vec<Option<String>>,
    pub told_helper: Vec<ToHelper>,
    pub helper_starts: usize,
    pub helper_stops: usize,
    /// The last one that the panel was given.
    pub file: String,
    /// The screenshot that is waited for.
    pub capture: Option<(TabId, CallId)>,
    guide: Guide,
    now: Millis,
    pub timer: Option<Millis>,
    pub stored: Stores,
    /// The keys of the last write of records.
    pub written: Vec<String>,
    pub is_disk_full: bool,
    refusals: Vec<Event>,
    pub scene: Scene,
    /// Each with Chrome's id for the frame's document, and the number that its elements start from.
    pub frame_calls: VecDeque<(CallId, String, u32, ProbeRequest)>,
    pub search_for_frames: Option<CallId>,
    pub given_up: Vec<String>,
}

/// The probe's reading of a page of buttons, each an id and a label.
pub fn page(document: u32, buttons: &[(u32, &str)]) -> ProbeReply {
    let button = |(id, label): &(u32, &str)| format!(r#"<button key="{id}">{label}</button>"#);
    markup(document, &buttons.iter().map(button).collect::<String>())
}

/// The probe's reading of a page in the XHTML of `guide_fixtures`.
pub fn markup(document: u32, body: &str) -> ProbeReply {
    ProbeReply::Tree { json: guide_fixtures::json(body, document) }
}

pub fn import(file: impl Into<String>) -> Intent {
    Intent::Import { text: Some(file.into()) }
}

pub fn tab(id: i32, url: Option<&str>, loading: bool) -> TabInfo {
    TabInfo {
        id: TabId(id),
        window: WINDOW,
        index: 0,
        active: true,
        loading,
        incognito: false,
        url: url.map(str::to_owned),
        title: None,
    }
}

fn survey(url: Option<&str>, kept: Vec<String>) -> Event {
    Event::Surveyed { tabs: vec![tab(1, url, false)], kept, shortcuts: Shortcuts::default() }
}

impl Chrome {
    pub fn new() -> Self {
        let mut chrome = Self::default();
        chrome.start(None, false);
        chrome
    }

    pub fn restart(&mut self, url: &str, crashed: bool) {
        self.guide = Guide::default();
        self.view = View::default();
        self.calls.clear();
        self.start(Some(url), crashed);
    }

    fn start(&mut self, url: Option<&str>, crashed: bool) {
        self.send(Event::Started { stored: self.stored.clone(), locale: "en".to_owned(), crashed });
        self.send(survey(url, Vec::new()));
        self.send(Event::PanelOpened { panel: PANEL, window: WINDOW, surface: Surface::Panel, tab: None });
    }

    pub fn send(&mut self, event: Event) {
        for effect in self.guide.handle(self.now, event) {
            match effect {
                Effect::CallProbe { tab, call, request, origin, .. } => {
                    self.calls.push_back((tab, call, request));
                    self.origins.push(origin);
                }
                Effect::MarkTab { badge, .. } => self.badge = badge,
                Effect::TellPanel { json, .. } => match serde_json::from_str(&json) {
                    Ok(ToPanel::View(view)) => self.view = *view,
                    Ok(ToPanel::File { text, .. }) => self.file = text,
                    _ => {}
                },
                Effect::StartHelper => self.helper_starts += 1,
                Effect::StopHelper => self.helper_stops += 1,
                Effect::TellHelper { json } => self.told_helper.extend(serde_json::from_str::<ToHelper>(&json)),
                Effect::Save { json } => self.stored.saved = Some(json),
                Effect::SaveMaps { json } => self.stored.maps = Some(json),
                Effect::Store { store: Store::KeptMaps, json } => self.stored.kept_maps = Some(json),
                Effect::WakeAfter { ms } => self.timer = Some(self.now + Millis::from(ms)),
                Effect::Rest => self.timer = None,
                Effect::Store { store: Store::Blocked, json } => self.stored.blocked = Some(json),
                Effect::Store { store: Store::Session, .. } => unreachable!(),
                Effect::WriteRecords { put, delete, is_migration } => self.write_records(put, &delete, is_migration),
                Effect::Store { store: Store::Preferences, json } => self.stored.preferences = Some(json),
                Effect::Store { store: Store::Recording, json } => self.stored.recording = Some(json),
                Effect::Capture { tab, call } => self.capture = Some((tab, call)),
                Effect::Store { store: Store::Frames, json } => self.stored.frames = Some(json),
                Effect::CallFrame { call, document, first_id, request, .. } => {
                    self.frame_calls.push_back((call, document, first_id.0, request));
                }
                Effect::FindFrames { call, .. } => self.search_for_frames = Some(call),
                Effect::GiveUpGrant { pattern } => self.given_up.push(pattern),
            }
        }
        for refusal in std::mem::take(&mut self.refusals) {
            self.send(refusal);
        }
    }

    fn write_records(&mut self, put: Vec<(String, String)>, delete: &[String], is_migration: bool) {
        self.written = put.iter().map(|(key, _)| key.clone()).collect();
        if self.is_disk_full {
            let keys = [&self.written, delete].concat();
            return self.refusals.push(Event::RecordsRefused { keys, was_migration: is_migration });
        }
        self.stored.library.take_if(|_| is_migration);
        self.stored.records.extend(put);
        self.stored.records.retain(|key, _| !delete.contains(key));
    }

    /// All the library's records as one text.
    pub fn records(&self) -> String {
        self.stored.records.values().cloned().collect()
    }

    /// Leaves the library as version 0.1 stored it.
    pub fn store_as_first_release(&mut self, library: String) {
        self.stored.records.clear();
        self.stored.library = Some(library);
    }

    pub fn wait(&mut self, ms: Millis) {
        let until = self.now + ms;
        while let Some(due) = self.timer.take_if(|due| *due <= until) {
            self.now = due;
            self.send(Event::Woke);
        }
        self.now = until;
    }

    pub fn press_toolbar(&mut self, id: i32, url: &str) {
        self.send(Event::Invoked { tab: tab(id, Some(url), false), talk: false });
    }

    pub fn activate(&mut self, id: i32) {
        self.send(Event::TabActivated { tab: TabId(id), window: WINDOW });
    }

    /// With no URL, to a site that we have no grant for.
    pub fn navigate(&mut self, id: i32, url: Option<&str>) {
        for loading in [true, false] {
            self.send(Event::TabUpdated { tab: tab(id, url, loading) });
        }
    }

    pub fn keep(&mut self, pattern: &str, url: &str) {
        self.send(survey(Some(url), vec![pattern.to_owned()]));
    }

    pub fn intend(&mut self, intent: &Intent) {
        self.send(Event::PanelSaid { panel: PANEL, json: json!(intent).to_string() });
    }

    pub fn ask(&mut self, question: &str) {
        self.intend(&Intent::Ask { question: question.to_owned() });
    }

    pub fn notify(&mut self, notice: ProbeNotice) {
        self.send(Event::ProbeSaid { tab: TabId(1), frame: None, notice });
    }

    pub fn helper_says(&mut self, message: &FromHelper) {
        self.send(Event::HelperSaid { json: json!(message).to_string() });
    }

    /// Answers the oldest call to a probe.
    pub fn reply(&mut self, reply: Option<ProbeReply>) {
        let (tab, call, request) = self.calls.pop_front().expect("a call is waiting");
        if let ProbeRequest::Paint { scene } = request {
            self.scene = *scene;
        }
        self.send(Event::ProbeReplied { tab, call, reply });
    }

    /// Fails every call for that long, each in a millisecond.
    pub fn refuse_for(&mut self, ms: Millis) {
        for _ in 0..ms {
            if !self.calls.is_empty() {
                self.reply(None);
            }
            self.wait(1);
        }
    }

    /// Answers every call as a probe on this page would, until no more come.
    pub fn serve(&mut self, page: &ProbeReply) {
        while let Some((_, _, request)) = self.calls.front() {
            self.reply(Some(match request {
                ProbeRequest::Read | ProbeRequest::Reread { .. } => page.clone(),
                ProbeRequest::Paint { .. } => ProbeReply::Painted { pressable: true, spots: Vec::new() },
                ProbeRequest::Examine { .. } => ProbeReply::Examined { layout: None },
                ProbeRequest::Inspect { .. } => ProbeReply::Inspected {
                    screen: Screen { document: DocumentId(1), changed: false, size: [800.0, 600.0], regions: vec![] },
                },
                ProbeRequest::Greet | ProbeRequest::Reveal { .. } => ProbeReply::Done,
            }));
        }
    }

    /// The site when the tab is shared.
    pub fn headline(&self) -> &str {
        match &self.view.sharing {
            Sharing::Shared { site, .. } => site,
            Sharing::NotShared { headline, .. } => headline,
        }
    }

    pub fn notice(&self) -> &str {
        self.view.notice.as_ref().map_or("", |notice| &notice.text)
    }

    pub fn outcomes(&self) -> Vec<Option<Outcome>> {
        self.view.turns.iter().map(|turn| Some(turn.answer.as_ref()?.outcome)).collect()
    }

    pub fn beacons(&self) -> Vec<u32> {
        self.scene.beacons.iter().map(|beacon| beacon.element.0).collect()
    }
}
