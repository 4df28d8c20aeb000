//! Whether a gesture completes the current step of a walkthrough.

use crate::gesture::{Gesture, GestureKind};
use crate::recording::{Action, Key, Step};
use guide_page::anchor::{Anchor, Elements};
use guide_page::snapshot::Role;

pub(super) enum Completion {
    NotDone,
    /// The person has begun to fill in the step's field.
    Typing,
    Done,
    /// The gesture ends this step, and may complete the next one too.
    DoneAndPassedOn,
}

pub(super) struct StepState {
    /// The gesture was made on the step's target.
    pub is_on_target: bool,
    /// An earlier gesture gave [`Completion::Typing`].
    pub has_entry: bool,
    /// The step's target has been found on the page.
    pub is_pointing: bool,
}

pub(super) fn of(step: &Step, gesture: &Gesture, elements: &Elements, state: StepState) -> Completion {
    let StepState { is_on_target, has_entry, is_pointing } = state;
    let role = step.target.as_ref().and_then(|target| target.role);
    // The kind of field is taken from the page, since an imported step may not know it.
    let is_multiline = |field: Anchor| {
        field.tag != "input" && field.role.is_some_and(|role| role.is_field() && role != Role::Combobox)
    };
    let touched_anchor = || gesture.element.and_then(|element| elements.anchor(element));
    let is_line_break = || touched_anchor().is_some_and(is_multiline);
    let is_select = || touched_anchor().is_some_and(|field| field.tag == "select");
    let is_on_keypad = || gesture.element.is_some_and(|key| elements.keypad_around(key).is_some());
    let is_choice = || gesture.element.is_some_and(|element| elements.choices_around(element).is_some());
    let is_digit = || is_on_keypad() && is_choice();
    let is_done = match (&step.action, &gesture.kind) {
        (_, GestureKind::Reroute) => false,
        (Action::Type { .. }, GestureKind::Entry { .. }) if is_on_target && is_select() => true,
        (Action::Type { .. }, GestureKind::Entry { .. }) if is_on_target => return Completion::Typing,
        (Action::Type { .. }, GestureKind::Press { .. }) if is_on_target && is_digit() => return Completion::Typing,
        (Action::Type { .. }, GestureKind::Press { .. }) if is_on_target && !is_on_keypad() => {
            role == Some(Role::Slider)
        }
        (Action::Type { .. }, GestureKind::Key { key: Key::Enter }) if is_line_break() => false,
        // What ends the typing may well be the next step.
        (Action::Type { .. }, _) if has_entry => return Completion::DoneAndPassedOn,
        (
            Action::Click,
            GestureKind::Press { .. } | GestureKind::Key { key: Key::Enter } | GestureKind::Entry { .. },
        ) => is_on_target,
        (Action::DoubleClick, GestureKind::Press { twice: true, .. }) => is_on_target,
        // Arrow keys move through radio buttons with no press.
        (Action::Pick { .. }, GestureKind::Entry { .. }) => is_on_target && is_choice(),
        (Action::Pick { .. }, GestureKind::Press { .. }) | (Action::Choose { .. }, GestureKind::Entry { .. }) => {
            is_on_target
        }
        // The focus stays in the field while its list is worked by keys.
        (Action::Pick { .. }, GestureKind::Key { key: Key::Enter }) => is_pointing,
        (Action::Upload { .. }, GestureKind::Entry { .. }) => {
            is_on_target || touched_anchor().is_some_and(|input| input.input_type == "file")
        }
        (Action::Check { on }, GestureKind::Entry { checked }) => is_on_target && on == checked,
        // A native box says itself how it ended up. A radio button that is on already says nothing.
        (Action::Check { on }, GestureKind::Press { .. } | GestureKind::Key { key: Key::Enter }) if is_on_target => {
            let control = gesture.element.and_then(|element| elements.control_at(element));
            let was_on = control.and_then(|control| elements.is_on(control));
            match control.and_then(|control| elements.anchor(control)) {
                Some(toggle) if toggle.role == Some(Role::Radio) => {
                    *on && (was_on == Some(true) || !toggle.is_native_toggle())
                }
                Some(toggle) => !toggle.is_native_toggle() && was_on != Some(*on),
                None => false,
            }
        }
        (Action::PressKey { key }, GestureKind::Key { key: pressed }) => key == pressed,
        // Leaving a field with the mouse does the job of the Tab key.
        (Action::PressKey { key: Key::Tab }, GestureKind::Press { .. } | GestureKind::Leave) => {
            return Completion::DoneAndPassedOn;
        }
        // Every kind is named, so that a new one cannot be left with no way to complete it.
        (
            Action::Open
            | Action::Click
            | Action::DoubleClick
            | Action::Type { .. }
            | Action::Choose { .. }
            | Action::Pick { .. }
            | Action::Upload { .. }
            | Action::Check { .. }
            | Action::PressKey { .. }
            | Action::Scroll { .. }
            | Action::Switch
            | Action::Close
            | Action::Read,
            _,
        ) => false,
    };
    if is_done { Completion::Done } else { Completion::NotDone }
}
