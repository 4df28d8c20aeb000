//! A page's nodes, with their attributes and facts.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RawPage {
    pub document: DocumentId,
    pub url: String,
    pub title: String,
    /// Width and height in CSS pixels.
    pub viewport: [f32; 2],
    /// The composed tree in reading order: shadow roots, slots and frames are already in place.
    pub nodes: Vec<RawNode>,
    /// Set when the probe stopped short of the whole page.
    pub cut: Option<Cut>,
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

/// An element, or a run of text when `tag` is absent. Its strings are shared, so it is cheap to copy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RawNode {
    /// The root is at 0. A node's parent is the last node before it that is less deep.
    pub depth: u16,
    pub text: Option<Arc<str>>,
    pub tag: Option<Arc<str>>,
    pub id: Option<ElementId>,
    /// Tells documents and shadow roots apart, since an `id` attribute holds only within one.
    pub scope: Option<u32>,
    pub attributes: Option<Arc<Attributes>>,
    pub facts: Facts,
    /// Left, top, width and height as if nothing were scrolled. Absent when there is no box.
    pub bounds: Option<[f32; 4]>,
}

impl RawNode {
    pub fn tag(&self) -> &str {
        self.tag.as_deref().unwrap_or_default()
    }

    pub fn has(&self, fact: Fact) -> bool {
        self.facts.0 & Facts::bit(fact) != 0
    }

    pub fn attributes(&self) -> impl Iterator<Item = (Attribute, &str)> {
        self.attributes.iter().flat_map(|all| all.iter()).map(|(&name, value)| (name, value.as_str()))
    }

    /// Whether it is positioned absolutely or fixed.
    pub fn is_placed(&self) -> bool {
        self.has(Fact::Absolute) || self.has(Fact::Fixed)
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

pub type Attributes = BTreeMap<Attribute, String>;

/// Every attribute that the probe reads. `value` and `aria-valuetext` are absent on purpose. A library's own spelling
/// of one, such as `data-tooltip` for `title`, comes under the usual name.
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
    AriaOwns,
    AriaPlaceholder,
    AriaPressed,
    AriaRequired,
    AriaRowcount,
    AriaSelected,
    AriaSetsize,
    /// The `value` of an `<input>` that is a button.
    Caption,
    Class,
    Colspan,
    DataAgentId,
    DataCy,
    DataIcon,
    /// The request that a script makes of a link, such as `delete`.
    DataMethod,
    DataQa,
    /// What a button opens, as a selector or an id.
    DataTarget,
    DataTest,
    DataTestId,
    DataTestid,
    Download,
    /// The outlines of the paths in an `<svg>` on a control.
    Drawing,
    For,
    /// Where a frame of another origin is among the tab's frames.
    FramePath,
    Href,
    Id,
    Inert,
    /// The ids of the elements that a script has given as `ariaLabelledByElements`.
    LabelledByElements,
    List,
    Multiple,
    Name,
    /// Any binding of a press to a script. It is always empty.
    Onclick,
    Open,
    Placeholder,
    Popovertarget,
    Readonly,
    Required,
    Role,
    Scope,
    Size,
    Src,
    Tabindex,
    Target,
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
    /// A frame of another origin, which a probe of its own has read.
    Foreign,
    /// A scroll can move it within its parent.
    Sticky,
    /// The browser lays its contents out only when they are near the viewport.
    Lazy,
    /// It is hidden, and a rule shows it while the pointer is on something.
    ShowsOnHover,
    /// A rule draws it as a link, or changes its look while the pointer is on it.
    Reacts,
    /// It has a border around its words.
    Framed,
    /// The colour of its own background, or else of its words.
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    /// Of a background only.
    Black,
}

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct Facts(u64);

impl Facts {
    fn bit(fact: Fact) -> u64 {
        1 << fact as u8
    }

    pub fn with(self, fact: Fact) -> Self {
        Self(self.0 | Self::bit(fact))
    }

    pub fn without(self, fact: Fact) -> Self {
        Self(self.0 & !Self::bit(fact))
    }
}

impl FromIterator<Fact> for Facts {
    fn from_iter<I: IntoIterator<Item = Fact>>(facts: I) -> Self {
        facts.into_iter().fold(Self::default(), Self::with)
    }
}

/// Where an element is in the viewport.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Region {
    pub element: ElementId,
    /// Left, top, right and bottom.
    pub edges: [f32; 4],
}
