//! The questions in `lab/questions/`, each with the nodes of its state that are right answers.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::graph::{self, State};

pub struct Question {
    pub id: String,
    pub kind: String,
    /// Nothing if the page has no answer.
    pub targets: Option<Vec<usize>>,
    pub text: String,
}

/// The states of `questions/PART/APP.txt` are in `graphs/APP.jsonl`.
pub fn graph_of(file: &Path) -> PathBuf {
    file.with_file_name("../../graphs").join(file.file_name().unwrap_or_default()).with_extension("jsonl")
}

pub fn read(file: &Path) -> Result<Vec<(State, Vec<Question>)>> {
    let text = std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let app = file.file_stem().unwrap_or_default().to_string_lossy();
    let graph = graph::read(&graph_of(file))?;
    let mut states: Vec<(State, Vec<Question>)> = graph.into_iter().map(|state| (state, Vec::new())).collect();
    let mut current = None;
    for (line, words) in (1..).zip(text.lines().map(str::trim)).filter(|(_, it)| !it.is_empty() && !it.starts_with('#'))
    {
        let place = || format!("line {line} of {}", file.display());
        if let Some(rest) = words.strip_prefix('@') {
            let id = rest.split_whitespace().next().unwrap_or_default();
            current = states.iter().position(|(state, _)| state.id == id);
            ensure!(current.is_some(), "{}: the graph has no state {id}", place());
        } else {
            let Some(current) = current else { bail!("{}: name a state with `@ ID` first", place()) };
            let (state, questions) = &mut states[current];
            questions.push(question(format!("{app}:{line}"), words, state).with_context(place)?);
        }
    }
    states.retain(|(_, questions)| !questions.is_empty());
    Ok(states)
}

fn question(id: String, words: &str, state: &State) -> Result<Question> {
    let [kind, targets, text] = words.splitn(3, ' ').collect::<Vec<_>>()[..] else {
        bail!("write a kind, the right nodes or -, and the question");
    };
    let numbers = targets.split(',').filter(|_| targets != "-");
    let targets = numbers.map(str::parse).collect::<Result<Vec<usize>, _>>().context("write nodes as 12,40")?;
    for &target in &targets {
        let is_target = state.nodes.get(target).is_some_and(|node| node.bounds.is_some() || node.role.is_control());
        ensure!(is_target, "node {target} is nothing that a beacon could go on");
    }
    ensure!(kind.starts_with("lang:") || (kind == "absent") == targets.is_empty(), "only what is absent has a -");
    let kind = if targets.is_empty() { "absent" } else { kind.split(':').next().unwrap_or_default() };
    Ok(Question {
        id,
        kind: kind.to_owned(),
        targets: Some(targets).filter(|it| !it.is_empty()),
        text: text.to_owned(),
    })
}
