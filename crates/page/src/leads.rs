//! What the markup says that a press does: where a link leads, or that it changes something.

use std::collections::HashMap;
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use url::{Position, Url};

use crate::phrase::spaced;
use crate::raw::{Attribute, Attributes, ElementId, RawNode, RawPage};
use crate::risk::{self, Risk};

/// Stands for an address or a control. It is a hash, so it gives neither back. Maps store it, so it must never change.
pub type Key = u32;

#[derive(Clone, Debug, PartialEq)]
pub enum Lead {
    /// Another page of the same site.
    Page {
        key: Key,
        /// Those of its address that this page's address lacks. They have not been through the sanitizer.
        words: String,
        /// One of them has a number.
        is_record: bool,
        /// Its address continues this page's, which is not the site's first.
        is_below: bool,
    },
    /// This page, or a place in it.
    Here,
    /// Another site, another tab, another language, or a file.
    Away,
    /// It submits a form, or its address is a command.
    Acts,
}

/// A page's leads. A control with none is left to a script.
#[derive(Default)]
pub struct Leads {
    pub page: Key,
    pub by_element: HashMap<ElementId, Lead>,
}

/// What [`Leads`] are made from. It is cheap to take from each reading, and holds whole addresses, so it is never saved.
#[derive(Default)]
pub struct Links {
    url: String,
    links: Vec<(ElementId, Arc<Attributes>)>,
    submits: Vec<ElementId>,
}

impl Links {
    pub fn of(page: &RawPage) -> Self {
        let mut found = Self { url: page.url.clone(), ..Self::default() };
        let mut form_depth = None;
        for node in &page.nodes {
            form_depth.take_if(|depth| node.depth <= *depth);
            match (node.tag(), node.id) {
                ("form", _) => form_depth = Some(node.depth),
                ("a" | "area", Some(id)) => found.links.extend(node.attributes.clone().map(|it| (id, it))),
                ("button" | "input", Some(id)) if submits(node, form_depth.is_some()) => found.submits.push(id),
                _ => {}
            }
        }
        found
    }

    pub fn leads(&self) -> Leads {
        let hrefs = self.links.iter().filter_map(|(id, it)| Some((*id, it.get(&Attribute::Href)?.as_str())));
        let mut leads = Leads::of(&self.url, hrefs);
        for (id, attributes) in &self.links {
            let is = |name, harmless: &[&str]| {
                attributes.get(&name).is_some_and(|value| !harmless.iter().any(|it| it.eq_ignore_ascii_case(value)))
            };
            if is(Attribute::DataMethod, &["get"]) {
                leads.by_element.insert(*id, Lead::Acts);
            } else if is(Attribute::Download, &[])
                || attributes.get(&Attribute::Target).is_some_and(|it| it == "_blank")
            {
                leads
                    .by_element
                    .entry(*id)
                    .and_modify(|lead| *lead = if *lead == Lead::Acts { Lead::Acts } else { Lead::Away });
            }
        }
        leads.by_element.extend(self.submits.iter().map(|&id| (id, Lead::Acts)));
        leads
    }
}

/// A button with no type submits its form, though not one that says it opens something.
fn submits(node: &RawNode, is_in_form: bool) -> bool {
    if node.attribute(Attribute::DataMethod).is_some() {
        return true;
    }
    let opens = [Attribute::AriaExpanded, Attribute::AriaHaspopup, Attribute::AriaControls, Attribute::Role];
    match node.filled(Attribute::Type) {
        Some(kind) => is_in_form && ["submit", "image", "reset"].iter().any(|it| it.eq_ignore_ascii_case(kind)),
        None => is_in_form && node.tag() == "button" && opens.iter().all(|&it| node.attribute(it).is_none()),
    }
}

impl Leads {
    pub fn of<'a>(url: &str, hrefs: impl Iterator<Item = (ElementId, &'a str)>) -> Self {
        let Ok(here) = Url::parse(url) else { return Self::default() };
        let (page, own_words) = (key(place(&here)), words(&here));
        let mut known: HashMap<&str, Option<Lead>> = HashMap::new();
        let lead = |(id, href): (ElementId, &'a str)| {
            Some((id, known.entry(href).or_insert_with(|| lead(&here, &own_words, href.trim())).clone()?))
        };
        Self { page, by_element: hrefs.filter_map(lead).collect() }
    }
}

/// FNV-1a.
pub fn key(text: &str) -> Key {
    text.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// A jump to an anchor stays in the same place, and a change of route does not.
fn place(url: &Url) -> &str {
    let is_route = url.fragment().is_some_and(|fragment| fragment.starts_with(['/', '!']));
    url[Position::BeforePath..if is_route { Position::AfterFragment } else { Position::AfterQuery }]
        .trim_end_matches('/')
}

fn words(url: &Url) -> String {
    spaced(&percent_decode_str(place(url)).decode_utf8_lossy())
}

fn lead(here: &Url, own_words: &str, href: &str) -> Option<Lead> {
    let url = here.join(href).ok().filter(|url| url.scheme() != "javascript" && !matches!(href, "" | "#" | "#!"))?;
    if (url.scheme(), url.host(), url.port()) != (here.scheme(), here.host(), here.port()) {
        return Some(Lead::Away);
    }
    if place(&url) == place(here) {
        return Some(Lead::Here);
    }
    let all = words(&url);
    let new: Vec<&str> = all.split_whitespace().filter(|word| !own_words.contains(&format!(" {word} "))).collect();
    let words = new.join(" ");
    Some(if is_command(&url, &words) {
        Lead::Acts
    } else if sets_language(&words) || is_file(&url) {
        Lead::Away
    } else {
        let is_below = !own_words.trim().is_empty() && all.starts_with(own_words);
        Lead::Page { is_below, key: key(place(&url)), is_record: words.contains(char::is_numeric), words }
    })
}

/// As in `all.csv` and `?format=csv`.
fn is_file(url: &Url) -> bool {
    let is_format = |word: &str| risk::list("files").any(|format| format.trim().eq_ignore_ascii_case(word));
    url.path().rsplit_once('.').is_some_and(|(_, ending)| is_format(ending))
        || url.query_pairs().any(|(_, value)| is_format(&value))
}

/// As in `/lang/es` and `?locale=pt_BR`.
fn sets_language(words: &str) -> bool {
    let words: Vec<&str> = words.split(' ').collect();
    words.windows(2).any(|pair| pair[1].len() == 2 && risk::has(pair[0], "languages"))
}

/// A site guards a link that changes something with a token. Failing that, its address names the deed.
fn is_command(url: &Url, words: &str) -> bool {
    let commands = |(name, value): (std::borrow::Cow<str>, std::borrow::Cow<str>)| {
        let name = name.to_lowercase();
        risk::list("tokens").any(|token| name.contains(token.trim()))
            || (risk::list("commands").any(|it| it == spaced(&name)) && risk::changes(&value))
    };
    url.query_pairs().any(commands) || risk::said_by(words, "") == Some(Risk::Deletes) || risk::has(words, "signs out")
}
