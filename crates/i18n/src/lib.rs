//! Every sentence that the extension and the helper say, in each of its languages.
//!
//! The catalogues are Fluent files in `locales/`. A message's id is always written out in
//! [`say!`], so that a test can find any that is missing or unused.

mod catalogue;
mod helper;
mod steps;

pub use catalogue::set_language;
#[doc(hidden)]
pub use catalogue::{Argument, format};
#[doc(hidden)]
pub use fluent_bundle::FluentArgs;
pub use helper::{connection, destination, engine_name, fault, helper_notice};
pub use steps::{caption, describe_step, kind};
