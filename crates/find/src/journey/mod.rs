//! Journeys: leading someone to a goal that may be on another page, with no model.
//!
//! On each page, [`Ways`] says what may be led through, a [`Survey`] how likely each control is to be the goal or the
//! way there, and the [`Journey`] chooses the next [`Leg`]. A [`SiteMap`] adds what is known to be further on.

mod choices;
mod map;
mod plan;
mod recall;
mod scent;
mod subject;
mod survey;
mod trail;
mod ways;

pub use map::SiteMap;
pub use plan::{Journey, Leg, LegKind};
pub use subject::without_subject;
pub use survey::{Survey, best_title};
pub use ways::{Ways, is_harmful};
