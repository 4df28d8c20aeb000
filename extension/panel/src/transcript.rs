//! The questions asked about this tab, and their answers.

use std::ops::Range;

use guide_i18n::say;
use guide_protocol::TurnId;
use guide_protocol::notes::NoteIntent;
use guide_protocol::panel::{Answer, Intent, Outcome, Screenshot, Turn};
use guide_protocol::walkthroughs::WalkthroughIntent;
use leptos::ev::MouseEvent;
use leptos::prelude::*;

use crate::icon::{self, icon};
use crate::state::State;
use crate::widgets::{
    Button, SLOT, all, block, follow, hint, keyed, keys, link_to, mark, memo, redrawn, sentence, switch, text, when,
};
use crate::{bridge, memory};

pub fn transcript(state: State) -> AnyView {
    let ids = state.part(|view| view.turns.iter().map(|turn| turn.id.0 as usize).collect());
    let is_new = state.part(|view| view.turns.is_empty() && view.remembered.is_empty() && view.walkthrough.is_none());
    view! {
        <section class="conversation" tabindex="0" aria-label=say!("panel-conversation")>
            <div class="turns" role="log">
                {memory::remembered(state)}
                {keyed(ids, move |id| exchange(state, TurnId(id as _)))}
            </div>
            {when(is_new, move || welcome(state))}
        </section>
    }
    .into_any()
}

pub fn logo() -> AnyView {
    view! { <img class="logo" src="/icons/logo.svg" alt="" /> }.into_any()
}

pub fn demo_link(class: &'static str) -> AnyView {
    link_to(class, "demo", "practice.html", say!("panel-demo"))
}

fn welcome(state: State) -> AnyView {
    let how_to_talk = switch(state.part(|view| view.shortcuts.talk.clone()), |bound| match bound {
        Some(bound) => sentence(say!("panel-welcome-keys", keys = SLOT), keys(bound)),
        None => hint(say!("panel-welcome-microphone")),
    });
    let parts = [
        logo(),
        view! { <h1>{say!("panel-welcome")}</h1> }.into_any(),
        hint(say!("panel-welcome-type")),
        how_to_talk,
        demo_link("option"),
        text("promise", say!("panel-promise")),
    ];
    block("welcome", parts)
}

fn exchange(state: State, id: TurnId) -> AnyView {
    let turn = state.part(move |view| view.turns.iter().find(|turn| turn.id == id).cloned().unwrap_or_default());
    let answer = memo(move || turn.read().answer.clone());
    let reply = memo(move || turn.read().reply.clone());
    let lacks_reply = memo(move || reply.read().is_empty());
    let is_shared = state.is_shared();
    let content = redrawn(move || match answer.get() {
        Some(answer) => answer_card(state, id, answer, turn),
        None if !lacks_reply.get() => all([]),
        None if state.screenshot.read().is_some() => approval(state),
        None if is_shared.get() => text("waiting", say!("panel-looking")),
        None => text("waiting", say!("panel-question-kept")),
    });
    view! {
        <p class="question" data-testid="asked">
            {turn.read_untracked().spoken.then(|| icon(icon::MICROPHONE))}
            <span dir="auto">{follow(memo(move || turn.read().question.clone()))}</span>
        </p>
        {switch(memo(move || turn.read().screenshot.clone()), move |screenshot| screenshot_note(id, screenshot))}
        <div
            class="answer"
            data-testid="answer"
            data-turn=id.0.to_string()
            data-outcome=follow(memo(move || answer.get().map(|answer| answer.outcome.name())))
            aria-busy=follow(memo(move || answer.read().is_none().to_string()))
        >
            <div class="reply" data-testid="reply" dir="auto" hidden=follow(lacks_reply)>{follow(reply)}</div>
            {content}
        </div>
    }
    .into_any()
}

fn screenshot_note(turn: TurnId, screenshot: Screenshot) -> AnyView {
    let (words, can_black_out) = match screenshot {
        Screenshot::Sent => (say!("panel-screenshot-sent"), false),
        Screenshot::LeftOut { reason, can_black_out } => (reason, can_black_out),
        _ => return all([]),
    };
    let black_out = Button::new("link", "black-out", say!("panel-black-out"))
        .hidden(move || !can_black_out)
        .sends(Intent::BlackOut { turn });
    view! { <p class="aside" data-testid="screenshot-note">{words} " " {black_out}</p> }.into_any()
}

fn approval(state: State) -> AnyView {
    let decide = |class, id, label, send| Button::new(class, id, label).trusted().sends(Intent::Approve { send });
    let buttons = [
        decide("primary", "approve", say!("panel-approve"), true),
        decide("quiet", "decline", say!("panel-decline"), false),
    ];
    view! {
        <div class="approval">
            <strong>{say!("panel-approval")}</strong>
            <img data-testid="picture" alt=say!("panel-approval-picture") src=move || state.screenshot.get() />
            {block("actions", buttons)}
        </div>
    }
    .into_any()
}

fn marked(words: &str, marks: &[Range<usize>]) -> AnyView {
    let part = |range: Range<usize>| words.get(range).unwrap_or_default().to_owned();
    let mut start = 0;
    let runs = all(marks.iter().map(|mark| {
        let before = part(std::mem::replace(&mut start, mark.end)..mark.start);
        view! { {before}<mark>{part(mark.clone())}</mark> }.into_any()
    }));
    view! { {runs}{part(start..words.len())} }.into_any()
}

fn choice(words: AnyView, rank: u8, is_past: Memo<bool>) -> AnyView {
    // Only a press that really came from the user may move the page.
    let reveal = move |press: MouseEvent| {
        if press.is_trusted() {
            bridge::send(&Intent::Reveal { rank });
        }
    };
    view! {
        <button class="choice" title=say!("panel-reveal") disabled=follow(is_past) on:click=reveal>
            <span class="rank">{rank}</span>
            <span dir="auto">{words}</span>
        </button>
    }
    .into_any()
}

fn answer_card(state: State, id: TurnId, answer: Answer, turn: Memo<Turn>) -> AnyView {
    let is_live = state.part(move |view| view.showing == Some(id));
    let is_past = memo(move || !is_live.get());
    let path = match answer.outcome {
        Outcome::Pointed => icon::TARGET,
        Outcome::Unsure => icon::QUESTION,
        Outcome::NotFound => icon::SEARCH,
        Outcome::Answered => icon::CHAT,
        Outcome::Error => icon::WARNING,
    };
    let has_choices = !answer.choices.is_empty();
    let marks = answer.marks.iter().map(Vec::as_slice).chain(std::iter::repeat(&[][..]));
    let lines = answer.choices.iter().zip(marks).map(|(words, marks)| marked(words, marks));
    let choices = all(lines.zip(1..).map(|(words, rank)| choice(words, rank, is_past)));
    let has_card = !answer.title.is_empty() || !answer.body.is_empty();
    let has_reply = !turn.read_untracked().reply.is_empty();
    let live_actions = redrawn(move || {
        let reveal = Button::new("primary", "reveal", say!("panel-reveal")).hidden(move || has_choices).trusted();
        all(is_live.get().then(|| {
            all([
                reveal.sends(Intent::Reveal { rank: 1 }),
                Button::new("quiet", "dismiss", say!("panel-dismiss")).sends(Intent::Dismiss),
                Button::new("quiet", "keep-note", say!("panel-keep-note"))
                    .sends(Intent::Note { intent: NoteIntent::Keep { rank: 1 } }),
            ])
        }))
    });
    let pursue = when(state.part(move |view| view.pursuable == Some(id)), move || {
        let intent = WalkthroughIntent::Pursue { goal: turn.read_untracked().question.clone() };
        Button::new("option", "pursue", say!("panel-pursue")).icon(icon::COMPASS).sends(Intent::Walkthrough { intent })
    });
    let copy = Button::bare("copy", icon::COPY, say!("panel-copy"))
        .does(move || state.clipboard.copy(&turn.read().answer_text()));
    view! {
        <div class="finding" hidden=!has_card>
            {mark(path)}
            <div class="answer-text">
                <strong dir="auto" data-testid="answer-title">{answer.title}</strong>
                {(!answer.body.is_empty()).then(|| view! { <p data-testid="answer-body">{answer.body}</p> })}
                {choices}
                {pursue}
            </div>
        </div>
        <div class="actions" class:live=follow(is_live) hidden=follow(memo(move || is_past.get() && !has_reply))>
            {live_actions}
            {copy}
        </div>
    }
    .into_any()
}
