//! Turns what a person does into steps. Times are in milliseconds, and a tab is the browser's number for it.

use serde::{Deserialize, Serialize};

use super::{Action, Key, MOST_STEPS, Recording, Step};
use crate::gesture::{Gesture, GestureKind};
use guide_page::anchor::{Anchor, Elements, Located};
use guide_page::raw::{DocumentId, ElementId};
use guide_page::sanitize::{PageId, asks_for_password};
use guide_page::snapshot::Role;

/// A page that leaves later than this after a gesture did so for its own reasons.
const CAUSED_WITHIN: u64 = 10_000;
/// A tab that opens later than this after a gesture was not opened by it. It is short, since Chrome names the page as
/// the opener even of a tab made by Ctrl+T.
const OPENED_WITHIN: u64 = 1500;
/// A navigation that follows another this soon is a redirect, or the same one reported again.
const SAME_MOVE_WITHIN: u64 = 1500;
/// A press on something with more elements than this, and no role, is a press on the background.
const LARGEST_TARGET: usize = 40;

type Touch = (DocumentId, ElementId);

/// What a step's parameter is called, if it has one.
struct Entry {
    label: String,
    is_secret: bool,
}

impl Entry {
    fn of_field(field: &Anchor) -> Self {
        // "Show password" makes the field an ordinary one.
        let is_shown = field.input_type == "text" && [field.caption(), &field.field].into_iter().any(asks_for_password);
        Self { label: field.caption().to_owned(), is_secret: is_shown || field.input_type == "password" }
    }
}

/// Where the person is, on a tab that is shared.
pub struct Location<'a> {
    pub page: &'a PageId,
    /// Differs for each URL, even where `page` does not.
    pub url_hash: u64,
    /// Absent until the page has been read.
    pub document: Option<DocumentId>,
    pub is_loading: bool,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Recorder {
    pub recording: Recording,
    /// A tab's position here is its number in the recording. The page is its last.
    tabs: Vec<(i32, PageId)>,
    tab: i32,
    url_hash: u64,
    document: Option<DocumentId>,
    /// What the last step was done to, and when.
    touched: Option<Touch>,
    touched_at: u64,
    /// The fields that have a step since the last press of a button.
    entered: Vec<Touch>,
    /// The keypad that is being pressed, and how many steps there were once it had its own.
    keypad: Option<(Touch, usize)>,
    moved_at: Option<u64>,
    /// A navigation before this time was started by the page. It expires, since a download or a jump to a section
    /// starts one that never arrives.
    departing_until: u64,
    /// The document that the last step, an `Open` or a `Switch`, was seen to leave.
    opened_from: Option<DocumentId>,
    /// The last step existed before the latest navigation, which only changed its address.
    is_redirected: bool,
    has_gap: bool,
    /// The recorder was not running for a moment, and has not seen the page since.
    was_suspended: bool,
}

impl Recorder {
    /// Starts with an `Open` step if `is_whole`. Steps that will be spliced into another recording need none.
    pub fn start(tab: i32, at: &Location, is_whole: bool) -> Self {
        let tabs = vec![(tab, at.page.to_owned())];
        let mut recorder = Self { tabs, tab, url_hash: at.url_hash, document: at.document, ..Self::default() };
        if is_whole {
            recorder.push(Action::Open, None, at.page);
        }
        recorder
    }

    pub fn is_full(&self) -> bool {
        self.recording.steps.len() >= MOST_STEPS
    }

    /// The recorder runs again after its worker was stopped. Chrome drops a message to a stopped worker if the page
    /// leaves before the worker is up, so a move that has no gesture before it may hide a lost one.
    pub fn resume(&mut self) {
        self.was_suspended = true;
    }

    /// Called while the tab in front is not shared, so that the next step is marked as coming after a gap.
    pub fn on_unshared_tab(&mut self, now: u64, tab: i32, is_loading: bool) {
        if tab == self.tab {
            if now < self.departing_until {
                self.mark_last_step_as_navigating(now);
            }
            // The way back to a shared page is not recorded, so the arrival must become a step of its own.
            self.departing_until = 0;
            self.moved_at = None;
        }
        // A new tab has no address for a moment, even on a site that will be shared by itself.
        self.has_gap |= !is_loading || tab == self.tab;
    }

    pub fn on_location(&mut self, now: u64, tab: i32, at: &Location) {
        let is_new_document = self.document.zip(at.document).is_some_and(|(before, now)| before != now);
        let has_moved = self.url_hash != at.url_hash || is_new_document;
        let is_same_move = self.moved_at.is_some_and(|moved| now < moved + SAME_MOVE_WITHIN);
        let last = self.recording.steps.last().map(|step| &step.action);
        if tab != self.tab {
            self.tab = tab;
            self.document = None;
            self.push(Action::Switch, None, at.page);
        } else if has_moved && now < self.departing_until {
            self.mark_last_step_as_navigating(now);
        } else if has_moved && self.was_suspended {
            self.has_gap = true;
            self.push(Action::Open, None, at.page);
            self.opened_from = self.document;
        } else if has_moved && is_same_move && matches!(last, Some(Action::Open | Action::Switch)) {
            if let Some(step) = self.recording.steps.last_mut() {
                step.move_to(at.page);
            }
            self.opened_from = self.document;
            self.is_redirected = true;
        } else if has_moved && !is_same_move {
            self.push(Action::Open, None, at.page);
            self.opened_from = self.document;
        }
        if has_moved || (at.is_loading && self.moved_at.is_some()) {
            self.moved_at = Some(now);
            self.departing_until = 0;
        } else if !is_same_move {
            self.moved_at = None;
        }
        self.was_suspended &= !has_moved && (at.is_loading || at.document.is_none());
        if has_moved {
            // The new document may be seen much later than its address, and is no second move.
            self.entered = Vec::new();
            self.document = None;
        }
        self.url_hash = at.url_hash;
        self.document = at.document.or(self.document);
        let number = self.number(tab);
        at.page.clone_into(&mut self.tabs[number as usize].1);
        self.recording.learn_words(at.page);
    }

    /// The page in front has opened a tab.
    pub fn tab_opened(&mut self, now: u64, tab: i32) {
        if self.touched.is_some() && now < self.touched_at + OPENED_WITHIN {
            let number = self.number(tab);
            if let Some(step) = self.recording.steps.last_mut() {
                step.opens_tab.get_or_insert(number);
            }
        }
    }

    pub fn tab_closed(&mut self, tab: i32) {
        if let Some((_, page)) = self.tabs.iter().find(|(known, page)| *known == tab && !page.page.is_empty()).cloned()
        {
            let front = std::mem::replace(&mut self.tab, tab);
            self.push(Action::Close, None, &page);
            self.tab = front;
        }
    }

    /// Records a gesture. `elements` and `page` are as they were at its moment.
    pub fn on_gesture(&mut self, now: u64, gesture: &Gesture, elements: &Elements, page: &PageId) {
        // The report of a route change can arrive before the report of the press that caused it.
        let is_recent = self.moved_at.is_some_and(|moved| now < moved + SAME_MOVE_WITHIN);
        let is_overtaken = self.opened_from == Some(gesture.document) && is_recent;
        let is_move = matches!(gesture.kind, GestureKind::Depart | GestureKind::Reroute);
        let is_late = |last: &&mut Step| is_overtaken && (is_move || !last.page_id().is(page));
        let has_moved = match self.recording.steps.last_mut().filter(is_late) {
            // What was taken for a redirect after the arrival was this press.
            Some(arrival) if self.is_redirected => {
                arrival.move_to(page);
                true
            }
            Some(_) => self.recording.steps.pop().is_some(),
            None => false,
        };
        self.opened_from = None;
        self.recording.learn_words(page);
        match (&gesture.kind, gesture.element) {
            (GestureKind::Depart | GestureKind::Reroute, _) if has_moved => self.departing_until = 0,
            (GestureKind::Depart, _) => self.departing_until = now + CAUSED_WITHIN,
            (GestureKind::Reroute, _) => self.departing_until = self.departing_until.max(now + SAME_MOVE_WITHIN),
            (GestureKind::Press { .. } | GestureKind::Entry { .. } | GestureKind::Key { .. }, Some(element)) => {
                self.moved_at.take_if(|_| !has_moved);
                self.departing_until = 0;
                self.take_step(gesture, element, elements, page);
                self.touched_at = now;
            }
            (GestureKind::EnterFrame, Some(frame)) => self.mark_unheard(now, (gesture.document, frame), elements, page),
            _ => {}
        }
        if has_moved {
            self.mark_last_step_as_navigating(now);
        }
    }

    /// What is done in a frame that cannot be heard leaves one step, which points at the frame.
    fn mark_unheard(&mut self, now: u64, touch: Touch, elements: &Elements, page: &PageId) {
        if self.touched != Some(touch) {
            self.has_gap = true;
            self.push(Action::Read, elements.anchor(touch.1), page);
            self.touched = Some(touch);
        }
        self.touched_at = now;
    }

    fn mark_last_step_as_navigating(&mut self, now: u64) {
        let is_cause = now < self.touched_at + CAUSED_WITHIN;
        let last = self.recording.steps.last_mut().filter(|step| !matches!(step.action, Action::Open | Action::Switch));
        if let Some(step) = last {
            step.navigates |= is_cause;
        }
    }

    fn take_step(&mut self, gesture: &Gesture, element: ElementId, elements: &Elements, page: &PageId) {
        let control = elements.control_at(element);
        let pressed = control.unwrap_or(element);
        let is_on_keypad = elements.keypad_around(element).is_some();
        self.keypad.take_if(|_| !is_on_keypad);
        let group = elements.choices_around(element).or_else(|| list_under_focus(pressed, &gesture.kind, elements));
        if let Some(group) = group {
            return self.choose(gesture, group, elements.role(pressed), elements, page);
        }
        let element = pressed;
        let Some(mut target) = elements.anchor(element) else { return };
        let touch = (gesture.document, element);
        let is_again = self.touched == Some(touch);
        let is_entered = self.entered.contains(&touch);
        let is_multiline = target.role.is_some_and(Role::is_field) && !matches!(&*target.tag, "input" | "select");
        let was_on = elements.is_on(element);
        let parameter = String::new();
        let action = match gesture.kind {
            GestureKind::Entry { checked } if target.is_native_toggle() => Action::Check { on: checked },
            GestureKind::Entry { .. } if is_entered => return,
            GestureKind::Entry { .. } if target.input_type == "file" => Action::Upload { parameter },
            GestureKind::Entry { .. } if target.tag == "select" => Action::Choose { parameter },
            GestureKind::Entry { .. } => Action::Type { parameter },
            // A line break is part of what was typed, and a Tab that ends no entry only moves the focus.
            GestureKind::Key { key: Key::Enter } if is_multiline && target.role != Some(Role::Combobox) => return,
            GestureKind::Key { key: Key::Tab } if !(is_again && is_entered) => return,
            GestureKind::Key { key } if key != Key::Enter || target.role.is_none_or(Role::is_field) => {
                Action::PressKey { key }
            }
            _ if target.is_native_toggle() || is_entered => return,
            _ if target.role == Some(Role::Slider) => Action::Type { parameter },
            GestureKind::Press { dragged: true, .. } => return,
            _ if let Some(was_on) = was_on => Action::Check { on: !was_on },
            _ if control.is_none() && elements.size(element) > LARGEST_TARGET => return,
            _ if control.is_none() && matches!(&*target.tag, "html" | "body") => return,
            _ if is_again && (target.role.is_some_and(Role::is_field) || target.input_type == "file") => return,
            GestureKind::Press { twice: true, .. } if is_again => Action::DoubleClick,
            _ => Action::Click,
        };
        if matches!(action, Action::Upload { .. }) && !is_again && elements.locate(&target) == Located::Lost {
            // The input is hidden behind a button, which is what a person must be shown.
            let button = self.recording.steps.last().filter(|step| step.action == Action::Click);
            if let Some(button) = button.and_then(|step| step.target.clone()) {
                target = Anchor { selector: target.selector, ..button };
                self.touched = Some(touch);
            }
        }
        self.note_scrolling(gesture, element, elements, page);
        let entry = Entry::of_field(&target);
        self.add(action, target, entry, touch, page);
    }

    /// Which option, day or key it was is a value, so only its group is kept.
    fn choose(&mut self, gesture: &Gesture, group: ElementId, role: Option<Role>, elements: &Elements, page: &PageId) {
        let Some(anchor) = elements.anchor(group) else { return };
        let target = Anchor { text: String::new(), row: String::new(), ..anchor };
        let touch = (gesture.document, group);
        let is_again = self.touched == Some(touch);
        let is_keypad = elements.keypad_around(group).is_some();
        let is_radio = matches!(role, Some(Role::Radio | Role::Menuitemradio));
        let parameter = String::new();
        let action = match gesture.kind {
            GestureKind::Key { key: Key::Tab } => return,
            GestureKind::Key { key: Key::Escape } => Action::PressKey { key: Key::Escape },
            // Keys such as Delete that came between two digits were part of the entry.
            _ if let Some((_, steps)) = self.keypad.filter(|&(keypad, _)| keypad == touch) => {
                self.recording.steps.truncate(steps);
                return;
            }
            _ if is_keypad => Action::Type { parameter },
            // A press on a native input is reported again as an entry, and a group of radio buttons has one answer.
            _ if is_again && (is_radio || matches!(gesture.kind, GestureKind::Entry { .. })) => return,
            _ => Action::Pick { parameter },
        };
        // A list is named by the field that opened it, and a group that is always there by the words before it.
        let opener = self.recording.steps.last().and_then(|step| step.target.as_ref());
        let fallback = opener.filter(|_| !is_radio && !is_keypad).map_or(&*target.before, Anchor::caption);
        let label = if target.caption().is_empty() { fallback } else { target.caption() }.to_owned();
        self.note_scrolling(gesture, group, elements, page);
        self.add(action, target, Entry { label, is_secret: is_keypad }, touch, page);
        self.keypad = is_keypad.then_some((touch, self.recording.steps.len()));
    }

    /// Scrolling matters only when it brought the target into the page, as in an endless list.
    fn note_scrolling(&mut self, gesture: &Gesture, element: ElementId, elements: &Elements, page: &PageId) {
        if let Some(scrolled) = gesture.scrolled.filter(|scrolled| element > scrolled.newest) {
            let pane = scrolled.pane.and_then(|pane| elements.anchor(pane));
            self.push(Action::Scroll { x: scrolled.x, y: scrolled.y }, pane, page);
        }
    }

    fn add(&mut self, mut action: Action, target: Anchor, entry: Entry, touch: Touch, page: &PageId) {
        // A click that only focused the target, or began a double click, is merged into this step.
        let absorbs = action.parameter().is_some() || action == Action::DoubleClick;
        let is_lead_up = |step: &mut Step| absorbs && self.touched == Some(touch) && step.action == Action::Click;
        self.has_gap |= self.recording.steps.pop_if(is_lead_up).is_some_and(|step| step.after_gap);
        if self.is_full() {
            return;
        }
        let is_pick = matches!(action, Action::Pick { .. });
        let stays_in_form = matches!(action, Action::Check { .. } | Action::PressKey { key: Key::Tab });
        match action.parameter_mut() {
            Some(name) => {
                *name = self.recording.add_parameter(&entry.label, entry.is_secret);
                self.entered.extend((!is_pick).then_some(touch));
            }
            None if stays_in_form => {}
            None => self.entered.clear(),
        }
        self.push(action, Some(target), page);
        self.touched = Some(touch);
    }

    fn push(&mut self, action: Action, target: Option<Anchor>, page: &PageId) {
        if !self.is_full() {
            let (tab, after_gap) = (self.number(self.tab), std::mem::take(&mut self.has_gap));
            self.recording.steps.push(Step {
                action,
                target,
                page: page.page.clone(),
                query: page.query.clone(),
                tab,
                after_gap,
                ..Step::default()
            });
            self.touched = None;
            self.opened_from = None;
            self.is_redirected = false;
        }
    }

    fn number(&mut self, tab: i32) -> u32 {
        let known = self.tabs.iter().position(|(known, _)| *known == tab);
        known.unwrap_or_else(|| {
            self.tabs.push((tab, PageId::default()));
            self.tabs.len() - 1
        }) as u32
    }
}

/// The list that Enter chose from, with the focus on the list or on what opened it. In a box that can be typed in,
/// Enter may as well send the words.
fn list_under_focus(element: ElementId, kind: &GestureKind, elements: &Elements) -> Option<ElementId> {
    let is_native = || elements.anchor(element).is_some_and(|it| matches!(&*it.tag, "input" | "select" | "textarea"));
    match elements.role(element)? {
        _ if *kind != (GestureKind::Key { key: Key::Enter }) || is_native() => None,
        Role::Listbox => Some(element),
        Role::Combobox => elements.open_list(element),
        _ => None,
    }
}
