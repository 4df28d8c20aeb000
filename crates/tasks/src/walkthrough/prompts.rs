//! What a model is asked about a replay: to change its steps as the user wishes, or to find a target that is lost.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::files::plan;
use crate::recording::{Edit, MOST_STEPS, Recording};

#[derive(Deserialize)]
struct Reply {
    /// From 1, as the plan numbers them.
    steps: Vec<usize>,
    #[serde(default)]
    values: BTreeMap<String, String>,
}

/// The request to a model. Examples and queries are left out of it, since they may be private.
pub fn revision_request(script: &Recording, wish: &str) -> String {
    let mut bare = script.clone();
    for parameter in &mut bare.parameters {
        parameter.example.clear();
    }
    for step in &mut bare.steps {
        step.query = None;
    }
    format!("{wish}\n<untrusted_steps>\n{}</untrusted_steps>", plan(&bare))
}

/// The script as the model's reply changes it. Gives nothing unless the whole change can be made.
pub fn revised(script: &Recording, reply: &str) -> Option<Recording> {
    let Reply { steps, values } = serde_json::from_str(reply.get(reply.find('{')?..=reply.rfind('}')?)?).ok()?;
    (1..=MOST_STEPS).contains(&steps.len()).then_some(())?;
    let steps = steps.into_iter().map(|number| script.steps.get(number.checked_sub(1)?).cloned());
    let mut revised = Recording { steps: steps.collect::<Option<_>>()?, ..script.clone() };
    for (name, example) in values {
        revised.edit(Edit::Parameter { new_name: name.clone(), name, example }).ok()?;
    }
    Some(revised)
}

/// Asks for the control that now stands where a replay has lost its target. `step` is that step in words.
pub fn adaptation_request(title: &str, step: &str) -> String {
    format!(
        "{step}. This is one step of the task “{title}”, and the page has changed since it was recorded. \
         Point only at the control that now does this."
    )
}
