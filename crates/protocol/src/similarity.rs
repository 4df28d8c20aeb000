//! A question and a page's labels, for the helper to compare by their embeddings. Part of the helper protocol.

use serde::{Deserialize, Serialize};

use guide_page::sanitize::Clean;

/// The helper ignores any terms and texts past these.
pub const MOST_TERMS: usize = 8;
pub const MOST_TEXTS: usize = 3000;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub question: String,
    /// The question's keywords, each to be compared by itself.
    pub terms: Vec<String>,
    /// Sentences take longer to embed than labels do, and the helper allows for that.
    pub has_passages: bool,
    /// Whether the question is a goal, which may lie behind a label.
    pub wants_scent: bool,
    /// Those that matter most come first.
    pub texts: Vec<Clean>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Similarities {
    /// How near the question is to the nearest interface concept.
    pub any_concept: Cosine,
    /// In the order asked. `None` for a text that there was no time for.
    pub texts: Vec<Option<Similarity>>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Similarity {
    /// Of the text to the question.
    pub direct: Cosine,
    /// How far the question calls for the concepts that the text is like: on average, and at best.
    pub concept: Cosine,
    pub best: Cosine,
    /// How likely the goal is to lie behind a control with this label. Zero unless it was wanted.
    pub scent: Cosine,
    /// Of the text to each term.
    pub terms: Vec<Cosine>,
}

/// In thousandths, which keeps the longest reply well under the 1 MiB that Chrome takes.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Cosine(i16);

impl Cosine {
    pub fn new(value: f32) -> Self {
        Self((1000.0 * value).round() as i16)
    }

    pub fn value(self) -> f32 {
        (f32::from(self.0) / 1000.0).clamp(-1.0, 1.0)
    }
}
