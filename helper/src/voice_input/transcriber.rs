//! The thread that holds the speech model, and lets it go when it has not been used for a while.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use guide_speech::{Languages, Pass, TranscribeError, Transcriber, Transcript};

pub type Heard = Result<Option<Transcript>, TranscribeError>;

/// No pass has this number.
const NONE_WANTED: u32 = 0;

struct Request {
    model: PathBuf,
    unload_after: Duration,
    /// The number of the one pass that is still of use.
    wanted: AtomicU32,
}

struct Job {
    request: Arc<Request>,
    /// With no pass, the model is only loaded.
    pass: Option<Pass>,
    reply: Box<dyn FnOnce(Heard) + Send>,
}

pub struct TranscriberThread(mpsc::Sender<Job>);

/// The thread's work on one question. Dropping it gives up any pass under way.
pub struct Transcription {
    jobs: mpsc::Sender<Job>,
    request: Arc<Request>,
}

impl TranscriberThread {
    pub fn start() -> Self {
        let (jobs, queue) = mpsc::channel();
        thread::spawn(move || work(&queue));
        Self(jobs)
    }

    pub fn begin(&self, model: PathBuf, unload_after: Duration) -> Transcription {
        Transcription {
            jobs: self.0.clone(),
            request: Arc::new(Request { model, unload_after, wanted: NONE_WANTED.into() }),
        }
    }
}

impl Transcription {
    /// Runs `pass` in place of any earlier one. With no pass, it only loads the model.
    pub fn run(&self, pass: Option<Pass>, reply: impl FnOnce(Heard) + Send + 'static) {
        self.request.wanted.store(pass.as_ref().map_or(NONE_WANTED, |pass| pass.number), Ordering::Relaxed);
        let job = Job { request: self.request.clone(), pass, reply: Box::new(reply) };
        self.jobs.send(job).expect("the thread ends only with the process");
    }
}

impl Drop for Transcription {
    fn drop(&mut self) {
        self.request.wanted.store(NONE_WANTED, Ordering::Relaxed);
    }
}

fn work(queue: &mpsc::Receiver<Job>) {
    let mut languages = Languages::of_this_computer();
    while let Ok(first) = queue.recv() {
        let (mut loaded, mut next) = (None, Some(first));
        while let Some(Job { request, pass, reply }) = next {
            reply(run(&mut loaded, &mut languages, &request, pass.as_ref()));
            next = queue.recv_timeout(request.unload_after).ok();
        }
        drop(loaded);
        crate::heap::release();
        tracing::info!("unloaded the speech model");
    }
}

fn run(
    loaded: &mut Option<(PathBuf, Transcriber)>,
    languages: &mut Languages,
    request: &Request,
    pass: Option<&Pass>,
) -> Heard {
    // The old model goes first, so that two are never held.
    loaded.take_if(|(model, _)| *model != request.model);
    let (_, transcriber) = match loaded {
        Some(loaded) => loaded,
        None => loaded.insert((request.model.clone(), Transcriber::load(&request.model)?)),
    };
    let Some(pass) = pass else { return Ok(None) };
    transcriber.transcribe(pass, languages, &|| request.wanted.load(Ordering::Relaxed) == pass.number)
}
