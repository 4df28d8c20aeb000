//! Keeps the files that agents read, `eyes.json` and `notes.json`, up to date.

use std::collections::HashSet;

use guide_protocol::eyes::EyesPage;
use guide_protocol::notice::{FileProblem, HelperNotice};
use guide_store::{Eyes, Mirror, Profile, Store, StoreError};
use guide_tasks::library::Library;

use crate::events::EventSender;
use crate::queue::Worker;

#[derive(Debug)]
pub enum ExportJob {
    EyesOn(Box<EyesPage>),
    EyesOff(i32),
    Mirror(Profile, Option<Box<Library>>),
    EndAbandoned,
}

#[derive(Clone, Copy, Eq, Hash, PartialEq)]
enum WriteFailure {
    Pages,
    /// This tab's page does not fit. Writing another tab's page does not clear it.
    LargePage(i32),
    Sharing,
    Unsharing,
}

/// Dropping it turns Eyes off for every page.
pub struct AgentExport {
    eyes: Eyes,
    mirror: Mirror,
    events: EventSender,
    /// The failures that the user has been told of. Each is told again only after a write has worked.
    told: HashSet<WriteFailure>,
}

impl Worker for AgentExport {
    type Job = ExportJob;

    fn replaces(later: &ExportJob, earlier: &ExportJob) -> bool {
        match (later, earlier) {
            (ExportJob::Mirror(profile, _), ExportJob::Mirror(other, _)) => profile == other,
            (ExportJob::EyesOn(page), ExportJob::EyesOn(other)) => page.tab == other.tab,
            (ExportJob::EyesOff(tab), ExportJob::EyesOn(other)) => *tab == other.tab,
            _ => false,
        }
    }

    fn work(&mut self, job: ExportJob) {
        match job {
            ExportJob::EyesOn(page) => {
                let large = WriteFailure::LargePage(page.tab);
                match self.eyes.show(*page) {
                    Ok(()) => self.told.retain(|&failure| failure != WriteFailure::Pages && failure != large),
                    Err(error @ StoreError { problem: FileProblem::Full { .. }, .. }) => self.report(large, &error),
                    Err(error) => self.report(WriteFailure::Pages, &error),
                }
            }
            ExportJob::EyesOff(tab) => {
                self.told.remove(&WriteFailure::LargePage(tab));
                if let Err(error) = self.eyes.hide(tab) {
                    self.report(WriteFailure::Pages, &error);
                }
            }
            ExportJob::Mirror(profile, Some(library)) => match self.mirror.share(&profile, &library) {
                Ok(Err(error)) => self.report(WriteFailure::Sharing, &error),
                shared => self.mirrored(shared.map(drop)),
            },
            ExportJob::Mirror(profile, None) => {
                let ended = self.mirror.end(&profile);
                self.mirrored(ended);
            }
            ExportJob::EndAbandoned => self.mirrored(self.mirror.end_abandoned()),
        }
    }
}

impl AgentExport {
    pub fn new(store: Store, events: EventSender) -> Self {
        Self { eyes: store.open_eyes(), mirror: store.open_mirror(), events, told: HashSet::new() }
    }

    /// An error means that an old copy is still there.
    fn mirrored(&mut self, result: Result<(), StoreError>) {
        match result {
            Ok(()) => self.told.retain(|failure| !matches!(failure, WriteFailure::Sharing | WriteFailure::Unsharing)),
            Err(error) => self.report(WriteFailure::Unsharing, &error),
        }
    }

    fn report(&mut self, failure: WriteFailure, error: &StoreError) {
        if !self.told.insert(failure) {
            return;
        }
        tracing::warn!(%error, "a file for agents was not written");
        self.events.notice(match (failure, &error.problem) {
            (_, FileProblem::Newer) => HelperNotice::AgentFilesNewer,
            (_, FileProblem::Full { .. }) => HelperNotice::TooMuchForAgents,
            (WriteFailure::Pages | WriteFailure::LargePage(_), _) => HelperNotice::PagesNotWritten,
            (WriteFailure::Sharing, _) => HelperNotice::NotesNotWritten,
            (WriteFailure::Unsharing, _) => HelperNotice::NotesNotRemoved,
        });
    }
}
