//! One tab that is lent to coding agents, and what the helper has been told of it.

use std::sync::Arc;

use guide_page::sanitize::Site;
use guide_protocol::eyes::EyesPage;
use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::page::Reading;

#[derive(Deserialize, Serialize)]
pub(crate) struct Eyes {
    /// It was switched on for this one, and ends with it.
    pub site: Site,
    #[serde(skip)]
    told: Option<EyesPage>,
    #[serde(skip)]
    serial: Option<u32>,
}

impl Eyes {
    pub fn new(site: Site) -> Self {
        Self { site, told: None, serial: None }
    }

    /// `place` is the tab as it is now, with no snapshot. Gives what to tell the helper, if anything is new.
    pub fn update(&mut self, now: Millis, place: EyesPage, reading: Option<&Reading>) -> Option<EyesPage> {
        let told = self.told.take();
        let (mut snapshot, mut captured_at) =
            told.as_ref().map_or((None, now), |told| (told.snapshot.clone(), told.captured_at));
        // A page that has only scrolled has a new reading and the same snapshot.
        let newer = reading.filter(|reading| self.serial.replace(reading.serial) != Some(reading.serial));
        let newer = newer.filter(|reading| snapshot.as_deref() != Some(&reading.snapshot));
        if let Some(reading) = newer {
            (snapshot, captured_at) = (Some(Arc::new((*reading.snapshot).clone())), now);
        }
        let is_moved = told.is_none_or(|told| EyesPage { snapshot: None, captured_at: 0, ..told } != place);
        let current = self.told.insert(EyesPage { snapshot, captured_at, ..place });
        (newer.is_some() || is_moved).then(|| current.clone())
    }
}
