//! The author's changes to a recording.

use serde::{Deserialize, Serialize};

use super::placeholders::{placeholder, strings_of};
use super::{Action, MOST_STEPS, Recording, Step, parameter_name};
use guide_page::sanitize::{PageId, one_line};

/// In characters.
const LINE_LIMIT: usize = 160;
const TEXT_LIMIT: usize = 2000;

/// Steps count from 0.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Edit {
    Rename {
        title: String,
    },
    Describe {
        description: String,
    },
    /// A step's note, its address, and what its target is called.
    Step {
        step: usize,
        note: String,
        page: String,
        label: Option<String>,
    },
    Move {
        step: usize,
        to: usize,
    },
    /// A step that only tells the person something.
    Insert {
        before: usize,
        note: String,
    },
    Remove {
        step: usize,
    },
    Parameter {
        name: String,
        new_name: String,
        example: String,
    },
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum EditError {
    NoSuchPart,
    Blank,
    TooLong(usize),
    TooManySteps,
    NotAnAddress,
    NameTaken,
    SecretExample,
}

fn within(limit: usize, text: &str) -> Result<String, EditError> {
    let lines: Vec<String> = text.trim().lines().map(one_line).collect();
    let text = lines.join(if limit == TEXT_LIMIT { "\n" } else { " " });
    if text.chars().count() > limit { Err(EditError::TooLong(limit)) } else { Ok(text) }
}

fn filled(text: String) -> Result<String, EditError> {
    if text.is_empty() { Err(EditError::Blank) } else { Ok(text) }
}

impl Recording {
    /// On an error, nothing has changed.
    pub fn edit(&mut self, edit: Edit) -> Result<(), EditError> {
        match edit {
            Edit::Rename { title } => self.title = filled(within(LINE_LIMIT, &title)?)?,
            Edit::Describe { description } => self.description = within(TEXT_LIMIT, &description)?,
            Edit::Step { step, note, page, label } => self.edit_step(step, &note, &page, label.as_deref())?,
            Edit::Move { step, to } if step.max(to) < self.steps.len() => {
                let moved = self.steps.remove(step);
                self.steps.insert(to, moved);
            }
            Edit::Insert { before, note } => {
                let beside = self.steps.get(before).or(self.steps.last()).cloned().unwrap_or_default();
                let note = filled(within(TEXT_LIMIT, &note)?)?;
                let step =
                    Step { action: Action::Read, note, page: beside.page, query: beside.query, ..Step::default() };
                self.splice(before, false, Recording { steps: vec![step], ..Recording::default() })?;
            }
            Edit::Remove { step } => self.splice(step, true, Recording::default())?,
            Edit::Parameter { name, new_name, example } => self.edit_parameter(&name, &new_name, &example)?,
            Edit::Move { .. } => return Err(EditError::NoSuchPart),
        }
        Ok(())
    }

    fn edit_step(&mut self, at: usize, note: &str, page: &str, label: Option<&str>) -> Result<(), EditError> {
        let step = self.steps.get_mut(at).ok_or(EditError::NoSuchPart)?;
        let (note, label) = (within(TEXT_LIMIT, note)?, label.map(|label| within(LINE_LIMIT, label)).transpose()?);
        if page != step.address() {
            let written = PageId::written(page.trim());
            if written.page.is_empty() {
                return Err(EditError::NotAnAddress);
            }
            step.move_to(&written);
        }
        if let Some((target, label)) =
            step.target.as_mut().zip(label).filter(|(target, label)| target.caption() != label)
        {
            target.name = label;
        }
        step.note = note;
        Ok(())
    }

    fn edit_parameter(&mut self, name: &str, new_name: &str, example: &str) -> Result<(), EditError> {
        let new_name = if new_name == name { name.to_owned() } else { parameter_name(&filled(one_line(new_name))?) };
        if new_name != name && self.parameter(&new_name).is_some() {
            return Err(EditError::NameTaken);
        }
        let example = within(LINE_LIMIT, example)?;
        let index = self.parameters.iter().position(|other| other.name == name).ok_or(EditError::NoSuchPart)?;
        if self.parameters[index].secret && !example.is_empty() {
            return Err(EditError::SecretExample);
        }
        self.parameters[index].example = example;
        self.rename_parameter(index, new_name);
        Ok(())
    }

    pub(crate) fn rename_parameter(&mut self, index: usize, name: String) {
        let old = std::mem::replace(&mut self.parameters[index].name, name.clone());
        let rewrite = |text: &mut String| *text = text.replace(&placeholder(&old), &placeholder(&name));
        for step in &mut self.steps {
            if let Some(used) = step.action.parameter_mut().filter(|used| **used == old) {
                used.clone_from(&name);
            }
            for text in strings_of(step) {
                rewrite(text);
            }
        }
        rewrite(&mut self.title);
        rewrite(&mut self.description);
    }

    /// Puts the steps of `more` before a step, or in its place. Parameters that no step uses any more go.
    pub fn splice(&mut self, at: usize, replace: bool, mut more: Recording) -> Result<(), EditError> {
        let end = at.saturating_add(usize::from(replace));
        let replaced = self.steps.get(at..end).ok_or(EditError::NoSuchPart)?;
        if self.steps.len() - replaced.len() + more.steps.len() > MOST_STEPS {
            return Err(EditError::TooManySteps);
        }
        // A step that is recorded again keeps its note, and its parameter with the example.
        let mut kept =
            replaced.first().and_then(|step| step.action.parameter()).and_then(|name| self.parameter(name)).cloned();
        if let Some((new, old)) = more.steps.first_mut().zip(replaced.first()) {
            new.note.clone_from(&old.note);
        }
        let here = replaced.first().or(self.steps[..at].last()).map_or(0, |step| step.tab);
        let highest = self.steps.iter().map(|step| step.tab.max(step.opens_tab.unwrap_or(0))).max().unwrap_or(0);
        // The later steps go on in the tab that the old step opened.
        let reopened = replaced.first().and_then(|step| step.opens_tab);
        let renumber = |tab: u32| match (tab, reopened) {
            (0, _) => here,
            (1, Some(reopened)) => reopened,
            _ => highest.saturating_add(tab),
        };
        for step in &mut more.steps {
            step.tab = renumber(step.tab);
            step.opens_tab = step.opens_tab.map(renumber);
            if let Some(name) = step.action.parameter_mut() {
                let secret = more.parameters.iter().any(|parameter| parameter.name == *name && parameter.secret);
                let same = kept.take_if(|kept| kept.secret == secret).map(|kept| kept.name);
                *name = same.unwrap_or_else(|| self.add_parameter(name, secret));
            }
        }
        let is_switch_to = |step: &Step, tab| step.action == Action::Switch && step.tab == tab;
        let next = self.steps.get(end);
        more.steps.pop_if(|last| next.is_some_and(|next| is_switch_to(next, last.tab) && is_switch_to(last, next.tab)));
        self.steps.splice(at..end, more.steps);
        self.drop_unused_parameters();
        Ok(())
    }

    pub(crate) fn drop_unused_parameters(&mut self) {
        let steps = &mut self.steps;
        self.parameters.retain(|parameter| {
            let mention = placeholder(&parameter.name);
            let is_in_heading = self.title.contains(&mention) || self.description.contains(&mention);
            is_in_heading
                || steps.iter_mut().any(|step| {
                    step.action.parameter() == Some(&parameter.name)
                        || strings_of(step).any(|text| text.contains(&mention))
                })
        });
    }
}
