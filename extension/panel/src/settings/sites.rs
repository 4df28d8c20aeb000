//! The sites that are kept, blocked or remembered.

use guide_i18n::say;
use guide_protocol::panel::{Grant, Intent};
use guide_protocol::settings::Change;
use leptos::prelude::*;

use crate::memory::forget_site;
use crate::state::State;
use crate::widgets::{Button, Field, all, block, heading, hint, redrawn, text};
use crate::{bridge, icon};

fn entries(lines: Vec<AnyView>) -> AnyView {
    all((!lines.is_empty()).then(|| block("entries", lines)))
}

fn removable(site: String, id: &'static str, name: String, removal: Intent) -> AnyView {
    block("row", [text("grow", site), Button::bare(id, icon::CLOSE, name).sends(removal)])
}

pub fn kept(state: State) -> AnyView {
    let kept = state.part(|view| view.kept.clone());
    let line = |Grant { pattern, label }| {
        let name = say!("panel-kept-forget", site = label.as_str());
        removable(label, "forget-kept", name, Intent::GiveUpGrant { pattern })
    };
    let lines = redrawn(move || match kept.get() {
        kept if kept.is_empty() => hint(say!("panel-kept-none")),
        kept => entries(kept.into_iter().map(line).collect()),
    });
    all([heading(say!("panel-kept-sites")), lines])
}

pub fn blocked(state: State) -> AnyView {
    let (blocked, origin) = (state.part(|view| view.blocked.clone()), state.part(|view| view.origin.clone()));
    let typed = RwSignal::new(String::new());
    let add_typed = move || bridge::send(&Intent::Block { sites: std::mem::take(&mut *typed.write()) });
    let entry = |site: String| {
        Button::new("option", "unblock", format!("{site} ✕"))
            .named(say!("panel-unblock", site = site.as_str()))
            .sends(Intent::Unblock { host: site })
    };
    let buttons = [
        Button::new("option", "block-typed", say!("panel-add")).does(add_typed),
        Button::new("option", "block", say!("panel-block"))
            .hidden(move || origin.read().is_none())
            .sends(Intent::BlockThisSite),
    ];
    all([
        heading(say!("panel-blocked")),
        redrawn(move || block("buttons", blocked.get().into_iter().map(entry))),
        Field::new("blocked-site", say!("panel-blocked-site")).placeholder("bank.example").submits(typed, add_typed),
        block("buttons", buttons),
    ])
}

pub fn remembered(state: State) -> AnyView {
    let (is_on, sites) = (state.status(|status| status.memory), state.status(|status| status.remembered_sites.clone()));
    let line = |site: String| {
        let name = say!("panel-forget-named", site = site.as_str());
        removable(
            site.clone(),
            "forget-remembered",
            name,
            Intent::Change { change: Change::Forget { site: Some(site) } },
        )
    };
    let forget_all =
        Button::new("option", "forget-all", say!("panel-forget-all")).changes(Change::Forget { site: None });
    all([
        heading(say!("panel-memory")),
        Button::switch("memory", say!("panel-memory-switch"), is_on)
            .does(move || bridge::change(Change::Memory { on: !is_on.get() })),
        redrawn(move || entries(sites.get().into_iter().map(line).collect())),
        block("buttons", [forget_site(state, "option"), forget_all]),
    ])
}
