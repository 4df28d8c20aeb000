//! The questions asked about this tab, and their answers.

use guide_core::messages::panel::{Answer, Intent, Outcome, Turn, TurnId};
use leptos::ev::MouseEvent;
use leptos::prelude::*;

use crate::bridge;
use crate::icon::{self, Icon};
use crate::state::State;

#[component]
pub fn Transcript(state: State) -> impl IntoView {
    let turns = state.part(|view| view.turns.clone());
    view! {
        <main tabindex="0" aria-label="Conversation">
            <div class="turns" role="log">
                <For each=move || turns.get() key=|turn| turn.id let:turn>
                    <Exchange state turn />
                </For>
            </div>
            <Show when=move || turns.read().is_empty()>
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
    let answer = state.part(move |view| view.turns.iter().find(|turn| turn.id == id)?.answer.clone());
    let is_shared = state.is_shared();
    let content = move || match answer.get() {
        Some(answer) => view! { <AnswerCard state id answer /> }.into_any(),
        None if is_shared.get() => view! { <p class="waiting">"Looking…"</p> }.into_any(),
        None => view! { <p class="waiting">"Your question is kept. It will be answered once this tab is shared."</p> }
            .into_any(),
    };
    view! {
        <p class="question" data-testid="asked">
            {turn.spoken.then(|| view! { <Icon path=icon::MICROPHONE /> })}
            <span dir="auto">{turn.question}</span>
        </p>
        <div
            class="answer"
            data-testid="answer"
            data-turn=id.0.to_string()
            data-outcome=move || answer.get().map(|answer| answer.outcome.name())
        >
            {content}
        </div>
    }
}

/// Only a press that really came from the user may move the page.
fn reveal(rank: u8) -> impl Fn(MouseEvent) + Copy {
    move |press| {
        if press.is_trusted() {
            bridge::send(&Intent::Reveal { rank });
        }
    }
}

#[component]
fn AnswerCard(state: State, id: TurnId, answer: Answer) -> impl IntoView {
    let is_past = state.part(move |view| view.showing != Some(id));
    let mark = match answer.outcome {
        Outcome::Pointed => icon::TARGET,
        Outcome::Unsure => icon::QUESTION,
        Outcome::NotFound => icon::SEARCH,
        Outcome::Error => icon::WARNING,
    };
    let choice = move |(words, rank): (String, u8)| {
        view! {
            <button class="choice" title="Take me there" disabled=is_past on:click=reveal(rank)>
                <span class="rank">{rank}</span>
                <span dir="auto">{words}</span>
            </button>
        }
    };
    let has_choices = !answer.choices.is_empty();
    view! {
        <span class="mark"><Icon path=mark /></span>
        <div class="answer-text">
            <strong dir="auto" data-testid="answer-title">{answer.title}</strong>
            {(!answer.body.is_empty()).then(|| view! { <p data-testid="answer-body">{answer.body}</p> })}
            {answer.choices.into_iter().zip(1..).map(choice).collect_view()}
            <Show when=move || !is_past.get()>
                <div class="actions">
                    <button class="primary" data-testid="reveal" hidden=has_choices on:click=reveal(1)>
                        "Take me there"
                    </button>
                    <button class="quiet" data-testid="dismiss" on:click=|_| bridge::send(&Intent::Dismiss)>
                        "Dismiss"
                    </button>
                </div>
            </Show>
        </div>
    }
}
