//! A page as anchors need it: its elements, and the visible phrases among them.

use std::ops::Range;

use super::strings::{Str, Strings};
use crate::raw::{Attribute, ElementId, Fact};
use crate::snapshot::Role;

/// The attributes that hold a test id, with their spelling. An element's first is the one that counts.
pub(super) const TEST_IDS: [(Attribute, &str); 5] = [
    (Attribute::DataTestid, "data-testid"),
    (Attribute::DataTestId, "data-test-id"),
    (Attribute::DataTest, "data-test"),
    (Attribute::DataCy, "data-cy"),
    (Attribute::DataQa, "data-qa"),
];
/// How many of its phrases stand for an element that has no name.
const TEXT_PHRASES: usize = 3;

pub(super) struct Page {
    /// In reading order, so an element comes after its ancestors.
    pub elements: Vec<Element>,
    /// In reading order. None is from inside a field or is an option.
    pub phrases: Vec<Str>,
    /// The element that holds each phrase.
    pub holders: Vec<usize>,
    pub strings: Strings,
    /// False if the probe left out any element, as it does inside an editor or a private region.
    pub is_complete: bool,
}

#[derive(Default)]
pub(super) struct Element {
    pub id: ElementId,
    /// The parent as the page is drawn: through slots, shadow roots and frames.
    pub parent: Option<usize>,
    /// How many elements are inside it.
    pub size: usize,
    pub phrases: Range<usize>,
    pub is_visible: bool,
    /// For a checkbox, a switch or a radio button that says how it is set.
    pub is_on: Option<bool>,
    pub is_expanded: bool,
    /// [`Fact::Choices`], [`Fact::Keypad`] or [`Fact::Choice`], if it is one.
    pub part: Option<Fact>,
    pub bounds: Option<[i32; 4]>,
    pub role: Option<Role>,
    pub name: Str,
    pub label: Str,
    pub hint: Str,
    pub link: Str,
    pub section: Str,
    /// The control that a press on it works.
    pub control: Option<usize>,
    /// For a hidden control: what the pointer must be on for it to show.
    pub hover_host: Option<ElementId>,
    /// For a label or a widget that stands in for a hidden input: that input.
    pub input: Option<usize>,
    pub markup: Markup,
}

/// What a selector can ask of an element.
#[derive(Default)]
pub(super) struct Markup {
    pub tag: Str,
    pub classes: Vec<Str>,
    pub attributes: Vec<(Attribute, Str)>,
    /// The shadow host or frame whose root it is in.
    pub host: Option<usize>,
    /// The parent in its own root, which for a slotted element is not where it is drawn.
    pub parent: Option<usize>,
    /// From 1, among the children of `parent` that the probe reports.
    pub nth_child: u32,
    pub nth_of_type: u32,
}

impl Markup {
    pub fn get(&self, name: Attribute) -> Str {
        self.attributes.iter().find(|(attribute, _)| *attribute == name).map(|&(_, value)| value).unwrap_or_default()
    }

    pub fn test_id(&self) -> Str {
        TEST_IDS.iter().fold(Str::default(), |first, &(attribute, _)| first.or(self.get(attribute)))
    }
}

impl Element {
    pub fn is_control(&self) -> bool {
        self.role.is_some_and(Role::is_control)
    }
}

impl Page {
    /// The element and its ancestors, nearest first.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&inner| self.elements[inner].parent)
    }

    pub fn holds(&self, outer: usize, inner: usize) -> bool {
        (outer..=outer + self.elements[outer].size).contains(&inner)
    }

    pub fn tag(&self, index: usize) -> &str {
        &self.strings[self.elements[index].markup.tag]
    }

    pub fn is_frame(&self, index: usize) -> bool {
        matches!(self.tag(index), "embed" | "fencedframe" | "frame" | "iframe" | "object")
    }

    /// The frame whose document an element is in.
    pub fn frame_of(&self, index: usize) -> Option<usize> {
        let host = |&inner: &usize| self.elements[inner].markup.host;
        std::iter::successors(host(&index), host).find(|&host| self.is_frame(host))
    }

    /// The frames in the document of `frame`, or in the top one.
    pub fn frames_in(&self, frame: Option<usize>) -> impl Iterator<Item = usize> {
        let is_framing = |index: usize| matches!(self.tag(index), "frame" | "iframe");
        (0..self.elements.len()).filter(move |&index| is_framing(index) && self.frame_of(index) == frame)
    }

    /// A label that stands in for an input goes by that input's attributes, and then by its own.
    pub fn attribute(&self, index: usize, read: impl Fn(&Markup) -> Str) -> &str {
        let element = &self.elements[index];
        let of_input = element.input.map(|input| read(&self.elements[input].markup)).unwrap_or_default();
        &self.strings[of_input.or(read(&element.markup))]
    }

    /// The words that a person sees on it, when they are not its name.
    pub fn text(&self, index: usize) -> &[Str] {
        let element = &self.elements[index];
        if !element.label.is_empty() {
            std::slice::from_ref(&element.label)
        } else if element.is_control() || !element.name.is_empty() {
            &[]
        } else {
            let phrases = &self.phrases[element.phrases.clone()];
            &phrases[..phrases.len().min(TEXT_PHRASES)]
        }
    }

    /// The first of its words, whether they are its name or not.
    pub fn caption(&self, index: usize) -> Str {
        self.elements[index].name.or(self.text(index).first().copied().unwrap_or_default())
    }

    pub fn before(&self, index: usize) -> Str {
        self.preceding(index).next().unwrap_or_default()
    }

    pub fn after(&self, index: usize) -> Str {
        self.following(index).next().unwrap_or_default()
    }

    /// The few phrases before it, nearest first.
    pub fn preceding(&self, index: usize) -> impl Iterator<Item = Str> {
        self.others(index, self.phrases[..self.elements[index].phrases.start].iter().rev())
    }

    pub fn following(&self, index: usize) -> impl Iterator<Item = Str> {
        self.others(index, self.phrases[self.elements[index].phrases.end..].iter())
    }

    /// Skips phrases equal to the element's caption: its own label, or a twin beside it, says nothing of where it is.
    fn others<'a>(&self, index: usize, phrases: impl Iterator<Item = &'a Str>) -> impl Iterator<Item = Str> {
        const FEW: usize = 10;
        let own = self.strings.key(self.caption(index));
        phrases.take(FEW).copied().filter(move |&phrase| self.strings.key(phrase) != own)
    }
}
