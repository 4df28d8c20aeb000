//! Fits and scores one leg of a journey: on a saved state, is the beacon on the goal, or on a way there?

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use guide_embeddings::Embedder;
use guide_find::journey::{Journey, LegKind, Survey, Ways, without_subject};
use guide_find::weights::Table;
use guide_find::{Index, Search, Signals};
use guide_protocol::similarity::{Comparison, Similarities};

use crate::fit::{Choice, descend};
use crate::questions::{self, Question};
use crate::tally::Tally;

const PENALTY: f32 = 2.0;

pub struct Page {
    /// The place of its app among those given.
    app: usize,
    ways: Ways,
    goals: Vec<Question>,
}

pub struct Trial<'a> {
    page: &'a Page,
    goal: &'a Question,
    survey: Survey<'a>,
}

pub fn pages(files: &[PathBuf]) -> Result<Vec<Page>> {
    let mut pages = Vec::new();
    for (app, file) in files.iter().enumerate() {
        for (state, goals) in questions::read(file)? {
            let ways = Ways::of(Rc::new(Index::new(state.snapshot().into())), state.leads());
            pages.push(Page { app, ways, goals });
        }
    }
    Ok(pages)
}

/// Every goal by words alone, and every one with embeddings.
pub fn trials<'a>(pages: &'a [Page], embedder: &mut Embedder) -> Result<[Vec<Trial<'a>>; 2]> {
    let mut trials = [Vec::new(), Vec::new()];
    for (page, goal) in pages.iter().flat_map(|page| page.goals.iter().map(move |goal| (page, goal))) {
        let index = &page.ways.index;
        let mut search = Search::new(index, &without_subject(&goal.text, index), false);
        trials[0].push(Trial { page, goal, survey: Survey::of(&page.ways, &search) });
        search.add_similarities(index, &compare(embedder, &scent_comparison(&search, index))?);
        trials[1].push(Trial { page, goal, survey: Survey::of(&page.ways, &search) });
    }
    Ok(trials)
}

pub fn scent_comparison(search: &Search, index: &Index) -> Comparison {
    Comparison { wants_scent: true, ..search.comparison(index) }
}

pub fn compare(embedder: &mut Embedder, comparison: &Comparison) -> Result<Similarities> {
    embedder.embed(&comparison.texts, || true)?;
    Ok(embedder.compare(comparison)?)
}

impl Trial<'_> {
    fn is_target(&self, node: usize) -> bool {
        let nodes = &self.page.ways.index.snapshot().nodes;
        let is_same = |&target: &usize| nodes[node].destination.is_some_and(|it| Some(it) == nodes[target].destination);
        self.goal.targets.iter().flatten().any(|target| *target == node || is_same(target))
    }

    /// Whether its beacon is on what hides a target, or on a way that hides it.
    fn shares_beacon(&self, node: usize) -> bool {
        let beacon = |node: usize| self.page.ways.beacon(node);
        let is_same = |&target: &usize| beacon(target) == beacon(node) && (target != node || self.goal.kind == "way");
        self.goal.targets.iter().flatten().any(is_same)
    }

    fn choice(&self) -> Option<Choice<'_>> {
        let mut options = vec![(Some((2, &self.survey.leader)), self.goal.targets.is_none())];
        for candidate in &self.survey.candidates {
            let is = |kind: &str| self.goal.kind == kind && self.is_target(candidate.node);
            let leads_there = is("way") || self.shares_beacon(candidate.node);
            options.push((Some((0, &candidate.signals)), is("it")));
            options
                .extend(self.page.ways.is_way(candidate.node).then_some((Some((1, &candidate.signals)), leads_there)));
        }
        options.iter().any(|(_, is_right)| *is_right).then_some(Choice { options, importance: 1.0 })
    }
}

/// `is_used` chooses among the apps.
pub fn fit(trials: &[Vec<Trial>; 2], is_used: impl Fn(usize) -> bool + Sync) -> Table {
    let choices = trials.each_ref().map(|trials| {
        trials.iter().filter(|trial| is_used(trial.page.app)).filter_map(Trial::choice).collect::<Vec<_>>()
    });
    std::thread::scope(|scope| {
        choices
            .each_ref()
            .map(|it| scope.spawn(|| descend(it, PENALTY, [("", 1.0); 3])))
            .map(|it| it.join().unwrap_or_default())
    })
}

/// Each half of the apps is scored with weights that were fitted on the other.
pub fn report(trials: &[Vec<Trial>; 2], lists_misses: bool) {
    let tables = [0, 1].map(|half| fit(trials, |app| app % 2 != half));
    let mut rows: BTreeMap<String, [Tally; 2]> = BTreeMap::new();
    for (way, trials) in trials.iter().enumerate() {
        for trial in trials {
            let weights: &[Signals; 3] = &tables[trial.page.app % 2][way];
            let (ways, leg) = (&trial.page.ways, Journey::default().next_leg(&trial.survey, weights));
            let is_on = |node: usize| {
                trial.is_target(node) || trial.goal.targets.iter().flatten().any(|&it| ways.beacon(it) == node)
            };
            let is_right = leg.node.map_or(trial.goal.kind == "absent", is_on);
            let has_arrived = leg.kind == LegKind::Arrived;
            let mut count = |row: &str, is_hit| rows.entry(row.to_owned()).or_default()[way].count(is_hit);
            count(&format!("{}: the beacon is right", trial.goal.kind), is_right);
            count(
                &format!("{}: falsely arrived", trial.goal.kind),
                has_arrived && !(is_right && trial.goal.kind == "it"),
            );
            count(&format!("right when {:?}", leg.kind), is_right);
            if trial.goal.kind == "it" && is_right && leg.inside.is_none() {
                count("it: announced", has_arrived);
            }
            if trial.goal.kind == "way" {
                count("way: a right one is allowed", trial.choice().is_some());
                let mut journey = Journey::default();
                let mut is_next_right = || {
                    let leg = journey.leg.insert(journey.next_leg(&trial.survey, weights)).node;
                    journey.refuse_leg();
                    leg.is_some_and(is_on)
                };
                count("way: right within three", (0..3).any(|_| is_next_right()));
            }
            if lists_misses && way == 1 && !is_right {
                println!(
                    "{} {} {:?}: {:?} {:.2} {:?}",
                    trial.goal.id, trial.goal.kind, trial.goal.text, leg.kind, leg.chance, leg.labels
                );
            }
        }
    }
    println!("{:<32}{:>18}{:>18}", "", "words", "embeddings");
    for (row, tallies) in rows {
        let [words, embeddings] = tallies.map(|it| format!("{:.1}% of {}", it.percent(), it.all));
        println!("{row:<32}{words:>18}{embeddings:>18}");
    }
}
