//! The thread that compares by meaning. It studies a page's labels while nobody is asking.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use guide_embeddings::{Comparer, Error};
use guide_models::{EMBEDDING_MODEL, Unusable};
use guide_page::sanitize::Clean;
use guide_protocol::TurnId;
use guide_protocol::helper::FromHelper;
use guide_protocol::similarity::{Comparison, Similarities};
use guide_store::Store;

use crate::reporter::Reporter;
use crate::session::Event;

/// A question waits this long for labels that are not known yet. The likeliest are studied first.
const PATIENCE: Duration = Duration::from_millis(350);

#[derive(Debug)]
pub enum Job {
    Study(Vec<Clean>),
    Compare(TurnId, Comparison),
}

pub struct Librarian(mpsc::Sender<Job>);

impl Librarian {
    pub fn new(store: Store, reporter: Reporter) -> Self {
        let (jobs, queue) = mpsc::channel();
        thread::spawn(move || {
            Worker { store, reporter, comparer: None, preparing: None, has_complained: false }.run(&queue)
        });
        Self(jobs)
    }

    pub fn take(&self, job: Job) {
        self.0.send(job).expect("the worker ends only with the process");
    }
}

/// A damaged model counts, so that the first question brings word of the damage.
pub fn has_model() -> bool {
    model_path() != Err(Unusable::Missing)
}

fn model_path() -> Result<PathBuf, Unusable> {
    EMBEDDING_MODEL.locate(&guide_paths::models_folder().map_err(|_| Unusable::Missing)?)
}

struct Worker {
    store: Store,
    reporter: Reporter,
    comparer: Option<Comparer>,
    /// Set once the concepts have had to be worked out here, as after an upgrade.
    preparing: Option<JoinHandle<()>>,
    has_complained: bool,
}

impl Worker {
    fn run(mut self, queue: &Receiver<Job>) {
        let mut next = None;
        while let Some(job) = next.take().or_else(|| self.wait(queue)) {
            let backlog = match job {
                Job::Study(texts) => texts,
                Job::Compare(id, comparison) => {
                    let similarities = self.compare(&comparison);
                    self.reporter.send(Event::News(FromHelper::Compared { id, similarities }));
                    comparison.texts
                }
            };
            let is_free = || {
                next = queue.try_recv().ok();
                next.is_none()
            };
            self.attempt(|comparer| comparer.study(&backlog, is_free));
        }
    }

    /// When nothing comes for a while, the model and all that it has learnt of any page are dropped.
    fn wait(&mut self, queue: &Receiver<Job>) -> Option<Job> {
        // Reading the settings may set a damaged file aside, which the user must hear of.
        let settings = self.comparer.as_ref().and_then(|_| self.reporter.or_notice(self.store.settings()));
        match queue.recv_timeout(Duration::from_secs(settings.unwrap_or_default().unload_seconds.into())) {
            Err(RecvTimeoutError::Timeout) => {
                self.comparer = None;
                crate::heap::release();
                queue.recv().ok()
            }
            received => received.ok(),
        }
    }

    /// With no similarities at all, the extension goes by words.
    fn compare(&mut self, comparison: &Comparison) -> Similarities {
        let compared = self.attempt(|comparer| {
            let deadline = Instant::now() + PATIENCE;
            comparer.study(&comparison.texts, || Instant::now() < deadline)?;
            comparer.compare(comparison)
        });
        compared.unwrap_or_else(|| {
            if !std::mem::replace(&mut self.has_complained, true) {
                self.reporter.notice(if self.is_preparing() {
                    "Find by meaning is being set up for this version. For a moment, Find matches words only."
                } else {
                    "The model for Find by meaning can’t be used, so Find matches words only. Run: browser-guide models pull"
                });
            }
            Similarities::default()
        })
    }

    fn is_preparing(&self) -> bool {
        self.preparing.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&mut Comparer) -> Result<T, Error>) -> Option<T> {
        if self.comparer.is_none() && !self.is_preparing() {
            self.comparer = self.load();
        }
        work(self.comparer.as_mut()?).inspect_err(|error| tracing::warn!(%error)).ok()
    }

    fn load(&mut self) -> Option<Comparer> {
        let model = model_path().ok()?;
        let loaded = Comparer::load(&model).inspect_err(|error| tracing::warn!(%error));
        if matches!(loaded, Err(Error::Unprepared)) && self.preparing.is_none() {
            let prepare = move || _ = guide_embeddings::prepare(&model).inspect_err(|error| tracing::warn!(%error));
            self.preparing = Some(thread::spawn(prepare));
        }
        loaded.ok()
    }
}
