//! The wizard that opens on install.

use guide_i18n::say;
use guide_protocol::panel::{Intent, Voice};
use leptos::prelude::*;

use crate::composer::{notice, voice_status};
use crate::settings;
use crate::state::State;
use crate::transcript::{demo_link, logo};
use crate::widgets::{
    Button, INSTALL_COMMAND, SLOT, all, announced, block, code, follow, hint, item, keys, list, live_text, mark, memo,
    sentence, switch, text,
};
use crate::{bridge, icon};

struct Step {
    name: &'static str,
    title: fn() -> String,
    content: fn(State) -> AnyView,
}

const STEPS: [Step; 8] = [
    Step { name: "language", title: || say!("wizard-title"), content: language },
    Step { name: "promise", title: || say!("wizard-promise"), content: |_| promise() },
    Step { name: "permissions", title: || say!("wizard-permissions"), content: |_| permissions() },
    Step { name: "helper", title: || say!("wizard-helper"), content: helper },
    Step { name: "models", title: || say!("wizard-models"), content: |state| needing_helper(state, settings::models) },
    Step {
        name: "microphone",
        title: || say!("wizard-microphone"),
        content: |state| needing_helper(state, microphone),
    },
    Step { name: "key", title: || say!("wizard-key"), content: |state| needing_helper(state, settings::engines) },
    Step { name: "practice", title: || say!("wizard-ready"), content: ready },
];
const LAST: usize = STEPS.len() - 1;

pub fn wizard(state: State) -> AnyView {
    let at = RwSignal::new(0_usize);
    let voice = state.part(|view| view.voice);
    let go = move |step| {
        // The microphone must not stay open behind another step.
        if voice.get() != Voice::Idle {
            bridge::send(&Intent::Cancel);
        }
        at.set(step);
    };
    let buttons = [
        Button::new("quiet", "wizard-back", say!("panel-back"))
            .hidden(move || at.get() == 0)
            .does(move || go(at.get().saturating_sub(1))),
        block("grow", []),
        Button::new("quiet", "wizard-skip", say!("wizard-skip"))
            .hidden(move || at.get() == 0 || at.get() == LAST)
            .does(move || go(LAST)),
        Button::new("primary", "wizard-next", say!("panel-next"))
            .hidden(move || at.get() == LAST)
            .does(move || go(LAST.min(at.get() + 1))),
    ];
    let progress = memo(move || say!("wizard-progress", step = at.get() + 1, steps = STEPS.len()));
    let title = view! { <h1>{follow(memo(move || (STEPS[at.get()].title)()))}</h1> };
    let dash = |step| view! { <span class:reached=follow(memo(move || step <= at.get()))></span> }.into_any();
    let parts = all([
        block("row", [logo(), block("dashes", (0..=LAST).map(dash))]),
        announced("", [live_text("hint", Some("wizard-progress"), progress), title.into_any()]),
        switch(memo(move || at.get()), move |at| block("stack step-content", [(STEPS[at].content)(state)])),
        notice(state),
        state.clipboard.toast(),
        block("row ending", buttons),
    ]);
    view! { <main class="wizard" data-testid="wizard" data-step=follow(memo(move || STEPS[at.get()].name))>{parts}</main> }.into_any()
}

fn point(path: &'static str, title: String, detail: String) -> AnyView {
    item("point", "wizard-point", [mark(path), block("grow", [text("title", title), hint(detail)])])
}

fn language(state: State) -> AnyView {
    let about = say!("wizard-about");
    all([text("lead", about), settings::languages(state)])
}

fn promise() -> AnyView {
    let points = [
        point(icon::TARGET, say!("wizard-finds"), say!("wizard-finds-detail")),
        point(icon::COMPASS, say!("wizard-leads"), say!("wizard-leads-detail")),
        point(icon::CLOSE, say!("wizard-never-acts"), say!("wizard-never-acts-detail")),
        point(icon::LOCK, say!("wizard-never-reads"), say!("wizard-never-reads-detail")),
    ];
    list("points", all(points))
}

fn permissions() -> AnyView {
    let points = [
        point(icon::EYE, say!("wizard-active-tab"), say!("wizard-active-tab-detail")),
        point(icon::TARGET, say!("wizard-scripting"), say!("wizard-scripting-detail")),
        point(icon::PANEL, say!("wizard-side-panel"), say!("wizard-side-panel-detail")),
        point(icon::NOTE, say!("wizard-storage"), say!("wizard-storage-detail")),
        point(icon::CODE, say!("wizard-native"), say!("wizard-native-detail")),
        point(icon::PIN, say!("wizard-sites"), say!("wizard-sites-detail")),
    ];
    list("points", all(points))
}

fn helper(state: State) -> AnyView {
    let has_helper = state.has_helper();
    let summary =
        memo(move || if has_helper.get() { say!("wizard-helper-found") } else { say!("wizard-helper-waiting") });
    let copy = Button::new("chip", "wizard-copy", say!("panel-copy"))
        .icon(icon::COPY)
        .does(move || state.clipboard.copy(INSTALL_COMMAND));
    let summary = view! {
        <div class="summary" class:shared=follow(has_helper) role="status" data-testid="wizard-helper" data-found=follow(memo(move || has_helper.get().to_string()))>
            <span class="lamp"></span>
            {follow(summary)}
        </div>
    };
    all([
        text("lead", say!("wizard-helper-about")),
        hint(say!("wizard-helper-run")),
        block("copyable", [block("grow", [code(INSTALL_COMMAND)]), copy]),
        summary.into_any(),
    ])
}

fn needing_helper(state: State, content: fn(State) -> AnyView) -> AnyView {
    switch(
        state.has_helper(),
        move |has_helper| {
            if has_helper { content(state) } else { text("lead", say!("wizard-needs-helper")) }
        },
    )
}

fn microphone(state: State) -> AnyView {
    let voice = state.part(|view| view.voice);
    let label = memo(move || match voice.get() {
        Voice::Idle => say!("wizard-microphone-start"),
        _ => say!("wizard-microphone-stop"),
    });
    let test = Button::changing("option", "wizard-microphone", label)
        .icon(icon::MICROPHONE)
        .disabled(move || voice.get() == Voice::Transcribing)
        .sends(Intent::TestMicrophone);
    all([
        text("lead", say!("wizard-microphone-about")),
        settings::microphones(state),
        block("buttons", [test]),
        block("", [voice_status(state)]),
    ])
}

fn ready(state: State) -> AnyView {
    let share = switch(state.part(|view| view.shortcuts.share.clone()), |bound| match bound {
        Some(bound) => sentence(say!("wizard-share-keys", keys = SLOT), keys(bound)),
        None => hint(say!("wizard-share")),
    });
    all([
        text("lead", say!("wizard-practice")),
        block("buttons", [demo_link("primary")]),
        share,
        hint(say!("wizard-pin")),
    ])
}
