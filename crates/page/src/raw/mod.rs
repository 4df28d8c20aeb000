//! The raw tree: the facts that the probe reports about a page, before any judgement.
//!
//! There is no field for what a person typed or chose, so no later stage can leak it.

mod frames;
mod page;
mod patch;

pub use frames::ClosedFrame;
pub use page::{Attribute, Attributes, Cut, DocumentId, ElementId, Fact, Facts, RawNode, RawPage, Region};
pub use patch::{Mirror, Patch, RAW_VERSION, RawError};
