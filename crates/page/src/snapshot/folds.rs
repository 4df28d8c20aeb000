//! The text behind a closed section's or tab's button, such as an answer in a list of questions. It is no part of a
//! snapshot, so no model or agent is given it.

use super::branch::TEXT_LIMIT;
use super::masked::MaskedTree;
use super::openers;
use super::role::Role;
use super::visibility::Visibility;
use crate::raw::{ElementId, Fact, RawPage};
use crate::sanitize::Clean;

pub struct Fold {
    pub opener: ElementId,
    /// Each with whether it is an item of a list.
    pub paragraphs: Vec<(Clean, bool)>,
}

/// In reading order.
pub fn folds(page: &RawPage) -> Vec<Fold> {
    let tree = MaskedTree::new(page);
    let mut roots: Vec<_> = openers::all(&tree).into_iter().collect();
    roots.retain(|(_, opener)| !opener.is_hovered && tree.visibility(opener.index) == Visibility::Visible);
    roots.sort_unstable_by_key(|&(root, _)| root);
    let fold = |parts: &[(usize, openers::Opener)]| {
        let mut reader = Reader { tree: &tree, run: String::new(), paragraphs: Vec::new() };
        for &(root, _) in parts {
            reader.read(root, false);
        }
        reader.end_paragraph(false);
        let opener = tree[parts[0].1.index].id.filter(|_| !reader.paragraphs.is_empty())?;
        Some(Fold { opener, paragraphs: reader.paragraphs })
    };
    roots.chunk_by(|a, b| a.1.index == b.1.index).filter_map(fold).collect()
}

struct Reader<'a> {
    tree: &'a MaskedTree<'a>,
    run: String,
    paragraphs: Vec<(Clean, bool)>,
}

impl Reader<'_> {
    fn read(&mut self, index: usize, is_item: bool) {
        let tree = self.tree;
        if let Some(text) = tree.text(index) {
            return self.run.push_str(text);
        }
        let node = &tree[index];
        let is_control = tree.role(index).is_some_and(|role| role.is_control() && role != Role::Link);
        if is_control || [Fact::Private, Fact::Editable, Fact::Field].into_iter().any(|fact| node.has(fact)) {
            return;
        }
        let is_block = !node.has(Fact::Inline);
        self.run.extend((node.tag() == "br").then_some(' '));
        if is_block {
            self.end_paragraph(is_item);
        }
        let is_item = is_item || node.tag() == "li";
        // What is hidden by itself stays so when the fold opens.
        for child in tree.children(index).filter(|&child| !tree[child].has(Fact::Unrendered)) {
            self.read(child, is_item);
        }
        if is_block {
            self.end_paragraph(is_item);
        }
    }

    fn end_paragraph(&mut self, is_item: bool) {
        let text = Clean::new(&std::mem::take(&mut self.run), TEXT_LIMIT);
        self.paragraphs.extend(text.contains(char::is_alphanumeric).then_some((text, is_item)));
    }
}
