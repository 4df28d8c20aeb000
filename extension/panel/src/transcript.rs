//! The questions asked about this tab, and their answers.

use guide_core::messages::TurnId;
use guide_core::messages::panel::{Answer, Intent, Outcome, Screenshot, Turn};
use leptos::ev::MouseEvent;
use leptos::prelude::*;

use crate::bridge;
use crate::icon::{self, Icon};
use crate::memory::Remembered;
use crate::state::State;

#[component]
pub fn Transcript(state: State) -> impl IntoView {
    let turns = state.part(|view| view.turns.clone());
    let remembers = state.part(|view| !view.remembered.is_empty());
    view! {
        <main tabindex="0" aria-label="Conversation">
            <div class="turns" role="log">
                <Remembered state />
                <For each=move || turns.get() key=|turn| turn.id let:turn>
                    <Exchange state turn />
                </For>
            </div>
            <Show when=move || turns.read().is_empty() && !remembers.get()>
                <Welcome state />
            </Show>
        </main>
    }
}

#[component]
fn Welcome(state: State) -> impl IntoView {
    let talk_keys = state.part(|view| view.shortcuts.talk.clone());
    let how_to_talk = move || match talk_keys.get() {
        Some(keys) => view! { "Or press " <kbd>{keys}</kbd> ", speak, and press it again." }.into_any(),
        None => view! { "Or press the microphone, speak, and press it again." }.into_any(),
    };
    view! {
        <div class="welcome">
            <img src="/icons/logo.svg" alt="" />
            <h1>"What are you looking for?"</h1>
            <p>"Type a question, such as “where do I change my password?”, and a beacon lands on the answer."</p>
            <p>{how_to_talk}</p>
            <p class="promise">"The guide only points. It never clicks or types for you."</p>
        </div>
    }
}

#[component]
fn Exchange(state: State, turn: Turn) -> impl IntoView {
    let id = turn.id;
    let turn = state.part(move |view| view.turns.iter().find(|turn| turn.id == id).cloned().unwrap_or_default());
    let answer = Memo::new(move |_| turn.read().answer.clone());
    let has_reply = Memo::new(move |_| !turn.read().reply.is_empty());
    let is_shared = state.is_shared();
    let content = move || match answer.get() {
        Some(answer) => view! { <AnswerCard state id answer turn /> }.into_any(),
        None if has_reply.get() => ().into_any(),
        None if state.picture.read().is_some() => view! { <Approval state /> }.into_any(),
        None if is_shared.get() => view! { <p class="waiting">"Looking…"</p> }.into_any(),
        None => view! { <p class="waiting">"Your question is kept. It will be answered once this tab is shared."</p> }
            .into_any(),
    };
    view! {
        <p class="question" data-testid="asked">
            {turn.get_untracked().spoken.then(|| view! { <Icon path=icon::MICROPHONE /> })}
            <span dir="auto">{move || turn.read().question.clone()}</span>
        </p>
        <ScreenshotNote turn />
        <div
            class="answer"
            data-testid="answer"
            data-turn=id.0.to_string()
            data-outcome=move || answer.get().map(|answer| answer.outcome.name())
            aria-busy=move || answer.read().is_none().to_string()
        >
            <div class="reply" data-testid="reply" dir="auto" hidden=move || !has_reply.get()>
                {move || turn.read().reply.clone()}
            </div>
            {content}
        </div>
    }
}

#[component]
fn ScreenshotNote(turn: Memo<Turn>) -> impl IntoView {
    let screenshot = Memo::new(move |_| turn.read().screenshot.clone());
    let black_out = move |_| bridge::send(&Intent::BlackOut { turn: turn.read().id });
    move || {
        let (text, can_black_out) = match screenshot.get() {
            Screenshot::Sent => ("Sent with a screenshot.".to_owned(), false),
            Screenshot::LeftOut { reason, can_black_out } => (reason, can_black_out),
            _ => return None,
        };
        Some(view! {
            <p class="aside" data-testid="screenshot-note">
                {text} " "
                <button class="link" data-testid="black-out" hidden=!can_black_out on:click=black_out>
                    "Black it out and preview"
                </button>
            </p>
        })
    }
}

#[component]
fn Approval(state: State) -> impl IntoView {
    let decide = |send| trusted(Intent::Approve { send });
    view! {
        <div class="approval">
            <strong>"Send this screenshot?"</strong>
            <img data-testid="picture" alt="The screenshot, with private parts painted black" src=move || state.picture.get() />
            <div class="actions">
                <button class="primary" data-testid="approve" on:click=decide(true)>"Send it"</button>
                <button class="quiet" data-testid="decline" on:click=decide(false)>"Don’t send"</button>
            </div>
        </div>
    }
}

/// Only a press that really came from the user may move the page or send a picture.
fn trusted(intent: Intent) -> impl Fn(MouseEvent) {
    move |press| {
        if press.is_trusted() {
            bridge::send(&intent);
        }
    }
}

#[component]
fn AnswerCard(state: State, id: TurnId, answer: Answer, turn: Memo<Turn>) -> impl IntoView {
    let is_past = state.part(move |view| view.showing != Some(id));
    let mark = match answer.outcome {
        Outcome::Pointed => icon::TARGET,
        Outcome::Unsure => icon::QUESTION,
        Outcome::NotFound => icon::SEARCH,
        Outcome::Answered => icon::CHAT,
        Outcome::Error => icon::WARNING,
    };
    let choice = move |(words, rank): (String, u8)| {
        view! {
            <button class="choice" title="Take me there" disabled=is_past on:click=trusted(Intent::Reveal { rank })>
                <span class="rank">{rank}</span>
                <span dir="auto">{words}</span>
            </button>
        }
    };
    let has_choices = !answer.choices.is_empty();
    let has_card = !answer.title.is_empty() || !answer.body.is_empty();
    let has_reply = !turn.read_untracked().reply.is_empty();
    view! {
        <div class="finding" hidden=!has_card>
            <span class="mark"><Icon path=mark /></span>
            <div class="answer-text">
                <strong dir="auto" data-testid="answer-title">{answer.title}</strong>
                {(!answer.body.is_empty()).then(|| view! { <p data-testid="answer-body">{answer.body}</p> })}
                {answer.choices.into_iter().zip(1..).map(choice).collect_view()}
            </div>
        </div>
        <div class="actions" class:live=move || !is_past.get() hidden=move || is_past.get() && !has_reply>
            <Show when=move || !is_past.get()>
                <button class="primary" data-testid="reveal" hidden=has_choices on:click=trusted(Intent::Reveal { rank: 1 })>"Take me there"</button>
                <button class="quiet" data-testid="dismiss" on:click=|_| bridge::send(&Intent::Dismiss)>"Dismiss"</button>
            </Show>
            <button class="quiet" data-testid="copy" on:click=move |_| bridge::copy_text(&turn.read().answer_text())>"Copy"</button>
        </div>
    }
}
