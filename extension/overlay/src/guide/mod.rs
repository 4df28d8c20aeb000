//! The router. It takes each event to the features that it concerns, and then has them all bring the outside up to
//! date. Its only rules are about which feature goes first. No other module sees more than one feature.

mod actions;
mod advance;
mod events;
mod features;
mod frames;
mod helper;
mod intents;
mod probe;
mod view;

pub use features::Guide;
