//! What kind of thing an element is.

use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

use super::tree::Tree;
use crate::raw::{Attribute, Fact, RawNode};

/// ARIA's roles by their own names, and four of ours for what ARIA leaves unnamed.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, Hash, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Button,
    Checkbox,
    Combobox,
    Link,
    Listbox,
    Menuitem,
    Menuitemcheckbox,
    Menuitemradio,
    Option,
    Radio,
    Searchbox,
    Slider,
    Spinbutton,
    Switch,
    Tab,
    Textbox,
    Treeitem,

    Banner,
    Complementary,
    Contentinfo,
    Form,
    Main,
    Navigation,
    Region,
    Search,

    Alert,
    Alertdialog,
    Article,
    #[serde(alias = "gridcell")]
    Cell,
    Columnheader,
    Dialog,
    #[serde(alias = "radiogroup", alias = "figure", alias = "list", alias = "application")]
    Group,
    Heading,
    #[serde(alias = "img")]
    Image,
    Listitem,
    Menu,
    Menubar,
    #[serde(alias = "meter")]
    Progressbar,
    Row,
    Rowheader,
    Status,
    #[serde(alias = "grid", alias = "treegrid")]
    Table,
    Tablist,
    Tabpanel,
    Toolbar,
    Tree,

    Canvas,
    Frame,
    Media,
    #[default]
    Text,
}

impl Role {
    pub fn is_control(self) -> bool {
        use Role::*;
        self.is_field() || self.is_toggle() || matches!(self, Button | Link | Menuitem | Option | Tab | Treeitem)
    }

    /// Holds a value that a person enters or chooses.
    pub fn is_field(self) -> bool {
        use Role::*;
        matches!(self, Combobox | Listbox | Searchbox | Slider | Spinbutton | Textbox)
    }

    pub fn is_toggle(self) -> bool {
        use Role::*;
        matches!(self, Checkbox | Menuitemcheckbox | Menuitemradio | Radio | Switch)
    }

    pub fn is_cell(self) -> bool {
        matches!(self, Role::Cell | Role::Columnheader | Role::Rowheader)
    }

    pub(super) fn is_picture(self) -> bool {
        matches!(self, Role::Canvas | Role::Frame | Role::Image | Role::Media)
    }

    pub(super) fn is_landmark(self) -> bool {
        use Role::*;
        matches!(self, Banner | Complementary | Contentinfo | Main | Navigation)
    }

    /// The buttons of a row are the same in every row. Its text and links are not.
    pub fn tells_rows_apart(self) -> bool {
        matches!(self, Role::Text | Role::Heading | Role::Link) || self.is_cell()
    }

    pub(super) fn is_named_by_content(self) -> bool {
        self == Role::Heading || (self.is_control() && !self.is_field())
    }

    fn from_aria(token: &str) -> Option<Self> {
        let token = token.to_ascii_lowercase();
        let role: Result<_, serde::de::value::Error> = Self::deserialize(token.as_str().into_deserializer());
        role.ok().filter(|role| !matches!(role, Role::Canvas | Role::Frame | Role::Media | Role::Text))
    }
}

/// The role that the markup gives an element, if it has one worth keeping.
pub(super) fn from_markup(tree: &Tree, index: usize) -> Option<Role> {
    let node = &tree[index];
    node.tag.as_ref()?;
    if node.has(Fact::Unreadable) {
        return Some(Role::Frame);
    }
    let explicit = node.filled(Attribute::Role).unwrap_or_default();
    let role = match explicit {
        // A focusable element keeps its role whatever it claims.
        "none" | "presentation" => native(tree, index).filter(|role| role.is_control()),
        _ => explicit.split_whitespace().find_map(Role::from_aria).or_else(|| native(tree, index)),
    };
    // A box that takes the focus and opens is the menu's button, with the menu inside it.
    let opens = || node.filled(Attribute::AriaExpanded).or(node.filled(Attribute::AriaHaspopup)).is_some();
    if role == Some(Role::Menu) && node.attribute_is(Attribute::Tabindex, "0") && opens() {
        return Some(Role::Button);
    }
    if node.has(Fact::Editable) && !role.is_some_and(Role::is_field) { Some(Role::Textbox) } else { role }
}

fn native(tree: &Tree, index: usize) -> Option<Role> {
    let node = &tree[index];
    let is_page_level =
        || !tree.ancestors(index).any(|up| matches!(tree[up].tag(), "article" | "aside" | "main" | "nav" | "section"));
    Some(match node.tag() {
        "a" | "area" if node.attribute(Attribute::Href).is_some() => Role::Link,
        "article" => Role::Article,
        "aside" => Role::Complementary,
        "audio" | "video" => Role::Media,
        "button" | "summary" => Role::Button,
        "canvas" => Role::Canvas,
        "details" | "fieldset" | "figure" | "menu" | "ol" | "ul" => Role::Group,
        "dialog" => Role::Dialog,
        "footer" if is_page_level() => Role::Contentinfo,
        "form" => Role::Form,
        "frame" | "iframe" => Role::Frame,
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Role::Heading,
        "header" if is_page_level() => Role::Banner,
        "img" => Role::Image,
        "input" => input(node)?,
        "li" => Role::Listitem,
        "main" => Role::Main,
        "meter" | "progress" => Role::Progressbar,
        "nav" => Role::Navigation,
        "search" => Role::Search,
        "section" => Role::Region,
        "select"
            if node
                .attribute(Attribute::Multiple)
                .or(node.filled(Attribute::Size).filter(|&rows| rows > "1"))
                .is_some() =>
        {
            Role::Listbox
        }
        "select" => Role::Combobox,
        "table" => Role::Table,
        "td" => Role::Cell,
        "textarea" => Role::Textbox,
        "th" => header_cell(tree, index),
        "tr" => Role::Row,
        // A part of a chart or a plan, which the probe reports only if it has a name or takes a press.
        "circle" | "ellipse" | "path" | "polygon" | "rect" => Role::Image,
        _ => return None,
    })
}

fn input(node: &RawNode) -> Option<Role> {
    Some(match node.filled(Attribute::Type).unwrap_or_default().to_ascii_lowercase().as_str() {
        "hidden" => return None,
        "button" | "color" | "file" | "image" | "reset" | "submit" => Role::Button,
        "checkbox" => Role::Checkbox,
        "radio" => Role::Radio,
        "range" => Role::Slider,
        _ if node.filled(Attribute::List).is_some() => Role::Combobox,
        "number" => Role::Spinbutton,
        "search" => Role::Searchbox,
        _ => Role::Textbox,
    })
}

fn header_cell(tree: &Tree, index: usize) -> Role {
    let beside_data = tree.parent(index).is_some_and(|row| tree.child_tagged(row, "td").is_some());
    match tree[index].filled(Attribute::Scope) {
        Some("col" | "colgroup") => Role::Columnheader,
        Some("row" | "rowgroup") => Role::Rowheader,
        _ if beside_data => Role::Rowheader,
        _ => Role::Columnheader,
    }
}
