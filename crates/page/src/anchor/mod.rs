//! Anchors: what is known of an element, so that it can be found on a later visit or a later release.

mod compare;
mod counts;
mod css;
mod describe;
mod elements;
mod features;
mod hash;
mod identifiers;
mod locate;
mod lookalikes;
mod neighbours;
mod page;
mod read;
mod selector;
mod strings;
mod structure;
mod wording;

use serde::{Deserialize, Serialize};

pub use elements::{Elements, MarkerFault};
pub use neighbours::JOINT;

use crate::raw::ElementId;
use crate::snapshot::Role;

/// A description of one element. Every string has been through the sanitizer. An empty one is not known, and counts for
/// nothing.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Anchor {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub tag: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// The accessible name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The words that a person sees on or beside it, when they are not its name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// The whole value of `data-agent-id`, such as `@agent:checkout`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub marker: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub test_id: String,
    /// Only one that does not look generated.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub id: String,
    /// The `type` of an input.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub input_type: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<String>,
    /// The words of its row or card, which tell it from its twins.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub row: String,
    /// How many other elements had its role and name.
    pub twins: u32,
    pub selector: Selector,
    /// The `name` under which a form sends it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub field: String,
    /// The path that a link leads to, after its host if that is another site.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub link: String,
    /// Its tooltip or placeholder, or else what the markup calls its picture.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub hint: String,
    /// The last heading before it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub section: String,
    /// The name and first words of the dialog that it is in, which say what an "OK" agrees to.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub dialog: String,
    /// The phrase before it in reading order.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub before: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub after: String,
    /// How many phrases its row held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row_span: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub neighbours: Vec<Neighbour>,
    /// Tags, ids and classes of the elements around it, such as `li .item nav #menu`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub within: String,
    /// Left, top, width and height as if nothing were scrolled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<[i32; 4]>,
    /// How many elements were inside it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u32>,
    /// Its place from 0 among the elements that had the same words on and around them, and their number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<[u32; 2]>,
    /// Its position and their number among the elements of its kind in its list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peers: Option<[u32; 2]>,
    /// Its position and their number among its twins, if it had any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kin: Option<[u32; 2]>,
    /// The nearest phrases that the page said only once, on each side of it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub landmarks: Vec<Landmark>,
    /// The bounds of the smallest box that held it and something else.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub home: Option<[i32; 4]>,
    /// How many children it had.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub children: Option<u32>,
    /// The place of its row or list item in its list, and their number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row_place: Option<[u32; 2]>,
    /// Digests of the tags above it, inside it and in its home, and of its parent's. `div` and `span` are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<[u16; 4]>,
    /// How many of its ancestors were more than wrappers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The elements that were most like it. Each is a digit for each feature and a short fingerprint, with none of its
    /// words.
    #[serde(rename = "rivals", skip_serializing_if = "Vec::is_empty")]
    pub lookalikes: Vec<String>,
}

/// A phrase near the element, and how many phrases the smallest box around both of them held.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Neighbour(pub String, pub u32);

/// A phrase, and how many phrases after the element it came. One that came before has a negative number.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Landmark(pub String, pub i32);

/// A CSS path to the element, for other tools. It was unique when the anchor was made.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Selector {
    /// The frames that it is inside, outermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub frames: Vec<Frame>,
    /// CSS, from the outermost shadow host to the element. Each matches once within its root.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub css: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Frame {
    /// Among the frames of its document, from 0.
    pub position: u32,
    pub css: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum Located {
    Found(ElementId),
    /// Two or three, best first.
    Ambiguous(Vec<ElementId>),
    Lost,
}

impl Anchor {
    /// What to call it. Empty when the page gives it no words.
    pub fn caption(&self) -> &str {
        if self.name.is_empty() { &self.text } else { &self.name }
    }

    /// Whether it is a native checkbox or radio button, whose change event reports its new state.
    pub fn is_native_toggle(&self) -> bool {
        let has_input = matches!(&*self.tag, "input" | "label") || matches!(&*self.input_type, "checkbox" | "radio");
        self.role.is_some_and(Role::is_toggle) && has_input
    }

    /// Whether the anchor was written by hand or imported, and not made from a page.
    fn is_sparse(&self) -> bool {
        self.size.is_none()
    }

    /// Every string that came from a page, for the author to review.
    pub fn strings_mut(&mut self) -> Vec<&mut String> {
        let Self { name, text, marker, test_id, id, classes, row, selector, .. } = self;
        let frames = selector.frames.iter_mut().flat_map(|frame| &mut frame.css);
        let Self { field, link, hint, section, dialog, before, after, neighbours, landmarks, within, .. } = self;
        [name, text, marker, test_id, id, row, field, link, hint, section, dialog, before, after, within]
            .into_iter()
            .chain(neighbours.iter_mut().map(|neighbour| &mut neighbour.0))
            .chain(landmarks.iter_mut().map(|landmark| &mut landmark.0))
            .chain(classes)
            .chain(&mut selector.css)
            .chain(frames)
            .collect()
    }
}
