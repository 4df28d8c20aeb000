//! A screenshot with the notes on it, which waits for the user's word.

use guide_i18n::say;
use guide_protocol::notes::ImageCopy;
use guide_protocol::panel::Intent;
use leptos::prelude::*;

use crate::icon;
use crate::state::State;
use crate::widgets::{Button, all, announced, block, heading, hint, memo, pane, switch, when};

pub fn image(state: State) -> AnyView {
    let copy = state.part(|view| view.image_copy);
    when(memo(move || copy.get() != ImageCopy::None), move || {
        let screenshot = memo(move || state.screenshot.get().filter(|_| copy.get() == ImageCopy::Ready));
        let close =
            Button::bare("photo-close", icon::CLOSE, say!("panel-close")).sends(Intent::CloseImage { share: false });
        let content = switch(screenshot, move |screenshot| match screenshot {
            Some(screenshot) => ready(state, screenshot),
            None => hint(say!("panel-image-taking")),
        });
        let title = block("row", [block("grow", [heading(say!("panel-image"))]), close]);
        pane("", say!("panel-image"), [title, announced("stack", [content])])
    })
}

fn ready(state: State, screenshot: String) -> AnyView {
    let about = say!("panel-image-picture");
    let shown = view! { <img class="image-copy" data-testid="photo" alt=about src=screenshot.clone() /> };
    let buttons = [
        Button::new("primary", "photo-copy", say!("panel-copy-image"))
            .trusted()
            .does(move || state.clipboard.copy_image(&screenshot)),
        Button::new("option", "photo-share", say!("panel-image-share"))
            .trusted()
            .sends(Intent::CloseImage { share: true }),
    ];
    all([shown.into_any(), hint(say!("panel-image-about")), block("buttons", buttons)])
}
