//! The card of a walkthrough or a replay.

use guide_core::messages::panel::Intent;
use guide_core::messages::tours::{Revision, Standing, TourIntent, TourView};
use guide_words::say;
use leptos::prelude::*;

use crate::state::State;
use crate::widgets::{
    Button, Field, all, announced, block, disclosure, follow, hint, live_text, mark, memo, redrawn, rows, switch, text,
    when,
};
use crate::{bridge, icon};

fn intent(intent: TourIntent) -> Intent {
    Intent::Tour { intent }
}

pub fn tour(state: State) -> AnyView {
    when(state.part(|view| view.tour.is_some()), move || {
        card(state, state.part(|view| view.tour.clone().unwrap_or_default()))
    })
}

fn card(state: State, tour: Memo<TourView>) -> AnyView {
    let titles = [
        live_text("title one-line", Some("tour-title"), memo(move || tour.read().title.clone())),
        live_text("hint", Some("tour-progress"), memo(move || tour.read().progress.clone())),
    ];
    let end = Button::bare("tour-end", icon::CLOSE, say!("panel-tour-end")).sends(intent(TourIntent::End));
    let words = [
        live_text("instruction", Some("tour-instruction"), memo(move || tour.read().instruction.clone())),
        live_text("hint", Some("tour-detail"), memo(move || tour.read().detail.clone())),
    ];
    let parts = all([
        block("row", [mark(icon::COMPASS), block("grow", titles), end]),
        announced("words", words),
        switch(memo(move || tour.read().copy.clone()), move |value| all(value.map(|value| copyable(state, value)))),
        actions(tour),
        revision(memo(move || tour.read().revision.clone())),
        when(memo(move || tour.read().steps.len() > 1), move || steps(tour)),
    ]);
    let standing = memo(move || format!("{:?}", tour.read().standing).to_lowercase());
    view! {
        <section class="card lit tour" data-testid="tour" data-standing=follow(standing) aria-label=say!("panel-mode-walk")>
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

fn actions(tour: Memo<TourView>) -> AnyView {
    let next = memo(move || if tour.read().is_last { say!("panel-done") } else { say!("panel-next") });
    let buttons = [
        Button::changing("primary", "tour-next", next).sends(intent(TourIntent::Next)),
        Button::new("quiet", "tour-back", say!("panel-back"))
            .disabled(move || tour.read().at == 0)
            .sends(intent(TourIntent::Back)),
        Button::new("quiet", "tour-reveal", say!("panel-reveal"))
            .hidden(move || tour.read().standing != Standing::Pointed)
            .trusted()
            .sends(Intent::Reveal { rank: 1 }),
    ];
    block("actions live", buttons)
}

fn steps(tour: Memo<TourView>) -> AnyView {
    let row = move |step, words| {
        let button = Button::changing("tour-step", "tour-step", words).current(move || tour.read().at == step);
        view! { <li>{button.sends(intent(TourIntent::GoTo { step }))}</li> }.into_any()
    };
    let list = view! { <ol class="numbered">{rows(memo(move || tour.read().steps.clone()), row)}</ol> };
    disclosure("tour-steps", say!("panel-steps"), true, [list.into_any()])
}

fn revision(revision: Memo<Revision>) -> AnyView {
    let wish = RwSignal::new(String::new());
    let ask = move || {
        if !wish.read().trim().is_empty() && revision.get() != Revision::Asked {
            bridge::send(&intent(TourIntent::Revise { wish: std::mem::take(&mut *wish.write()) }));
        }
    };
    let field = move || {
        Field::new("tour-wish", say!("panel-tour-wish")).placeholder(say!("panel-tour-wish-example")).submits(wish, ask)
    };
    let outcome = redrawn(move || match revision.get() {
        Revision::Asked => hint(say!("panel-tour-revising")),
        Revision::Proposed(steps) => proposal(steps),
        Revision::Unavailable | Revision::Offered => all([]),
    });
    let takes_wishes = memo(move || matches!(revision.get(), Revision::Offered | Revision::Asked));
    all([when(takes_wishes, field), announced("slot", [outcome])])
}

fn proposal(steps: Vec<String>) -> AnyView {
    let step = |words: String| view! { <li dir="auto">{words}</li> }.into_any();
    let decide = |class, id, label, accept| Button::new(class, id, label).sends(intent(TourIntent::Approve { accept }));
    let buttons = [
        decide("primary", "tour-accept", say!("panel-tour-accept"), true),
        decide("quiet", "tour-reject", say!("panel-tour-reject"), false),
    ];
    let list = view! { <ol data-testid="tour-proposal">{all(steps.into_iter().map(step))}</ol> };
    block("proposal", [text("title", say!("panel-tour-proposal")), list.into_any(), block("actions live", buttons)])
}
