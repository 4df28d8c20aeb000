//! The few pieces that every view is made of.
//!
//! Each gives an `AnyView`, since Leptos's nested view types are slow to compile.

mod button;
mod field;

use leptos::prelude::*;

pub use button::{Button, link_to};
pub use field::{Field, select};

use crate::icon::icon;

pub const INSTALL_COMMAND: &str = "browser-guide init";
/// Given as an argument of a message, it marks where [`sentence`] puts an element.
pub const SLOT: &str = "\u{FFFC}";

pub fn memo<T: PartialEq + Send + Sync + 'static>(read: impl Fn() -> T + Send + Sync + 'static) -> Memo<T> {
    Memo::new(move |_| read())
}

/// A view that is being removed can still be asked to update once, after its memos have gone.
pub fn follow<T: Clone + Default + Send + Sync + 'static>(memo: Memo<T>) -> impl Fn() -> T + Copy + Send + Sync {
    move || memo.try_get().unwrap_or_default()
}

/// Several views, with no element around them.
pub fn all(children: impl IntoIterator<Item = AnyView>) -> AnyView {
    Vec::from_iter(children).into_any()
}

pub fn block(class: &'static str, children: impl IntoIterator<Item = AnyView>) -> AnyView {
    view! { <div class=class>{all(children)}</div> }.into_any()
}

/// One of a kind of thing, such as a note in the list.
pub fn item(class: &'static str, id: &'static str, children: impl IntoIterator<Item = AnyView>) -> AnyView {
    view! { <li class=class data-testid=id>{all(children)}</li> }.into_any()
}

pub fn list(class: &'static str, items: AnyView) -> AnyView {
    view! { <ul class=class>{items}</ul> }.into_any()
}

/// Buttons that answer one question.
pub fn group(class: &'static str, label: String, children: impl IntoIterator<Item = AnyView>) -> AnyView {
    view! { <div class=class role="group" aria-label=label>{all(children)}</div> }.into_any()
}

/// A [`group`] in a row, under its label.
pub fn choices(label: String, children: impl IntoIterator<Item = AnyView>) -> AnyView {
    block("field", [text("caption", label.clone()), group("choices", label, children)])
}

/// A part of the panel that scrolls by itself.
pub fn pane(class: &'static str, label: String, children: impl IntoIterator<Item = AnyView>) -> AnyView {
    view! { <section class=format!("pane {class}") aria-label=label>{all(children)}</section> }.into_any()
}

pub fn disclosure(id: &'static str, label: String, open: bool, children: impl IntoIterator<Item = AnyView>) -> AnyView {
    view! {
        <details class="more" open=open>
            <summary data-testid=id>{label}</summary>
            {block("stack", children)}
        </details>
    }
    .into_any()
}

pub fn heading(words: String) -> AnyView {
    view! { <h2 dir="auto">{words}</h2> }.into_any()
}

pub fn text(class: &'static str, words: String) -> AnyView {
    view! { <p class=class dir="auto">{words}</p> }.into_any()
}

pub fn hint(words: String) -> AnyView {
    text("hint", words)
}

/// Words that change. With none, it takes no room.
pub fn live_text(class: &'static str, id: Option<&'static str>, words: Memo<String>) -> AnyView {
    view! { <p class=format!("live-text {class}") data-testid=id dir="auto">{follow(words)}</p> }.into_any()
}

/// A screen reader says what changes in it.
pub fn announced(class: &'static str, children: impl IntoIterator<Item = AnyView>) -> AnyView {
    view! { <div class=class role="status">{all(children)}</div> }.into_any()
}

pub fn code(words: impl Into<String>) -> AnyView {
    view! { <code>{words.into()}</code> }.into_any()
}

pub fn keys(keys: String) -> AnyView {
    view! { <kbd>{keys}</kbd> }.into_any()
}

/// A message with an element at its [`SLOT`], wherever the language puts that.
pub fn sentence(message: String, element: AnyView) -> AnyView {
    let (before, after) = message.split_once(SLOT).unwrap_or((&message, ""));
    view! { <p class="hint">{before.to_owned()} {element} {after.to_owned()}</p> }.into_any()
}

pub fn mark(path: &'static str) -> AnyView {
    view! { <span class="mark">{icon(path)}</span> }.into_any()
}

/// What a list says while it has nothing in it.
pub fn empty(path: &'static str, title: String, advice: String) -> AnyView {
    block("empty", [mark(path), text("title", title), hint(advice)])
}

/// Drawn again whenever what it reads changes, so it must hold no field.
pub fn redrawn(draw: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let is_here = StoredValue::new(());
    let draw: Box<dyn Fn() -> AnyView + Send + Sync> =
        Box::new(move || if is_here.is_disposed() { ().into_any() } else { draw() });
    draw.into_any()
}

/// One view for each key, which is left alone for as long as its key is there.
pub fn keyed(keys: Memo<Vec<usize>>, draw: impl Fn(usize) -> AnyView + Send + Sync + 'static) -> AnyView {
    fn erased(keys: Memo<Vec<usize>>, draw: std::sync::Arc<dyn Fn(usize) -> AnyView + Send + Sync>) -> AnyView {
        view! { <For each=follow(keys) key=|key| *key children=move |key| untrack(|| draw(key)) /> }.into_any()
    }
    erased(keys, std::sync::Arc::new(draw))
}

pub fn when(is_shown: Memo<bool>, draw: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    keyed(memo(move || Vec::from_iter(is_shown.get().then_some(0))), move |_| draw())
}

/// New elements each time that the value changes, and at no other time.
pub fn switch<T: Clone + PartialEq + Send + Sync + 'static>(
    value: Memo<T>,
    draw: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let changes = Memo::new(move |before: Option<&Vec<usize>>| {
        // Only a memo that has been read knows when it changes.
        value.with(|_| ());
        vec![before.map_or(0, |before| before[0] + 1)]
    });
    keyed(changes, move |_| draw(value.get()))
}

/// A row for each place in a list. A row stays, with its focus and its fields, while its content changes.
pub fn rows<T: Clone + Default + PartialEq + Send + Sync + 'static>(
    items: Memo<Vec<T>>,
    draw: impl Fn(usize, Memo<T>) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let places = memo(move || (0..items.read().len()).collect());
    keyed(places, move |at| draw(at, memo(move || items.read().get(at).cloned().unwrap_or_default())))
}
