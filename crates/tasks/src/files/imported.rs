//! What an import yields.

use std::collections::HashSet;

use super::errors::FileNotice;
use crate::library::Library;
use crate::notes::Note;
use crate::recording::Recording;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Imported {
    pub recordings: Vec<Recording>,
    pub notes: Vec<Note>,
    pub notices: Vec<FileNotice>,
}

impl Imported {
    /// Drops the items that the library has already. They are compared as exported, since an export holds less.
    pub fn leave_out_known(&mut self, library: &Library) {
        let note = |note: &Note| serde_json::to_string(&Note { is_imported: false, ..note.outgoing() }).ok();
        let known: HashSet<_> = library.notes.iter().map(|own| note(&own.body)).collect();
        self.notes.retain(|new| !known.contains(&note(new)));
        let recording = |recording: &Recording| serde_json::to_string(&recording.outgoing()).ok();
        let known: HashSet<_> = library.recordings.iter().map(|own| recording(&own.body)).collect();
        self.recordings.retain(|new| !known.contains(&recording(new)));
    }
}
