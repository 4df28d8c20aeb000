//! Someone who does whatever a journey says, over saved states. It judges as `./dev bench journeys` does, in seconds.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use guide_embeddings::Embedder;
use guide_find::Search;
use guide_find::journey::{Journey, LegKind, SiteMap, Survey, Ways, without_subject};
use guide_find::weights::JOURNEY_WEIGHTS;
use guide_page::leads::{self, Key};
use guide_page::phrase::spaced;
use serde::{Deserialize, Serialize};

use crate::journeys::{compare, scent_comparison};
use crate::live::{Act, App, Route};
use crate::tally::Tally;

const SPARE_CLICKS: usize = 3;
const CLICKS_TO_GIVE_UP: usize = 6;

#[derive(clap::Args)]
pub struct Options {
    /// Each has a folder `apps` beside it, or beside its folder
    #[arg(required = true)]
    goals: Vec<PathBuf>,
    /// Start with a map of each app's main pages
    #[arg(long)]
    warm: bool,
    #[arg(long)]
    no_helper: bool,
    /// Print the legs of each miss. `*` marks a state that shows the target, and a number the last step of the path that it shows
    #[arg(long)]
    misses: bool,
}

#[derive(Deserialize, Serialize)]
struct Goal {
    id: String,
    app: String,
    start: String,
    goal: String,
    hops: usize,
    target: Vec<String>,
    url: String,
    path: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Recipe {
    main_pages: Vec<String>,
    #[serde(default)]
    canaries: Vec<String>,
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
enum Ending {
    Announced,
    Reached,
    GaveUp,
    FalseArrival,
    WrongGuess,
    OutOfClicks,
    Stuck,
}

struct Follower<'a> {
    app: App,
    embedder: Option<&'a mut Embedder>,
    /// Tells one adapter from another, in the names of saved comparisons.
    model: Key,
    legs: String,
}

impl Follower<'_> {
    fn search(&mut self, ways: &Ways, goal: &str) -> Result<Search> {
        let mut search = Search::new(&ways.index, &without_subject(goal, &ways.index), false);
        if let Some(embedder) = &mut self.embedder {
            let comparison = scent_comparison(&search, &ways.index);
            let file = self.app.file(&format!("{} {}", self.model, serde_json::to_string(&comparison)?));
            if !file.exists() {
                std::fs::write(&file, serde_json::to_vec(&compare(embedder, &comparison)?)?)?;
            }
            search.add_similarities(&ways.index, &serde_json::from_slice(&std::fs::read(file)?)?);
        }
        Ok(search)
    }

    fn follow(&mut self, goal: &Goal, map: &mut SiteMap) -> Result<Ending> {
        let allowed = if goal.target.is_empty() { CLICKS_TO_GIVE_UP } else { goal.hops + SPARE_CLICKS };
        let (mut route, mut history, mut came_by) = (Route::to(&goal.start), Vec::new(), None);
        let mut journey = Journey::default();
        for _ in 0..=allowed {
            let Some(state) = self.app.state(&route)? else { return Ok(Ending::Stuck) };
            let (own, ways) = (state.ways(), state.ways().with_map(map, &goal.goal));
            let survey = &Survey::of(&ways, &self.search(&ways, &goal.goal)?);
            let leg = journey.next_leg(survey, &JOURNEY_WEIGHTS[usize::from(self.embedder.is_some())]);
            map.learn(&own, came_by.take());
            let step = (1..=goal.hops).rfind(|&step| !state.boxes(&goal.id, step).is_empty()).map(|it| it.to_string());
            let mark =
                if state.boxes(&goal.id, 0).is_empty() { step.unwrap_or(" ".to_owned()) } else { "*".to_owned() };
            writeln!(self.legs, "  {mark} {:?} {:.2} {:.70}", leg.kind, leg.chance, leg.labels.join(" › "))?;
            match (leg.kind, leg.node) {
                (LegKind::Back, _) => route = history.pop().unwrap_or(route),
                (_, None) => return Ok(Ending::GaveUp),
                (kind, Some(at)) => {
                    let node = &ways.index.snapshot().nodes[at];
                    let is_on_path = (1..=goal.hops).any(|step| state.is_on(&goal.id, step, node));
                    match (kind, state.is_on(&goal.id, 0, node)) {
                        (LegKind::Arrived, true) => return Ok(Ending::Announced),
                        (_, true) => return Ok(Ending::Reached),
                        (LegKind::Arrived, _) => return Ok(Ending::FalseArrival),
                        (LegKind::Guess, _)
                            if (node.role.is_field() || node.role.is_toggle() || state.leaves(node)) && !is_on_path =>
                        {
                            return Ok(Ending::WrongGuess);
                        }
                        _ => came_by = own.pressed(at),
                    }
                    let before = Route::to(&route.address);
                    if let Some(address) = state.address_of(node).filter(|_| leg.navigates && !leg.is_hovered) {
                        route = Route::to(&address);
                    } else {
                        let at = state.centre(node).unwrap_or_default().map(|it| it as i32);
                        let types = if kind == LegKind::Search { leg.labels.join(" ") } else { String::new() };
                        // When a hover has changed nothing, a person presses.
                        let hovers = leg.is_hovered && route.acts.last().is_none_or(|act| act.at != at);
                        route.acts.push(Act { at, hovers, types });
                    }
                    history.extend(self.app.state(&route)?.filter(|it| it.raw.url != state.raw.url).map(|_| before));
                }
            }
            // The overlay hears no hover. It only sees that the page has changed.
            journey.leg = Some(leg).filter(|_| !route.acts.last().is_some_and(|act| act.hovers));
            journey.take_leg();
        }
        Ok(Ending::OutOfClicks)
    }
}

pub fn report(options: &Options) -> Result<()> {
    let mut embedder = (!options.no_helper).then(crate::model::embedder).transpose()?;
    let model = leads::key(&String::from_utf8_lossy(&std::fs::read("crates/embeddings/src/adapter.safetensors")?));
    let (mut rows, mut endings) = (BTreeMap::<String, Tally>::new(), BTreeMap::<Ending, usize>::new());
    let mut leaks = BTreeSet::new();
    for file in &options.goals {
        let text = std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        let goals = text.lines().map(serde_json::from_str).collect::<Result<Vec<Goal>, _>>()?;
        for goals in goals.chunk_by(|a, b| a.app == b.app) {
            let name = &goals[0].app;
            let app = App::new(file, name, &serde_json::to_string(goals)?)?;
            let mut follower = Follower { app, embedder: embedder.as_mut(), model, legs: String::new() };
            let mut map = SiteMap::default();
            let read = |near| std::fs::read(file.with_file_name(format!("{near}/{name}.json")));
            let recipe: Recipe = serde_json::from_slice(&read("apps").or_else(|_| read("../apps"))?)?;
            for address in recipe.main_pages.iter().filter(|_| options.warm) {
                follower.app.state(&Route::to(address))?.map(|state| map.learn(&state.ways(), None));
            }
            for goal in goals {
                let mut map = map.clone();
                let ending = follower.follow(goal, &mut map)?;
                let has_leaked = |canary: &&String| map.labels().any(|label| spaced(label).contains(&spaced(canary)));
                leaks.extend(recipe.canaries.iter().filter(has_leaked).map(|canary| format!("{name}: {canary}")));
                let is_possible = !goal.target.is_empty();
                let is_right = if is_possible { ending <= Ending::Reached } else { ending == Ending::GaveUp };
                let kind = if is_possible { format!("{} clicks", goal.hops) } else { "impossible".to_owned() };
                let away = (goal.hops > 0).then(|| [format!("in {name}"), "a click or more away".to_owned()]);
                for row in away.into_iter().flatten().chain([kind]) {
                    rows.entry(row).or_default().count(is_right);
                }
                *endings.entry(ending).or_default() += 1;
                let legs = std::mem::take(&mut follower.legs);
                if options.misses && !is_right {
                    print!("{} {:?}, {} clicks: {ending:?}\n{legs}", goal.id, goal.goal, goal.hops);
                }
            }
        }
    }
    for (row, tally) in rows {
        println!("{row:<24}{:>6.1}% of {}", tally.percent(), tally.all);
    }
    println!("{endings:?}\ncanaries in a map: {leaks:?}");
    Ok(())
}
