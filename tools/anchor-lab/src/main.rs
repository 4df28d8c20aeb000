//! Scores anchors on the pairs of pages that `./dev bench anchors` saved, with no browser.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use guide_page::anchor::{Elements, Located};
use guide_page::raw::{Attribute, ElementId, RawPage};
use guide_page::snapshot::Snapshot;
use serde::Deserialize;

const USAGE: &str = "anchor-lab FOLDER [--blind] [--misses]";
const VERSION: u32 = 1;
const KINDS: [&str; 7] = ["ids", "classes", "wrappers", "reordering", "twins", "rewording", "removal"];
/// In percent.
const LEAST_FOUND: f64 = 97.0;
const MOST_WRONG: f64 = 0.5;
const LEAST_SHARE: f64 = 15.0;

#[derive(Deserialize)]
struct Pair {
    version: u32,
    before: String,
    after: String,
    trials: Vec<Trial>,
}

#[derive(Deserialize)]
struct Trial {
    target: ElementId,
    truth: Option<ElementId>,
    changes: Vec<String>,
    css: Outcome,
    xpath: Outcome,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Found,
    Ambiguous,
    Lost,
    Wrong,
}

/// Counts for the anchor, the CSS path and the XPath.
#[derive(Default)]
struct Tally {
    trials: usize,
    present: usize,
    ambiguous: usize,
    found: [usize; 3],
    wrong: [usize; 3],
}

impl Tally {
    fn add(&mut self, trial: &Trial, anchor: Outcome) {
        self.trials += 1;
        self.present += usize::from(trial.truth.is_some());
        self.ambiguous += usize::from(anchor == Outcome::Ambiguous);
        for (way, outcome) in [anchor, trial.css, trial.xpath].into_iter().enumerate() {
            self.found[way] += usize::from(outcome == Outcome::Found);
            self.wrong[way] += usize::from(outcome == Outcome::Wrong);
        }
    }

    fn print(&self, name: &str) {
        let cell = |part, whole| if whole == 0 { "-".to_owned() } else { format!("{:.1}", percent(part, whole)) };
        let ways = (0..3).flat_map(|way| [cell(self.found[way], self.present), cell(self.wrong[way], self.trials)]);
        print_row(name, [self.trials.to_string(), cell(self.ambiguous, self.trials)].into_iter().chain(ways));
    }
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

fn print_row(name: &str, cells: impl Iterator<Item = String>) {
    println!("{name:<16}{}", cells.map(|cell| format!("{cell:>12}")).collect::<String>());
}

#[derive(Default)]
struct Lab {
    /// Hides `href` and `name` from anchors. It is a harder test than the one that has bars.
    is_blind: bool,
    lists_misses: bool,
    all: Tally,
    /// How many anchors find their element on the page that they were made on.
    found_unchanged: usize,
    groups: BTreeMap<String, Tally>,
    /// The longest that `Elements::of`, `anchor` and `locate` took.
    slowest: [Duration; 3],
}

impl Lab {
    fn timed<T>(&mut self, step: usize, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.slowest[step] = self.slowest[step].max(started.elapsed());
        result
    }

    fn elements(&mut self, json: &str) -> Result<Elements, Box<dyn Error>> {
        let mut page = RawPage::from_json(json)?;
        for attributes in page.nodes.iter_mut().filter_map(|node| node.attributes.as_mut()).filter(|_| self.is_blind) {
            let attributes = std::sync::Arc::make_mut(attributes);
            attributes.remove(&Attribute::Name);
            // Without the attribute it would be no link.
            attributes.entry(Attribute::Href).and_modify(String::clear);
        }
        let snapshot = Snapshot::of(&page);
        Ok(self.timed(0, || Elements::of(&page, &snapshot)))
    }

    fn score(&mut self, file: &Path) -> Result<(), Box<dyn Error>> {
        let pair: Pair = serde_json::from_str(&std::fs::read_to_string(file)?)?;
        if pair.version != VERSION {
            return Err(format!("it has version {}, and this build reads version {VERSION}", pair.version).into());
        }
        let (before, after) = (self.elements(&pair.before)?, self.elements(&pair.after)?);
        for trial in &pair.trials {
            let anchor = self.timed(1, || before.anchor(trial.target)).unwrap_or_default();
            self.found_unchanged += usize::from(before.locate(&anchor) == Located::Found(trial.target));
            let located = self.timed(2, || after.locate(&anchor));
            let outcome = match located {
                Located::Found(found) if Some(found) == trial.truth => Outcome::Found,
                Located::Found(_) => Outcome::Wrong,
                Located::Ambiguous(_) if trial.truth.is_none() => Outcome::Wrong,
                Located::Ambiguous(_) => Outcome::Ambiguous,
                Located::Lost => Outcome::Lost,
            };
            if self.lists_misses && outcome != if trial.truth.is_some() { Outcome::Found } else { Outcome::Lost } {
                let (name, json) = (file.file_stem().unwrap_or_default().display(), serde_json::to_string(&anchor)?);
                println!("{name}\t{}\t{outcome:?}\t{}\t{located:?}\t{json}", trial.target, trial.changes.join("+"));
            }
            let sort = if anchor.role.is_some_and(|role| role.is_control()) { "controls" } else { "other elements" };
            let untouched = trial.changes.is_empty().then_some("none to itself");
            for group in trial.changes.iter().map(String::as_str).chain(untouched).chain([sort]) {
                self.groups.entry(group.to_owned()).or_default().add(trial, outcome);
            }
            self.all.add(trial, outcome);
        }
        Ok(())
    }

    /// Says whether every bar was met.
    fn report(&self) -> bool {
        let [of, anchor, locate] = self.slowest.map(|time| time.as_millis());
        println!(
            "slowest: {of} ms to read a page's elements, {anchor} ms to make an anchor, {locate} ms to locate one\n"
        );
        let titles =
            ["trials", "% ambiguous", "% found", "% wrong", "CSS found", "CSS wrong", "XPath found", "XPath wrong"];
        print_row("change", titles.into_iter().map(str::to_owned));
        for name in KINDS.into_iter().chain(["none to itself", "controls", "other elements"]) {
            if let Some(tally) = self.groups.get(name) {
                tally.print(name);
            }
        }
        self.all.print("all");
        println!("\nfound on the unchanged page: {} of {}", self.found_unchanged, self.all.trials);

        let Tally { trials, present, found: [found, ..], wrong: [wrong, ..], .. } = self.all;
        let judge = |figure: String, bar: f64, holds: bool| {
            let verdict = format!(" (bar: {bar}%): {}", if holds { "ok" } else { "MISSED" });
            println!("{figure}{}", if self.is_blind { "" } else { &verdict });
            holds || self.is_blind
        };
        let rarest = KINDS.map(|kind| self.groups.get(kind).map_or(0, |tally| tally.trials)).into_iter().min();
        let share = percent(rarest.unwrap_or_default(), trials);
        let (found_share, wrong_share) = (percent(found, present), percent(wrong, trials));
        let verdicts = [
            self.is_blind
                || judge(format!("the rarest change hits {share:.1}% of targets"), LEAST_SHARE, share >= LEAST_SHARE),
            judge(format!("found: {found} of {present}, {found_share:.1}%"), LEAST_FOUND, found_share >= LEAST_FOUND),
            judge(format!("wrong: {wrong} of {trials}, {wrong_share:.2}%"), MOST_WRONG, wrong_share <= MOST_WRONG),
        ];
        !verdicts.contains(&false)
    }
}

fn run() -> Result<bool, String> {
    let mut lab = Lab::default();
    let mut folder = None;
    for argument in std::env::args_os().skip(1) {
        match argument.to_str() {
            Some("--blind") => lab.is_blind = true,
            Some("--misses") => lab.lists_misses = true,
            _ if folder.is_none() => folder = Some(PathBuf::from(argument)),
            _ => return Err(format!("{} is not understood", argument.display())),
        }
    }
    let folder = folder.ok_or("no folder was named")?;
    let entries = folder.read_dir().map_err(|error| format!("{} cannot be read: {error}", folder.display()))?;
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    files.sort();
    for file in files {
        lab.score(&file).map_err(|error| format!("{} is not a saved pair of pages: {error}", file.display()))?;
    }
    if lab.all.trials == 0 { Err(format!("{} holds no trial", folder.display())) } else { Ok(lab.report()) }
}

fn main() -> ExitCode {
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(problem) => {
            eprintln!("error: {problem}\n\nhint: run `{USAGE}` on a folder that `./dev bench anchors` saved");
            ExitCode::from(2)
        }
    }
}
