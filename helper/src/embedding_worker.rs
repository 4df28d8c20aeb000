//! The thread that holds the embedding model. It embeds a page's labels while nobody is asking.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use guide_embeddings::{Embedder, Error};
use guide_models::{EMBEDDING_MODEL, Unusable};
use guide_page::sanitize::Clean;
use guide_protocol::TurnId;
use guide_protocol::helper::FromHelper;
use guide_protocol::notice::HelperNotice;
use guide_protocol::similarity::{Comparison, Similarities};
use guide_store::Store;

use crate::events::{Event, EventSender};

/// A question waits this long for labels that are not embedded yet. The likeliest go first.
const PATIENCE: Duration = Duration::from_millis(350);
const PATIENCE_FOR_PASSAGES: Duration = Duration::from_millis(1500);

#[derive(Debug)]
pub enum EmbeddingJob {
    Embed(Vec<Clean>),
    Compare(TurnId, Comparison),
}

pub struct EmbeddingWorker(mpsc::Sender<EmbeddingJob>);

impl EmbeddingWorker {
    pub fn new(store: Store, events: EventSender) -> Self {
        let (jobs, queue) = mpsc::channel();
        thread::spawn(move || {
            WorkerThread { store, events, embedder: None, preparing: None, has_warned: false }.run(&queue)
        });
        Self(jobs)
    }

    pub fn push(&self, job: EmbeddingJob) {
        self.0.send(job).expect("the worker ends only with the process");
    }
}

/// A damaged model counts, so that the first question reports the damage.
pub fn has_model() -> bool {
    model_path() != Err(Unusable::Missing)
}

fn model_path() -> Result<PathBuf, Unusable> {
    EMBEDDING_MODEL.locate(&guide_paths::models_folder().map_err(|_| Unusable::Missing)?)
}

struct WorkerThread {
    store: Store,
    events: EventSender,
    embedder: Option<Embedder>,
    /// The thread that embeds the concepts, if their file was missing, as it is after an upgrade.
    preparing: Option<JoinHandle<()>>,
    has_warned: bool,
}

impl WorkerThread {
    fn run(mut self, queue: &Receiver<EmbeddingJob>) {
        let mut next = None;
        while let Some(job) = next.take().or_else(|| self.wait(queue)) {
            let backlog = match job {
                EmbeddingJob::Embed(texts) => texts,
                EmbeddingJob::Compare(id, comparison) => {
                    let similarities = self.compare(&comparison);
                    self.events.send(Event::News(FromHelper::Compared { id, similarities }));
                    comparison.texts
                }
            };
            let is_free = || {
                next = queue.try_recv().ok();
                next.is_none()
            };
            self.attempt(|embedder| embedder.embed(&backlog, is_free));
        }
    }

    /// When nothing comes for a while, the model and the embeddings of every page are dropped.
    fn wait(&mut self, queue: &Receiver<EmbeddingJob>) -> Option<EmbeddingJob> {
        // Reading the settings may set a damaged file aside, which the user must hear of.
        let settings = self.embedder.as_ref().and_then(|_| self.events.or_notice(self.store.settings()));
        match queue.recv_timeout(Duration::from_secs(settings.unwrap_or_default().unload_seconds.into())) {
            Err(RecvTimeoutError::Timeout) => {
                self.embedder = None;
                crate::heap::release();
                queue.recv().ok()
            }
            received => received.ok(),
        }
    }

    /// With no similarities at all, the extension goes by words.
    fn compare(&mut self, comparison: &Comparison) -> Similarities {
        let compared = self.attempt(|embedder| {
            let deadline = Instant::now() + if comparison.has_passages { PATIENCE_FOR_PASSAGES } else { PATIENCE };
            embedder.embed(&comparison.texts, || Instant::now() < deadline)?;
            embedder.compare(comparison)
        });
        compared.unwrap_or_else(|| {
            if !std::mem::replace(&mut self.has_warned, true) {
                self.events.notice(if self.is_preparing() {
                    HelperNotice::EmbeddingsPreparing
                } else {
                    HelperNotice::EmbeddingsUnusable
                });
            }
            Similarities::default()
        })
    }

    fn is_preparing(&self) -> bool {
        self.preparing.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&mut Embedder) -> Result<T, Error>) -> Option<T> {
        if self.embedder.is_none() && !self.is_preparing() {
            self.embedder = self.load();
        }
        work(self.embedder.as_mut()?).inspect_err(|error| tracing::warn!(%error)).ok()
    }

    fn load(&mut self) -> Option<Embedder> {
        let model = model_path().ok()?;
        let loaded = Embedder::load(&model).inspect_err(|error| tracing::warn!(%error));
        if matches!(loaded, Err(Error::Unprepared)) && self.preparing.is_none() {
            let prepare = move || _ = guide_embeddings::prepare(&model).inspect_err(|error| tracing::warn!(%error));
            self.preparing = Some(thread::spawn(prepare));
        }
        loaded.ok()
    }
}
