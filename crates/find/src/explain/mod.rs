//! Ask with no model: an outline of the page, or its own words in answer to a question.

mod measure;
mod outline;
mod passages;
mod quotes;
mod sentences;

pub use outline::{Listing, Outline, asks_for_outline};
pub use quotes::{Quote, Quoting};
