//! The voices of Windows. Each speaks one language.

use windows::Media::SpeechSynthesis::{SpeechSynthesizer, VoiceInformation};
use windows::Storage::Streams::DataReader;
use windows::core::{HSTRING, Result};

use super::{LONGEST, Spoken, Voice};
use crate::wav;

fn all() -> impl Iterator<Item = VoiceInformation> {
    SpeechSynthesizer::AllVoices().into_iter().flatten()
}

pub(super) fn installed() -> Vec<Voice> {
    let voice =
        |it: VoiceInformation| Some(Voice { name: it.DisplayName().ok()?.to_string(), id: it.Id().ok()?.to_string() });
    all().filter_map(voice).collect()
}

/// The chosen voice reads its own language, and the usual one or any other the rest.
pub(super) fn speak(text: &str, language: &str, voice: Option<&Voice>, rate: u16) -> Option<Spoken> {
    let chosen = all().filter(|it| voice.is_some_and(|voice| it.Id().is_ok_and(|id| id == voice.id)));
    let mut candidates: Vec<VoiceInformation> = chosen.chain(SpeechSynthesizer::DefaultVoice()).chain(all()).collect();
    candidates.sort_by_key(|it| !it.Language().is_ok_and(|tag| tag.to_string().starts_with(language)));
    let bytes = synthesize(text, candidates.first()?, rate).ok()?;
    wav::decode(bytes, LONGEST).ok().map(Spoken::Sound)
}

/// Gives a WAV file.
fn synthesize(text: &str, voice: &VoiceInformation, rate: u16) -> Result<Vec<u8>> {
    let synthesizer = SpeechSynthesizer::new()?;
    synthesizer.SetVoice(voice)?;
    synthesizer.Options()?.SetSpeakingRate(f64::from(rate) / 100.0)?;
    let stream = synthesizer.SynthesizeTextToStreamAsync(&HSTRING::from(text))?.join()?;
    let reader = DataReader::CreateDataReader(&stream)?;
    let mut bytes = vec![0; reader.LoadAsync(stream.Size()? as u32)?.join()? as usize];
    reader.ReadBytes(&mut bytes)?;
    Ok(bytes)
}
