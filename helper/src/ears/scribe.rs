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

struct Order {
    model: PathBuf,
    unload_after: Duration,
    /// The number of the one pass that is still of use.
    wanted: AtomicU32,
}

struct Job {
    order: Arc<Order>,
    /// With none, the model is only loaded.
    pass: Option<Pass>,
    reply: Box<dyn FnOnce(Heard) + Send>,
}

pub struct Scribe(mpsc::Sender<Job>);

/// The scribe's work on one question. Dropping it gives up any pass under way.
pub struct Engagement {
    jobs: mpsc::Sender<Job>,
    order: Arc<Order>,
}

impl Scribe {
    pub fn start() -> Self {
        let (jobs, queue) = mpsc::channel();
        thread::spawn(move || work(&queue));
        Self(jobs)
    }

    pub fn engage(&self, model: PathBuf, unload_after: Duration) -> Engagement {
        Engagement { jobs: self.0.clone(), order: Arc::new(Order { model, unload_after, wanted: NONE_WANTED.into() }) }
    }
}

impl Engagement {
    /// It takes the place of any earlier pass. With none, it only loads the model.
    pub fn run(&self, pass: Option<Pass>, reply: impl FnOnce(Heard) + Send + 'static) {
        self.order.wanted.store(pass.as_ref().map_or(NONE_WANTED, |pass| pass.number), Ordering::Relaxed);
        let job = Job { order: self.order.clone(), pass, reply: Box::new(reply) };
        self.jobs.send(job).expect("the scribe ends only with the process");
    }
}

impl Drop for Engagement {
    fn drop(&mut self) {
        self.order.wanted.store(NONE_WANTED, Ordering::Relaxed);
    }
}

fn work(queue: &mpsc::Receiver<Job>) {
    let mut languages = Languages::of_this_computer();
    while let Ok(first) = queue.recv() {
        let (mut loaded, mut next) = (None, Some(first));
        while let Some(Job { order, pass, reply }) = next {
            reply(run(&mut loaded, &mut languages, &order, pass.as_ref()));
            next = queue.recv_timeout(order.unload_after).ok();
        }
        drop(loaded);
        crate::heap::release();
        tracing::info!("unloaded the speech model");
    }
}

fn run(
    loaded: &mut Option<(PathBuf, Transcriber)>,
    languages: &mut Languages,
    order: &Order,
    pass: Option<&Pass>,
) -> Heard {
    // The old model goes first, so that two are never held.
    loaded.take_if(|(model, _)| *model != order.model);
    let (_, transcriber) = match loaded {
        Some(loaded) => loaded,
        None => loaded.insert((order.model.clone(), Transcriber::load(&order.model)?)),
    };
    let Some(pass) = pass else { return Ok(None) };
    transcriber.transcribe(pass, languages, &|| order.wanted.load(Ordering::Relaxed) == pass.number)
}
