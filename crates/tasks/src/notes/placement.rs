//! Whether a note belongs on a page, and on which elements.

use super::{Look, Note, Scope};
use guide_page::anchor::{Anchor, Elements, Located};
use guide_page::raw::ElementId;
use guide_page::sanitize::{Address, PageId};

#[derive(Clone, Debug, PartialEq)]
pub enum Placement {
    /// One element for each stroke of a drawing. Otherwise the note's own, if it has one.
    Shown(Vec<ElementId>),
    Lost,
    Withheld,
}

impl Note {
    /// `url` is the whole URL, which is only compared and never kept.
    pub fn is_for(&self, here: &PageId, url: &str, is_kept: bool) -> bool {
        let site = |page: &str| Address::parse(page).map(|address| address.site);
        let is_in_scope = match &self.scope {
            Scope::Page => self.was_made_at(here),
            Scope::Pattern { pattern } => fits(pattern, &here.page),
            Scope::Site => site(&self.page).is_some_and(|own| Some(own) == site(&here.page)),
            Scope::KeptSites => is_kept,
        };
        let wanted = &self.conditions.url_contains;
        is_in_scope && (url.contains(wanted) || here.page.contains(wanted))
    }

    /// A note whose element cannot be told from another is lost, and never guessed.
    pub fn place(&self, elements: &Elements) -> Placement {
        let is_there = |anchor: &Anchor| elements.locate(anchor) != Located::Lost;
        if !self.conditions.present.as_ref().is_none_or(is_there)
            || self.conditions.absent.as_ref().is_some_and(is_there)
        {
            return Placement::Withheld;
        }
        let find =
            |anchor: &Anchor| if let Located::Found(element) = elements.locate(anchor) { Some(element) } else { None };
        let own = self.target.as_ref().map(find);
        let found: Option<Vec<ElementId>> = match &self.look {
            Look::Drawing { strokes } => {
                strokes.iter().map(|stroke| stroke.target.as_ref().map_or(own.flatten(), find)).collect()
            }
            // A notice may have a target, but is not drawn on it.
            Look::Notice => Some(Vec::new()),
            _ => own.into_iter().collect(),
        };
        found.map_or(Placement::Lost, Placement::Shown)
    }
}

/// Whether an address matches a pattern. A pattern with no scheme matches any scheme.
fn fits(pattern: &str, page: &str) -> bool {
    let page = page.split_once("://").filter(|_| !pattern.contains("://")).map_or(page, |(_, rest)| rest);
    let mut pieces = pattern.split('*');
    let Some(rest) = pieces.next().and_then(|start| page.strip_prefix(start)) else { return false };
    let Some(end) = pieces.next_back() else { return rest.is_empty() };
    let rest = pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1));
    rest.is_some_and(|rest| rest.ends_with(end))
}
