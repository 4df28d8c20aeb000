//! The native messaging host. Chrome starts one for each browser profile and closes its input to
//! end it. Standard output carries frames and nothing else.

mod conversation;
mod desk;
mod ears;
mod frames;
mod heap;
mod keeper;
mod lender;
mod librarian;
mod log;
mod puller;
mod queue;
mod reporter;
mod session;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use futures_util::{SinkExt, StreamExt};
use guide_store::Store;
use tokio::sync::mpsc;

use conversation::Conversation;
use desk::Desk;
use ears::Ears;
use keeper::Keeper;
use lender::Lender;
use librarian::Librarian;
use queue::Queue;
use reporter::Reporter;
use session::{Effect, Event, Session};

fn main() -> ExitCode {
    if io::stdin().is_terminal() {
        eprintln!("The browser starts this program. To register it, run `browser-guide init`.");
        return ExitCode::from(2);
    }
    heap::prepare();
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
    let (sender, mut events) = mpsc::unbounded_channel();
    let reporter = Reporter(sender);
    let store = Store::new(guide_paths::data_folder().map_err(io::Error::other)?);
    let mut ears = Ears::new(store.clone(), reporter.clone());
    let librarian = Librarian::new(store.clone(), reporter.clone());
    let mut desk = Desk::new(store.clone(), reporter.clone());
    let lender = Queue::start(Lender::new, &store, &reporter);
    let keeper = Queue::start(Keeper::new, &store, &reporter);
    let mut conversation = Conversation::new(store.clone(), reporter.clone());
    let mut session = Session::default();
    loop {
        let event = tokio::select! {
            // Replies go first, so that all are written before the end of input is noticed.
            biased;
            Some(event) = events.recv() => event,
            frame = input.next() => match frame {
                Some(frame) => Event::Received(frames::decode(&frame?)),
                None => break,
            },
        };
        for effect in session.handle(event) {
            match effect {
                Effect::Reply(message) => output.send(serde_json::to_vec(&message)?.as_slice()).await?,
                Effect::Record { id, on_device } => {
                    let is_local = on_device && ears.has_model();
                    ears.record(id, conversation.listen(id, is_local));
                }
                Effect::FinishRecording => ears.finish(),
                Effect::AbandonRecording => ears.abandon(),
                Effect::Prime(words) => ears.prime(&words),
                Effect::DescribeVoice => ears.describe(),
                Effect::Ask(question) => conversation.ask(*question),
                Effect::Speak(text) => conversation.speak(text),
                Effect::Interrupt => conversation.interrupt(),
                Effect::Describe => desk.describe(),
                Effect::Change(change) => desk.change(change),
                Effect::Consult(job) => librarian.take(job),
                Effect::Recall(site) => desk.recall(site),
                Effect::Share(loan) => lender.take(loan),
                Effect::Keep(errand) => keeper.take(errand),
                Effect::Pull => puller::start(store.clone(), reporter.clone()),
            }
        }
    }
    // Before the call is hung up, which may use all the time that Chrome allows.
    drop((keeper, lender));
    conversation.close().await;
    Ok(())
}
