//! The native messaging protocol between the extension and the helper.
//!
//! The two sides work together only when they have the same [`PROTOCOL_VERSION`]. Each learns the
//! other's from `Hello`, so the shape of `Hello` and `Refused` must never change.

use serde::{Deserialize, Serialize};

use crate::TurnId;
use crate::conversation::{Exchange, Fault, Pointing, Question};
use crate::eyes::EyesPage;
use crate::notice::HelperNotice;
use crate::settings::{Change, Download, Status, VoiceSettings};
use crate::similarity::{Comparison, Similarities};
use guide_page::sanitize::Clean;
use guide_tasks::library::Library;

/// Raise it with any change to a message.
pub const PROTOCOL_VERSION: u32 = 7;
pub const HOST_NAME: &str = "dev.browser_guide.helper";
/// Follows from `key` in the extension's manifest.
pub const EXTENSION_ID: &str = "dkdjlaomlhkhagcihpdlfeojnjdbbeig";
/// A spoken question is sent by itself once it is this long.
pub const LONGEST_QUESTION_SECONDS: u32 = 120;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToHelper {
    Hello {
        #[serde(default)]
        protocol: u32,
    },
    /// Opens the microphone. Any earlier question is dropped.
    Listen {
        id: TurnId,
        /// Keep the audio on this machine if a speech model is here, even with Realtime connected.
        on_device: bool,
    },
    /// Words of the page that the question being spoken may hold. They stay on this machine.
    Prime {
        id: TurnId,
        words: Vec<Clean>,
    },
    /// Asks for `VoiceSettings`.
    DescribeVoice,
    /// Closes the microphone and transcribes.
    Send {
        id: TurnId,
    },
    /// Ends the question, whether it is being heard or answered.
    Cancel {
        id: TurnId,
    },
    /// Puts a question to the engine. Any earlier one is dropped.
    Ask(Box<Question>),
    /// Reads aloud with the system's own voice.
    Speak {
        text: String,
    },
    /// Stops any speech.
    Hush,
    Change {
        change: Change,
    },
    /// A shared page's labels, to be embedded before a question comes. Only after `Status::has_embeddings`.
    Embed {
        labels: Vec<Clean>,
    },
    /// Always answered by `Compared`. Only after `Status::has_embeddings`.
    Compare {
        id: TurnId,
        comparison: Comparison,
    },
    /// Asks what is remembered of an origin.
    Recall {
        site: String,
    },
    /// Keeps a tab's page in `eyes.json` until `EyesOff`, or until the helper ends.
    EyesOn(Box<EyesPage>),
    EyesOff {
        tab: i32,
    },
    /// Keeps a profile's notes and recordings where agents read them. With no `library`, removes them.
    Mirror {
        profile: String,
        library: Option<Box<Library>>,
    },
    /// From a new install, once. Removes the agents' copy of each profile that no running helper shares.
    Installed,
    /// Keeps a profile's stored library, as opaque text, where no agent reads it. With no notes and no
    /// recordings, removes it.
    Backup {
        profile: String,
        library: String,
        notes: u32,
        recordings: u32,
    },
    /// Asks for `Backups`.
    ListBackups,
    /// Answered by each `BackupPart` in order, or else by a notice and `Backups`.
    ReadBackup {
        profile: String,
    },
    /// Answered by `Backups`.
    DropBackup {
        profile: String,
    },
    /// Fetches the models that are in use and missing.
    PullModels,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromHelper {
    Hello {
        #[serde(default)]
        protocol: u32,
        #[serde(default)]
        version: String,
    },
    /// Audio is flowing.
    Listening {
        id: TurnId,
    },
    /// Loudness from 0 to 1.
    Level {
        id: TurnId,
        level: f32,
    },
    /// The microphone is open and nobody is speaking. With no `reminder`, speech has resumed.
    Remind {
        id: TurnId,
        reminder: Option<Reminder>,
    },
    /// Follows `DescribeVoice`, and a change of microphone or speech model.
    VoiceSettings(VoiceSettings),
    /// The microphone is closed.
    Transcribing {
        id: TurnId,
    },
    Heard {
        id: TurnId,
        text: String,
        language: String,
        /// Realtime holds the audio, and `text` is empty if its words are not known. An `Ask` with this id sends it.
        live: bool,
    },
    /// The words so far. Realtime may correct them after `Heard`.
    Hearing {
        id: TurnId,
        text: String,
    },
    /// More of the model's answer.
    Said {
        id: TurnId,
        text: String,
    },
    /// The model's beacons. With no `pointing`, it has cleared them.
    Pointed {
        id: TurnId,
        pointing: Option<Pointing>,
    },
    /// The model can only write, so Find should point for it.
    CannotPoint {
        id: TurnId,
    },
    Answered {
        id: TurnId,
        /// The engine spoke the answer itself.
        aloud: bool,
    },
    Unanswered {
        id: TurnId,
        fault: Fault,
    },
    /// Follows `Hello`, and any change.
    Status(Status),
    /// Follows `PullModels` until it ends, and then `Status` does.
    Pulling(Download),
    Speaking {
        on: bool,
    },
    Compared {
        id: TurnId,
        similarities: Similarities,
    },
    Remembered {
        site: String,
        exchanges: Vec<Exchange>,
    },
    /// Newest first.
    Backups {
        backups: Vec<BackupInfo>,
    },
    BackupPart {
        profile: String,
        text: String,
        is_last: bool,
    },
    Notice {
        notice: HelperNotice,
    },
    Failed {
        id: TurnId,
        problem: VoiceProblem,
    },
    /// After a message that the helper cannot read, it carries on. After a `Hello` of another version,
    /// it ignores everything. `reason` is for developers, and is never shown.
    Refused {
        reason: String,
    },
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BackupInfo {
    pub profile: String,
    /// In milliseconds since 1970.
    pub saved_at: u64,
    pub notes: u32,
    pub recordings: u32,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum VoiceProblem {
    NoMicrophone,
    /// There is one, but it is busy, forbidden or stopped delivering.
    MicrophoneFailed,
    NoModel,
    DamagedModel,
    /// The user's own model file is missing or damaged.
    OwnModel,
    UnsupportedProcessor,
    Silence,
    /// Not even the hiss of a live microphone.
    Muted,
    /// The same, on a system that gives silence to a program that it has refused the microphone.
    MutedOrRefused,
    Noise,
    /// Transcription failed in some other way, which the log names.
    Unknown,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Reminder {
    Muted,
    NothingHeard,
    /// A pause does not send the question.
    Send,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hello_of_any_version_is_read() {
        let read = |json| serde_json::from_str::<FromHelper>(json).unwrap();
        assert_eq!(read(r#"{"type":"hello"}"#), FromHelper::Hello { protocol: 0, version: String::new() });
        assert_eq!(
            read(r#"{"type":"hello","protocol":99,"version":"9.0.0","novelty":true}"#),
            FromHelper::Hello { protocol: 99, version: "9.0.0".to_owned() }
        );
    }
}
