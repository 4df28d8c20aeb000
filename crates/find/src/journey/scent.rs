//! The signals of what probably lies behind a control.

use std::collections::HashMap;

use guide_page::leads::{self, Lead};
use guide_page::risk;
use guide_page::snapshot::{Role, State};

use super::ways::Ways;
use crate::candidate::{Candidate, spread};
use crate::concepts::CONCEPTS;
use crate::signals::Signal::{self, *};
use crate::term_matches::best;
use crate::terms::{Lexicon, Term, TermId, Tolerance};
use crate::word_vectors::Vector;

/// Nearly every product has these, under one of the vocabulary's names for them.
const HUBS: [(&str, Signal); 6] = [
    ("settings", IsToSettings),
    ("account", IsToAccount),
    ("admin", IsToAdmin),
    ("help", IsToHelp),
    ("home", IsToHome),
    ("add", IsToNew),
];
/// In CSS pixels.
const CORNER: f32 = 90.0;

/// What a label or an address says of the goal.
#[derive(Clone, Copy)]
struct Whiff {
    share: f32,
    likeness: f32,
    scent: Option<f32>,
    /// The share of its terms that are words of interfaces, and no names.
    known: f32,
    hubs: [bool; HUBS.len()],
}

struct Nose<'a> {
    goal: &'a [&'a Term],
    sum: Vector,
    hubs: Vec<&'a Term>,
}

impl Nose<'_> {
    fn whiff(&self, lexicon: &Lexicon, ids: &[TermId]) -> Whiff {
        let terms = || ids.iter().map(|&id| &lexicon.terms[id]);
        let found = |term: &Term| best(terms().map(|other| term.similarity(other, Tolerance::default())));
        let asked = self.goal.iter().map(|term| term.weight).sum::<f32>().max(f32::EPSILON);
        Whiff {
            share: self.goal.iter().map(|term| term.weight * found(term)).sum::<f32>() / asked,
            likeness: lexicon.vector(ids).cosine(&self.sum).unwrap_or(0.0),
            scent: lexicon.behind(ids).cosine(&self.sum),
            known: terms().filter(|it| CONCEPTS.knows(it)).count() as f32 / ids.len().max(1) as f32,
            hubs: std::array::from_fn(|hub| terms().any(|term| term.is_synonym_of(self.hubs[hub]))),
        }
    }
}

/// `goal` holds the terms of `text` that are no filler.
pub(super) fn measure(ways: &Ways, text: &str, goal: &[&Term], candidates: &mut [Candidate]) {
    let index = &*ways.index;
    let mut names = Lexicon::default();
    let hubs = names.question(&HUBS.map(|(name, _)| name).join(", "));
    let nose = Nose { goal, sum: Vector::sum(goal.iter().map(|term| term.vector())), hubs };
    let calls = nose.hubs.iter().map(|hub| Vector::behind(&hub.stem).cosine(&nose.sum).unwrap_or(0.0));
    let calls: Vec<f32> = calls.collect();
    let [is_mine, is_this] = ["mine", "this"].map(|list| f32::from(risk::has(text, list)));
    let adds = f32::from(goal.iter().any(|term| term.is_synonym_of(nose.hubs[HUBS.len() - 1])));

    let mut by_label = HashMap::new();
    let mut label = |node: usize| {
        let terms = index.entries[node].wordings.first().map_or(&[][..], |(_, terms)| terms);
        *by_label.entry(terms).or_insert_with(|| nose.whiff(&index.lexicon, terms))
    };
    let scents: HashMap<usize, [Option<f32>; 2]> =
        candidates.iter().map(|it| (it.node, [label(it.node).scent, Some(it.signals[ScentDeviation])])).collect();
    spread(candidates, [BagScent, BagScentDeviation, BagScentBehind], |it| scents[&it.node][0]);

    let (mut lexicon, mut by_address) = (Lexicon::default(), HashMap::new());
    let page = {
        let nodes = &index.snapshot.nodes;
        let heading = nodes.iter().find(|node| node.role == Role::Heading);
        let current = nodes.iter().filter(|node| node.is(State::Current) || node.is(State::Selected)).take(3);
        let mut terms = lexicon.read(&index.snapshot.title);
        terms.extend(heading.into_iter().chain(current).flat_map(|node| lexicon.read(node.caption())));
        nose.whiff(&lexicon, &terms)
    };
    for Candidate { node, signals, .. } in candidates {
        [signals[PageShare], signals[PageBag], signals[PageScent]] =
            [page.share, page.likeness, page.scent.unwrap_or(0.0)];
        let (press, own, opener) = (&ways.presses[*node], label(*node), index.entries[*node].opener);
        signals[KnownWords] = own.known;
        signals[IsWay] = f32::from(press.is_way);
        signals[IsOpener] = f32::from(press.is_opener);
        signals[IsHarmful] = f32::from(press.is_harmful);
        [signals[OpenerBagScent], signals[OpenerScent]] =
            opener.and_then(|it| scents.get(&it)).map_or([0.0; 2], |it| it.map(Option::unwrap_or_default));
        let mut hubs = own.hubs.map(f32::from);
        let mut hint_at = |whiff: Whiff| {
            for (hub, is_named) in hubs.iter_mut().zip(whiff.hubs) {
                *hub = hub.max(0.6 * f32::from(is_named));
            }
        };
        opener.map(&mut label).into_iter().for_each(&mut hint_at);
        index.entries[*node].wordings.iter().skip(1).for_each(|(_, terms)| hint_at(nose.whiff(&index.lexicon, terms)));
        if let Some(Lead::Page { key, words, is_record, is_below }) = ways.lead(*node) {
            let address = *by_address.entry(key).or_insert_with(|| {
                let terms = lexicon.read(words);
                nose.whiff(&lexicon, &terms)
            });
            hint_at(address);
            (signals[AddressShare], signals[AddressBag]) = (address.share, address.likeness);
            signals[AddressScent] = address.scent.unwrap_or(0.0);
            (signals[IsToRecord], signals[IsToRoot]) = (f32::from(*is_record), f32::from(*key == leads::key("")));
            (signals[IsBelow], signals[ThisAndBelow]) = (f32::from(*is_below), is_this * f32::from(*is_below));
        }
        for ((_, signal), hub) in HUBS.into_iter().zip(hubs) {
            signals[signal] = hub;
        }
        let [settings, account, admin, .., new] = hubs;
        signals[HubScent] = hubs.iter().zip(&calls).map(|(hub, call)| hub * call).fold(0.0, f32::max);
        signals[SettingsScent] = settings.max(admin) * calls[0];
        signals[MineAndAccount] = is_mine * account;
        signals[MineAndSettings] = is_mine * settings;
        // The menu of one's own account is often only a name or a picture, and nearly always in this corner.
        let [left, top, width, _] = index.snapshot.nodes[ways.beacon(*node)].look.bounds.unwrap_or_default();
        let is_in_corner =
            top < CORNER && left + width > index.snapshot.view.bounds.unwrap_or_default()[2] - 2.5 * CORNER;
        signals[IsInCorner] = f32::from(is_in_corner);
        let is_personal = signals[IsInCorner] * (1.0 - own.known);
        signals[AccountScent] = account.max(is_personal) * calls[1];
        signals[MineAndCorner] = is_mine * is_personal;
        signals[IsInMain] =
            f32::from(index.snapshot.ancestors(*node).any(|up| index.snapshot.nodes[up].role == Role::Main));
        signals[NewAndPage] = new * page.scent.unwrap_or(0.0);
        signals[MineAndAdmin] = is_mine * admin;
        signals[AddsAndNew] = adds * new;
        signals[AddsAndOther] = adds * (1.0 - new) * signals[OwnShare];
    }
}
