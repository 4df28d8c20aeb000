//! One tab that is lent to coding agents, and what the helper has been told of it.

use std::sync::Arc;

use guide_core::messages::eyes::LentPage;
use guide_core::sanitize::Site;
use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::page::Reading;

#[derive(Deserialize, Serialize)]
pub(crate) struct Eyes {
    /// It was switched on for this one, and ends with it.
    pub site: Site,
    #[serde(skip)]
    told: Option<LentPage>,
    #[serde(skip)]
    serial: Option<u32>,
}

impl Eyes {
    pub fn new(site: Site) -> Self {
        Self { site, told: None, serial: None }
    }

    /// `place` is the tab as it is now, with no snapshot. Gives what to tell the helper, if anything is new.
    pub fn update(&mut self, now: Millis, place: LentPage, reading: Option<&Reading>) -> Option<LentPage> {
        let told = self.told.take();
        let (mut snapshot, mut captured_at) =
            told.as_ref().map_or((None, now), |told| (told.snapshot.clone(), told.captured_at));
        // A page that has only scrolled has a new reading and the same snapshot.
        let newer = reading.filter(|reading| self.serial.replace(reading.serial) != Some(reading.serial));
        let newer = newer.filter(|reading| snapshot.as_deref() != Some(&reading.snapshot));
        if let Some(reading) = newer {
            (snapshot, captured_at) = (Some(Arc::new((*reading.snapshot).clone())), now);
        }
        let is_moved = told.is_none_or(|told| LentPage { snapshot: None, captured_at: 0, ..told } != place);
        let current = self.told.insert(LentPage { snapshot, captured_at, ..place });
        (newer.is_some() || is_moved).then(|| current.clone())
    }
}
