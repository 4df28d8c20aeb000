//! The native messaging host. Chrome starts one for each browser profile and closes its input to
//! end it. Standard output carries frames and nothing else.

mod ears;
mod frames;
mod log;
mod session;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc;

use ears::Ears;
use session::{Effect, Event, Session};

fn main() -> ExitCode {
    if io::stdin().is_terminal() {
        eprintln!("The browser starts this program. To register it, run `browser-guide init`.");
        return ExitCode::from(2);
    }
    log::start();
    let served = tokio::runtime::Builder::new_current_thread().build().and_then(|runtime| {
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
    let mut ears = Ears::new(sender);
    let mut session = Session::default();
    loop {
        let event = tokio::select! {
            frame = input.next() => match frame {
                Some(frame) => Event::Received(frames::decode(&frame?)),
                None => return Ok(()),
            },
            Some(event) = events.recv() => event,
        };
        for effect in session.handle(event) {
            match effect {
                Effect::Reply(message) => output.send(serde_json::to_vec(&message)?.as_slice()).await?,
                Effect::Record(id) => ears.record(id),
                Effect::FinishRecording => ears.finish(),
                Effect::AbandonRecording => ears.abandon(),
                Effect::Transcribe(id, clip) => ears.transcribe(id, clip),
            }
        }
    }
}
