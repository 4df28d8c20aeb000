//! What has been typed and chosen for a note, until it is saved.

use guide_protocol::notes::{DraftView, NoteForm};
use guide_tasks::notes::{Cue, Look, Scope};
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum LookKind {
    Pin,
    Outline,
    Notice,
    Cue,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CueKind {
    Ask,
    Walkthrough,
    Signal,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ScopeKind {
    Page,
    Pattern,
    Site,
    KeptSites,
}

/// A choice is kept apart from its text, so that trying another choice loses nothing.
#[derive(Clone, Copy)]
pub struct Form {
    pub text: RwSignal<String>,
    pub look: RwSignal<LookKind>,
    pub cue: RwSignal<CueKind>,
    pub subject: RwSignal<String>,
    pub scope: RwSignal<ScopeKind>,
    pub pattern: RwSignal<String>,
    pub url_contains: RwSignal<String>,
    pub wait: RwSignal<String>,
}

impl Form {
    pub fn new(DraftView { form, page, .. }: DraftView) -> Self {
        let (look, cue) = match form.look {
            Some(Look::Cue { cue }) => (LookKind::Cue, Some(cue)),
            Some(Look::Outline) => (LookKind::Outline, None),
            Some(Look::Notice) => (LookKind::Notice, None),
            Some(Look::Pin | Look::Drawing { .. }) | None => (LookKind::Pin, None),
        };
        let (cue, subject) = match cue {
            Some(Cue::Ask { question }) => (CueKind::Ask, question),
            Some(Cue::Walkthrough { subject }) => (CueKind::Walkthrough, subject),
            Some(Cue::Signal) => (CueKind::Signal, String::new()),
            None => (CueKind::Ask, String::new()),
        };
        let (scope, pattern) = match form.scope {
            Scope::Page => (ScopeKind::Page, page),
            Scope::Pattern { pattern } => (ScopeKind::Pattern, pattern),
            Scope::Site => (ScopeKind::Site, page),
            Scope::KeptSites => (ScopeKind::KeptSites, page),
        };
        Self {
            text: RwSignal::new(form.text),
            look: RwSignal::new(look),
            cue: RwSignal::new(cue),
            subject: RwSignal::new(subject),
            scope: RwSignal::new(scope),
            pattern: RwSignal::new(pattern),
            url_contains: RwSignal::new(form.url_contains),
            wait: RwSignal::new(form.wait_seconds.map(|seconds| seconds.to_string()).unwrap_or_default()),
        }
    }

    /// An input method may give full-width digits.
    pub fn wait_seconds(self) -> Result<Option<u32>, std::num::ParseIntError> {
        let narrow =
            |c| if ('０'..='９').contains(&c) { char::from(b'0' + (c as u32 - '０' as u32) as u8) } else { c };
        let digits: String = self.wait.read().trim().chars().map(narrow).collect();
        (!digits.is_empty()).then(|| digits.parse()).transpose()
    }

    /// Absent while the wait is not a number.
    pub fn filled(self, is_drawing: bool) -> Option<NoteForm> {
        let cue = match self.cue.get() {
            CueKind::Ask => Cue::Ask { question: self.subject.get() },
            CueKind::Walkthrough => Cue::Walkthrough { subject: self.subject.get() },
            CueKind::Signal => Cue::Signal,
        };
        let look = match self.look.get() {
            LookKind::Pin => Look::Pin,
            LookKind::Outline => Look::Outline,
            LookKind::Notice => Look::Notice,
            LookKind::Cue => Look::Cue { cue },
        };
        let scope = match self.scope.get() {
            ScopeKind::Page => Scope::Page,
            ScopeKind::Pattern => Scope::Pattern { pattern: self.pattern.get() },
            ScopeKind::Site => Scope::Site,
            ScopeKind::KeptSites => Scope::KeptSites,
        };
        Some(NoteForm {
            text: self.text.get(),
            look: (!is_drawing).then_some(look),
            scope,
            url_contains: self.url_contains.get(),
            wait_seconds: self.wait_seconds().ok()?,
        })
    }
}
