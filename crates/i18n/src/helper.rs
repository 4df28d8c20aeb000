//! Words what the helper reports: its notices, a model's faults and the state of an engine.

use guide_protocol::conversation::Fault;
use guide_protocol::notice::{DiskError, FileProblem, HelperNotice, WebRtcProblem};
use guide_protocol::settings::{Connection, Destination, Engine};

use crate::say;

pub fn helper_notice(notice: &HelperNotice) -> String {
    use HelperNotice::*;
    match notice {
        NoVoice => say!("helper-says-no-voice"),
        NoSpeaker => say!("helper-says-no-speaker"),
        VoiceGone => say!("helper-says-voice-gone"),
        NoSuchVoice => say!("helper-says-no-such-voice"),
        NoSuchRealtimeVoice => say!("helper-says-no-such-realtime-voice"),
        BadRate => say!("helper-says-bad-rate"),
        MicrophoneReplaced => say!("helper-says-microphone-replaced"),
        MicrophoneStopped => say!("helper-says-microphone-stopped"),
        UsingWebSocket { problem: WebRtcProblem::NotOffered } => say!("helper-says-webrtc-not-offered"),
        UsingWebSocket { problem: WebRtcProblem::Unreachable } => say!("helper-says-webrtc-unreachable"),
        UsingWebSocket { problem: WebRtcProblem::Handshake } => say!("helper-says-webrtc-handshake"),
        NotAModelName => say!("helper-says-not-a-model"),
        NotAKey => say!("helper-says-not-a-key"),
        PlanToken => say!("helper-says-plan-token"),
        NoModelListed => say!("helper-says-no-model-listed"),
        NoUsableModel => say!("helper-says-no-usable-model"),
        NoCrawlioKey => say!("helper-says-no-crawlio-key"),
        NoClaudeCode => say!("helper-says-no-claude-code"),
        CodexPlanOnly => say!("helper-says-codex-plan"),
        EmbeddingsPreparing => say!("helper-says-embeddings-preparing"),
        EmbeddingsUnusable => say!("helper-says-embeddings-unusable"),
        OwnModelNeedsCommand => say!("helper-says-own-model"),
        ModelsNotSaved => say!("helper-says-models-not-saved"),
        NoModelsFolder => say!("helper-says-no-models-folder"),
        DownloadStopped => say!("helper-says-download-stopped"),
        DownloadCorrupt => say!("helper-says-download-wrong"),
        ModelNotConverted => say!("helper-says-not-converted"),
        DownloadBusy => say!("helper-says-download-busy"),
        AgentFilesNewer => say!("helper-says-shared-newer"),
        TooMuchForAgents => say!("helper-says-shared-too-much"),
        PagesNotWritten => say!("helper-says-pages-not-written"),
        NotesNotWritten => say!("helper-says-notes-not-written"),
        NotesNotRemoved => say!("helper-says-notes-not-removed"),
        BackupNotWritten => say!("helper-says-backup-not-written"),
        BackupGone => say!("helper-says-backup-gone"),
        MicrophoneUnavailable { name } => say!("helper-says-microphone-unavailable", name = name),
        MicrophoneDisconnected { name } => say!("helper-says-microphone-disconnected", name = name),
        MicrophoneTimedOut { seconds } => say!("helper-says-microphone-closed", seconds = seconds),
        Connected { engine } => say!("helper-says-connected", engine = engine_name(*engine)),
        KeyUnconfirmed { engine } => say!("helper-says-key-unconfirmed", engine = engine_name(*engine)),
        KeyRejected { engine } => say!("helper-says-key-rejected", engine = engine_name(*engine)),
        NothingSaved { fault: cause } => say!("helper-says-nothing-saved", fault = fault(*cause)),
        CodexAbsent { file } => say!("helper-says-codex-absent", file = file),
        CodexUnreadable { file } => say!("helper-says-codex-unreadable", file = file),
        File { file, problem } => file_problem(file, problem),
    }
}

fn file_problem(file: &str, problem: &FileProblem) -> String {
    match problem {
        FileProblem::SetAside { line, aside } => {
            say!("helper-says-file-set-aside", file = file, line = line, aside = aside)
        }
        FileProblem::Damaged { line } => say!("helper-says-file-damaged", file = file, line = line),
        FileProblem::Newer => say!("helper-says-file-newer", file = file),
        FileProblem::Invalid { entry } => say!("helper-says-file-invalid", file = file, entry = entry),
        FileProblem::Full { megabytes } => say!("helper-says-file-full", file = file, megabytes = megabytes),
        FileProblem::TooLarge { megabytes } => say!("helper-says-file-too-large", file = file, megabytes = megabytes),
        FileProblem::Disk { error } => disk_error(file, *error),
    }
}

fn disk_error(file: &str, error: DiskError) -> String {
    match error {
        DiskError::NoPermission => say!("helper-says-disk-no-permission", file = file),
        DiskError::DiskFull => say!("helper-says-disk-full", file = file),
        DiskError::ReadOnly => say!("helper-says-disk-read-only", file = file),
        DiskError::NotFound => say!("helper-says-disk-not-found", file = file),
        DiskError::NotAFolder => say!("helper-says-disk-not-a-folder", file = file),
        DiskError::NotOwned => say!("helper-says-disk-not-owned", file = file),
        DiskError::Link => say!("helper-says-disk-link", file = file),
        DiskError::NotAFile => say!("helper-says-disk-not-a-file", file = file),
        DiskError::Other { code: None } => say!("helper-says-disk-error", file = file),
        DiskError::Other { code: Some(code) } => say!("helper-says-disk-error-code", file = file, code = code),
    }
}

pub fn fault(fault: Fault) -> String {
    match fault {
        Fault::NoEngine => say!("fault-no-engine"),
        Fault::EngineChanged => say!("fault-engine-changed"),
        Fault::KeyRejected => say!("fault-key-rejected"),
        Fault::Forbidden => say!("fault-forbidden"),
        Fault::Billing => say!("fault-billing"),
        Fault::RateLimited => say!("fault-rate-limited"),
        Fault::Unavailable => say!("fault-unavailable"),
        Fault::Offline => say!("fault-offline"),
        Fault::CutShort => say!("fault-cut-short"),
        Fault::Stalled => say!("fault-stalled"),
        Fault::Empty => say!("fault-empty"),
        Fault::TooLong => say!("fault-too-long"),
        Fault::Declined => say!("fault-declined"),
        Fault::UnknownModel => say!("fault-unknown-model"),
        Fault::BadRequest => say!("fault-bad-request"),
        Fault::Misbehaved => say!("fault-misbehaved"),
        Fault::Insecure => say!("fault-insecure"),
        Fault::BadAddress => say!("fault-bad-address"),
        Fault::WrongServer => say!("fault-wrong-server"),
        Fault::NoWorkspace => say!("fault-no-workspace"),
        Fault::CannotHear => say!("fault-cannot-hear"),
        Fault::ClaudeFailed => say!("fault-claude-failed"),
        Fault::ClaudeHasTools => say!("fault-claude-has-tools"),
        Fault::Interrupted => say!("fault-interrupted"),
        Fault::Unknown => say!("fault-unknown"),
    }
}

/// Every name but one is a product's, and is the same in each language.
pub fn engine_name(engine: Engine) -> String {
    match engine {
        Engine::Compatible => say!("panel-engine-compatible"),
        _ => engine.label().to_owned(),
    }
}

pub fn destination(destination: &Destination) -> String {
    match destination {
        Destination::Nowhere => String::new(),
        Destination::Remote { host } => host.clone(),
        Destination::Local { host } => say!("panel-destination-local", host = host),
        Destination::ClaudeCode => say!("panel-destination-claude-code"),
    }
}

pub fn connection(connection: Connection) -> String {
    match connection {
        Connection::Connected => say!("panel-connected"),
        Connection::Unchecked => say!("panel-unchecked"),
        Connection::Rejected => say!("panel-rejected"),
        Connection::Absent => say!("panel-absent"),
    }
}
