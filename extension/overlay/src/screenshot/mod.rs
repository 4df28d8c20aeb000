//! Taking one screenshot. It fails closed: the page is checked, captured and checked again, and
//! any doubt leaves it out.

mod redact;

use std::collections::BTreeMap;

use guide_page::raw::{Attribute, DocumentId, ElementId, Fact, RawNode, RawPage};
use guide_page::snapshot::elements_showing_secrets;
use guide_protocol::probe::Screen;

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum Obstacle {
    Secret,
    Editor,
    Field,
    Code,
    Picture,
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

pub(crate) struct Capture {
    is_disturbed: bool,
    document: DocumentId,
    black_out: bool,
    private: BTreeMap<ElementId, Obstacle>,
    checked: Option<Screen>,
    captured: Option<String>,
}

pub(crate) enum Step {
    Inspect(Vec<ElementId>),
    Take,
}

/// What became of the last [`Step`].
pub(crate) enum Progress {
    Inspected(Screen),
    Taken(Option<String>),
    Failed,
}

/// Nothing while there is more to do. Otherwise the JPEG in base64, or why there is none.
pub(crate) type Outcome = Option<Result<String, Obstacle>>;

impl Capture {
    pub fn new(page: &RawPage, black_out: bool) -> Result<Self, Obstacle> {
        if page.cut.is_some() {
            return Err(Obstacle::PartlyRead);
        }
        let secrets = elements_showing_secrets(page).into_iter().map(|element| (element, Obstacle::Secret));
        let private = obstacles(page).into_iter().chain(secrets).collect();
        Ok(Self { is_disturbed: false, document: page.document, black_out, private, checked: None, captured: None })
    }

    pub fn next_step(&self) -> Step {
        match (&self.checked, &self.captured) {
            (Some(_), None) => Step::Take,
            _ => Step::Inspect(self.private.keys().copied().collect()),
        }
    }

    /// Another tab has come to the front, so the capture may be of that one.
    pub fn disturb(&mut self) {
        self.is_disturbed = true;
    }

    pub fn advance(&mut self, progress: Progress) -> Outcome {
        match progress {
            Progress::Inspected(screen) => self.inspected(screen),
            Progress::Taken(jpeg) => self.captured(jpeg),
            Progress::Failed => Some(Err(Obstacle::Changed)),
        }
    }

    fn inspected(&mut self, screen: Screen) -> Outcome {
        let is_same = self.checked.as_ref().is_none_or(|checked| *checked == screen);
        let in_view = screen.regions.iter().filter_map(|region| self.private.get(&region.element)).min();
        if let Some(&obstacle) = in_view.filter(|_| !self.black_out) {
            return Some(Err(obstacle));
        }
        if screen.changed || screen.document != self.document || self.is_disturbed || !is_same {
            return Some(Err(Obstacle::Changed));
        }
        let checked = self.checked.insert(screen);
        self.captured.as_ref().map(|captured| redact::prepare(captured, checked).ok_or(Obstacle::NotCaptured))
    }

    fn captured(&mut self, jpeg: Option<String>) -> Outcome {
        self.captured = jpeg;
        self.captured.is_none().then_some(Err(Obstacle::NotCaptured))
    }
}

/// Judged by markup alone, whatever the snapshot makes of it: the probe says what is on screen.
fn obstacles(page: &RawPage) -> BTreeMap<ElementId, Obstacle> {
    /// A code that is drawn with boxes has hundreds, each of a few pixels.
    const MODULES: usize = 100;
    const LARGEST_MODULE: f32 = 16.0;
    let mut found = BTreeMap::new();
    // The elements around the node, each with the number of modules in it so far.
    let mut around: Vec<(&RawNode, usize)> = Vec::new();
    for node in page.nodes.iter().filter(|node| node.tag.is_some()) {
        while around.pop_if(|(outer, _)| outer.depth >= node.depth).is_some() {}
        found.extend(node.id.zip(obstacle(node)));
        // A styled box to tick hides its input, and is drawn beside it.
        if is_toggle(node) && is_hidden_input(node) {
            let drawn_in = around.iter().rev().find(|(outer, _)| sides(outer).is_some_and(|(short, _)| short > 4.0));
            found.extend(drawn_in.and_then(|(outer, _)| outer.id).zip(Some(Obstacle::Field)));
        }
        if node.has(Fact::Painted) && sides(node).is_some_and(|(_, long)| long > 0.0 && long <= LARGEST_MODULE) {
            for (outer, modules) in around.iter_mut().rev().take(2) {
                *modules += 1;
                found.extend(outer.id.filter(|_| *modules == MODULES).zip(Some(Obstacle::Picture)));
            }
        }
        around.push((node, 0));
    }
    found
}

fn obstacle(node: &RawNode) -> Option<Obstacle> {
    const NOT_FIELDS: [&str; 5] = ["button", "hidden", "image", "reset", "submit"];
    const SHOWS_VALUE: [Fact; 4] = [Fact::Field, Fact::Value, Fact::Choices, Fact::Keypad];
    let is_picture = matches!(node.tag(), "canvas" | "img" | "svg" | "video")
        || node.attribute_is(Attribute::Type, "image")
        || (node.has(Fact::Pictured) && !matches!(node.tag(), "html" | "body"));
    match node.tag() {
        _ if node.has(Fact::Editable) => Some(Obstacle::Editor),
        // Its probe is not asked what is on screen.
        _ if node.has(Fact::Unreadable) || node.has(Fact::Foreign) => Some(Obstacle::Frame),
        _ if is_picture && could_hold_code(node) => Some(Obstacle::Picture),
        "input" if NOT_FIELDS.iter().any(|kind| node.attribute_is(Attribute::Type, kind)) => None,
        "input" | "select" | "textarea" => Some(Obstacle::Field),
        _ if is_toggle(node) || SHOWS_VALUE.iter().any(|&fact| node.has(fact)) => Some(Obstacle::Field),
        "code" | "pre" | "samp" => Some(Obstacle::Code),
        _ => node.attribute_is(Attribute::Role, "code").then_some(Obstacle::Code),
    }
}

fn is_toggle(node: &RawNode) -> bool {
    ["checkbox", "radio"].iter().any(|kind| node.attribute_is(Attribute::Type, kind))
        || [Attribute::AriaChecked, Attribute::AriaPressed].iter().any(|&state| node.attribute(state).is_some())
}

fn is_hidden_input(node: &RawNode) -> bool {
    node.has(Fact::Transparent) || node.has(Fact::Absolute) || sides(node).is_none_or(|(short, _)| short <= 4.0)
}

/// A QR code is square, and a bar code or a line of text is long. Icons and most avatars are smaller than either.
fn could_hold_code(picture: &RawNode) -> bool {
    sides(picture).is_some_and(|(short, long)| short >= 42.0 || (short >= 12.0 && long >= 96.0))
}

/// In CSS pixels, the shorter first.
fn sides(node: &RawNode) -> Option<(f32, f32)> {
    node.bounds.map(|[_, _, width, height]| (width.min(height), width.max(height)))
}
