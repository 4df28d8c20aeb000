//! Guesses the button of a fold or a drawer, where the markup does not link the two.

use std::cell::OnceCell;

use super::annotated::AnnotatedTree;
use super::icons;
use super::identifier::{is_listed, words_of};
use super::role::Role;
use super::visibility::Visibility;
use crate::raw::{Attribute, Fact};
use crate::risk;

/// What authors call a button that unfolds something, or the thing that it unfolds.
const UNFOLDS: &str = "accordion caret chevron collapse collapsed collapsible details disclosure dropdown expand \
    expandable expander faq flyout fold kebab more overflow popover popup reveal show submenu toggle toggler trigger";
/// What such a button starts with, in the words that it shows.
const SHOWS: &str = "details expand more my open reveal see show toggle view your";
const DRAWER: &str = "canvas drawer flyout offcanvas sheet side sidebar sidenav slide slideout slideover tray";
const MENU: &str = "bars burger hamburger menu menü nav navbar navigation sidebar sidenav";
/// These say nothing of which drawer is meant.
const GENERIC: &str = "active btn button close closed content header hidden icon inner item left link main open panel \
    right show the toggle toggler trigger wrap wrapper";
const ARROWS: &str = "▸▹►▶▾▿▼⌄˅∨›»+＋⋮⋯…";
/// The others may follow the words of a button that goes on to something.
const DOWN: [char; 8] = ['▸', '▾', '▿', '▼', '⌄', '˅', '⋮', '⋯'];
const MOST_LEVELS: usize = 3;
/// Each drawer is compared with this many buttons.
const MOST_BUTTONS: usize = 300;
const LARGEST_BUTTON: usize = 24;

pub(super) struct Guesses<'a> {
    tree: &'a AnnotatedTree<'a>,
    /// The visible buttons, each with the words on it and in its markup.
    buttons: OnceCell<Vec<(usize, Vec<String>)>>,
}

fn has_any(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_listed(list, word))
}

impl<'a> Guesses<'a> {
    pub fn new(tree: &'a AnnotatedTree<'a>) -> Self {
        Self { tree, buttons: OnceCell::new() }
    }

    /// A hidden box that follows a heading or a button, when either looks the part.
    pub fn fold(&self, root: usize) -> Option<usize> {
        let tree = self.tree;
        if !self.may_open(root) {
            return None;
        }
        if let Some(label) = self.label_of_hidden_toggle(root) {
            return Some(label);
        }
        let is_only_content = |&up: &usize| !tree.shows_anything(up);
        let outer = tree.ancestors(root).take(MOST_LEVELS).take_while(is_only_content).last().unwrap_or(root);
        let head = tree.element_before(outer).filter(|&head| tree.branch(head).len() <= 2 * LARGEST_BUTTON)?;
        let buttons: Vec<usize> = tree.branch(head).filter(|&inner| self.is_button(inner)).collect();
        let is_squeezed = tree[root].bounds.is_some_and(|[_, _, width, height]| height <= 2.0 && width > 2.0);
        let is_fold = has_any(&self.markup_words(root), UNFOLDS) || is_squeezed;
        let unfolds = |&button: &usize| {
            let is_arrow = |text: &str| text.trim().chars().next().is_some_and(|first| ARROWS.contains(first));
            let has_arrow = |inner: usize| {
                tree[inner]
                    .text
                    .as_deref()
                    .is_some_and(|it| is_arrow(it) && !tree.has_words(inner) || it.contains(DOWN))
            };
            let is_heading =
                |at: usize| tree.role(at) == Some(Role::Heading) || matches!(tree[at].tag(), "dt" | "legend");
            let said = self.text_words(button).count();
            // A button beside a heading's words acts on what the heading names.
            let is_the_heading =
                is_heading(button) || (is_heading(head) && (said == 0 || said == self.text_words(head).count()));
            let unsaid = self.unsaid_words(button);
            has_any(&unsaid, UNFOLDS)
                || (has_any(&unsaid, "angle arrow") && has_any(&unsaid, "down"))
                || self.text_words(button).next().is_some_and(|first| is_listed(SHOWS, &first))
                || tree.branch(button).any(has_arrow)
                || (buttons.len() == 1 && (is_fold || is_the_heading))
        };
        buttons.iter().copied().rfind(unfolds).filter(|&button| self.is_harmless(button))
    }

    /// A label for an unseen checkbox, which a style sheet ties to what follows it.
    fn label_of_hidden_toggle(&self, root: usize) -> Option<usize> {
        let tree = self.tree;
        let earlier = |from: usize| std::iter::successors(tree.element_before(from), |&it| tree.element_before(it));
        let is_toggle = |&it: &usize| tree[it].tag() == "input" && tree.role(it).is_some_and(Role::is_toggle);
        let mut around = std::iter::once(root).chain(tree.ancestors(root).take(1));
        let toggle = around.find_map(|from| earlier(from).take(MOST_LEVELS + 1).find(is_toggle))?;
        let is_unseen = tree.visibility(toggle) != Visibility::Visible && !tree[toggle].has(Fact::Checked);
        // Tabs that are made of radio buttons have all their inputs first, so the nearest is no guide.
        let is_alone = tree.element_before(toggle).is_none_or(|before| !is_toggle(&before));
        let label = tree.labels_of(toggle).iter().copied().find(|&it| tree.visibility(it) == Visibility::Visible);
        label.filter(|_| is_unseen && is_alone)
    }

    /// A panel that waits off the page, and the button that shares a word with it, or else the page's menu button.
    pub fn drawer(&self, root: usize) -> Option<usize> {
        let tree = self.tree;
        let links = tree.branch(root).filter(|&inner| tree.role(inner).is_some_and(Role::is_control)).count();
        if links < 2 || !self.may_open(root) {
            return None;
        }
        let mut words = self.markup_words(root);
        let is_aside = tree[root].is_placed() && tree[root].bounds.is_some_and(|[_, _, _, height]| height >= 200.0);
        let is_menu = tree.branch(root).take(LARGEST_BUTTON).any(|inner| tree.role(inner) == Some(Role::Navigation))
            || has_any(&words, MENU);
        if !is_aside && tree[root].tag() != "aside" && !is_menu && !has_any(&words, DRAWER) {
            return None;
        }
        let heading = tree.branch(root).find(|&inner| tree.role(inner) == Some(Role::Heading));
        words.extend(heading.into_iter().flat_map(|heading| self.text_words(heading)));
        words.retain(|word| word.len() > 2 && !is_listed(GENERIC, word));
        let buttons = self.buttons.get_or_init(|| {
            let all = (0..tree.len()).filter(|&at| self.is_button(at)).take(MOST_BUTTONS);
            all.map(|button| (button, self.words_on(button))).collect()
        });
        // A word that many buttons have is a class of the page's style, and no name.
        let is_rare = |word: &&String| buttons.iter().filter(|(_, own)| own.contains(word)).count() == 1;
        // "Empty the basket" shares a word with the basket too.
        let says_no_more = |button: usize| {
            self.text_words(button).all(|word| word.len() <= 2 || words.contains(&word) || is_listed(SHOWS, &word))
        };
        let with_word = |word| buttons.iter().find(|(button, own)| own.contains(word) && says_no_more(*button));
        let named = words.iter().filter(is_rare).find_map(with_word);
        let is_list = tree.branch(root).filter(|&inner| tree.role(inner) == Some(Role::Link)).count() * 2 > links;
        let mut menus = buttons.iter().filter(|(button, own)| self.is_menu_button(*button, own));
        let only_menu = menus.next().filter(|_| is_list && menus.next().is_none());
        named.or(only_menu).map(|(button, _)| *button).filter(|&button| self.is_harmless(button))
    }

    /// A guess must never have someone delete, pay or send.
    fn is_harmless(&self, button: usize) -> bool {
        let tree = self.tree;
        let label = [Attribute::AriaLabel, Attribute::Title].into_iter().filter_map(|name| tree[button].filled(name));
        let texts = tree.branch(button).filter_map(|inner| tree[inner].text.as_deref());
        let said = texts.chain(label).collect::<Vec<_>>().join(" ");
        let icon = icons::words(tree, button, Role::Button);
        risk::said_by(&said, "").or(risk::said_by(&icon, "")).or(risk::said_by(&icon, "pictures ")).is_none()
    }

    fn is_menu_button(&self, button: usize, words: &[String]) -> bool {
        let tree = self.tree;
        let is_bars = |inner: usize| tree[inner].text.as_deref().is_some_and(|text| text.contains(['☰', '≡', '≣']));
        let says_menu =
            |word: &String| matches!(&**word, "bars" | "burger" | "hamburger" | "menu" | "menü" | "navigation");
        let opens_its_own =
            tree[button].filled(Attribute::AriaControls).or(tree[button].filled(Attribute::AriaHaspopup));
        opens_its_own.is_none() && (tree.branch(button).any(is_bars) || words.iter().any(says_menu))
    }

    /// A message, a dialog or a template is shown by something other than a press beside it.
    fn may_open(&self, root: usize) -> bool {
        let tree = self.tree;
        let is_told = matches!(tree.role(root), Some(Role::Alert | Role::Alertdialog | Role::Status | Role::Listbox));
        let is_other =
            has_any(&self.markup_words(root), "alert error honeypot modal prototype skip success template toast");
        !is_told && !is_other && !tree.role(root).is_some_and(Role::is_control)
    }

    /// It is pressed, and neither leads to another page nor sends a form.
    fn is_button(&self, at: usize) -> bool {
        let node = &self.tree[at];
        let leads_away =
            node.filled(Attribute::Href).is_some_and(|href| href != "#" && !href.starts_with("javascript:"));
        let submits = || match node.filled(Attribute::Type) {
            Some(kind) => kind.eq_ignore_ascii_case("submit"),
            None => node.tag() == "button" && self.tree.ancestors(at).any(|up| self.tree[up].tag() == "form"),
        };
        self.tree.is_opener(at)
            && !leads_away
            && !submits()
            && !self.tree.role(at).is_some_and(Role::is_toggle)
            && self.tree.branch(at).len() <= LARGEST_BUTTON
    }

    fn markup_words(&self, at: usize) -> Vec<String> {
        let named = [Attribute::Id, Attribute::AriaLabel, Attribute::Title, Attribute::DataTestid, Attribute::Class];
        named.into_iter().filter_map(|name| self.tree[at].filled(name)).flat_map(words_of).collect()
    }

    fn text_words(&self, at: usize) -> impl Iterator<Item = String> {
        let texts = self.tree.branch(at).take(LARGEST_BUTTON).filter_map(|inner| self.tree[inner].text.as_deref());
        texts.flat_map(words_of)
    }

    /// Those of its markup and its picture.
    fn unsaid_words(&self, button: usize) -> Vec<String> {
        let mut words = self.markup_words(button);
        words.extend(words_of(&icons::words(self.tree, button, Role::Button)));
        words
    }

    fn words_on(&self, button: usize) -> Vec<String> {
        self.unsaid_words(button).into_iter().chain(self.text_words(button)).collect()
    }
}
