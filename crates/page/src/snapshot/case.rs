//! The letter case that CSS gives a name. The name itself stays as it was written, which is better for speech and for
//! embeddings, and the text form shows it as it is drawn.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::annotated::AnnotatedTree;
use super::visibility::Visibility;
use crate::raw::{Attribute, Fact};

const MOST_NODES: usize = 100;

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Case {
    #[default]
    AsWritten,
    Upper,
    Lower,
    Capitalized,
}

impl Case {
    /// The case that all the words inside an element share, if they do.
    pub(super) fn within(tree: &AnnotatedTree, element: usize) -> Self {
        let case_of = |index: usize| {
            let node = &tree[index];
            if node.filled(Attribute::Alt).or(node.filled(Attribute::AriaLabel)).is_some() {
                return Some(Self::AsWritten);
            }
            node.text.as_deref().filter(|text| text.contains(char::is_alphabetic))?;
            let parent = &tree[tree.parent(index).filter(|_| tree.visibility(index) != Visibility::Absent)?];
            let cases =
                [(Fact::Uppercase, Self::Upper), (Fact::Lowercase, Self::Lower), (Fact::Capitalize, Self::Capitalized)];
            Some(cases.into_iter().find_map(|(fact, case)| parent.has(fact).then_some(case)).unwrap_or_default())
        };
        let mut cases = tree.branch(element).skip(1).take(MOST_NODES).filter_map(case_of);
        cases.next().filter(|&first| first != Self::AsWritten && cases.all(|case| case == first)).unwrap_or_default()
    }

    pub(super) fn apply(self, words: &str) -> Cow<'_, str> {
        match self {
            Self::AsWritten => words.into(),
            Self::Upper => words.to_uppercase().into(),
            Self::Lower => words.to_lowercase().into(),
            Self::Capitalized => words.split_inclusive([' ', '-', '/', '(']).map(capitalized).collect(),
        }
    }
}

fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
