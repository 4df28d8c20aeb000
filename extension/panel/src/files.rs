//! Saving an export, and choosing a file to import.

use base64::prelude::{BASE64_STANDARD, Engine};
use guide_i18n::say;
use guide_protocol::panel::Intent;
use leptos::ev::Event;
use leptos::prelude::*;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use wasm_bindgen::closure::Closure;

use crate::bridge;
use crate::icon::{self, icon};
use crate::state::{File, State};
use crate::widgets::{Button, all, announced, block, memo, switch, text};

/// The user presses a real link, so that no script of ours has to click one.
pub fn save_link(class: &'static str, id: &'static str, label: String, file: &File) -> AnyView {
    let address = format!("data:text/plain;charset=utf-8,{}", utf8_percent_encode(&file.text, NON_ALPHANUMERIC));
    view! { <a class=class data-testid=id download=file.name.clone() href=address>{label}</a> }.into_any()
}

pub fn ready_file(state: State) -> AnyView {
    let card = move |file: File| {
        let close = Button::bare("file-close", icon::CLOSE, say!("panel-close")).does(move || state.file.set(None));
        let name = text("title grow", say!("panel-file-ready", name = file.name.as_str()));
        let save = save_link("primary", "file-save", say!("panel-file-save"), &file);
        let copy = Button::new("quiet", "file-copy", say!("panel-copy")).does(move || state.clipboard.copy(&file.text));
        block("card lit", [block("row", [name, close]), block("actions live", [save, copy])])
    };
    announced("slot", [switch(memo(move || state.file.get()), move |file| all(file.map(card)))])
}

fn text_of(base64: String) -> Option<String> {
    guide_tasks::files::decode(&BASE64_STANDARD.decode(base64).ok()?).ok()
}

/// Importing, and exporting all that there is.
pub fn transfer() -> AnyView {
    let done = Closure::new(|base64: Option<String>| bridge::send(&Intent::Import { text: base64.and_then(text_of) }));
    // A large file may still be on its way when this view closes.
    let done: &Closure<dyn Fn(Option<String>)> = Box::leak(Box::new(done));
    let read = move |event: Event| {
        if let Some(input) = event.target() {
            bridge::read_chosen_file(&input, done);
        }
    };
    let import = view! {
        <label class="chip chooser">
            {icon(icon::UPLOAD)}
            {say!("panel-import")}
            <input type="file" accept=".json,application/json" data-testid="import" on:change=read />
        </label>
    };
    let export = Button::new("chip", "export-all", say!("panel-export-all")).icon(icon::DOWNLOAD);
    block("tools", [import.into_any(), export.sends(Intent::ExportAll)])
}
