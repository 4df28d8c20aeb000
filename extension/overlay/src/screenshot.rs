//! Taking one screenshot. It fails closed: the page is checked, captured and checked again, and
//! any doubt leaves the picture out.

use std::collections::BTreeMap;

use guide_core::messages::probe::Screen;
use guide_core::raw::{Attribute, DocumentId, ElementId, Fact, RawNode, RawPage};
use guide_core::snapshot::elements_showing_secrets;

use crate::picture;

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum Obstacle {
    Secret,
    Editor,
    Field,
    Code,
    Frame,
    Changed,
    PartlyRead,
    NotCaptured,
}

impl Obstacle {
    pub fn can_be_blacked_out(self) -> bool {
        self <= Obstacle::Frame
    }
}

pub(crate) struct Shoot {
    /// Set when another tab came to the front meanwhile.
    pub is_disturbed: bool,
    document: DocumentId,
    black_out: bool,
    private: BTreeMap<ElementId, Obstacle>,
    checked: Option<Screen>,
    captured: Option<String>,
}

pub(crate) enum Step {
    Inspect(Vec<ElementId>),
    Capture,
}

/// Nothing while there is more to do. Otherwise the JPEG in base64, or why there is none.
pub(crate) type Shot = Option<Result<String, Obstacle>>;

impl Shoot {
    pub fn new(page: &RawPage, black_out: bool) -> Result<Self, Obstacle> {
        if page.cut.is_some() {
            return Err(Obstacle::PartlyRead);
        }
        let secrets = elements_showing_secrets(page).into_iter().map(|element| (element, Obstacle::Secret));
        let private = page.nodes.iter().filter_map(|node| node.id.zip(obstacle(node))).chain(secrets).collect();
        Ok(Self { is_disturbed: false, document: page.document, black_out, private, checked: None, captured: None })
    }

    pub fn next_step(&self) -> Step {
        match (&self.checked, &self.captured) {
            (Some(_), None) => Step::Capture,
            _ => Step::Inspect(self.private.keys().copied().collect()),
        }
    }

    pub fn inspected(&mut self, screen: Screen) -> Shot {
        let is_same = self.checked.as_ref().is_none_or(|checked| *checked == screen);
        let in_view = screen.regions.iter().filter_map(|region| self.private.get(&region.element)).min();
        if let Some(&obstacle) = in_view.filter(|_| !self.black_out) {
            return Some(Err(obstacle));
        }
        if screen.changed || screen.document != self.document || self.is_disturbed || !is_same {
            return Some(Err(Obstacle::Changed));
        }
        let checked = self.checked.insert(screen);
        self.captured.as_ref().map(|captured| picture::prepare(captured, checked).ok_or(Obstacle::NotCaptured))
    }

    pub fn captured(&mut self, picture: Option<String>) -> Shot {
        self.captured = picture;
        self.captured.is_none().then_some(Err(Obstacle::NotCaptured))
    }
}

/// Judged by markup alone, whatever the snapshot makes of it: the probe says what is on screen.
fn obstacle(node: &RawNode) -> Option<Obstacle> {
    const NOT_FIELDS: [&str; 7] = ["button", "checkbox", "hidden", "image", "radio", "reset", "submit"];
    let has_role = |roles: &[&str]| {
        node.filled(Attribute::Role).is_some_and(|own| roles.iter().any(|role| own.to_ascii_lowercase().contains(role)))
    };
    match node.tag() {
        _ if node.has(Fact::Editable) => Some(Obstacle::Editor),
        _ if node.has(Fact::Unreadable) => Some(Obstacle::Frame),
        "input" if NOT_FIELDS.iter().any(|kind| node.attribute_is(Attribute::Type, kind)) => None,
        "input" | "select" | "textarea" => Some(Obstacle::Field),
        _ if has_role(&["combobox", "slider", "spinbutton"]) => Some(Obstacle::Field),
        "code" | "pre" | "samp" => Some(Obstacle::Code),
        _ => has_role(&["code"]).then_some(Obstacle::Code),
    }
}
