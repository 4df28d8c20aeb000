//! What the toolbar button says about a tab.

use guide_i18n::say;

use crate::{Effect, TabId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Badge {
    None,
    Shared,
    Eyes,
    Recording,
    /// A walkthrough or a recording waits for the toolbar press.
    Paused,
}

impl Badge {
    pub fn on(self, tab: TabId) -> Effect {
        // An empty tooltip brings back the manifest's own.
        let (badge, colour, tooltip) = match self {
            Self::None => ("", "#047857", String::new()),
            Self::Shared => ("ON", "#047857", say!("badge-shared")),
            Self::Eyes => ("EYES", "#6d28d9", say!("badge-eyes")),
            Self::Recording => ("REC", "#be123c", say!("badge-recording")),
            Self::Paused => ("II", "#b45309", say!("badge-paused")),
        };
        Effect::MarkTab { tab, badge: badge.to_owned(), colour: colour.to_owned(), tooltip }
    }
}
