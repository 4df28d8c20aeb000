//! The thread that keeps `eyes.json` and `notes.json` current. A write may wait for another
//! helper's lock or for the disk, and a spoken question must not wait with it.

use std::collections::{HashSet, VecDeque};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use guide_core::library::Library;
use guide_core::messages::eyes::LentPage;
use guide_store::{Eyes, Store, StoreError};

use crate::reporter::Reporter;

#[derive(Debug)]
pub enum Loan {
    Lend(Box<LentPage>),
    Withdraw(i32),
    Mirror(String, Option<Box<Library>>),
}

impl Loan {
    /// Whether nothing of `earlier` would be left once this is written.
    fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Mirror(profile, _), Self::Mirror(other, _)) => profile == other,
            (Self::Lend(page), Self::Lend(other)) => page.tab == other.tab,
            (Self::Withdraw(tab), Self::Lend(other)) => *tab == other.tab,
            _ => false,
        }
    }
}

/// Dropping it finishes the writes that are waiting, and then withdraws every page.
pub struct Lender(Option<(mpsc::Sender<Loan>, JoinHandle<()>)>);

impl Lender {
    pub fn new(store: Store, reporter: Reporter) -> Self {
        let (loans, queue) = mpsc::channel();
        let work = move || Worker { eyes: store.open_eyes(), store, reporter, told: HashSet::new() }.run(&queue);
        Self(Some((loans, thread::spawn(work))))
    }

    pub fn take(&self, loan: Loan) {
        if let Some((loans, _)) = &self.0 {
            loans.send(loan).expect("the worker ends only when this is dropped");
        }
    }
}

impl Drop for Lender {
    fn drop(&mut self) {
        if let Some((loans, worker)) = self.0.take() {
            drop(loans);
            // A panic there has ended the process already.
            let _ = worker.join();
        }
    }
}

#[derive(Clone, Copy, Eq, Hash, PartialEq)]
enum Trouble {
    Pages,
    /// One tab's alone, so another's success does not end it.
    LargePage(i32),
    Sharing,
    Unsharing,
}

struct Worker {
    store: Store,
    eyes: Eyes,
    reporter: Reporter,
    /// The user hears of each once, and again only after a write has worked.
    told: HashSet<Trouble>,
}

impl Worker {
    fn run(mut self, queue: &Receiver<Loan>) {
        let mut waiting = VecDeque::new();
        while let Some(loan) = waiting.pop_front().or_else(|| queue.recv().ok()) {
            // A page may change faster than a slow disk takes it.
            waiting.extend(queue.try_iter());
            if !waiting.iter().any(|later: &Loan| later.replaces(&loan)) {
                self.write(loan);
            }
        }
    }

    fn write(&mut self, loan: Loan) {
        match loan {
            Loan::Lend(page) => {
                let large = Trouble::LargePage(page.tab);
                match self.eyes.lend(*page) {
                    Ok(()) => self.told.retain(|&trouble| trouble != Trouble::Pages && trouble != large),
                    Err(error @ StoreError::TooLarge(..)) => self.tell(large, &error),
                    Err(error) => self.tell(Trouble::Pages, &error),
                }
            }
            Loan::Withdraw(tab) => {
                self.told.remove(&Trouble::LargePage(tab));
                if let Err(error) = self.eyes.withdraw(tab) {
                    self.tell(Trouble::Pages, &error);
                }
            }
            Loan::Mirror(profile, library) => match self.store.mirror(&profile, library.as_deref()) {
                Ok(()) => self.told.retain(|trouble| !matches!(trouble, Trouble::Sharing | Trouble::Unsharing)),
                Err(error) => self.tell(if library.is_some() { Trouble::Sharing } else { Trouble::Unsharing }, &error),
            },
        }
    }

    fn tell(&mut self, trouble: Trouble, error: &StoreError) {
        if !self.told.insert(trouble) {
            return;
        }
        tracing::warn!(%error, "a file for agents was not written");
        self.reporter.notice(match (trouble, error) {
            (_, StoreError::Newer(_)) => {
                "A newer Browser Guide wrote the files that agents read, so they are left alone. Update the helper."
            }
            (_, StoreError::TooLarge(..)) => "That is too much to share with agents. Share fewer pages or images.",
            (Trouble::Pages | Trouble::LargePage(_), _) => {
                "Agents can’t see your pages, because the helper couldn’t write its file. Run: browser-guide doctor"
            }
            (Trouble::Sharing, _) => {
                "Agents can’t see your latest notes, because the helper couldn’t write its file. Run: browser-guide doctor"
            }
            (Trouble::Unsharing, _) => {
                "Agents can still read your notes, because the helper couldn’t remove its copy. Delete notes.json from the data folder."
            }
        });
    }
}
