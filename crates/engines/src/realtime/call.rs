//! The events of one Realtime call, over either link.

use std::time::Duration;

use guide_protocol::conversation::{Fault, Mode};
use serde_json::{Value, json};
use tokio::time::{Instant, timeout, timeout_at};

use super::audio::{Sound, Utterance};
use super::link::{FRAME, FRAME_TIME, Link};
use crate::dialects::{responses, string};
use crate::refusal::Refusal;
use crate::tools::Call as ToolCall;
use crate::{Progress, Prompt, Report};

/// A peer that has died accepts what is sent and says nothing, so silence this long means that.
const ACKNOWLEDGEMENT: Duration = Duration::from_secs(3);
/// In bytes a second. A reply also waits for all that was sent before its request, such as a screenshot.
const SLOWEST_UPLOAD: f32 = 5000.0;
const TO_TRANSCRIBE: Duration = Duration::from_secs(10);
/// The service ends a session at 60 minutes.
const LONGEST_CALL: Duration = Duration::from_secs(55 * 60);
/// Nothing orders audio against events. This much silence follows the last word, so that the
/// commit cannot overtake it; it also makes a tap long enough to be accepted.
const TRAILING_FRAMES: usize = 22;
/// The far end's decoder and jitter buffer start up on these, and not on the first word.
const LEADING_FRAMES: usize = 4;
/// We name our own items, since a server need not tell what it has named them.
const OWN_ITEM: &str = "msg_guide_";
/// Errors that only say a request came too late to matter.
const HARMLESS: [&str; 1] = ["response_cancel_not_active"];

/// What the far end has of a spoken question.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Audio {
    None,
    Buffered,
    /// It is in the conversation already.
    Committed,
    /// The server would end the question at a pause and answer it with no page, so it gets the words instead.
    Refused,
}

pub(super) struct Call {
    link: Link,
    sound: Sound,
    made: Instant,
    /// The ids of the conversation's items. Ours start with [`OWN_ITEM`].
    items: Vec<String>,
    items_made: u32,
    /// In bytes, since the last reply to a request.
    unconfirmed: usize,
    transcript: String,
    /// Counts `response.create`, whose metadata tells a response from one that was cancelled.
    responses: u32,
    is_generating: bool,
    is_playing: bool,
    takes_audio: bool,
    audio: Audio,
    shows_early_words: bool,
    awaits_transcript: bool,
    is_lost: bool,
}

impl Call {
    pub fn new(link: Link, sound: Sound) -> Self {
        Self {
            link,
            sound,
            made: Instant::now(),
            items: Vec::new(),
            items_made: 0,
            unconfirmed: 0,
            transcript: String::new(),
            responses: 0,
            is_generating: false,
            is_playing: false,
            takes_audio: true,
            audio: Audio::None,
            shows_early_words: false,
            awaits_transcript: false,
            is_lost: false,
        }
    }

    pub fn audio(&self) -> Audio {
        if self.is_lost { Audio::None } else { self.audio }
    }

    pub fn take_audio(&mut self) -> Audio {
        std::mem::replace(&mut self.audio, Audio::None)
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    pub async fn hang_up(self) {
        self.link.hang_up().await;
    }

    pub async fn interrupt(&mut self) -> Result<(), Fault> {
        self.sound.shut();
        if self.is_generating {
            self.send(json!({ "type": "response.cancel" })).await?;
        }
        if self.link.is_webrtc() && (self.is_generating || self.is_playing) {
            self.is_playing = false;
            self.send(json!({ "type": "output_audio_buffer.clear" })).await?;
        }
        let deadline = Instant::now() + ACKNOWLEDGEMENT;
        while self.is_generating {
            self.next_by(deadline, &mut |_| {}).await?;
        }
        Ok(())
    }

    /// Empties the conversation. The reply also shows that the far end is still there, and whether it lets us say when a
    /// question ends. If one of our items cannot be deleted, the call is lost.
    pub async fn reset(&mut self) -> Result<(), Fault> {
        if self.is_lost || self.made.elapsed() > LONGEST_CALL {
            return Err(Fault::CutShort);
        }
        self.interrupt().await?;
        for item in std::mem::take(&mut self.items) {
            let event_id = if item.starts_with(OWN_ITEM) { "page" } else { "tidy" };
            self.send(json!({ "type": "conversation.item.delete", "event_id": event_id, "item_id": item })).await?;
        }
        self.send(json!({ "type": "input_audio_buffer.clear", "event_id": "clear" })).await?;
        let is_reply =
            |event: &Value| event["type"] == "input_audio_buffer.cleared" || event["error"]["event_id"] == "clear";
        self.takes_audio = self.reply(is_reply, &mut |_| {}).await?["type"] != "error";
        self.transcript.clear();
        self.audio = Audio::None;
        self.awaits_transcript = false;
        Ok(())
    }

    /// Sends the utterance from its start, no faster than it was spoken where the link needs that.
    pub async fn stream(&mut self, utterance: &mut Utterance, report: Report<'_>) -> Result<(), Fault> {
        if !self.takes_audio {
            while let Some(samples) = utterance.source.recv().await {
                utterance.samples.extend(samples);
            }
            self.audio = Audio::Refused;
            return Ok(());
        }
        self.shows_early_words = !utterance.is_transcribed_here;
        let mut due = Instant::now();
        for _ in 0..LEADING_FRAMES {
            self.send_frame(&[], &mut due, report).await?;
        }
        let mut sent = 0;
        loop {
            while utterance.samples.len() < sent + FRAME {
                tokio::select! {
                    samples = utterance.source.recv() => match samples {
                        Some(samples) => utterance.samples.extend(samples),
                        None => break,
                    },
                    event = self.next(report) => drop(event?),
                }
            }
            let frame = &utterance.samples[sent..utterance.samples.len().min(sent + FRAME)];
            if frame.is_empty() {
                break;
            }
            self.send_frame(frame, &mut due, report).await?;
            sent += frame.len();
        }
        due = due.max(Instant::now());
        for _ in 0..TRAILING_FRAMES {
            self.send_frame(&[], &mut due, report).await?;
        }
        self.audio = Audio::Buffered;
        // The excerpt is chosen by the words, and the service may say none of them before the commit.
        if !utterance.is_transcribed_here {
            self.commit(report).await?;
            self.await_transcript(TO_TRANSCRIBE, report).await;
            self.audio = Audio::Committed;
        }
        Ok(())
    }

    /// A short frame is filled with silence.
    async fn send_frame(&mut self, samples: &[f32], due: &mut Instant, report: Report<'_>) -> Result<(), Fault> {
        while self.link.is_webrtc()
            && let Ok(event) = timeout_at(*due, self.next(report)).await
        {
            event?;
        }
        *due += FRAME_TIME;
        let mut frame = [0.0; FRAME];
        frame[..samples.len()].copy_from_slice(samples);
        self.link.send_audio(&frame).await.inspect_err(|_| self.is_lost = true)
    }

    pub async fn commit(&mut self, report: Report<'_>) -> Result<(), Fault> {
        self.awaits_transcript = true;
        self.send(json!({ "type": "input_audio_buffer.commit" })).await?;
        self.reply(|event| event["type"] == "input_audio_buffer.committed", report).await.map(drop)
    }

    /// It is worth a wait, and no failure.
    async fn await_transcript(&mut self, patience: Duration, report: Report<'_>) {
        let deadline = Instant::now() + patience;
        while self.awaits_transcript && matches!(timeout_at(deadline, self.next(report)).await, Ok(Ok(_))) {}
    }

    pub async fn add(&mut self, mut item: Value, goes_first: bool) -> Result<(), Fault> {
        self.items_made += 1;
        item["id"] = format!("{OWN_ITEM}{}", self.items_made).into();
        self.note_item(&item);
        let mut event = json!({ "type": "conversation.item.create", "item": item });
        if goes_first {
            event["previous_item_id"] = "root".into();
        }
        self.send(event).await
    }

    fn note_item(&mut self, item: &Value) {
        let id = item["id"].as_str().filter(|id| !self.items.iter().any(|known| known == id));
        self.items.extend(id.map(str::to_owned));
    }

    pub async fn respond(&mut self, prompt: &Prompt, aloud: bool, report: Report<'_>) -> Result<Vec<ToolCall>, Fault> {
        self.responses += 1;
        let tag = self.responses.to_string();
        let mut response =
            json!({ "output_modalities": [if aloud { "audio" } else { "text" }], "metadata": { "round": tag } });
        if prompt.mode == Mode::Revise {
            response["instructions"] = prompt.instructions().into();
            response["tool_choice"] = "none".into();
        }
        self.is_generating = true;
        self.sound.open();
        self.send(json!({ "type": "response.create", "response": response })).await?;
        let mut id = None;
        let response = loop {
            let patience = self.link.stall() + if id.is_none() { self.upload_time() } else { Duration::ZERO };
            let mut event = timeout(patience, self.next(report)).await.map_err(|_| Fault::Stalled)??;
            let is_ours = event["response"]["metadata"]["round"] == *tag;
            match string(&event["type"]) {
                "response.created" if is_ours => id = Some(event["response"]["id"].take()),
                "response.done" if is_ours => break event["response"].take(),
                "response.output_text.delta" | "response.output_audio_transcript.delta"
                    if id.as_ref() == event.get("response_id") =>
                {
                    report(Progress::Said(string(&event["delta"]).to_owned()));
                }
                _ => {}
            }
        };
        self.unconfirmed = 0;
        let calls: Vec<ToolCall> = match string(&response["status"]) {
            "completed" => response["output"].as_array().into_iter().flatten().filter_map(responses::call).collect(),
            "failed" => return Err(Refusal::of(200, &response["status_details"]).fault),
            _ if response["status_details"]["reason"] == "content_filter" => return Err(Fault::Declined),
            _ => return Err(Fault::CutShort),
        };
        // The question's transcript may follow the answer.
        if calls.is_empty() || prompt.mode == Mode::Walkthrough {
            self.await_transcript(ACKNOWLEDGEMENT, report).await;
        }
        Ok(calls)
    }

    async fn send(&mut self, event: Value) -> Result<(), Fault> {
        self.unconfirmed += self.link.send_event(&event).await.inspect_err(|_| self.is_lost = true)?;
        Ok(())
    }

    fn upload_time(&self) -> Duration {
        Duration::from_secs_f32(self.unconfirmed as f32 / SLOWEST_UPLOAD)
    }

    async fn reply(&mut self, is_reply: impl Fn(&Value) -> bool, report: Report<'_>) -> Result<Value, Fault> {
        let deadline = Instant::now() + ACKNOWLEDGEMENT + self.upload_time();
        loop {
            let event = self.next_by(deadline, report).await?;
            if is_reply(&event) {
                self.unconfirmed = 0;
                return Ok(event);
            }
        }
    }

    async fn next_by(&mut self, deadline: Instant, report: Report<'_>) -> Result<Value, Fault> {
        timeout_at(deadline, self.next(report)).await.unwrap_or_else(|_| self.lose())
    }

    fn lose(&mut self) -> Result<Value, Fault> {
        self.is_lost = true;
        Err(Fault::CutShort)
    }

    /// The next event, after noting what it says about the call.
    async fn next(&mut self, report: Report<'_>) -> Result<Value, Fault> {
        let Some(event) = self.link.next_event().await else { return self.lose() };
        let error = &event["error"];
        match string(&event["type"]) {
            "conversation.item.added" | "conversation.item.created" | "response.output_item.added" => {
                self.note_item(&event["item"]);
            }
            "conversation.item.input_audio_transcription.delta" if self.shows_early_words && !self.is_generating => {
                self.transcript.push_str(string(&event["delta"]));
                report(Progress::Heard(self.transcript.clone()));
            }
            "conversation.item.input_audio_transcription.completed" if self.awaits_transcript => {
                self.awaits_transcript = false;
                report(Progress::Heard(string(&event["transcript"]).to_owned()));
            }
            "conversation.item.input_audio_transcription.failed" => self.awaits_transcript = false,
            "response.done" => self.is_generating = false,
            "output_audio_buffer.started" => self.is_playing = true,
            "output_audio_buffer.stopped" => self.is_playing = false,
            "error" if error["code"] == "session_expired" => return self.lose(),
            "error"
                if matches!(string(&error["event_id"]), "tidy" | "clear")
                    || HARMLESS.contains(&string(&error["code"])) => {}
            "error" => {
                self.is_lost = true;
                return Err(Refusal::of(200, &event).fault);
            }
            _ => {}
        }
        Ok(event)
    }
}
