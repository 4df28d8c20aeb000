//! How often Find is right, and how often its three outcomes deserve their names.

use std::collections::BTreeMap;

use guide_find::Finding;
use guide_page::excerpt::Excerpt;

use crate::fit::Example;
use crate::tally::Tally;
use crate::trial::Trial;

/// The least share that must be right by words alone and with embeddings, in percent.
const RIGHT: [f32; 2] = [80.0, 90.0];
/// These hold with embeddings.
const SURE_AND_RIGHT: f32 = 75.0;
const ABSENT_CALLED_SO: f32 = 85.0;
const SURE_BUT_WRONG: f32 = 1.5;
const IN_VIEW: f32 = 98.0;
const VIEW_BYTES: usize = 10_000;

#[derive(Default)]
struct Figures<'a> {
    by_kind: BTreeMap<&'a str, Tally>,
    /// How often each outcome was true: the beacon right, the target among those shown, or nothing there.
    by_outcome: BTreeMap<&'a str, Tally>,
    right: Tally,
    sure_and_right: Tally,
    sure_but_wrong: Tally,
    in_view: Tally,
}

/// Says whether every bar was met.
pub fn report(trials: &[Vec<Trial>; 2], lists_misses: bool) -> bool {
    let names = ["words", "embeddings"];
    let figures = [0, 1].map(|way| measure(&trials[way], lists_misses.then_some(names[way])));
    println!("{:<28}{:>12}{:>12}", "", names[0], names[1]);
    for part in [figures.each_ref().map(|way| &way.by_kind), figures.each_ref().map(|way| &way.by_outcome)] {
        let rows: std::collections::BTreeSet<_> = part.iter().flat_map(|tallies| tallies.keys()).collect();
        for row in rows {
            let cells = part.map(|tallies| tallies.get(row).copied().unwrap_or_default());
            let [words, embeddings] = cells.map(|Tally { hits, all }| format!("{hits} of {all}"));
            println!("{row:<28}{words:>12}{embeddings:>12}");
        }
    }
    let mut is_met = true;
    for ((name, figures), right) in names.into_iter().zip(&figures).zip(RIGHT) {
        is_met &= figures.right.at_least(right, &format!("{name}: right"));
        is_met &= figures.sure_but_wrong.at_most(SURE_BUT_WRONG, &format!("{name}: sure but wrong"));
        if name == names[1] {
            let absent = figures.by_kind.get("absent").copied().unwrap_or_default();
            is_met &= figures.sure_and_right.at_least(SURE_AND_RIGHT, &format!("{name}: there, and sure and right"));
            is_met &= absent.at_least(ABSENT_CALLED_SO, &format!("{name}: absent, and called so"));
        }
        is_met &= figures.in_view.at_least(IN_VIEW, &format!("{name}: target in a model's view"));
    }
    is_met
}

fn measure<'a>(trials: &'a [Trial], misses_as: Option<&str>) -> Figures<'a> {
    let mut figures = Figures::default();
    for trial in trials {
        let (index, case) = (&trial.page.index, trial.question);
        let finding = trial.search.finding(index);
        let mut shown = finding.hits().iter().map(|hit| trial.is_right(hit.node));
        let is_right = shown.next().unwrap_or(trial.is_absent());
        let (outcome, is_true) = match finding {
            Finding::Sure(_) => ("true when sure", is_right),
            Finding::Unsure(_) => ("true when unsure", is_right || shown.any(|is_right| is_right)),
            Finding::NotFound => ("true when not found", is_right),
        };
        figures.by_kind.entry(&case.kind).or_default().count(is_right);
        figures.by_outcome.entry(outcome).or_default().count(is_true);
        figures.right.count(is_right);
        figures.sure_but_wrong.count(!is_right && matches!(finding, Finding::Sure(_)));
        if !trial.is_absent() {
            figures.sure_and_right.count(is_right && matches!(finding, Finding::Sure(_)));
            let is_in_view = is_in_view(trial);
            figures.in_view.count(is_in_view);
            if let Some(way) = misses_as.filter(|_| !is_in_view) {
                println!("{way} {}: {:?}: not in a model's view", case.id, case.text);
            }
        }
        if let Some(way) = misses_as.filter(|_| !is_right) {
            let first = finding.hits().first().map(|hit| index.snapshot().nodes[hit.node].to_string());
            println!(
                "{way} {}: {:?}: {} {}",
                case.id,
                case.text,
                &outcome["true when ".len()..],
                first.unwrap_or_default()
            );
        }
    }
    figures
}

fn is_in_view(trial: &Trial) -> bool {
    let snapshot = trial.page.index.snapshot();
    let excerpt =
        Excerpt::new(snapshot, &trial.search.relevant(), VIEW_BYTES - trial.question.text.len().min(VIEW_BYTES / 2));
    let is_shown = |node: usize| snapshot.nodes[node].element.is_some_and(|element| excerpt.shows(element));
    (0..snapshot.nodes.len()).any(|node| trial.is_right(node) && is_shown(node))
}
