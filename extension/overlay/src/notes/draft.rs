//! The note that is being made or changed.

use guide_find::Search;
use guide_i18n::say;
use guide_page::anchor::{Anchor, Elements, Located};
use guide_page::raw::ElementId;
use guide_page::sanitize::{PageId, one_line};
use guide_protocol::notes::{DraftView, NoteForm, Purpose};
use guide_protocol::probe::{Mark, Shield};
use guide_tasks::gesture::GestureKind;
use guide_tasks::library::ItemId;
use guide_tasks::notes::{self, Colour, Conditions, Cue, Look, NOTE_LIMIT, Note, Placement, Scope, Shape, Stroke};
use serde::{Deserialize, Serialize};

use super::visit;
use crate::TabId;
use crate::moment::Moment;
use crate::probe_link::ProbeLink;

const MOST_STROKES: usize = 50;
/// A year, in seconds. A longer wait is as good as no limit, and an import would refuse the number.
const LONGEST_WAIT: u32 = 365 * 24 * 3600;

#[derive(Deserialize, Serialize)]
pub(super) struct Draft {
    pub serial: u32,
    pub tab: TabId,
    /// Absent for a new note.
    pub id: Option<ItemId>,
    pub note: Note,
    /// What has been typed and chosen so far, for a panel that is opened again.
    pub form: Option<NoteForm>,
    pub picking: Option<Purpose>,
    pub tool: Option<(Shape, Colour)>,
    /// A choice of element that waits for a reading.
    pub pending: Option<PendingPick>,
    /// The target, until the page has told its layout.
    #[serde(skip)]
    pub to_examine: Option<ElementId>,
}

#[derive(Deserialize, Serialize)]
pub(super) enum PendingPick {
    Find(String),
    Element(ElementId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum DraftError {
    NoWords,
    TooLong,
    NoTarget,
    NoStroke,
    NoQuestion,
    NoPattern,
    TooManyStrokes,
    OtherPage,
    NothingThere,
    NotFound,
}

impl DraftError {
    pub fn message(self) -> String {
        match self {
            Self::NoWords => say!("refusal-no-words"),
            Self::TooLong => say!("edit-too-long", limit = NOTE_LIMIT),
            Self::NoTarget => say!("refusal-no-target"),
            Self::NoStroke => say!("refusal-no-stroke"),
            Self::NoQuestion => say!("refusal-no-question"),
            Self::NoPattern => say!("refusal-no-pattern"),
            Self::TooManyStrokes => say!("refusal-many-strokes", strokes = MOST_STROKES),
            Self::OtherPage => say!("refusal-other-page"),
            Self::NothingThere => say!("refusal-nothing-there"),
            Self::NotFound => say!("refusal-not-found"),
        }
    }
}

impl Draft {
    pub fn new(serial: u32, tab: TabId, id: Option<ItemId>, note: Note) -> Self {
        Self { serial, tab, id, note, form: None, picking: None, tool: None, pending: None, to_examine: None }
    }

    pub fn shield(&self) -> Option<Shield> {
        self.picking.map(|_| Shield::Pick).or(self.tool.map(|(shape, colour)| Shield::Draw { shape, colour }))
    }

    /// Says whether the shield was there.
    pub fn lift_shield(&mut self) -> bool {
        self.picking.take().is_some() | self.tool.take().is_some()
    }

    pub fn set(&mut self, purpose: Purpose, anchor: Option<Anchor>) {
        self.picking = None;
        match purpose {
            Purpose::Target => {
                self.note.target = anchor;
                self.note.layout = None;
            }
            Purpose::Present => self.note.conditions.present = anchor,
            Purpose::Absent => self.note.conditions.absent = anchor,
        }
    }

    pub fn undo_stroke(&mut self) {
        if let Look::Drawing { strokes } = &mut self.note.look
            && strokes.pop().is_some()
            && strokes.is_empty()
        {
            self.set(Purpose::Target, None);
        }
    }

    fn pick(&mut self, element: ElementId, elements: &Elements, here: &PageId) -> Result<(), DraftError> {
        let purpose = self.picking.unwrap_or(Purpose::Target);
        self.set(purpose, Some(elements.anchor(element).ok_or(DraftError::NothingThere)?));
        if purpose == Purpose::Target {
            self.note.move_to(here);
            self.to_examine = Some(element);
        }
        Ok(())
    }

    pub fn on_gesture(&mut self, Moment { gesture, elements, .. }: &Moment, here: &PageId) -> Result<(), DraftError> {
        match (&gesture.kind, gesture.element, self.tool) {
            (GestureKind::Pick, Some(element), _) if self.picking.is_some() => self.pick(element, elements, here),
            (GestureKind::Stroke { points, regions }, _, Some((shape, colour))) => {
                let (element, points) =
                    notes::bind(shape, points, regions, elements).ok_or(DraftError::NothingThere)?;
                if self.note.target.is_none() {
                    self.pick(element, elements, here)?;
                } else if !self.note.was_made_at(here) && !self.is_showing_in(elements) {
                    return Err(DraftError::OtherPage);
                }
                let is_own =
                    self.note.target.as_ref().is_some_and(|own| elements.locate(own) == Located::Found(element));
                let target = elements.anchor(element).filter(|_| !is_own);
                match &mut self.note.look {
                    Look::Drawing { strokes } if strokes.len() < MOST_STROKES => {
                        strokes.push(Stroke { shape, colour, points, target });
                        Ok(())
                    }
                    _ => Err(DraftError::TooManyStrokes),
                }
            }
            _ => Ok(()),
        }
    }

    /// A saved drawing may be for a whole site. Where it does not show, one more stroke would lose it everywhere.
    fn is_showing_in(&self, elements: &Elements) -> bool {
        self.id.is_some() && !self.marks(elements).is_empty()
    }

    /// Makes the pick that waited for a reading, if that has come.
    pub fn advance(&mut self, here: &PageId, link: &ProbeLink) -> Result<(), DraftError> {
        let ready = link.reading().zip(link.elements()).filter(|_| self.pending.is_some() && link.is_settled());
        let Some((reading, elements)) = ready else { return Ok(()) };
        let index = reading.index();
        let element = match self.pending.take() {
            Some(PendingPick::Element(element)) => Some(element),
            Some(PendingPick::Find(words)) => {
                let finding = Search::new(&index, &words, false).finding(&index);
                finding.hits().first().and_then(|hit| index.snapshot().nodes[hit.target].element)
            }
            None => None,
        };
        self.pick(element.ok_or(DraftError::NotFound)?, elements, here)
    }

    /// Its conditions do not hide it while it is being made.
    pub fn marks(&self, elements: &Elements) -> Vec<Mark> {
        let look = if matches!(self.note.look, Look::Drawing { .. }) { self.note.look.clone() } else { Look::Outline };
        let bare = Note { look, target: self.note.target.clone(), ..Note::default() };
        match bare.place(elements) {
            Placement::Shown(found) if !found.is_empty() => visit::marks(ItemId::default(), &bare, &found),
            _ => Vec::new(),
        }
    }

    pub fn finished(&self, form: NoteForm) -> Result<Note, DraftError> {
        let text = form.text.trim().lines().map(one_line).collect::<Vec<_>>().join("\n");
        let look = match (&self.note.look, form.look) {
            (Look::Drawing { .. }, _) | (_, None | Some(Look::Drawing { .. })) => self.note.look.clone(),
            (_, Some(look)) => look,
        };
        let scope = match form.scope {
            Scope::Pattern { pattern } => Scope::Pattern { pattern: pattern.trim().to_owned() },
            scope => scope,
        };
        let saved = match &look {
            Look::Cue { cue: Cue::Ask { question: words } | Cue::Walkthrough { subject: words } } => words.as_str(),
            _ => "",
        };
        let pattern = if let Scope::Pattern { pattern } = &scope { Some(pattern.as_str()) } else { None };
        let is_long = |words: &&str| words.chars().count() > NOTE_LIMIT;
        match &look {
            _ if [&text, saved, pattern.unwrap_or_default(), &form.url_contains].iter().any(is_long) => {
                return Err(DraftError::TooLong);
            }
            _ if pattern == Some("") => return Err(DraftError::NoPattern),
            Look::Drawing { strokes } if strokes.is_empty() => return Err(DraftError::NoStroke),
            Look::Pin | Look::Outline if self.note.target.is_none() => return Err(DraftError::NoTarget),
            Look::Pin | Look::Notice | Look::Cue { .. } if text.is_empty() => return Err(DraftError::NoWords),
            Look::Cue { cue: Cue::Ask { .. } } if saved.trim().is_empty() => return Err(DraftError::NoQuestion),
            _ => {}
        }
        let conditions = Conditions {
            url_contains: form.url_contains.trim().to_owned(),
            wait_seconds: form.wait_seconds.filter(|&seconds| seconds <= LONGEST_WAIT),
            ..self.note.conditions.clone()
        };
        Ok(Note { text, look, scope, conditions, is_imported: false, ..self.note.clone() })
    }

    pub fn view(&self, recordings: Vec<String>) -> DraftView {
        let Note { text, look, target, scope, conditions, .. } = &self.note;
        let strokes = if let Look::Drawing { strokes } = look { Some(strokes.len()) } else { None };
        let called = |anchor: &Option<Anchor>| anchor.as_ref().map(guide_i18n::caption);
        DraftView {
            serial: self.serial,
            form: self.form.clone().unwrap_or_else(|| NoteForm {
                text: text.clone(),
                look: strokes.is_none().then(|| look.clone()),
                scope: scope.clone(),
                url_contains: conditions.url_contains.clone(),
                wait_seconds: conditions.wait_seconds,
            }),
            picking: self.picking,
            tool: self.tool,
            strokes: strokes.unwrap_or(0),
            target: called(target),
            present: called(&conditions.present),
            absent: called(&conditions.absent),
            page: self.note.page_id().to_string(),
            recordings,
        }
    }
}
