//! A thread that writes files in order. A write may wait for another helper's lock or for the disk,
//! and a spoken question must not wait with it.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use guide_store::Store;

use crate::events::EventSender;

pub trait Worker: 'static {
    type Job: Send;

    /// Whether nothing of `earlier` would be left once `later` is done.
    fn replaces(later: &Self::Job, earlier: &Self::Job) -> bool;

    fn work(&mut self, job: Self::Job);
}

/// Dropping it finishes the jobs that are waiting, and then drops the worker.
pub struct Queue<W: Worker>(Option<(mpsc::Sender<W::Job>, JoinHandle<()>)>);

impl<W: Worker> Queue<W> {
    pub fn start(new: fn(Store, EventSender) -> W, store: &Store, events: &EventSender) -> Self {
        let (store, events) = (store.clone(), events.clone());
        let (sender, jobs) = mpsc::channel();
        Self(Some((sender, thread::spawn(move || run(new(store, events), &jobs)))))
    }

    pub fn push(&self, job: W::Job) {
        if let Some((sender, _)) = &self.0 {
            sender.send(job).expect("the worker ends only when this is dropped");
        }
    }
}

impl<W: Worker> Drop for Queue<W> {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            // A panic there has ended the process already.
            let _ = thread.join();
        }
    }
}

fn run<W: Worker>(mut worker: W, jobs: &Receiver<W::Job>) {
    let mut waiting = VecDeque::new();
    while let Some(job) = waiting.pop_front().or_else(|| jobs.recv().ok()) {
        // Changes may come faster than a slow disk takes them.
        waiting.extend(jobs.try_iter());
        if !waiting.iter().any(|later| W::replaces(later, &job)) {
            worker.work(job);
        }
    }
}
