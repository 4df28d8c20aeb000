//! "Copy image": a screenshot with the cues on it, and everything private painted black.

use guide_page::raw::RawPage;

use crate::screenshot::{Obstacle, Shoot, Shot};

#[derive(Default)]
pub(crate) enum ImageCopy {
    #[default]
    None,
    /// It is checked against a raw tree, so it waits for a new reading.
    Wanted,
    Shooting(Shoot),
    /// A JPEG in base64, which the user is looking at.
    Ready(String),
    /// The user has not been told yet.
    Failed(Obstacle),
}

impl ImageCopy {
    pub fn is_wanted(&self) -> bool {
        matches!(self, Self::Wanted)
    }

    pub fn jpeg(&self) -> Option<&str> {
        if let Self::Ready(jpeg) = self { Some(jpeg) } else { None }
    }

    pub(super) fn read(&mut self, raw: &RawPage) {
        if self.is_wanted() {
            *self = Shoot::new(raw, true).map_or_else(Self::Failed, Self::Shooting);
        }
    }

    pub(super) fn shot(&mut self, shot: Shot) {
        if let Some(shot) = shot.filter(|_| matches!(self, Self::Shooting(_))) {
            *self = shot.map_or_else(Self::Failed, Self::Ready);
        }
    }

    /// A finished one goes too: it would be kept under the address of another page.
    pub(super) fn interrupt(&mut self) {
        if !matches!(self, Self::None | Self::Failed(_)) {
            *self = Self::Failed(Obstacle::Changed);
        }
    }
}
