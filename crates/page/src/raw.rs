//! The raw tree: the facts that the probe reports about a page, before any judgement.
//!
//! There is no field for what a person typed or chose, so no later stage can leak it.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

pub const RAW_VERSION: u32 = 1;

/// Names one element for as long as it lives, within one document.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ElementId(pub u32);

impl fmt::Display for ElementId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "e{}", self.0)
    }
}

/// Names one load of a page. Element ids mean nothing in another.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DocumentId(pub u32);

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RawPage {
    pub version: u32,
    pub document: DocumentId,
    pub url: String,
    pub title: String,
    /// Width and height in CSS pixels.
    pub viewport: [f32; 2],
    /// The composed tree in reading order: shadow roots, slots and frames are already in place.
    #[serde(deserialize_with = "without_spare_room")]
    pub nodes: Vec<RawNode>,
    /// Set when the probe stopped short of the whole page.
    pub cut: Option<Cut>,
}

impl RawPage {
    pub fn from_json(json: &str) -> Result<Self, RawError> {
        let page: Self = serde_json::from_str(json).map_err(|error| RawError::Malformed(error.column()))?;
        match page.version {
            RAW_VERSION => Ok(page),
            other => Err(RawError::Version(other)),
        }
    }
}

/// Deserialises in batches. A vector that grows by doubling takes up to four times its length on the way, and Wasm
/// never gives memory back.
fn without_spare_room<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<RawNode>, D::Error> {
    const BATCH: usize = 256;
    struct InBatches;

    impl<'de> Visitor<'de> for InBatches {
        type Value = Vec<RawNode>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of nodes")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let (mut full, mut last) = (Vec::new(), Vec::with_capacity(BATCH));
            while let Some(node) = list.next_element()? {
                if last.len() == BATCH {
                    full.push(std::mem::replace(&mut last, Vec::with_capacity(BATCH)));
                }
                last.push(node);
            }
            let mut nodes = Vec::with_capacity(full.len() * BATCH + last.len());
            nodes.extend(full.into_iter().flatten().chain(last));
            Ok(nodes)
        }
    }

    deserializer.deserialize_seq(InBatches)
}

/// These errors never quote their input, which is unsanitized.
#[derive(Debug, Eq, PartialEq, thiserror::Error)]
pub enum RawError {
    #[error("the raw tree is malformed at byte {0}")]
    Malformed(usize),
    #[error("the raw tree has version {0}, and this build reads version {RAW_VERSION}")]
    Version(u32),
}

/// The limit that a page went past.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Cut {
    Size,
    Depth,
    /// The page was so busy that the reading ran out of time.
    Time,
    /// The page removed parts that were still to be read.
    Change,
}

/// An element, or a run of text when `tag` is absent.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct RawNode {
    /// The root is at 0. A node's parent is the last node before it that is less deep.
    pub depth: u16,
    pub text: Option<String>,
    pub tag: Option<String>,
    pub id: Option<ElementId>,
    /// Tells documents and shadow roots apart, since an `id` attribute holds only within one.
    pub scope: Option<u32>,
    pub attributes: Option<BTreeMap<Attribute, String>>,
    pub facts: Option<Vec<Fact>>,
    /// Left, top, width and height as if nothing were scrolled. Absent when there is no box.
    pub bounds: Option<[f32; 4]>,
    /// The caption of an `<input>` that is a button.
    pub caption: Option<String>,
}

impl RawNode {
    pub fn tag(&self) -> &str {
        self.tag.as_deref().unwrap_or_default()
    }

    pub fn has(&self, fact: Fact) -> bool {
        self.facts.as_ref().is_some_and(|facts| facts.contains(&fact))
    }

    pub fn attribute(&self, name: Attribute) -> Option<&str> {
        self.attributes.as_ref()?.get(&name).map(String::as_str)
    }

    /// The attribute's value, unless it is blank.
    pub fn filled(&self, name: Attribute) -> Option<&str> {
        self.attribute(name).map(str::trim).filter(|value| !value.is_empty())
    }

    pub fn attribute_is(&self, name: Attribute, value: &str) -> bool {
        self.filled(name).is_some_and(|actual| actual.eq_ignore_ascii_case(value))
    }
}

/// Every attribute that the probe reads. `value` and `aria-valuetext` are absent on purpose.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Attribute {
    Alt,
    AriaChecked,
    AriaControls,
    AriaCurrent,
    AriaDisabled,
    AriaExpanded,
    AriaHaspopup,
    AriaHidden,
    AriaInvalid,
    AriaLabel,
    AriaLabelledby,
    AriaLevel,
    AriaModal,
    AriaPlaceholder,
    AriaPressed,
    AriaRequired,
    AriaSelected,
    Class,
    Colspan,
    DataAgentId,
    DataCy,
    DataIcon,
    DataQa,
    DataTest,
    DataTestId,
    DataTestid,
    For,
    Href,
    Id,
    Inert,
    List,
    Multiple,
    Name,
    Onclick,
    Open,
    Placeholder,
    Popovertarget,
    Readonly,
    Required,
    Role,
    Scope,
    Src,
    Tabindex,
    Title,
    Type,
}

/// What style and state say about an element.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Fact {
    /// `display: none` on this element itself.
    Unrendered,
    /// `content-visibility: hidden`: the box is drawn and its contents are not.
    Folded,
    /// `visibility` is not `visible`. A child may be visible again.
    Invisible,
    Transparent,
    /// Flows within a line of text.
    Inline,
    /// Overflow does not show.
    Clips,
    /// `clip`, `clip-path` or a transform leaves nothing of it.
    ClippedAway,
    Relative,
    Absolute,
    Fixed,
    RightToLeft,
    /// Its own text is too small to read, has no colour, or is indented out of visibility.
    Illegible,
    /// Its own text has the colour of the background that it and its ancestors give it.
    Blends,
    /// Its own text is drawn in capitals.
    Uppercase,
    Lowercase,
    /// Each word of its own text is drawn with a capital.
    Capitalize,
    /// It has a background of its own.
    Painted,
    /// The site asks that it not be captured. The probe reports no words from inside it.
    Private,
    /// The cursor says that it can be pressed or dragged.
    Pointer,
    /// A person can type in it. The probe does not look inside.
    Editable,
    /// The box of a field that the page draws itself. The probe has withheld the words of its value.
    Field,
    /// Its own text is, or held, what someone typed or chose. The probe has withheld that.
    Value,
    /// A list, a calendar or a row of buttons to choose from.
    Choices,
    /// The keys of a keypad or a keyboard that is drawn on the page.
    Keypad,
    /// One of the things in [`Fact::Choices`] or on a [`Fact::Keypad`].
    Choice,
    /// Its background is a picture.
    Pictured,
    /// A backdrop or a sheet lies over it and all that it holds, and takes the press.
    Covered,
    /// Outside a box that cuts it off and does not scroll, as a carousel's other slides are.
    Cropped,
    Checked,
    Disabled,
    /// The topmost dialog opened by `showModal()`.
    Modal,
    /// A frame whose document is out of reach.
    Unreadable,
}

/// Where an element is in the viewport.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Region {
    pub element: ElementId,
    /// Left, top, right and bottom.
    pub edges: [f32; 4],
}
