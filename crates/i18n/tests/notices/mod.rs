//! An example of each notice of the helper.

use guide_protocol::conversation::Fault;
use guide_protocol::notice::HelperNotice::{self, *};
use guide_protocol::notice::{DiskError, FileProblem, WebRtcProblem};
use guide_protocol::settings::Engine;

const FILE: &str = "/data/a.json";

/// Each comes with what its sentence must hold, in the language that is set.
pub fn examples() -> Vec<(HelperNotice, Vec<String>)> {
    let plain = [
        NoVoice,
        NoSpeaker,
        VoiceGone,
        NoSuchVoice,
        NoSuchRealtimeVoice,
        BadRate,
        MicrophoneReplaced,
        MicrophoneStopped,
        UsingWebSocket { problem: WebRtcProblem::NotOffered },
        UsingWebSocket { problem: WebRtcProblem::Unreachable },
        UsingWebSocket { problem: WebRtcProblem::Handshake },
        NotAModelName,
        NotAKey,
        PlanToken,
        NoModelListed,
        NoUsableModel,
        NoCrawlioKey,
        NoClaudeCode,
        CodexPlanOnly,
        EmbeddingsPreparing,
        EmbeddingsUnusable,
        OwnModelNeedsCommand,
        ModelsNotSaved,
        NoModelsFolder,
        DownloadStopped,
        DownloadCorrupt,
        ModelNotConverted,
        DownloadBusy,
        AgentFilesNewer,
        TooMuchForAgents,
        PagesNotWritten,
        NotesNotWritten,
        NotesNotRemoved,
        BackupNotWritten,
        BackupGone,
    ];
    let with_one_argument = [
        (MicrophoneUnavailable { name: "Headset".into() }, "Headset".to_owned()),
        (MicrophoneDisconnected { name: "Headset".into() }, "Headset".to_owned()),
        (MicrophoneTimedOut { seconds: 77 }, "77".to_owned()),
        (Connected { engine: Engine::Gemini }, "Gemini".to_owned()),
        (KeyUnconfirmed { engine: Engine::Anthropic }, "Anthropic".to_owned()),
        (KeyRejected { engine: Engine::Openai }, "OpenAI".to_owned()),
        (NothingSaved { fault: Fault::Offline }, guide_i18n::fault(Fault::Offline)),
        (CodexAbsent { file: FILE.into() }, FILE.to_owned()),
        (CodexUnreadable { file: FILE.into() }, FILE.to_owned()),
    ];
    let disk = |error| FileProblem::Disk { error };
    let file_problems: [(FileProblem, &[&str]); _] = [
        (FileProblem::SetAside { line: 41, aside: "/data/old".into() }, &["41", "/data/old"]),
        (FileProblem::Damaged { line: 42 }, &["42"]),
        (FileProblem::Newer, &[]),
        (FileProblem::Invalid { entry: "speak".into() }, &["speak"]),
        (FileProblem::Full { megabytes: 64 }, &["64"]),
        (FileProblem::TooLarge { megabytes: 16 }, &["16"]),
        (disk(DiskError::NoPermission), &[]),
        (disk(DiskError::DiskFull), &[]),
        (disk(DiskError::ReadOnly), &[]),
        (disk(DiskError::NotFound), &[]),
        (disk(DiskError::NotAFolder), &[]),
        (disk(DiskError::NotOwned), &[]),
        (disk(DiskError::Link), &[]),
        (disk(DiskError::NotAFile), &[]),
        (disk(DiskError::Other { code: None }), &[]),
        (disk(DiskError::Other { code: Some(116) }), &["116"]),
    ];
    let mut examples = Vec::from(plain.map(|notice| (notice, Vec::new())));
    examples.extend(with_one_argument.map(|(notice, argument)| (notice, vec![argument])));
    for (problem, arguments) in file_problems {
        let arguments = arguments.iter().chain([&FILE]).map(ToString::to_string).collect();
        examples.push((File { file: FILE.into(), problem }, arguments));
    }
    examples
}
