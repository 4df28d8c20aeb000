//! A URL's query, as far as it says which page this is. A value is kept only if it is the site's own word.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use url::form_urlencoded;

use super::address::hash;
use super::ids::is_id;
use super::urls::is_token;
use super::{Clean, MASK, is_label};

/// The most pairs that are kept apart. Any further ones are merged into one.
const MOST_PAIRS: usize = 32;
/// In bytes, of a name or a word.
const LONGEST_WORD: usize = 48;
/// The largest prime that fits a byte.
const CHECKS: u32 = 251;

/// Parameters that say how the person came, or how the page is drawn, and not which page it is.
const INCIDENTAL: &str = "gclid gclsrc gbraid wbraid dclid srsltid fbclid msclkid twclid ttclid yclid igshid igsh \
    mkt_tok li_fat_id epik spm si trk cmpid ncid ocid ref_src referrer referer usp \
    phpsessid jsessionid sessionid session_id sessid nonce csrf csrf_token xsrf cachebust nocache \
    redirect redirect_to redirect_uri redirect_url return_to return_url returnto returnurl \
    sort sort_by sortby orderby order_by per_page perpage page_size pagesize lang locale hl theme";
/// Parameters that are incidental unless their value is an id.
const OFTEN_INCIDENTAL: &str = "ref next campaign affiliate";
/// An underscore first marks a framework's own, as in `_ga` and `_wpnonce`.
const INCIDENTAL_STARTS: [&str; 8] = ["_", "utm_", "mc_", "mtm_", "pk_", "hsa_", "gad_", "vero_"];
/// Parameters that a person typed, though a page of results repeats them in its links.
const TYPED: &str = "q s k kw wd query search searchterm searchtext term terms keyword keywords text filter find \
    name username user login email mail phone tel address zip postcode location code key pass";

/// Parameters that hold a token for one visit, so a task may well be done without them.
const PASSES: &str = "token auth sig signature secret otp";

/// The pairs of a query, in the order of their names.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Query(Vec<Pair>);

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
struct Pair {
    /// Empty for a value that stands alone.
    name: String,
    /// Empty when the value is hidden.
    #[serde(skip_serializing_if = "String::is_empty")]
    word: String,
    /// A byte of the value's digest. Any of hundreds of values has the same, but no two numbers that are near.
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<u8>,
    /// 24 bits more, which a guess could be tested against. They never leave the browser in an export.
    #[serde(skip_serializing_if = "Option::is_none")]
    digest: Option<u32>,
    /// It follows a hash route, as in `#/orders?id=2`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    in_route: bool,
}

/// A pair as the URL has it.
#[derive(Clone, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(super) struct RawPair {
    in_route: bool,
    pub name: String,
    value: String,
}

/// The pairs of `path?query#fragment`, sorted and without the incidental ones.
pub(super) fn pairs_of(reference: &str) -> Vec<RawPair> {
    let (before, fragment) = reference.split_once('#').unwrap_or((reference, ""));
    let route = if fragment.starts_with('/') || fragment.starts_with("!/") { fragment } else { "" };
    let mut pairs = Vec::new();
    for (in_route, part) in [(false, before), (true, route)] {
        let query = part.split_once('?').map_or("", |(_, query)| query);
        for piece in query.split('&') {
            let Some((name, value)) = form_urlencoded::parse(piece.as_bytes()).next() else { continue };
            let (name, value) = match piece.contains('=') {
                true if is_word(&name) => (name.into_owned(), value.into_owned()),
                true => (String::new(), format!("{name}={value}")),
                false => (String::new(), name.into_owned()),
            };
            if !value.is_empty() && !is_incidental(&name, &value) {
                pairs.push(RawPair { in_route, name, value });
            }
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(name))
}

fn is_incidental(name: &str, value: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    // Databases call a record's key `_id`.
    !lower.ends_with("_id") && INCIDENTAL_STARTS.iter().any(|start| lower.starts_with(start))
        || is_listed(INCIDENTAL, name)
        || is_listed(OFTEN_INCIDENTAL, name) && !is_id(value)
}

/// `name`, for `filter[name]` or `user_name`.
fn last_part(name: &str) -> &str {
    name.rsplit(['_', '-', '.', '[', ']']).find(|part| !part.is_empty()).unwrap_or_default()
}

/// Whether a text is an identifier such as a programmer would write, and the sanitizer would leave alone.
fn is_word(text: &str) -> bool {
    (1..=LONGEST_WORD).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.[]".contains(&byte))
        && !is_token(text)
        && *Clean::new(text, LONGEST_WORD) == *text
}

impl RawPair {
    /// Whatever a link says, a search, a secret or a sentence is not the site's word.
    fn may_be_kept(&self) -> bool {
        let is_private =
            [TYPED, PASSES].iter().any(|list| is_listed(list, last_part(&self.name))) || is_label(&self.name);
        let is_placeholder = self.value.strip_prefix("[PARAM:").is_some_and(|rest| rest.ends_with(']'));
        is_placeholder || (is_word(&self.value) && !is_private)
    }
}

/// The short and the long hash of a pair. Notes store them, so they must never change.
fn digests(name: &str, value: &str) -> (u8, u32) {
    let as_number = value.bytes().fold(0, |sum, byte| (sum * 10 + u32::from(byte ^ b'0')) % CHECKS);
    (((as_number + hash(name)) % CHECKS) as u8, hash(&format!("{name}={value}")))
}

impl Pair {
    fn digests(&self) -> (Option<u8>, Option<u32>) {
        if self.word.is_empty() {
            return (self.check, self.digest);
        }
        let (check, digest) = digests(&self.name, &self.word);
        (Some(check), Some(digest))
    }

    /// Whether two values agree. A missing hash matches anything, and so does an unfilled placeholder.
    fn has_value_of(&self, other: &Self) -> bool {
        let ((check, digest), (other_check, other_digest)) = (self.digests(), other.digests());
        self.word.contains("[PARAM:")
            || (check.zip(other_check).is_none_or(|(one, other)| one == other)
                && digest.zip(other_digest).is_none_or(|(one, other)| one == other))
    }

    /// `post_type=page` names a kind of page. An id, or what was typed, names one page of that kind.
    fn names_a_kind(&self) -> bool {
        !self.word.is_empty() && !is_id(&self.word)
    }

    fn is_pass(&self) -> bool {
        self.word.is_empty() && is_listed(PASSES, last_part(&self.name))
    }
}

impl Query {
    pub(super) fn new(mut pairs: Vec<RawPair>, own_words: &HashSet<RawPair>) -> Self {
        if pairs.len() > MOST_PAIRS {
            let rest = pairs.drain(MOST_PAIRS..).map(|pair| format!("{}={}&", pair.name, pair.value)).collect();
            pairs.push(RawPair { in_route: false, name: String::new(), value: rest });
        }
        let kept = |raw: RawPair| {
            let is_kept = own_words.contains(&raw) && raw.may_be_kept();
            let RawPair { in_route, name, value } = raw;
            if is_kept {
                return Pair { name, word: value, in_route, ..Pair::default() };
            }
            let (check, digest) = digests(&name, &value);
            Pair { name, check: Some(check), digest: Some(digest), in_route, ..Pair::default() }
        };
        Self(pairs.into_iter().map(kept).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether both have the same names, with values that `agree`.
    fn pairs_up(&self, other: &Self, counts: fn(&&Pair) -> bool, agree: fn(&Pair, &Pair) -> bool) -> bool {
        let [own, other] = [self, other].map(|query| query.0.iter().filter(counts).collect::<Vec<_>>());
        own.len() == other.len()
            && own.iter().zip(other).all(|(own, other)| own.name == other.name && agree(own, other))
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        self.pairs_up(other, |_| true, Pair::has_value_of)
    }

    pub(super) fn is_but_for_passes(&self, other: &Self) -> bool {
        self.pairs_up(other, |pair| !pair.is_pass(), Pair::has_value_of)
    }

    pub(super) fn is_but_for_values(&self, other: &Self) -> bool {
        self.pairs_up(other, |pair| !pair.is_pass(), |own, other| !own.names_a_kind() || own.has_value_of(other))
    }

    /// Takes the words that a later visit to the same URL found to be safe to keep.
    pub fn learn_from(&mut self, other: &Self) {
        for own in self.0.iter_mut().filter(|own| own.digest.is_some()) {
            let is_same = |known: &&Pair| !known.word.is_empty() && known.digests() == own.digests();
            if let Some(known) = other.0.iter().find(is_same) {
                own.clone_from(known);
            }
        }
    }

    /// Drops the long hashes. What is left tells pages apart, and is too little to confirm a guess.
    pub fn blur(&mut self) {
        for pair in &mut self.0 {
            pair.digest = None;
        }
    }

    /// Leaves nothing of a hidden value, which then stands for any.
    pub fn forget_hidden(&mut self) {
        for pair in &mut self.0 {
            pair.check = None;
            pair.digest = None;
        }
    }

    /// A copy with only the short hashes, and no value in clear.
    pub fn without_words(&self) -> Self {
        let bare = |pair: &Pair| Pair { word: String::new(), check: pair.digests().0, digest: None, ..pair.clone() };
        Self(self.0.iter().map(bare).collect())
    }

    /// Removes the tokens that are good for one visit. Returns whether there were any.
    pub fn drop_passes(&mut self) -> bool {
        self.0.extract_if(.., |pair| pair.is_pass()).count() > 0
    }

    /// Gives each hidden value the word that `word_for` makes of its name.
    pub fn fill_hidden(&mut self, mut word_for: impl FnMut(&str) -> String) {
        for pair in self.0.iter_mut().filter(|pair| pair.word.is_empty()) {
            pair.word = word_for(&pair.name);
        }
    }

    pub fn strings_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.0.iter_mut().flat_map(|pair| [&mut pair.name, &mut pair.word])
    }

    /// `page` with this query, and a mask for each hidden value.
    pub(super) fn on(&self, page: &str) -> String {
        let part = |in_route: bool| {
            let written = self.0.iter().filter(|pair| pair.in_route == in_route).map(|pair| {
                let value = if pair.word.is_empty() { MASK.to_owned() } else { encoded(&pair.word) };
                if pair.name.is_empty() { value } else { format!("{}={value}", encoded(&pair.name)) }
            });
            let written = written.collect::<Vec<_>>().join("&");
            if written.is_empty() { written } else { format!("?{written}") }
        };
        match page.split_once('#') {
            _ if page.is_empty() => String::new(),
            Some((path, route)) => format!("{path}{}#{route}{}", part(false), part(true)),
            None => format!("{page}{}", part(false)),
        }
    }
}

/// Percent-encodes only what would end the value, so that a placeholder stays one.
fn encoded(text: &str) -> String {
    let escape = |c: char| if "%&#+ ".contains(c) { format!("%{:02X}", u32::from(c)) } else { c.to_string() };
    text.chars().map(escape).collect()
}
