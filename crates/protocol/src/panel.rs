//! Between the overlay and a side panel. The panel draws a [`View`] and sends [`Intent`]s.

use serde::{Deserialize, Serialize};

use crate::TurnId;
use crate::conversation::{Exchange, Mode};
use crate::notes::{DraftView, ElementLine, ImageCopy, NoteIntent, NoteLine};
use crate::preferences::{Language, Preferences};
use crate::settings::{Change, Download, Status, VoiceSettings};
use crate::walkthroughs::{
    RecorderView, RecordingDetail, RecordingIntent, RecordingLine, Review, WalkthroughIntent, WalkthroughView,
};
use guide_page::raw::ElementId;
use guide_tasks::library::ItemId;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Intent {
    Ask {
        question: String,
    },
    /// What is in the question box, for the panel that takes this one's place.
    Unsent {
        text: String,
    },
    /// Starts listening, or sends what was said.
    Talk,
    /// The settings have opened, and need the microphones that there are now.
    DescribeVoice,
    /// Esc: drops a question that is under way, or else clears the beacons.
    Cancel,
    Reveal {
        rank: u8,
    },
    Dismiss,
    Preview {
        open: bool,
    },
    StopSharing,
    /// Gives up a "Keep on this site" grant.
    /// The panel then asks Chrome for the grant.
    Keep {
        pattern: String,
    },
    GiveUpGrant {
        pattern: String,
    },
    DismissNotice,
    /// Choosing `Walkthrough` starts a tour of the page, and a question is then a goal.
    Choose {
        mode: Mode,
    },
    /// Whether questions to a model take a screenshot along.
    Screenshots {
        on: bool,
    },
    /// Asks a question again, with what kept its screenshot out painted black.
    BlackOut {
        turn: TurnId,
    },
    /// The user's word on a blacked-out screenshot.
    Approve {
        send: bool,
    },
    /// Passed on to the helper.
    Change {
        change: Change,
    },
    /// The guide is never to run on these sites, as the user typed them.
    Block {
        sites: String,
    },
    BlockThisSite,
    Unblock {
        host: String,
    },
    /// The user's word on an [`Offer`].
    Recover {
        intent: Recovery,
    },
    /// What the middle of the panel is to show.
    Browse {
        place: Place,
    },
    Walkthrough {
        intent: WalkthroughIntent,
    },
    Recording {
        intent: RecordingIntent,
    },
    Note {
        intent: NoteIntent,
    },
    /// A note or a recording.
    Delete {
        id: ItemId,
    },
    /// Takes back the last deletion, or change to a recording.
    Undo,
    /// Every note and recording. A `ToPanel::File` follows.
    ExportAll,
    /// The text of a guide, a library or a Recorder file. Absent when it is over 16 MB or cannot be read.
    Import {
        text: Option<String>,
    },
    Erase {
        data: Data,
    },
    /// Shows the labels in one site's map, or with `None` hides them.
    ShowMap {
        origin: Option<String>,
    },
    ForgetMap {
        origin: String,
    },
    /// Whether this tab is shown to coding agents.
    Eyes {
        on: bool,
    },
    /// Whether notes and recordings are copied for coding agents.
    ShareWithAgents {
        on: bool,
    },
    /// A `ToPanel::Clipboard` follows.
    CopyForAi,
    /// One of the listed elements.
    PointAt {
        element: ElementId,
    },
    CopyImage,
    /// Closes the preview of the image, and with `share` keeps it for agents.
    CloseImage {
        share: bool,
    },
    Prefer {
        preferences: Preferences,
    },
    /// As `Talk`, but the words only come back in a notice.
    TestMicrophone,
    PullModels,
}

/// Something that was damaged, interrupted, left behind or out of reach, and what the user can do about it.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Offer {
    pub text: String,
    /// The label of each button, and what it asks for.
    pub choices: Vec<(String, Recovery)>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Recovery {
    RepairBlocked,
    /// The panel then asks Chrome for the grant, which only a press there can do.
    AllowFrames {
        pattern: String,
    },
    KeepRecording,
    DiscardRecording,
    /// A `ToPanel::File` follows.
    SaveDamaged,
    DeleteDamaged,
    Restore {
        profile: String,
    },
    Decline {
        profile: String,
    },
    DeleteBackup {
        profile: String,
    },
}

/// What is kept in the browser.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Data {
    Notes,
    Recordings,
    /// Shared images, and the presses of cue buttons.
    Signals,
    Transcripts,
}

/// Which of the extension's pages is drawn. All connect as panels.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Surface {
    #[default]
    Panel,
    /// The wizard, in a tab.
    Welcome,
    /// The page that the practice tour runs on, in a tab.
    Practice,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    #[default]
    Guide,
    Notes,
    Elements,
    Recordings,
    Recording(ItemId),
    Review(ItemId),
}

/// A [`Place`] with what is in it.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub enum Section {
    #[default]
    Guide,
    /// Those for this page come first.
    Notes(Vec<NoteLine>),
    /// Absent while the page is being read. The number is of those that were left out.
    Elements(Option<(Vec<ElementLine>, usize)>),
    Recordings(Vec<RecordingLine>),
    Recording(RecordingDetail),
    Review(Review),
}

impl Section {
    pub fn place(&self) -> Place {
        match self {
            Section::Guide => Place::Guide,
            Section::Notes(_) => Place::Notes,
            Section::Elements(_) => Place::Elements,
            Section::Recordings(_) => Place::Recordings,
            Section::Recording(detail) => Place::Recording(detail.id),
            Section::Review(review) => Place::Review(review.id),
        }
    }
}

/// How much is kept in the browser.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Stored {
    pub notes: usize,
    pub recordings: usize,
    pub signals: usize,
    /// Of those three together.
    pub bytes: usize,
    pub questions: usize,
}

/// What has been learnt of one site's interface.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct MapLine {
    pub origin: String,
    pub pages: usize,
    /// All that it holds, while the user is looking at it.
    pub labels: Option<Vec<String>>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", content = "body", rename_all = "camelCase")]
pub enum ToPanel {
    View(Box<View>),
    /// Apart from the view, since it changes many times a second.
    Level(f32),
    /// Apart from the view, since it is large. `None` while there is no current one.
    Preview(Option<String>),
    /// A blacked-out screenshot that waits for approval, as a `data:` URL.
    Screenshot(Option<String>),
    /// An export, for the user to save or copy.
    File {
        name: String,
        text: String,
    },
    /// What the panel before this one had in its question box.
    Unsent(String),
    /// To be copied at once.
    Clipboard(String),
}

/// All that the panel of one window shows.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct View {
    pub sharing: Sharing,
    /// The titles of the other shared tabs.
    pub also_shared: Vec<String>,
    pub turns: Vec<Turn>,
    /// The turn whose beacons are on the page.
    pub showing: Option<TurnId>,
    pub voice: Voice,
    /// The words of the spoken question so far.
    pub hearing: String,
    /// What to do about a long quiet. Empty when there is none.
    pub reminder: String,
    /// Absent until they are asked for.
    pub voice_settings: Option<VoiceSettings>,
    pub is_speaking: bool,
    pub mode: Mode,
    pub takes_screenshots: bool,
    /// Absent with no helper.
    pub status: Option<Status>,
    /// What was asked on this site before this tab's transcript began.
    pub remembered: Vec<Exchange>,
    /// The origin of the shared page.
    pub origin: Option<String>,
    pub blocked: Vec<String>,
    pub offers: Vec<Offer>,
    /// The helper's backups of other libraries than this profile's.
    pub backups: Vec<Offer>,
    pub notice: Option<Notice>,
    pub shortcuts: Shortcuts,
    pub section: Section,
    pub walkthrough: Option<WalkthroughView>,
    pub recorder: Option<RecorderView>,
    pub draft: Option<DraftView>,
    pub image_copy: ImageCopy,
    /// What `Intent::Undo` would take back: "Deleted “Billing”."
    pub undo: Option<String>,
    /// Present while Eyes is on for this tab.
    pub eyes: Option<TabPlace>,
    pub shares_with_agents: bool,
    /// What is wrong with the page's `data-agent-id` markers, and whether it has too many notes.
    pub marker_warnings: Vec<String>,
    pub kept: Vec<Grant>,
    pub stored: Stored,
    pub maps: Vec<MapLine>,
    /// The last question, if it was not found and could be on another page.
    pub pursuable: Option<TurnId>,
    pub download: Option<Download>,
    pub preferences: Preferences,
    /// The one in use.
    pub language: Language,
}

/// How an agent tells a tab from others.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct TabPlace {
    pub tab: i32,
    pub window: i32,
    /// From 1.
    pub position: u32,
}

/// How things stand with the window's active tab.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum Sharing {
    Shared {
        title: String,
        site: String,
        keep: Keep,
    },
    /// `advice` is one sentence on what to do.
    NotShared {
        headline: String,
        advice: String,
    },
}

impl Default for Sharing {
    fn default() -> Self {
        Sharing::NotShared { headline: String::new(), advice: String::new() }
    }
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum Keep {
    /// The grants that can be asked for: the site, then the site with its sub-domains.
    Offered(Vec<Grant>),
    Kept(Grant),
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Grant {
    /// A match pattern.
    pub pattern: String,
    pub label: String,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Turn {
    pub id: TurnId,
    pub question: String,
    pub spoken: bool,
    /// Absent until the answer is final and painted.
    pub answer: Option<Answer>,
    /// A model's words, as far as they have come.
    pub reply: String,
    pub screenshot: Screenshot,
}

impl Turn {
    /// The answer as plain text: to read aloud, copy or remember.
    pub fn answer_text(&self) -> String {
        match &self.answer {
            Some(answer) if self.reply.is_empty() || answer.outcome == Outcome::Error => {
                let lines = [&answer.title, &answer.body].into_iter().chain(&answer.choices);
                lines.filter(|line| !line.is_empty()).cloned().collect::<Vec<_>>().join("\n")
            }
            _ => self.reply.clone(),
        }
    }
}

/// What became of a question's screenshot.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub enum Screenshot {
    #[default]
    NotWanted,
    Wanted,
    WantedBlackedOut,
    Sent,
    LeftOut {
        reason: String,
        can_black_out: bool,
    },
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Answer {
    pub outcome: Outcome,
    pub title: String,
    pub body: String,
    /// One line for each numbered beacon.
    pub choices: Vec<String>,
    /// For each line that is a quote: the bytes of the words that matter, in order.
    pub marks: Vec<Vec<std::ops::Range<usize>>>,
}

impl Answer {
    pub fn new(outcome: Outcome, title: String, body: String) -> Self {
        Self { outcome, title, body, choices: Vec::new(), marks: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub enum Outcome {
    Pointed,
    Unsure,
    NotFound,
    Answered,
    Error,
}

impl Outcome {
    /// As the panel's `data-outcome` gives it.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Pointed => "pointed",
            Outcome::Unsure => "unsure",
            Outcome::NotFound => "not-found",
            Outcome::Answered => "answered",
            Outcome::Error => "error",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub enum Voice {
    #[default]
    Idle,
    /// Asked for, but no audio flows yet.
    Starting,
    Listening,
    Transcribing,
}

/// Something that happened outside a turn.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Notice {
    pub text: String,
    /// A command for the terminal that puts it right.
    pub command: Option<String>,
    pub is_good_news: bool,
}

impl Notice {
    pub fn good_news(text: String) -> Self {
        Self { is_good_news: true, ..text.into() }
    }

    pub fn with_command(text: String, command: &str) -> Self {
        Self { command: Some(command.to_owned()), ..text.into() }
    }
}

impl From<String> for Notice {
    fn from(text: String) -> Self {
        Self { text, command: None, is_good_news: false }
    }
}

/// As Chrome really bound them. Absent when another extension holds the keys.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Shortcuts {
    pub share: Option<String>,
    pub talk: Option<String>,
    /// In a walkthrough.
    pub next: Option<String>,
    pub back: Option<String>,
}
