//! A control that may be the answer to a question.

use crate::signals::Signals;

#[derive(Clone)]
pub struct Candidate {
    pub node: usize,
    pub signals: Signals,
    /// For each term of the search: how well words matched it here, and how well a concept hinted at it.
    pub(crate) found: Vec<(f32, f32)>,
}
