//! Whether a step deletes, pays or sends, going by what its control says.

use super::placeholders::filled;
use super::{Action, Key, Recording, Step};
use guide_page::anchor::Anchor;
use guide_page::phrase::spaced;
use guide_page::risk::{Risk, first_in, list, said_by};
use guide_page::snapshot::Role;

/// A link with more words is a headline, unless it starts with the verb.
const LONGEST_LINK: usize = 40;

fn of_control(control: &Anchor) -> Option<Risk> {
    if control.role.is_some_and(|role| role.is_field() || role.is_toggle() || role == Role::Tab) {
        return None;
    }
    let is_link = control.role == Some(Role::Link);
    let is_worded = control.caption().contains(char::is_alphabetic);
    let markup = [&control.hint, &control.test_id, &control.marker, &control.id].into_iter().chain(&control.classes);
    let mut labels = [&control.name, &control.text].into_iter().chain(markup.filter(|_| !is_worded));
    labels.find_map(|label| {
        let is_headline = is_link && label.chars().count() > LONGEST_LINK;
        let said = first_in(label, "").filter(|&(at, _)| at == 0 || !is_headline).map(|(_, risk)| risk);
        let is_folder = is_link && is_worded && control.twins == 0;
        said.or_else(|| said_by(label, "pictures ").filter(|_| !is_folder))
            .or(label.contains('🗑').then_some(Risk::Deletes))
    })
}

/// What a press of "OK" agrees to.
fn of_question(control: &Anchor) -> Option<Risk> {
    let nearby = [&control.section, &control.before];
    let asked = if control.dialog.is_empty() { &nearby[..] } else { &[&control.dialog][..] };
    let in_dialog = |words: &&&String| !control.dialog.is_empty() || words.contains(['?', '？']);
    let plainly = asked.iter().find_map(|words| said_by(words, ""));
    plainly.or_else(|| asked.iter().filter(in_dialog).find_map(|words| said_by(words, "asks ")))
}

fn agrees(control: &Anchor) -> bool {
    let words = spaced(control.caption());
    control.role.is_none_or(|role| role == Role::Button) && list("agrees").any(|word| words.starts_with(word))
}

impl Recording {
    /// The risk of the step at `index`, from 0.
    pub fn risk(&self, index: usize) -> Option<Risk> {
        let step = filled(self, self.steps.get(index)?);
        let before = self.steps[..index].last().map(|before| filled(self, before));
        let judged = match step.action {
            Action::Click | Action::DoubleClick => step.target.as_ref().and_then(|control| {
                let agreed = || of_question(control).or_else(|| self.asked_for(before.as_ref()?));
                of_control(control).or_else(|| agrees(control).then(agreed).flatten())
            }),
            // Enter presses the control that has the focus, or else the button beside the field.
            Action::PressKey { key: Key::Enter } => step.target.or_else(|| before?.target).and_then(|field| {
                let named = [field.caption(), &field.hint].into_iter().find_map(|name| said_by(name, "fields "));
                let is_search = field.role == Some(Role::Searchbox);
                let beside = || {
                    said_by(&field.after, "")
                        .filter(|&risk| risk != Risk::Deletes)
                        .or_else(|| said_by(&field.dialog, ""))
                };
                of_control(&field).or(named).or_else(beside).filter(|_| !is_search)
            }),
            Action::Open
            | Action::Type { .. }
            | Action::Choose { .. }
            | Action::Pick { .. }
            | Action::Upload { .. }
            | Action::Check { .. }
            | Action::PressKey { .. }
            | Action::Scroll { .. }
            | Action::Switch
            | Action::Close
            | Action::Read => None,
        };
        judged.or(step.risk)
    }

    /// The risk that the step before announced, by a press that brings up a question or by a choice from a list of
    /// actions.
    fn asked_for(&self, step: &Step) -> Option<Risk> {
        match &step.action {
            Action::Click => of_control(step.target.as_ref()?),
            Action::Choose { parameter } | Action::Pick { parameter } => {
                said_by(&self.parameter(parameter)?.example, "")
            }
            _ => None,
        }
    }
}
