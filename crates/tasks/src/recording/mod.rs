//! A recorded task: its steps and parameters, and how it is recorded and edited.

mod edit;
mod model;
pub(crate) mod placeholders;
mod recorder;
mod risk_detection;
mod step;

pub use edit::{Edit, EditError};
pub use model::{MOST_STEPS, Parameter, Recording, parameter_name};
pub use placeholders::filled;
pub use recorder::{Location, Recorder};
pub use step::{Action, Key, Step};
