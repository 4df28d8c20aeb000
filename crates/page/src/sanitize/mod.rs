//! The only way for text from a page to get into a snapshot.

mod address;
mod banking;
mod blocks;
mod clean;
mod formats;
mod ids;
mod label;
mod labelled;
mod labels;
mod line;
mod lists;
mod page_id;
mod passage;
mod query;
mod random;
mod scan;
mod secrets;
mod shapes;
mod urls;
mod vocabulary;

pub use address::{Address, Record, Site};
pub use clean::Clean;
pub(crate) use label::Label;
pub(crate) use labelled::Tie;
pub(crate) use labels::labelled_passage;
pub use labels::{asks_for_password, is_label};
pub use line::one_line;
pub use page_id::{Kinship, PageId};
pub(crate) use passage::{Kind, Part, Passage};
pub use query::Query;
pub use scan::MASK;
pub(crate) use scan::{BESIDE, FIELD, OffsetMap, narrowed};
pub use secrets::mask_secrets;
pub(crate) use secrets::merged;
