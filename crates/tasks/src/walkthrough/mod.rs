//! Walkthroughs: a recording, a plan or the tour of a page, shown one step at a time.

mod completion;
mod phrases;
mod player;
mod prompts;
mod tour_stops;

pub use phrases::{Command, asks_how};
pub use player::{Ending, LONGEST_PLANNED_MINUTES, MOST_PLANNED_STEPS, Phase, Player, Source, is_for_page};
pub use prompts::{adaptation_request, revised, revision_request};
pub use tour_stops::{TourStop, tour_stops};
