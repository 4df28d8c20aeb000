//! Holds each use to the lists and places of one script.

use std::collections::BTreeSet;

use super::position::{Access, squeeze};
use super::uses::{COMPUTED, Kind, Use};
use crate::Policy;
use crate::policy::{ScriptPolicy, Words};

const LONGEST_QUOTE: usize = 120;

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum List {
    Imports,
    Globals,
    Reads,
    Calls,
    Writes,
}

impl List {
    const ALL: [Self; 5] = [Self::Imports, Self::Globals, Self::Reads, Self::Calls, Self::Writes];

    fn for_use(found: &Use) -> Option<Self> {
        match found.kind {
            _ if found.name == COMPUTED => None,
            Kind::Import => Some(Self::Imports),
            Kind::Global(_) => Some(Self::Globals),
            Kind::Member(Access::Read) => Some(Self::Reads),
            Kind::Member(Access::Call) => Some(Self::Calls),
            Kind::Member(Access::Write) => Some(Self::Writes),
            Kind::Guarded(_) | Kind::Export { .. } | Kind::Shared | Kind::Syntax => None,
        }
    }

    fn of(self, script: &ScriptPolicy) -> (&'static str, &Words) {
        match self {
            Self::Imports => ("imports", &script.imports),
            Self::Globals => ("globals", &script.globals),
            Self::Reads => ("reads", &script.reads),
            Self::Calls => ("calls", &script.calls),
            Self::Writes => ("writes", &script.writes),
        }
    }
}

pub(super) struct Judge<'a> {
    policy: &'a Policy,
    script: &'a ScriptPolicy,
    exported: &'a BTreeSet<String>,
    text: &'a str,
    /// Each shape allows one use, and is then gone.
    unspent: Vec<(&'a str, &'a str)>,
    used: BTreeSet<(List, &'a str)>,
}

impl<'a> Judge<'a> {
    pub fn new(policy: &'a Policy, script: &'a ScriptPolicy, exported: &'a BTreeSet<String>, text: &'a str) -> Self {
        let places = script.places.iter();
        let unspent = places.flat_map(|(place, shapes)| shapes.iter().map(move |shape| (place.as_str(), shape)));
        Self { policy, script, exported, text, unspent: unspent.collect(), used: BTreeSet::new() }
    }

    /// The error says why not.
    pub fn allow(&mut self, found: &Use) -> Result<(), String> {
        match &found.kind {
            Kind::Export { text: None } if self.script.exports_css => Err("it is not a plain string of CSS".to_owned()),
            Kind::Shared if self.is_relied_on(&found.name) => {
                Err("it hides a global from the other scripts".to_owned())
            }
            Kind::Export { .. } | Kind::Shared => Ok(()),
            _ if self.is_listed(found) || self.is_wrapped(found) || self.spend_place(found) => Ok(()),
            _ => Err(self.explain(found)),
        }
    }

    pub fn unused(&self) -> impl Iterator<Item = String> {
        let words = List::ALL.into_iter().flat_map(move |list| {
            let (name, words) = list.of(self.script);
            let unused = words.iter().filter(move |word| !self.used.contains(&(list, word)));
            unused.map(move |word| format!("{name} {word}"))
        });
        words.chain(self.unspent.iter().map(|(place, shape)| format!("places.{place} {shape}")))
    }

    fn is_listed(&mut self, found: &Use) -> bool {
        let Some(list) = List::for_use(found) else { return false };
        let word = found.word();
        let covers = |listed: &&str| match (listed.strip_suffix('*'), &found.kind) {
            (None, _) => *listed == word,
            (Some(_), Kind::Global(Access::Write)) => false,
            // A namespace is also an object, whose inherited members lead to `Function`.
            (Some(prefix), Kind::Global(_)) => word.starts_with(prefix) && self.exported.contains(&found.name),
            (Some(prefix), _) => word.starts_with(prefix),
        };
        let listed = list.of(&self.policy.harmless).1.iter().chain(list.of(self.script).1.iter()).find(covers);
        self.used.extend(listed.map(|listed| (list, listed)));
        listed.is_some()
    }

    /// In glue, the wrapper of a Wasm import may use the one member that the import is named for.
    fn is_wrapped(&self, found: &Use) -> bool {
        let (Some(glue), Some(wrapper)) = (&self.script.glue, &found.wrapper) else { return false };
        match found.kind {
            Kind::Guarded(Access::Call) => found.name.rsplit('.').next() == Some(wrapper),
            Kind::Member(_) if glue.confined.has(&found.name) => false,
            Kind::Member(Access::Write) => wrapper.strip_prefix("set_") == Some(&found.name),
            Kind::Member(_) => *wrapper == found.name,
            _ => false,
        }
    }

    fn spend_place(&mut self, found: &Use) -> bool {
        let code = found.site.source_text(self.text);
        let index = self.unspent.iter().position(|(place, shape)| *place == found.place && has_shape(code, shape));
        index.map(|index| self.unspent.remove(index)).is_some()
    }

    fn is_relied_on(&self, name: &str) -> bool {
        self.policy.script.values().chain([&self.policy.harmless]).any(|script| {
            let mut code = script.globals.iter().chain(script.places.values().flat_map(|shapes| shapes.iter()));
            // A shape that starts in lower case is most likely about a local.
            let is_global = |code: &str| script.globals.has(code) || code.starts_with(char::is_uppercase);
            code.any(|code| code.split(['.', '(', '=']).next() == Some(name) && is_global(code))
        })
    }

    fn explain(&self, found: &Use) -> String {
        let code = found.site.source_text(self.text).split_whitespace().collect::<Vec<_>>().join(" ");
        let quote: String = code.chars().take(LONGEST_QUOTE).collect();
        let reason = match (List::for_use(found), &found.kind) {
            (Some(list), _) => format!("it is not in this file's `{}`", list.of(self.script).0),
            (None, Kind::Guarded(_)) => "the name is guarded".to_owned(),
            (None, _) => "the guard cannot tell what it reaches".to_owned(),
        };
        format!("{reason}, and `places.{}` has no shape left for `{quote}`", found.place)
    }
}

/// White space is ignored, and one `*` stands for any code.
fn has_shape(code: &str, shape: &str) -> bool {
    let (code, shape) = (squeeze(code), squeeze(shape));
    match shape.split_once('*') {
        Some((start, end)) => code.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => code == shape,
    }
}
