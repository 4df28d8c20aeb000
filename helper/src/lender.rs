//! Keeps `eyes.json` and `notes.json` current.

use std::collections::HashSet;

use guide_protocol::eyes::EyesPage;
use guide_store::{Eyes, Mirror, Profile, Store, StoreError};
use guide_tasks::library::Library;

use crate::queue::Worker;
use crate::reporter::Reporter;

#[derive(Debug)]
pub enum Loan {
    Lend(Box<EyesPage>),
    Withdraw(i32),
    Mirror(Profile, Option<Box<Library>>),
    EndAbandoned,
}

#[derive(Clone, Copy, Eq, Hash, PartialEq)]
enum Trouble {
    Pages,
    /// One tab's alone, so another's success does not end it.
    LargePage(i32),
    Sharing,
    Unsharing,
}

/// Dropping it withdraws every page.
pub struct Lender {
    eyes: Eyes,
    mirror: Mirror,
    reporter: Reporter,
    /// The user hears of each once, and again only after a write has worked.
    told: HashSet<Trouble>,
}

impl Worker for Lender {
    type Job = Loan;

    fn replaces(later: &Loan, earlier: &Loan) -> bool {
        match (later, earlier) {
            (Loan::Mirror(profile, _), Loan::Mirror(other, _)) => profile == other,
            (Loan::Lend(page), Loan::Lend(other)) => page.tab == other.tab,
            (Loan::Withdraw(tab), Loan::Lend(other)) => *tab == other.tab,
            _ => false,
        }
    }

    fn work(&mut self, loan: Loan) {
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
            Loan::Mirror(profile, Some(library)) => match self.mirror.share(&profile, &library) {
                Ok(Err(error)) => self.tell(Trouble::Sharing, &error),
                shared => self.mirrored(shared.map(drop)),
            },
            Loan::Mirror(profile, None) => {
                let ended = self.mirror.end(&profile);
                self.mirrored(ended);
            }
            Loan::EndAbandoned => self.mirrored(self.mirror.end_abandoned()),
        }
    }
}

impl Lender {
    pub fn new(store: Store, reporter: Reporter) -> Self {
        Self { eyes: store.open_eyes(), mirror: store.open_mirror(), reporter, told: HashSet::new() }
    }

    /// An error means that an old copy is still there.
    fn mirrored(&mut self, result: Result<(), StoreError>) {
        match result {
            Ok(()) => self.told.retain(|trouble| !matches!(trouble, Trouble::Sharing | Trouble::Unsharing)),
            Err(error) => self.tell(Trouble::Unsharing, &error),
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
                "Agents can’t see your notes, because the helper couldn’t write its file. Run: browser-guide doctor"
            }
            (Trouble::Unsharing, _) => {
                "Agents can still read your notes, because the helper couldn’t remove its copy. Delete notes.json from the data folder."
            }
        });
    }
}
