//! A screenshot with the notes on it, which waits for the user's word.

use guide_core::messages::notes::Photo;
use guide_core::messages::panel::Intent;
use guide_words::say;
use leptos::prelude::*;

use crate::icon;
use crate::state::State;
use crate::widgets::{Button, all, announced, block, heading, hint, memo, pane, switch, when};

pub fn photo(state: State) -> AnyView {
    let photo = state.part(|view| view.photo);
    when(memo(move || photo.get() != Photo::None), move || {
        let picture = memo(move || state.picture.get().filter(|_| photo.get() == Photo::Ready));
        let close =
            Button::bare("photo-close", icon::CLOSE, say!("panel-close")).sends(Intent::EndPhoto { share: false });
        let content = switch(picture, move |picture| match picture {
            Some(picture) => ready(state, picture),
            None => hint(say!("panel-photo-taking")),
        });
        let title = block("row", [block("grow", [heading(say!("panel-photo"))]), close]);
        pane("", say!("panel-photo"), [title, announced("stack", [content])])
    })
}

fn ready(state: State, picture: String) -> AnyView {
    let about = say!("panel-photo-picture");
    let shown = view! { <img class="photo" data-testid="photo" alt=about src=picture.clone() /> };
    let buttons = [
        Button::new("primary", "photo-copy", say!("panel-copy-image"))
            .trusted()
            .does(move || state.clipboard.copy_picture(&picture)),
        Button::new("option", "photo-share", say!("panel-photo-share"))
            .trusted()
            .sends(Intent::EndPhoto { share: true }),
    ];
    all([shown.into_any(), hint(say!("panel-photo-about")), block("buttons", buttons)])
}
