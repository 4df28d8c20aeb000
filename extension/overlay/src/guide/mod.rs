//! The router. It holds no rule of any feature: it takes each event to those that it concerns, and then has them all
//! bring the outside up to date. Only the functions of this module see more than one feature.

mod actions;
mod advance;
mod events;
mod features;
mod helper;
mod intents;
mod probe;
mod view;

pub use features::Guide;
