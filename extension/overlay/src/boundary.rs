//! What passes between the overlay and the worker that hosts it.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasherDefault, DefaultHasher};

use guide_page::raw::ElementId;
use guide_protocol::panel::{Shortcuts, Surface};
use guide_protocol::probe::{FrameAddress, ProbeNotice, ProbeReply, ProbeRequest};
use serde::{Deserialize, Serialize};

/// Milliseconds since 1970.
pub type Millis = u64;

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        pub struct $name(pub i32);
    )*};
}
ids!(TabId, WindowId, PanelId, CallId);

/// Its order is the same in every run. A `BTreeMap` would add several kilobytes to the Wasm for each type of value.
pub(crate) type ByTab<T> = HashMap<TabId, T, BuildHasherDefault<DefaultHasher>>;

impl TabId {
    /// Chrome's own number for no tab.
    pub const NONE: Self = Self(-1);
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TabInfo {
    pub id: TabId,
    pub window: WindowId,
    /// In its window's strip of tabs, from 0.
    pub index: u32,
    pub active: bool,
    pub loading: bool,
    pub incognito: bool,
    /// Chrome hides the URL and title of a tab that we have no grant for.
    pub url: Option<String>,
    pub title: Option<String>,
}

/// A frame of another origin that Chrome lets us into.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FoundFrame {
    /// Chrome's id for its document.
    pub document: String,
    pub address: FrameAddress,
}

/// What is in Chrome's storage. Only `saved` and `maps` end with the browser.
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Stores {
    pub saved: Option<String>,
    pub maps: Option<String>,
    /// Those of the kept sites.
    pub kept_maps: Option<String>,
    pub blocked: Option<String>,
    /// The sites that are granted only for their frames.
    pub frames: Option<String>,
    /// The library's records, by key.
    pub records: BTreeMap<String, String>,
    /// The database that holds the records of images could not be read.
    pub lacks_images: bool,
    /// The whole library as version 0.1 stored it, until it has been moved into records.
    pub library: Option<String>,
    pub preferences: Option<String>,
    /// The recording that was under way.
    pub recording: Option<String>,
}

/// Each thing that is stored.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Store {
    Blocked,
    Frames,
    KeptMaps,
    Preferences,
    Recording,
    Session,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event {
    /// Always first. `crashed` says that the previous instance trapped.
    Started {
        stored: Stores,
        /// The browser's own, such as `ja` or `zh-TW`.
        locale: String,
        crashed: bool,
    },
    /// The whole picture: at the start, and whenever a grant is given or taken away.
    Surveyed {
        tabs: Vec<TabInfo>,
        kept: Vec<String>,
        shortcuts: Shortcuts,
    },
    /// The toolbar button or a shortcut. Chrome has just granted the tab.
    Invoked {
        tab: TabInfo,
        talk: bool,
    },
    /// The shortcut for a walkthrough's Next, or else for its Back.
    Stepped {
        forward: bool,
    },
    TabOpened {
        tab: TabId,
        opener: TabId,
    },
    /// Tabs have moved. Only where each now is counts.
    Arranged {
        tabs: Vec<TabInfo>,
    },
    WindowFocused {
        window: WindowId,
    },
    TabUpdated {
        tab: TabInfo,
    },
    TabActivated {
        tab: TabId,
        window: WindowId,
    },
    TabClosed {
        tab: TabId,
    },
    PanelOpened {
        panel: PanelId,
        window: WindowId,
        surface: Surface,
        /// For a surface that is a tab of its own.
        tab: Option<TabId>,
    },
    PanelClosed {
        panel: PanelId,
    },
    PanelSaid {
        panel: PanelId,
        json: String,
    },
    /// `reply` is absent when the page could not be reached.
    ProbeReplied {
        tab: TabId,
        call: CallId,
        reply: Option<ProbeReply>,
    },
    /// A JPEG `data:` URL. Absent when Chrome refused, or the tab was not in front.
    Captured {
        tab: TabId,
        call: CallId,
        jpeg: Option<String>,
    },
    FramesFound {
        tab: TabId,
        call: CallId,
        frames: Vec<FoundFrame>,
    },
    ProbeSaid {
        tab: TabId,
        /// Chrome's id for the document, unless it is the top one.
        frame: Option<String>,
        notice: ProbeNotice,
    },
    HelperSaid {
        json: String,
    },
    /// With Chrome's own words for why.
    HelperClosed {
        error: String,
    },
    /// A write has failed.
    StoreRefused {
        store: Store,
    },
    /// These of the library's records were not written or deleted.
    RecordsRefused {
        keys: Vec<String>,
        #[serde(rename = "wasMigration")]
        was_migration: bool,
    },
    Woke,
}

impl Event {
    /// Reads one line of JSON. A raw tree may follow on the next, which spares it being escaped and unescaped.
    pub fn from_wire(bytes: Vec<u8>) -> Option<Self> {
        let mut text = String::from_utf8(bytes).ok()?;
        let Some(end) = text.find('\n') else { return serde_json::from_str(&text).ok() };
        let mut event = serde_json::from_str(&text[..end]).ok()?;
        let Self::ProbeReplied { reply: Some(ProbeReply::Tree { json }), .. } = &mut event else { return None };
        text.drain(..=end);
        *json = text;
        Some(event)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Effect {
    CallProbe {
        tab: TabId,
        call: CallId,
        request: ProbeRequest,
        /// The origin that was checked against the blocked sites. A page of that origin gets the probe if it has none,
        /// and a page of any other is left alone. With no origin, only a probe that is already there is called.
        origin: Option<String>,
        /// Without waiting until the page has been parsed.
        urgent: bool,
    },
    /// A request to read puts the probe there if need be.
    CallFrame {
        tab: TabId,
        call: CallId,
        document: String,
        /// Its elements are numbered from here on.
        #[serde(rename = "firstId")]
        first_id: ElementId,
        request: ProbeRequest,
    },
    FindFrames {
        tab: TabId,
        call: CallId,
    },
    Capture {
        tab: TabId,
        call: CallId,
    },
    MarkTab {
        tab: TabId,
        badge: String,
        colour: String,
        tooltip: String,
    },
    TellPanel {
        panel: PanelId,
        json: String,
    },
    StartHelper,
    TellHelper {
        json: String,
    },
    StopHelper,
    GiveUpGrant {
        pattern: String,
    },
    Save {
        json: String,
    },
    SaveMaps {
        json: String,
    },
    /// With `is_migration`, they take the place of `Stores::library`.
    WriteRecords {
        put: Vec<(String, String)>,
        delete: Vec<String>,
        #[serde(rename = "isMigration")]
        is_migration: bool,
    },
    /// Unlike what is saved, this outlasts the browser.
    Store {
        store: Store,
        json: String,
    },
    /// Replaces any earlier timer.
    WakeAfter {
        ms: u32,
    },
    /// Stops the timer.
    Rest,
}

pub(crate) fn is_newer_than(json: &str, known: u32) -> bool {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    serde_json::from_str(json).is_ok_and(|stored: Versioned| stored.version > known)
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our own types always serialize")
}

#[cfg(test)]
mod tests {
    use guide_page::raw;
    use guide_protocol::{helper, probe};
    use guide_tasks::{gesture, library, notes, recording};
    use ts_rs::TS;

    use super::*;

    #[test]
    fn only_a_raw_tree_may_follow_an_event() {
        let read = |text: &str| Event::from_wire(text.into());
        let replied = r#"{"type":"probeReplied","tab":1,"call":2,"reply":{"type":"tree","json":""}}"#;
        let Some(Event::ProbeReplied { reply, .. }) = read(&format!("{replied}\n{{\"é\":1}}")) else { panic!() };
        assert_eq!(reply, Some(ProbeReply::Tree { json: r#"{"é":1}"#.to_owned() }));
        assert!(read(r#"{"type":"woke"}"#).is_some());
        assert!(read("{\"type\":\"woke\"}\n{}").is_none());
    }

    /// Run with `UPDATE_EXPECT=1` to write the file.
    #[test]
    fn typescript_declarations_are_current() {
        macro_rules! declarations {
            ($($type:ty),*) => { [$(<$type>::decl()),*] };
        }
        let declarations = declarations!(
            raw::ElementId,
            raw::DocumentId,
            raw::Patch,
            raw::Attribute,
            raw::Fact,
            raw::Cut,
            probe::ProbeRequest,
            probe::ProbeReply,
            probe::ProbeNotice,
            probe::Scene,
            probe::Beacon,
            probe::FrameAddress,
            probe::Tracked,
            probe::Inset,
            probe::Spot,
            probe::Edges,
            probe::Direction,
            probe::CopyButton,
            probe::Card,
            probe::Screen,
            raw::Region,
            probe::Manner,
            probe::Lettering,
            probe::Mark,
            probe::Figure,
            probe::Shield,
            gesture::Gesture,
            gesture::GestureKind,
            gesture::Scrolled,
            recording::Key,
            library::ItemId,
            notes::Shape,
            notes::Colour,
            notes::Layout,
            notes::Styled,
            Surface,
            Store,
            Stores,
            TabId,
            WindowId,
            PanelId,
            CallId,
            TabInfo,
            FoundFrame,
            Shortcuts,
            Event,
            Effect
        );
        let constants =
            [format!("type RawVersion = {};", raw::RAW_VERSION), format!("type HostName = {:?};", helper::HOST_NAME)];
        let body = [&declarations[..], &constants[..]].concat().join("\n\n");
        let file = format!(
            "// Generated from the Rust types by a test in overlay/src/boundary.rs. Do not edit.\n\ndeclare namespace Wire {{\n{body}\n}}\n"
        );
        expect_test::expect_file!["../../messages.d.ts"].assert_eq(&file);
    }
}
