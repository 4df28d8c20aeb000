//! Routes what the user asks for in a panel.

use guide_protocol::conversation::Mode;
use guide_protocol::helper::ToHelper;
use guide_protocol::notes::NoteIntent;
use guide_protocol::panel::{Data, Intent, Place, Recovery};
use guide_protocol::settings::Change;
use guide_protocol::walkthroughs::{RecordingIntent, WalkthroughIntent};
use guide_tasks::recording::Edit;

use super::features::Guide;
use crate::notes::Pick;
use crate::outbox::Want;
use crate::panels::PanelInfo;
use crate::recorder::Splice;
use crate::walkthrough::Subject;
use crate::{Effect, Millis, PanelId, TabId, element_list};

impl Guide {
    pub(super) fn handle_intent(&mut self, now: Millis, panel: PanelInfo, intent: Intent) {
        let Some(tab) = panel.tab else { return };
        // These are also sent, unasked, by a panel that connects again.
        if !matches!(intent, Intent::Preview { .. } | Intent::Browse { .. } | Intent::Unsent { .. }) {
            self.tabs.on_focused(panel.window);
        }
        let out = &mut self.out;
        match intent {
            Intent::Ask { question } if question.trim().is_empty() => {}
            Intent::Ask { question } => {
                let input = self.questions.typed(&question);
                self.on_input(now, tab, input);
            }
            Intent::BlackOut { turn } => {
                self.make_way_for_question(tab, false);
                self.questions.ask_blacked_out(tab, turn);
            }
            Intent::Approve { send: true } => self.questions.approve(tab),
            Intent::Approve { send: false } | Intent::Cancel => self.cancel(tab),
            Intent::Dismiss => _ = self.questions.dismiss(tab),
            Intent::Screenshots { on } => self.questions.set_screenshots(on),
            Intent::Choose { mode } => {
                self.questions.choose_mode(mode);
                // Choosing Walkthrough is enough to begin a tour of the page, and choosing another mode ends it.
                if self.walkthrough.is_page_tour() {
                    self.walkthrough.end();
                }
                if mode == Mode::Walkthrough && self.walkthrough.tab().is_none() {
                    self.start_walkthrough(now, tab, Subject::PageTour);
                }
            }
            Intent::Talk => self.talk(now, tab, false),
            Intent::TestMicrophone => self.talk(now, tab, true),
            Intent::Reveal { rank } if self.tabs.get(tab).is_shared() => {
                self.tabs.get(tab).link().reveal(tab, rank, out)
            }
            Intent::Reveal { .. } => {}

            Intent::Unsent { text } => self.panels.set_unsent(panel.id, text),
            Intent::Preview { open } => self.panels.set_preview(panel.id, open),
            Intent::DismissNotice => self.panels.clear_notice(tab),
            Intent::Browse { place } => {
                if place != Place::Guide {
                    self.library.warn_if_locked(tab, out);
                }
                self.browse(panel.id, panel.place, place);
            }

            Intent::StopSharing => self.tabs.stop_sharing(tab, out),
            Intent::Keep { pattern } => self.tabs.keep(&pattern, out),
            Intent::GiveUpGrant { pattern } => out.push(Effect::GiveUpGrant { pattern }),
            Intent::Block { sites } => self.tabs.block(tab, Some(&sites), out),
            Intent::BlockThisSite => self.tabs.block(tab, None, out),
            Intent::Unblock { host } => self.tabs.unblock(tab, &host, out),

            Intent::DescribeVoice => self.helper.describe_voice(out),
            Intent::PullModels => {
                out.want(Want::ClearNotice(tab));
                self.helper.pull_models(out);
            }
            Intent::Change { change } => {
                if matches!(change, Change::Forget { .. }) {
                    self.memory.clear();
                }
                out.want(Want::ClearNotice(tab));
                out.tell_helper(&ToHelper::Change { change });
            }
            Intent::Prefer { preferences } => {
                self.tabs.on_language_change(out);
                self.preferences.choose(tab, preferences, out);
            }

            Intent::Walkthrough { intent } => self.handle_walkthrough_intent(now, tab, intent),
            Intent::Recording { intent } => self.handle_recording_intent(panel.id, tab, intent),
            Intent::Note { intent } => self.handle_note_intent(now, tab, intent),
            Intent::Recover { intent } => self.handle_recovery(panel.id, tab, intent),

            Intent::Delete { id } => self.library.delete(tab, id, out),
            Intent::Undo => self.library.undo(tab, out),
            Intent::ExportAll => self.library.export_all(panel.id, out),
            Intent::Import { text } => self.library.import(tab, text.as_deref(), out),
            Intent::Erase { data } => {
                self.library.erase(tab, data, out);
                if data == Data::Transcripts {
                    self.questions.erase_all(out);
                }
            }

            Intent::ShowMap { origin } => self.maps.show(origin),
            Intent::ForgetMap { origin } => self.maps.forget(&origin),

            Intent::Eyes { on: true } => {
                self.helper.try_again();
                self.agents.open_eyes(tab, &self.tabs, out);
            }
            Intent::Eyes { on: false } => self.agents.close_eyes(now, tab, &mut self.helper, out),
            Intent::ShareWithAgents { on } => {
                self.helper.try_again();
                self.agents.share_library(now, tab, on, &mut self.library, out);
            }
            Intent::CopyForAi if self.tabs.require_readable(tab, out).is_some() => self.panels.ask_for_digest(panel.id),
            Intent::CopyForAi => {}
            Intent::CopyImage => self.images.start(tab, &self.tabs, out),
            Intent::CloseImage { share: true } => {
                self.images.keep(now, tab, self.tabs.get(tab), &mut self.library, out)
            }
            Intent::CloseImage { share: false } => self.images.close(tab),
            Intent::PointAt { element } => {
                let reading = self.tabs.get(tab).link().reading();
                self.spotlight(tab, reading.and_then(|reading| element_list::spotlight(reading.snapshot(), element)));
            }
        }
    }

    fn handle_walkthrough_intent(&mut self, now: Millis, tab: TabId, intent: WalkthroughIntent) {
        match intent {
            WalkthroughIntent::Replay { id } => self.replay(now, tab, id),
            WalkthroughIntent::Pursue { goal } => {
                let input = self.questions.typed(&goal);
                self.pursue(now, tab, input);
            }
            WalkthroughIntent::NotThis => self.walkthrough.refuse(now),
            WalkthroughIntent::End => self.walkthrough.end(),
            WalkthroughIntent::Next => self.walkthrough.next(now),
            WalkthroughIntent::Back => self.walkthrough.back(now),
            WalkthroughIntent::GoTo { step } => self.walkthrough.go_to(now, step),
            WalkthroughIntent::Approve { accept } => self.walkthrough.decide_on_revision(now, accept),
            WalkthroughIntent::Revise { wish } => {
                if let Some((request, (engine, _))) = self.walkthrough.revision_request(&wish).zip(self.helper.model())
                {
                    self.questions.stop_models(&mut self.out);
                    self.walkthrough.on_revision_asked(self.questions.ask_for_revision(request, engine, &mut self.out));
                }
            }
        }
    }

    fn handle_recording_intent(&mut self, panel: PanelId, tab: TabId, intent: RecordingIntent) {
        let Self { recorder, tabs, library, review, out, .. } = self;
        match intent {
            RecordingIntent::Start => recorder.start(tab, None, tabs, library, out),
            RecordingIntent::Splice { id, step, replace } => {
                recorder.start(tab, Some(Splice { id, step, replace }), tabs, library, out)
            }
            RecordingIntent::Stop => recorder.stop(tab, library, out),
            RecordingIntent::Discard => recorder.discard(),
            RecordingIntent::Edit { edit: Edit::Move { .. } | Edit::Insert { .. } | Edit::Remove { .. }, .. }
                if recorder.is_splicing() =>
            {
                recorder.tell_to_stop_first(tab, out);
            }
            RecordingIntent::Edit { id, edit } => library.edit_recording(tab, id, edit, out),
            RecordingIntent::Redact { text, as_parameter } => review.redact(&text, as_parameter),
            RecordingIntent::Export { format, allows_risks } => review.export(panel, tab, &format, allows_risks, out),
        }
        if self.recorder.is_on() {
            self.walkthrough.end();
        }
    }

    fn handle_note_intent(&mut self, now: Millis, tab: TabId, intent: NoteIntent) {
        let Self { notes, tabs, library, out, .. } = self;
        match intent {
            NoteIntent::Pick { purpose } => notes.pick(now, tab, Pick::ByHand(purpose), tabs, out),
            NoteIntent::PickByFind { words } => notes.pick(now, tab, Pick::ByFind(words), tabs, out),
            NoteIntent::Draw { shape, colour } => notes.pick(now, tab, Pick::ByDrawing(shape, colour), tabs, out),
            NoteIntent::Keep { rank } => {
                if let Some((text, element)) = self.questions.of(tab).shown_answer(rank) {
                    notes.pick(now, tab, Pick::FromAnswer(text, element), tabs, out);
                }
            }
            NoteIntent::Edit { id } => notes.edit(tab, id, library),
            NoteIntent::Clear { purpose } => notes.clear(purpose),
            NoteIntent::UndoStroke => notes.undo_stroke(),
            NoteIntent::Amend { serial, form } => notes.amend(serial, form),
            NoteIntent::Save { form } => notes.save(tab, form, library, out),
            NoteIntent::Cancel => notes.discard_draft(),
            NoteIntent::Show { id } => self.spotlight(tab, self.notes.spotlight(tab, id, &self.library)),
            NoteIntent::Press { id } => self.press_cue(now, tab, id),
        }
    }

    fn handle_recovery(&mut self, panel: PanelId, tab: TabId, intent: Recovery) {
        let Self { library, out, .. } = self;
        match intent {
            Recovery::RepairBlocked => self.tabs.repair_blocked(tab, out),
            Recovery::AllowFrames { pattern } => self.allow_frames(tab, &pattern),
            Recovery::KeepRecording => _ = self.recorder.keep_interrupted(tab, library, out),
            Recovery::DiscardRecording => self.recorder.discard_interrupted(),
            Recovery::SaveDamaged => library.save_damaged(panel, out),
            Recovery::DeleteDamaged => library.delete_damaged(tab, out),
            Recovery::Restore { profile } => self.backups.restore(profile, tab, out),
            Recovery::Decline { profile } => library.decline(tab, profile, out),
            Recovery::DeleteBackup { profile } => out.tell_helper(&ToHelper::DropBackup { profile }),
        }
    }
}
