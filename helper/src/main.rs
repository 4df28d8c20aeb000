//! The native messaging host. Chrome starts one for each browser profile and closes its input to
//! end it. Standard output carries frames and nothing else.

mod agent_export;
mod backups;
mod conversation;
mod downloader;
mod embedding_worker;
mod events;
mod frames;
mod heap;
mod log;
mod queue;
mod session;
mod settings;
mod voice_input;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use futures_util::{SinkExt, StreamExt};
use guide_store::Store;
use tokio::sync::mpsc;

use agent_export::AgentExport;
use backups::Backups;
use conversation::Conversation;
use embedding_worker::EmbeddingWorker;
use events::{Event, EventSender};
use queue::Queue;
use session::{Effect, Session};
use settings::SettingsEditor;
use voice_input::VoiceInput;

fn main() -> ExitCode {
    if io::stdin().is_terminal() {
        eprintln!("The browser starts this program. To register it, run `browser-guide init`.");
        return ExitCode::from(2);
    }
    heap::prepare();
    guide_speech::prepare_process();
    log::start();
    let served = tokio::runtime::Builder::new_current_thread().enable_all().build().and_then(|runtime| {
        let served = runtime.block_on(serve());
        // Chrome waits only two seconds, so a read or a transcription under way is not waited for.
        runtime.shutdown_background();
        served
    });
    match served {
        Ok(()) => {
            tracing::info!("input ended");
            ExitCode::SUCCESS
        }
        Err(error) => {
            tracing::error!(%error, "the connection to the browser broke");
            eprintln!("error: the connection to the browser broke: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve() -> io::Result<()> {
    let (mut input, mut output) = frames::stdio();
    let (sender, mut inbox) = mpsc::unbounded_channel();
    let events = EventSender(sender);
    let store = Store::new(guide_paths::data_folder().map_err(io::Error::other)?);
    let mut voice_input = VoiceInput::new(store.clone(), events.clone());
    let embedding_worker = EmbeddingWorker::new(store.clone(), events.clone());
    let mut settings = SettingsEditor::new(store.clone(), events.clone());
    let agent_export = Queue::start(AgentExport::new, &store, &events);
    let backups = Queue::start(Backups::new, &store, &events);
    let mut conversation = Conversation::new(store.clone(), events.clone());
    let mut session = Session::default();
    loop {
        let event = tokio::select! {
            // Replies go first, so that all are written before the end of input is noticed.
            biased;
            Some(event) = inbox.recv() => event,
            frame = input.next() => match frame {
                Some(frame) => Event::Received(frames::decode(&frame?)),
                None => break,
            },
        };
        for effect in session.handle(event) {
            match effect {
                Effect::Reply(message) => output.send(serde_json::to_vec(&message)?.as_slice()).await?,
                Effect::Record { id, on_device } => {
                    let live = conversation.listen(id, on_device, voice_input.has_model());
                    voice_input.record(id, live);
                }
                Effect::FinishRecording => voice_input.finish(),
                Effect::AbandonRecording => voice_input.abandon(),
                Effect::Prime(words) => voice_input.prime(&words),
                Effect::DescribeVoice => voice_input.describe(),
                Effect::Ask(question) => conversation.ask(*question),
                Effect::Speak(text) => conversation.speak(text),
                Effect::Interrupt => conversation.interrupt(),
                Effect::Describe => settings.describe(),
                Effect::Change(change) => settings.change(change),
                Effect::Embedding(job) => embedding_worker.push(job),
                Effect::Recall(site) => settings.recall(site),
                Effect::Export(job) => agent_export.push(job),
                Effect::Backup(job) => backups.push(job),
                Effect::Pull => downloader::start(store.clone(), events.clone()),
            }
        }
    }
    // Files are finished first, since hanging up the call may use all the time that Chrome allows.
    drop((backups, agent_export));
    conversation.close().await;
    Ok(())
}
