//! Turns a set of saved pages into the lab's own files, so that weights can be fitted on it with no browser.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use guide_page::snapshot;

use crate::graph::State;
use crate::questions::{Question, graph_of};
use crate::{crawl, saved};

/// Writes saved pages as a file of questions and its graph.
pub fn write(pages: &[saved::Page], file: &Path) -> Result<()> {
    let (mut graph, mut text) = (String::new(), "# Model-written and model-labelled.\n".to_owned());
    for (number, page) in pages.iter().enumerate() {
        let state = State { id: format!("page-{number}"), ..crawl::visit(&page.raw).state };
        writeln!(graph, "{}", serde_json::to_string(&state)?)?;
        writeln!(text, "@ {}", state.id)?;
        for Question { kind, targets, text: words, .. } in &page.questions {
            let controls = targets.iter().flatten().filter(|&&at| {
                state.nodes[at].role.is_control() || state.nodes[at].states.contains(&snapshot::State::Unreadable)
            });
            let numbers = controls.map(usize::to_string).collect::<Vec<_>>().join(",");
            match targets {
                None => writeln!(text, "absent - {words}")?,
                Some(_) if numbers.is_empty() => {}
                Some(_) => writeln!(text, "{kind} {numbers} {words}")?,
            }
        }
    }
    std::fs::write(graph_of(file), graph)?;
    Ok(std::fs::write(file, text)?)
}
