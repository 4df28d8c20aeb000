//! The files that recordings and notes travel in. `docs/formats.md` says what each keeps and drops.

mod errors;
mod export;
mod format;
mod from_recorder;
mod import;
mod imported;
mod json;
mod limits;
mod markdown;
mod outgoing;
mod own;
mod plan;
mod playwright;
mod review;
mod serialize;
mod target;
mod tidy;
mod to_recorder;
mod typed;
mod validate;
mod xpath;

pub use errors::{ExportError, FileNotice, ImportError};
pub use export::{Choices, Exported, export};
pub use format::Format;
pub use import::{decode, import};
pub use imported::Imported;
pub use limits::{LARGEST_FILE, LONGEST_TEXT, MOST_ITEMS, MOST_PARAMETERS};
pub use own::export_library;
pub use plan::plan;
pub use review::{make_parameter, remove_string, strings};
pub use validate::check;

pub use crate::recording::filled;
