//! What the helper tells the user outside any answer. Part of the helper protocol.
//!
//! These are values, not sentences: `guide_i18n::helper_notice` words them in the user's language.
//! None holds a key, a service's own words or a file's contents.

use serde::{Deserialize, Serialize};

use crate::conversation::Fault;
use crate::settings::Engine;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum HelperNotice {
    // Reading aloud.
    NoVoice,
    NoSpeaker,
    VoiceGone,
    NoSuchVoice,
    NoSuchRealtimeVoice,
    BadRate,

    // The microphone.
    MicrophoneReplaced,
    MicrophoneStopped,
    MicrophoneUnavailable { name: String },
    MicrophoneDisconnected { name: String },
    MicrophoneTimedOut { seconds: u32 },

    // Engines and their keys.
    Connected { engine: Engine },
    KeyUnconfirmed { engine: Engine },
    KeyRejected { engine: Engine },
    NothingSaved { fault: Fault },
    NotAKey,
    PlanToken,
    NotAModelName,
    NoModelListed,
    NoUsableModel,
    NoCrawlioKey,
    NoClaudeCode,
    CodexAbsent { file: String },
    CodexUnreadable { file: String },
    CodexPlanOnly,
    UsingWebSocket { problem: WebRtcProblem },

    // The on-device models.
    EmbeddingsPreparing,
    EmbeddingsUnusable,
    OwnModelNeedsCommand,
    NoModelsFolder,
    ModelsNotSaved,
    ModelNotConverted,
    DownloadStopped,
    DownloadCorrupt,
    DownloadBusy,

    // The data folder.
    File { file: String, problem: FileProblem },
    AgentFilesNewer,
    TooMuchForAgents,
    PagesNotWritten,
    NotesNotWritten,
    NotesNotRemoved,
    BackupNotWritten,
    BackupGone,
}

impl HelperNotice {
    /// Something has worked, and the user need do nothing.
    pub fn is_good_news(&self) -> bool {
        matches!(self, Self::Connected { .. } | Self::KeyUnconfirmed { .. })
    }
}

/// Why a call could not be made over WebRTC.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum WebRtcProblem {
    NotOffered,
    /// No packet came back.
    Unreachable,
    /// Packets got through, and the two ends did not come to a channel.
    Handshake,
}

/// Why the data folder, or a file in it, could not be used.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum FileProblem {
    /// The file was not valid JSON, and has been moved to `aside`.
    SetAside {
        line: usize,
        aside: String,
    },
    /// A file for agents is not valid JSON. The next write replaces it.
    Damaged {
        line: usize,
    },
    /// A newer release wrote the file.
    Newer,
    /// The file is valid JSON, but the value of `entry` is not understood.
    Invalid {
        entry: String,
    },
    /// A file for agents would pass its limit.
    Full {
        megabytes: u64,
    },
    /// Any other file is past its limit.
    TooLarge {
        megabytes: u64,
    },
    Disk {
        error: DiskError,
    },
}

/// What the operating system refused, or what was refused to keep the data folder private.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum DiskError {
    NoPermission,
    DiskFull,
    ReadOnly,
    NotFound,
    NotAFolder,
    /// The data folder belongs to another user, or to all of them as `/tmp` does.
    NotOwned,
    /// A symbolic link, which is never followed.
    Link,
    /// A folder, a pipe or a device stands where a file should.
    NotAFile,
    /// `code` is the system's error number, if it gave one.
    Other {
        code: Option<i32>,
    },
}
