//! The top of the panel: which tab is shared, with whom, and what the guide sees of it.

use guide_i18n::say;
use guide_protocol::panel::{Grant, Intent, Keep, Sharing, TabPlace};
use leptos::prelude::*;

use crate::state::State;
use crate::widgets::{Button, all, announced, block, follow, live_text, memo, redrawn, switch, text, when};
use crate::{bridge, icon};

pub fn status(state: State) -> AnyView {
    let sharing = state.part(|view| view.sharing.clone());
    let is_shared = state.is_shared();
    let words = redrawn(move || {
        let (class, title, detail) = match sharing.get() {
            Sharing::Shared { title, site, .. } => ("one-line", title, say!("panel-sharing", site = site)),
            Sharing::NotShared { headline, advice } => ("", headline, advice),
        };
        view! {
            <div class="status-text">
                <strong class=class dir="auto">{title}</strong>
                <span class=class>{detail}</span>
            </div>
        }
        .into_any()
    });
    let stop = Button::new("quiet", "stop", say!("panel-stop"))
        .named(say!("panel-stop-sharing"))
        .hidden(move || !is_shared.get())
        .sends(Intent::StopSharing);
    let also_shared = state.part(move |view| match view.also_shared.join(", ") {
        titles if titles.is_empty() => titles,
        titles if is_shared.get() => say!("panel-also-shared", titles = titles),
        titles => say!("panel-shared", titles = titles),
    });
    let line = view! {
        <div class="status">
            <span class="lamp"></span>
            <div role="status" data-testid="sharing">{words}</div>
            {stop}
        </div>
    };
    all([line.into_any(), live_text("also one-line", Some("also-shared"), also_shared), tools(state, is_shared)])
}

fn tools(state: State, is_shared: Memo<bool>) -> AnyView {
    let keep = state.part(|view| match &view.sharing {
        Sharing::Shared { keep, .. } => Some(keep.clone()),
        Sharing::NotShared { .. } => None,
    });
    let keep_is_open = RwSignal::new(false);
    let preview = Button::new("chip", "preview", say!("panel-preview"))
        .icon(icon::EYE)
        .expanded(move || state.preview_is_open.get())
        .does(move || state.set_preview(!state.preview_is_open.get()));
    let keep_label = memo(move || match keep.get() {
        Some(Keep::Kept(_)) => say!("panel-kept"),
        _ => say!("panel-keep"),
    });
    let keep_button = Button::changing("chip", "keep", keep_label)
        .icon(icon::PIN)
        .hidden(move || keep.get() == Some(Keep::Offered(Vec::new())))
        .expanded(move || keep_is_open.get())
        .does(move || keep_is_open.set(!keep_is_open.get()));
    let buttons =
        view! { <div class="tools" hidden=follow(memo(move || !is_shared.get()))>{preview} {keep_button}</div> };
    let opened = memo(move || keep.get().filter(|_| keep_is_open.get()));
    all([buttons.into_any(), switch(opened, |keep| all(keep.map(keep_choices)))])
}

fn keep_choices(keep: Keep) -> AnyView {
    let offer =
        |Grant { pattern, label }| crate::offers::grant("keep-offer", label, pattern.clone(), Intent::Keep { pattern });
    let choices = match keep {
        Keep::Offered(grants) => [text("", say!("panel-keep-offer")), all(grants.into_iter().map(offer))],
        Keep::Kept(Grant { pattern, label }) => [
            text("", say!("panel-keep-follows", site = label)),
            Button::new("option", "forget", say!("panel-keep-stop")).sends(Intent::GiveUpGrant { pattern }),
        ],
    };
    block("keep", choices)
}

pub fn eyes_switch(state: State) -> AnyView {
    let (is_on, is_shared) = (state.part(|view| view.eyes.is_some()), state.is_shared());
    Button::switch("eyes", say!("panel-eyes"), is_on)
        .class("switch small")
        .named(say!("panel-eyes-name"))
        .hidden(move || !is_shared.get() && !is_on.get())
        .does(move || bridge::send(&Intent::Eyes { on: !is_on.get() }))
}

pub fn eyes_status(state: State) -> AnyView {
    let banner = |place: TabPlace| {
        let ids = say!("panel-eyes-place", tab = place.tab, window = place.window, position = place.position);
        let words = block("grow", [text("title", say!("panel-eyes-on")), text("", ids)]);
        view! { <div class="strip eyes" data-testid="eyes-status">{icon::icon(icon::CODE)} {words}</div> }.into_any()
    };
    announced("slot", [switch(state.part(|view| view.eyes), move |place| all(place.map(banner)))])
}

pub fn preview(state: State) -> AnyView {
    let is_shared = state.is_shared();
    when(memo(move || state.preview_is_open.get() && is_shared.get()), move || {
        let content = switch(memo(move || state.preview.read().is_some()), move |is_current| {
            if is_current {
                view! { <pre data-testid="preview-text" tabindex="0">{move || state.preview.get()}</pre> }.into_any()
            } else {
                text("", say!("panel-reading"))
            }
        });
        let about = text("", say!("panel-preview-about"));
        view! { <section class="preview" aria-label=say!("panel-preview")>{about} {content}</section> }.into_any()
    })
}
