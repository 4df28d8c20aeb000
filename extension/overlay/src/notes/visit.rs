//! The notes of one visit to a page: which apply, and where each is.

use std::collections::BTreeSet;

use guide_page::raw::{DocumentId, ElementId};
use guide_page::sanitize::PageId;
use guide_protocol::notes::Presence;
use guide_protocol::probe::{Figure, Mark};
use guide_tasks::library::ItemId;
use guide_tasks::notes::{Look, Note, Placement};
use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::library::LibraryStore;
use crate::tabs::Tab;

/// More than these could not be read on one screen, and each costs time at every change.
pub(super) const MOST_NOTES_ON_A_PAGE: usize = 200;

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Visit {
    /// The hash of the tab's URL, and its document. A change of either starts another visit.
    of: Option<(u64, DocumentId)>,
    arrived: Millis,
    /// Those that have shown, and so are past their wait.
    seen: BTreeSet<ItemId>,
    #[serde(skip)]
    notes: Vec<(ItemId, Placement)>,
    /// The URL, the library's revision and the site's being kept, when `notes` were chosen.
    #[serde(skip)]
    chosen_for: Option<(String, u32, bool)>,
    /// The serial of the reading that they were placed in.
    #[serde(skip)]
    placed_in: Option<u32>,
}

impl Visit {
    pub fn has_begun(&self) -> bool {
        self.of.is_some()
    }

    pub fn has_notes(&self) -> bool {
        !self.notes.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.notes.len() == MOST_NOTES_ON_A_PAGE
    }

    pub fn choose(&mut self, library: &LibraryStore, tab: &Tab, is_kept: bool) {
        let url = tab.url();
        let key = Some((url.to_owned(), library.revision(), is_kept));
        if self.chosen_for != key {
            let here = PageId::of(url);
            let notes = library
                .items()
                .notes
                .iter()
                .filter(|note| tab.address().is_some() && note.body.is_for(&here, url, is_kept));
            self.notes = notes.take(MOST_NOTES_ON_A_PAGE).map(|note| (note.id, Placement::Withheld)).collect();
            self.chosen_for = key;
            self.placed_in = None;
        }
    }

    pub fn place(&mut self, now: Millis, library: &LibraryStore, tab: &Tab) {
        let seen = tab.link().reading().zip(tab.link().elements());
        let serial = seen.map(|(reading, _)| reading.serial());
        if std::mem::replace(&mut self.placed_in, serial) == serial {
            return;
        }
        if let Some(of) =
            seen.map(|(reading, _)| (tab.url_hash(), reading.snapshot().document)).filter(|&of| self.of != Some(of))
        {
            self.of = Some(of);
            self.arrived = now;
            self.seen.clear();
        }
        for (id, placement) in &mut self.notes {
            let Some((note, (_, elements))) = library.note(*id).zip(seen) else {
                *placement = Placement::Withheld;
                continue;
            };
            let wait = note.conditions.wait_seconds.map(|seconds| Millis::from(seconds) * 1000);
            let is_late = wait.is_some_and(|wait| now > self.arrived + wait) && !self.seen.contains(id);
            *placement = match note.place(elements) {
                Placement::Shown(_) if is_late => Placement::Withheld,
                placement => placement,
            };
            self.seen.extend(matches!(placement, Placement::Shown(_)).then_some(*id));
        }
    }

    /// A note that was made on this visit has no wait.
    pub fn waive_wait(&mut self, id: ItemId) {
        self.seen.insert(id);
    }

    pub fn presence(&self, id: ItemId) -> Presence {
        match self.notes.iter().find(|(own, _)| *own == id) {
            Some((_, Placement::Shown(_))) => Presence::Shown,
            Some((_, Placement::Lost)) => Presence::Lost,
            Some((_, Placement::Withheld)) => Presence::Withheld,
            None => Presence::Elsewhere,
        }
    }

    pub fn shown<'a>(&'a self, library: &'a LibraryStore) -> impl Iterator<Item = (ItemId, &'a Note, &'a [ElementId])> {
        self.notes.iter().filter_map(|(id, placement)| match placement {
            Placement::Shown(elements) => Some((*id, library.note(*id)?, &elements[..])),
            _ => None,
        })
    }
}

/// `elements` are those of [`Placement::Shown`]. A drawing's comment goes with its first stroke.
pub(super) fn marks(id: ItemId, note: &Note, elements: &[ElementId]) -> Vec<Mark> {
    let mark = |figure, element| Mark { element, text: note.text.clone(), figure };
    let own = elements.first().copied();
    match &note.look {
        Look::Pin => vec![mark(Figure::Pin, own)],
        Look::Outline => vec![mark(Figure::Outline, own)],
        Look::Notice => vec![mark(Figure::Notice, None)],
        Look::Cue { .. } => vec![mark(Figure::Cue { note: id }, own)],
        Look::Drawing { strokes } => {
            let texts = [note.text.clone()].into_iter().chain(std::iter::repeat(String::new()));
            let drawn = strokes.iter().zip(elements).zip(texts).map(|((stroke, &element), text)| {
                let figure =
                    Figure::Stroke { shape: stroke.shape, colour: stroke.colour, points: stroke.points.clone() };
                Mark { element: Some(element), text, figure }
            });
            drawn.collect()
        }
    }
}
