//! The native messaging protocol between the extension and the helper.
//!
//! Either side may be a version ahead, so a reader ignores fields it does not know, gives a
//! default to fields that are missing, and reads an unknown name as `Unknown`. A new field must
//! never be required, and no name may change its meaning.

use serde::{Deserialize, Serialize};

/// Rises when a message or field is added.
pub const PROTOCOL_VERSION: u32 = 1;
pub const HOST_NAME: &str = "dev.browser_guide.helper";
/// Follows from `key` in the extension's manifest.
pub const EXTENSION_ID: &str = "dkdjlaomlhkhagcihpdlfeojnjdbbeig";
/// A spoken question is sent by itself once it is this long.
pub const LONGEST_QUESTION_SECONDS: u32 = 120;

/// Chosen by the extension, and echoed so that a late reply is never taken for a new one.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub struct VoiceId(pub u32);

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ToHelper {
    Hello {
        #[serde(default)]
        protocol: u32,
    },
    /// Opens the microphone. Any earlier question is dropped.
    Listen {
        id: VoiceId,
    },
    /// Closes the microphone and transcribes.
    Send {
        id: VoiceId,
    },
    Cancel {
        id: VoiceId,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum FromHelper {
    Hello {
        #[serde(default)]
        protocol: u32,
        #[serde(default)]
        version: String,
    },
    /// Audio is flowing.
    Listening {
        id: VoiceId,
    },
    /// Loudness from 0 to 1.
    Level {
        id: VoiceId,
        level: f32,
    },
    /// The microphone is closed.
    Transcribing {
        id: VoiceId,
    },
    Heard {
        id: VoiceId,
        text: String,
        #[serde(default)]
        language: String,
    },
    Failed {
        id: VoiceId,
        problem: VoiceProblem,
    },
    /// The helper could not read a message, or does not know its type. It carries on.
    Refused {
        #[serde(default)]
        reason: String,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum VoiceProblem {
    NoMicrophone,
    /// There is one, but it is busy, forbidden or stopped delivering.
    MicrophoneFailed,
    NoModel,
    DamagedModel,
    UnsupportedProcessor,
    Silence,
    #[serde(other)]
    Unknown,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(json: &str) -> FromHelper {
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn messages_of_a_newer_helper_are_read() {
        assert_eq!(read(r#"{"type":"listening","id":3,"device":"USB"}"#), FromHelper::Listening { id: VoiceId(3) });
        assert_eq!(read(r#"{"type":"humming","id":3}"#), FromHelper::Unknown);
        assert_eq!(
            read(r#"{"type":"failed","id":3,"problem":"tooWindy"}"#),
            FromHelper::Failed { id: VoiceId(3), problem: VoiceProblem::Unknown }
        );
    }

    #[test]
    fn missing_fields_take_defaults() {
        assert_eq!(read(r#"{"type":"hello"}"#), FromHelper::Hello { protocol: 0, version: String::new() });
    }
}
