//! The copy of a recording that is being made ready for export. It lasts for as long as a panel shows it.

use guide_protocol::panel::ToPanel;
use guide_protocol::walkthroughs::Review;
use guide_tasks::files::{self, Choices, Format};
use guide_tasks::library::{Item, ItemId};
use guide_tasks::recording::Recording;
use serde::{Deserialize, Serialize};

use super::file_messages::export_error;
use super::view;
use crate::outbox::{Outbox, Want};
use crate::{PanelId, TabId};

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct ExportReview {
    copy: Option<Item<Recording>>,
}

impl ExportReview {
    pub fn open(&mut self, id: ItemId, recording: Option<&Recording>) {
        if self.copy.as_ref().is_none_or(|copy| copy.id != id) {
            self.copy = recording.map(|recording| Item { id, body: recording.outgoing() });
        }
    }

    pub fn close(&mut self, id: ItemId) {
        self.copy.take_if(|copy| copy.id == id);
    }

    pub fn redact(&mut self, text: &str, as_parameter: bool) {
        match &mut self.copy {
            Some(copy) if as_parameter => files::make_parameter(&mut copy.body, text),
            Some(copy) => files::remove_string(&mut copy.body, text),
            None => {}
        }
    }

    pub fn export(&self, panel: PanelId, tab: TabId, format: &str, allows_risks: bool, out: &mut Outbox) {
        let Some(Item { body: recording, .. }) = &self.copy else { return };
        let exported = format.parse().and_then(|format: Format| {
            let choices = Choices { values: &[], allows_risks };
            Ok((
                format.file_name(&recording.title),
                files::export(recording, format, choices, &guide_i18n::describe_step)?,
            ))
        });
        match exported {
            Ok((name, exported)) => {
                match view::file_notices(&exported.notices) {
                    Some(notices) => out.notify(tab, notices),
                    None => out.want(Want::ClearNotice(tab)),
                }
                out.tell_panel(panel, &ToPanel::File { name, text: exported.text });
            }
            Err(error) => out.notify(tab, export_error(&error)),
        }
    }

    pub fn view(&self, id: ItemId) -> Option<Review> {
        let recording = &self.copy.as_ref().filter(|copy| copy.id == id)?.body;
        let (strings, risks) = (files::strings(recording), view::risky_steps(recording));
        Some(Review { id, title: recording.title.clone(), strings, risks })
    }
}
