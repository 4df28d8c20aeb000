//! Find: which control of a snapshot a question is about.
//!
//! Each control gets [`Signals`] from the question's words, from its place on the page and, with the helper, from
//! embeddings. One weighted sum of them ranks the controls, and two more judge the best. `signals.rs` says how to add
//! one.

mod candidate;
mod concepts;
mod embedded_texts;
mod embeddings;
mod entry;
pub mod explain;
mod finding;
mod follow_up;
mod index;
pub mod journey;
mod leaders;
mod lexical;
mod phonetic;
mod places;
mod records;
mod search;
mod signals;
mod static_features;
mod term_matches;
mod terms;
mod verdict;
mod vocabulary;
pub mod weights;
mod word_senses;
mod word_vectors;
mod words;

pub use candidate::Candidate;
pub use concepts::{Concept, concepts};
pub use finding::{Finding, Hit};
pub use follow_up::Thread;
pub use index::Index;
pub use leaders::Leaders;
pub use search::Search;
pub use signals::{SIGNAL_NAMES, Signals};
pub use terms::stems;

/// The longest question that is taken, in characters.
pub const QUESTION_LIMIT: usize = 2000;

/// Reads the vocabulary now, so that the first question does not wait for that.
pub fn prepare() {
    std::sync::LazyLock::force(&concepts::CONCEPTS);
}
