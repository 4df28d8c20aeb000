//! The card of a walkthrough or a replay.

use guide_i18n::say;
use guide_protocol::panel::Intent;
use guide_protocol::walkthroughs::{Revision, StepState, WalkthroughIntent, WalkthroughView};
use leptos::prelude::*;

use crate::state::State;
use crate::widgets::{
    Button, Field, all, announced, block, disclosure, follow, hint, live_text, mark, memo, redrawn, rows, switch, text,
    when,
};
use crate::{bridge, icon};

fn intent(intent: WalkthroughIntent) -> Intent {
    Intent::Walkthrough { intent }
}

pub fn walkthrough(state: State) -> AnyView {
    when(state.part(|view| view.walkthrough.is_some()), move || {
        card(state, state.part(|view| view.walkthrough.clone().unwrap_or_default()))
    })
}

fn card(state: State, walkthrough: Memo<WalkthroughView>) -> AnyView {
    let titles = [
        live_text("title one-line", Some("tour-title"), memo(move || walkthrough.read().title.clone())),
        live_text("hint", Some("tour-progress"), memo(move || walkthrough.read().progress.clone())),
    ];
    let end =
        Button::bare("tour-end", icon::CLOSE, say!("panel-walkthrough-end")).sends(intent(WalkthroughIntent::End));
    let words = [
        live_text("instruction", Some("tour-instruction"), memo(move || walkthrough.read().instruction.clone())),
        live_text("hint", Some("tour-detail"), memo(move || walkthrough.read().detail.clone())),
    ];
    let parts = all([
        block("row", [mark(icon::COMPASS), block("grow", titles), end]),
        announced("words", words),
        switch(memo(move || walkthrough.read().copy.clone()), move |value| {
            all(value.map(|value| copyable(state, value)))
        }),
        actions(walkthrough),
        switch(memo(move || walkthrough.read().recording.clone()), |recording| {
            all(recording.map(|(id, title)| {
                Button::new("option", "tour-recording", say!("panel-walkthrough-recording", title = title))
                    .sends(intent(WalkthroughIntent::Replay { id }))
            }))
        }),
        revision(memo(move || walkthrough.read().revision.clone())),
        when(memo(move || walkthrough.read().steps.len() > 1), move || steps(walkthrough)),
    ]);
    let step_state = memo(move || walkthrough.read().state.name());
    let to_search = memo(move || walkthrough.read().to_search.clone());
    view! {
        <section class="card lit walkthrough" data-testid="tour" data-standing=follow(step_state) data-type=follow(to_search) aria-label=say!("panel-mode-walkthrough")>
            {parts}
        </section>
    }
    .into_any()
}

fn copyable(state: State, value: String) -> AnyView {
    let shown = text("grow", value.clone());
    let copy = Button::new("chip", "tour-copy", say!("panel-copy"))
        .icon(icon::COPY)
        .does(move || state.clipboard.copy(&value));
    block("copyable", [shown, copy])
}

fn actions(walkthrough: Memo<WalkthroughView>) -> AnyView {
    let next = memo(move || walkthrough.read().next.clone().unwrap_or_default());
    let buttons = [
        Button::changing("primary", "tour-next", next)
            .hidden(move || next.read().is_empty())
            .sends(intent(WalkthroughIntent::Next)),
        Button::new("quiet", "tour-not-this", say!("journey-not-this"))
            .hidden(move || !walkthrough.read().can_refuse)
            .sends(intent(WalkthroughIntent::NotThis)),
        Button::new("quiet", "tour-back", say!("panel-back"))
            .disabled(move || walkthrough.read().at == 0)
            .sends(intent(WalkthroughIntent::Back)),
        Button::new("quiet", "tour-reveal", say!("panel-reveal"))
            .hidden(move || !matches!(walkthrough.read().state, StepState::Pointed | StepState::Arrived))
            .trusted()
            .sends(Intent::Reveal { rank: 1 }),
    ];
    block("actions live", buttons)
}

fn steps(walkthrough: Memo<WalkthroughView>) -> AnyView {
    let row = move |step, words| {
        let button =
            Button::changing("walkthrough-step", "tour-step", words).current(move || walkthrough.read().at == step);
        view! { <li>{button.sends(intent(WalkthroughIntent::GoTo { step }))}</li> }.into_any()
    };
    let list = view! { <ol class="numbered">{rows(memo(move || walkthrough.read().steps.clone()), row)}</ol> };
    disclosure("tour-steps", say!("panel-steps"), true, [list.into_any()])
}

fn revision(revision: Memo<Revision>) -> AnyView {
    let wish = RwSignal::new(String::new());
    let ask = move || {
        if !wish.read().trim().is_empty() && revision.get() != Revision::Asked {
            bridge::send(&intent(WalkthroughIntent::Revise { wish: std::mem::take(&mut *wish.write()) }));
        }
    };
    let field = move || {
        Field::new("tour-wish", say!("panel-walkthrough-wish"))
            .placeholder(say!("panel-walkthrough-wish-example"))
            .submits(wish, ask)
    };
    let outcome = redrawn(move || match revision.get() {
        Revision::Asked => hint(say!("panel-walkthrough-revising")),
        Revision::Proposed(steps) => proposal(steps),
        Revision::Unavailable | Revision::Offered => all([]),
    });
    let takes_wishes = memo(move || matches!(revision.get(), Revision::Offered | Revision::Asked));
    all([when(takes_wishes, field), announced("slot", [outcome])])
}

fn proposal(steps: Vec<String>) -> AnyView {
    let step = |words: String| view! { <li dir="auto">{words}</li> }.into_any();
    let decide =
        |class, id, label, accept| Button::new(class, id, label).sends(intent(WalkthroughIntent::Approve { accept }));
    let buttons = [
        decide("primary", "tour-accept", say!("panel-walkthrough-accept"), true),
        decide("quiet", "tour-reject", say!("panel-walkthrough-reject"), false),
    ];
    let list = view! { <ol data-testid="tour-proposal">{all(steps.into_iter().map(step))}</ol> };
    block(
        "proposal",
        [text("title", say!("panel-walkthrough-proposal")), list.into_any(), block("actions live", buttons)],
    )
}
