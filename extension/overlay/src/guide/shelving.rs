//! Changes to the library, and what leaves and enters it as a file.

use guide_protocol::panel::{Data, Place, ToPanel};
use guide_protocol::walkthroughs::RecordingIntent;
use guide_tasks::files::{self, Choices, Format, ImportError};
use guide_tasks::library::{Item, ItemId};
use guide_tasks::recording::Edit;
use serde::{Deserialize, Serialize};

use super::Guide;
use super::recording::Splice;
use crate::shelf::{Contents, Earlier};
use crate::{PanelId, TabId, words};

const LIBRARY_FILE: &str = "browser-guide-library.json";

#[derive(Deserialize, Serialize)]
pub(crate) struct Undo {
    pub earlier: Earlier,
    pub was_deleted: bool,
}

impl Guide {
    /// Tells the user if it cannot be done, and then nothing has changed.
    pub(super) fn store<T>(&mut self, tab: TabId, change: impl FnOnce(&mut Contents) -> T) -> Option<T> {
        let outcome = self.shelf.change(&mut self.out, change);
        self.tabs.entry(tab).or_default().notice = outcome.as_ref().err().map(|&error| words::not_stored(error));
        outcome.ok()
    }

    pub(super) fn offer_undo(&mut self, earlier: Option<Earlier>, was_deleted: bool) {
        self.lasting.undo = earlier.map(|earlier| Undo { earlier, was_deleted });
    }

    pub(super) fn delete(&mut self, tab: TabId, id: ItemId) {
        let earlier = self.shelf.earlier(id);
        if earlier.is_some() && self.store(tab, |contents| contents.remove(id)).is_some() {
            self.offer_undo(earlier, true);
        }
    }

    pub(super) fn undo(&mut self, tab: TabId) {
        let Some(earlier) = self.lasting.undo.as_ref().map(|undo| undo.earlier.clone()) else { return };
        if self.store(tab, |contents| contents.bring_back(earlier)).is_some() {
            self.lasting.undo = None;
        }
    }

    pub(super) fn erase(&mut self, tab: TabId, data: Data) {
        self.lasting.undo = None;
        match data {
            Data::Notes => _ = self.store(tab, |contents| contents.library.notes.clear()),
            Data::Recordings => _ = self.store(tab, |contents| contents.library.recordings.clear()),
            Data::Signals => {
                _ = self.store(tab, |contents| (contents.library.signals, contents.library.images) = Default::default())
            }
            Data::Transcripts => {
                self.stop_models();
                for tab in self.tabs.values_mut() {
                    tab.page.withdraw_questions(&mut self.out);
                    (tab.page.turns, tab.page.guidance) = Default::default();
                }
            }
        }
    }

    pub(super) fn obey_about_recording(&mut self, panel: PanelId, tab: TabId, intent: RecordingIntent) {
        let is_splicing = self.lasting.session.as_ref().is_some_and(|session| session.splice.is_some());
        match intent {
            // The steps that are being recorded know their place only by its number.
            RecordingIntent::Edit { edit: Edit::Move { .. } | Edit::Insert { .. } | Edit::Remove { .. }, .. }
                if is_splicing =>
            {
                self.notify(Some(tab), &words::stop_recording_first())
            }
            RecordingIntent::Splice { .. } if self.lasting.session.is_some() => {
                self.notify(Some(tab), &words::stop_recording_first())
            }
            RecordingIntent::Start => self.start_recording(tab, None),
            RecordingIntent::Splice { id, step, replace } => {
                self.start_recording(tab, Some(Splice { id, step, replace }))
            }
            RecordingIntent::Stop => self.stop_recording(tab),
            RecordingIntent::Discard => self.lasting.session = None,
            RecordingIntent::Edit { id, edit } => self.edit(tab, id, edit),
            RecordingIntent::Redact { text, as_parameter } => {
                let redact = if as_parameter { files::make_parameter } else { files::remove_string };
                self.lasting.review.iter_mut().for_each(|review| redact(&mut review.body, &text));
            }
            RecordingIntent::Export { format, allows_risks } => self.export(panel, tab, &format, allows_risks),
        }
    }

    fn edit(&mut self, tab: TabId, id: ItemId, edit: Edit) {
        let Some(mut recording) = self.shelf.recording(id).cloned() else { return };
        let (earlier, removes) = (self.shelf.earlier(id), matches!(edit, Edit::Remove { .. }));
        match recording.edit(edit) {
            Err(error) => self.notify(Some(tab), &words::edit_refused(error)),
            Ok(()) if Some(&recording) == self.shelf.recording(id) && !removes => {}
            Ok(()) => {
                if self.store(tab, |contents| contents.put_recording(Some(id), recording)).is_some() {
                    self.offer_undo(earlier, false);
                }
            }
        }
    }

    /// A review works on a copy, which lasts for as long as a panel shows it.
    pub(super) fn browse(&mut self, panel: PanelId, place: Place) {
        let Some(open) = self.panels.iter_mut().find(|open| open.id == panel) else { return };
        let left = std::mem::replace(&mut open.place, place);
        self.leave_place(left);
        if let Place::Review(id) = place
            && self.lasting.review.as_ref().is_none_or(|review| review.id != id)
        {
            self.lasting.review = self.shelf.recording(id).map(|recording| Item { id, body: recording.outgoing() });
        }
    }

    pub(super) fn leave_place(&mut self, left: Place) {
        let is_shown = self.panels.iter().any(|open| open.place == left);
        self.lasting.review.take_if(|review| left == Place::Review(review.id) && !is_shown);
    }

    fn export(&mut self, panel: PanelId, tab: TabId, format: &str, allows_risks: bool) {
        let Some(Item { body: recording, .. }) = &self.lasting.review else { return };
        let exported = format.parse().and_then(|format: Format| {
            let exported =
                files::export(recording, format, Choices { values: &[], allows_risks }, &guide_i18n::describe_step)?;
            Ok((format.file_name(&recording.title), exported))
        });
        self.tabs.entry(tab).or_default().notice = match &exported {
            Ok((_, exported)) => words::file_notices(&exported.notices),
            Err(error) => Some(words::notice(&words::export_error(error), None)),
        };
        if let Ok((name, exported)) = exported {
            self.tell_panel(panel, &ToPanel::File { name, text: exported.text });
        }
    }

    pub(super) fn export_all(&mut self, panel: PanelId) {
        // What a newer version stored is handed over as it is.
        let text = self.shelf.foreign().map_or_else(|| files::export_library(&self.shelf.library), str::to_owned);
        self.tell_panel(panel, &ToPanel::File { name: LIBRARY_FILE.to_owned(), text });
    }

    /// What the library already holds is not added twice.
    pub(super) fn import(&mut self, tab: TabId, text: Option<String>) {
        let mut imported = match text.as_deref().map(files::import) {
            Some(Ok(imported)) => imported,
            failed => {
                return self.notify(Some(tab), &words::not_imported(failed.and_then(Result::<_, ImportError>::err)));
            }
        };
        imported.leave_out_known(&self.shelf.library);
        imported.notes.iter_mut().for_each(|note| note.is_imported = true);
        let notice = words::imported(&imported);
        let added = self.store(tab, |contents| {
            imported.notes.into_iter().for_each(|note| _ = contents.put_note(None, note));
            imported.recordings.into_iter().map(|recording| contents.put_recording(None, recording)).collect::<Vec<_>>()
        });
        if let Some(recordings) = added {
            self.notify(Some(tab), &notice);
            if let [only] = recordings[..] {
                self.take_panels_to(tab, Place::Recording(only));
            }
        }
    }
}
