//! Keeps a journey in step with the page: when a leg has been taken, and when it must be planned again.

use guide_find::journey::{Journey, Leg, LegKind};
use guide_page::raw::ElementId;
use guide_page::snapshot::Snapshot;
use serde::{Deserialize, Serialize};

use crate::Millis;

/// After a press on a link, the page that is about to go is not planned from for this long.
const TO_DEPART: Millis = 4000;
/// A page that gains or loses this many controls was not done loading.
const MANY_CONTROLS: usize = 3;

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Trip {
    pub journey: Journey,
    /// Under the leg's beacon.
    pub element: Option<ElementId>,
    /// How many the page had when the leg was planned.
    controls: usize,
    departs_by: Option<Millis>,
}

fn controls(snapshot: &Snapshot) -> usize {
    snapshot.nodes.iter().filter(|node| node.role.is_control()).count()
}

impl Trip {
    pub fn leg(&self) -> Option<&Leg> {
        self.journey.leg.as_ref()
    }

    pub fn begin_leg(&mut self, leg: Leg, element: Option<ElementId>, snapshot: Option<&Snapshot>) {
        self.journey.leg = Some(leg);
        self.element = element;
        self.controls = snapshot.map_or(0, controls);
    }

    pub fn on_leg_done(&mut self, now: Millis) {
        if self.leg().is_some_and(|leg| leg.navigates || leg.kind == LegKind::Search) {
            self.departs_by = Some(now + TO_DEPART);
        }
        self.journey.take_leg();
    }

    pub fn on_page_gone(&mut self) {
        self.departs_by = None;
        self.journey.take_leg();
    }

    pub fn deadline(&self, now: Millis) -> Option<Millis> {
        self.departs_by.filter(|&due| due > now)
    }

    /// Whether the page has changed under the leg, with no press that was heard.
    pub fn is_outdated(&self, snapshot: &Snapshot) -> bool {
        let Some(leg) = self.leg() else { return false };
        let shows = |element| snapshot.index_of(element).is_some_and(|at| snapshot.nodes[at].opener.is_none());
        let change = controls(snapshot).abs_diff(self.controls);
        match self.element {
            None => change > 0,
            Some(element) if !shows(element) => true,
            // Typing brings suggestions, and nothing that comes later makes the goal less so.
            Some(_) if matches!(leg.kind, LegKind::Arrived | LegKind::Search) => false,
            Some(_) => leg.inside.is_some_and(shows) || change >= MANY_CONTROLS,
        }
    }
}
