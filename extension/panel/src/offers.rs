//! Offers to put right what was damaged, interrupted, left behind or out of reach.

use guide_protocol::panel::{Intent, Offer, Recovery};
use leptos::prelude::*;

use crate::bridge;
use crate::widgets::{Button, all, block, switch, text};

pub fn offers(id: &'static str, offers: Memo<Vec<Offer>>) -> AnyView {
    let offer = move |Offer { text: words, choices }| {
        let choices = block("buttons", choices.into_iter().map(choice));
        view! { <div class="offer" role="status" data-testid=id>{text("", words)} {choices}</div> }.into_any()
    };
    switch(offers, move |offers| all(offers.into_iter().map(offer)))
}

fn choice((label, intent): (String, Recovery)) -> AnyView {
    let id = match intent {
        Recovery::AllowFrames { ref pattern } => {
            return grant("allow-frames", label, pattern.clone(), Intent::Recover { intent });
        }
        Recovery::RepairBlocked => "repair-blocked",
        Recovery::KeepRecording => "keep-recording",
        Recovery::DiscardRecording => "discard-recording",
        Recovery::SaveDamaged => "save-damaged",
        Recovery::DeleteDamaged => "delete-damaged",
        Recovery::Restore { .. } => "restore-backup",
        Recovery::Decline { .. } => "decline-backup",
        Recovery::DeleteBackup { .. } => "delete-backup",
    };
    Button::new("option", id, label).sends(Intent::Recover { intent })
}

/// The overlay hears what a grant is for before Chrome gives it.
pub fn grant(id: &'static str, label: String, pattern: String, purpose: Intent) -> AnyView {
    Button::new("option", id, label).does(move || {
        bridge::send(&purpose);
        bridge::request_grant(&pattern);
    })
}
