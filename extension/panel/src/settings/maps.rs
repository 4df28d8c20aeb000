//! What the guide has learnt of each site's interface, to see and to forget.

use guide_i18n::say;
use guide_protocol::panel::{Intent, MapLine};
use leptos::prelude::*;

use crate::state::State;
use crate::widgets::{Button, all, block, heading, hint, switch, text};

pub fn maps(state: State) -> AnyView {
    let lines = switch(state.part(|view| view.maps.clone()), |lines| block("entries", lines.into_iter().map(line)));
    all([heading(say!("panel-maps")), hint(say!("panel-maps-about")), lines])
}

fn line(MapLine { origin, pages, labels }: MapLine) -> AnyView {
    let is_shown = labels.is_some();
    let show = Button::new("chip", "show-map", say!("panel-map-pages", pages = pages))
        .expanded(move || is_shown)
        .sends(Intent::ShowMap { origin: (!is_shown).then(|| origin.clone()) });
    let forget =
        Button::new("chip", "forget-map", say!("panel-delete")).sends(Intent::ForgetMap { origin: origin.clone() });
    let labels =
        labels.map(|labels| view! { <p class="hint" data-testid="map-labels" dir="auto">{labels.join(" · ")}</p> });
    let row = all([text("grow one-line", origin.clone()), show, forget]);
    view! { <div class="row" role="group" aria-label=origin>{row}</div> {labels} }.into_any()
}
