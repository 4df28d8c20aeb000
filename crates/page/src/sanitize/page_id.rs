//! Which page this is. Notes, images, replays and exports all go by this one comparison.

use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use url::{Position, Url};

use super::ids::{is_id, is_serial};
use super::query::{Query, RawPair, pairs_of};
use super::{Address, MASK, Record};
use crate::raw::{Attribute, RawNode, RawPage};

/// The identity of a page. Unlike an [`Address`], which goes to models and agents, it has the query.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct PageId {
    /// The address as text.
    pub page: String,
    /// Tells apart pages whose paths have a masked token. If absent, a mask stands for any token.
    pub record: Option<Record>,
    /// Where it is absent, as in all that version 0.1 stored, any query fits.
    pub query: Option<Query>,
}

/// How closely two pages match, from the least.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Kinship {
    Other,
    /// The same view with another id or search in its query: `?id=2` and `?id=3`.
    OtherValues,
    /// Another record in the same collection: `/orders/17` and `/orders/18`.
    OtherRecord,
    Same,
}

impl PageId {
    /// Every value of the query is hidden. The id of a URL that is no web page or file is empty.
    pub fn of(url: &str) -> Self {
        Self::with_words(url, |_, _| HashSet::new())
    }

    /// With the words of the query that the page's own links vouch for.
    pub fn of_page(page: &RawPage) -> Self {
        Self::with_words(&page.url, |url, pairs| linked(page, url, pairs))
    }

    /// For an address that an author wrote out, who means its words to be kept.
    pub fn written(url: &str) -> Self {
        Self::with_words(url, |_, pairs| pairs.iter().cloned().collect())
    }

    fn with_words(url: &str, words: impl FnOnce(&Url, &[RawPair]) -> HashSet<RawPair>) -> Self {
        let Some((address, url)) = Address::parse(url).zip(Url::parse(url).ok()) else { return Self::default() };
        let pairs = pairs_of(&url[Position::BeforePath..]);
        let words = if pairs.is_empty() { HashSet::new() } else { words(&url, &pairs) };
        Self { query: Some(Query::new(pairs, &words)), ..Self::from(&address) }
    }

    /// How closely `here` matches this stored page, which may have placeholders.
    pub fn kinship(&self, here: &Self) -> Kinship {
        let is_same_record = self.record.is_none_or(|record| here.record == Some(record));
        let of_path = match self.page == here.page {
            true if is_same_record => Kinship::Same,
            _ if are_of_one_kind(&self.page, &here.page) => Kinship::OtherRecord,
            _ => return Kinship::Other,
        };
        of_path.min(match self.query.as_ref().zip(here.query.as_ref()) {
            None => Kinship::Same,
            Some((own, other)) if own.is(other) => Kinship::Same,
            Some((own, other)) if own.is_but_for_passes(other) => Kinship::OtherRecord,
            Some((own, other)) if own.is_but_for_values(other) => Kinship::OtherValues,
            Some(_) => Kinship::Other,
        })
    }

    pub fn is(&self, here: &Self) -> bool {
        self.page == here.page && self.kinship(here) == Kinship::Same
    }
}

/// The id of an address, whose query is not known.
impl From<&Address> for PageId {
    fn from(address: &Address) -> Self {
        Self { page: address.to_string(), record: address.record, query: None }
    }
}

/// As a URL, with a mask for whatever is hidden.
impl fmt::Display for PageId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.query {
            Some(query) => f.write_str(&query.on(&self.page)),
            None => f.write_str(&self.page),
        }
    }
}

/// Two records of one application differ only in the parts of the path that hold an id.
fn are_of_one_kind(stored: &str, here: &str) -> bool {
    const PARTS_OF_ORIGIN: usize = 3;
    let [stored, here] = [stored, here].map(|page| page.trim_end_matches('/').split('/').collect::<Vec<_>>());
    let fits = |(at, (one, other)): (usize, (&&str, &&str))| {
        one == other || (at >= PARTS_OF_ORIGIN && (one.contains("[PARAM:") || are_ids_of_one_kind(one, other)))
    };
    stored.len() == here.len() && stored.iter().zip(&here).enumerate().all(fits)
}

/// Whether two ids are of one series, as `INV-17` and `INV-18` are, and `office-365` and `windows-11` are not.
fn are_ids_of_one_kind(one: &str, other: &str) -> bool {
    let lead = |id: &str| id.split(['-', '_', '.']).take_while(|part| !is_serial(part)).collect::<String>();
    is_id(one) && is_id(other) && (one.contains(MASK) || other.contains(MASK) || lead(one) == lead(other))
}

/// The pairs that the site has in a link of its own making. A page also repeats what it was asked for, in links to
/// its further results and its sections. Those have a number for a label, more pairs, or a fragment.
fn linked(page: &RawPage, here: &Url, pairs: &[RawPair]) -> HashSet<RawPair> {
    let is_field = |node: &&RawNode| {
        matches!(node.tag(), "input" | "select" | "textarea") && !node.attribute_is(Attribute::Type, "hidden")
    };
    let names = |node| [Attribute::Name, Attribute::Id].map(|name| RawNode::attribute(node, name));
    let fields: HashSet<&str> = page.nodes.iter().filter(is_field).flat_map(names).flatten().collect();
    let mut found = HashSet::new();
    for (at, link) in page.nodes.iter().enumerate().filter(|(_, node)| node.tag() == "a") {
        let href = link.attribute(Attribute::Href).filter(|href| href.contains('?'));
        let Some(url) = href.and_then(|href| here.join(href).ok()) else { continue };
        let own = pairs_of(&url[Position::BeforePath..]);
        let inside = page.nodes[at + 1..].iter().take_while(|node| node.depth > link.depth);
        let is_worded = inside.filter_map(|node| node.text.as_deref()).any(|text| text.contains(char::is_alphabetic));
        let is_jump = url.fragment().is_some_and(|fragment| !fragment.starts_with(['/', '!']));
        // A link that only sorts or translates the page has pairs that `own` leaves out.
        let is_plain = url.query_pairs().count() <= own.len() && own.iter().all(|pair| pairs.contains(pair));
        if url.host() == here.host() && is_worded && is_plain && !is_jump {
            found.extend(own.into_iter().filter(|pair| !fields.contains(&*pair.name)));
        }
    }
    found
}
