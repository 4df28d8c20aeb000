//! Walkthroughs, recordings, notes and their files. They share one binary, since each costs a link.

mod exports;
mod files;
mod frozen;
mod imports;
mod notes;
mod pages;
mod recording;
mod walkthrough;

use guide_page::anchor::{Anchor, Elements};
use guide_page::raw::{DocumentId, ElementId};
use guide_page::sanitize::PageId;
use guide_page::snapshot::Snapshot;
use guide_tasks::gesture::{Gesture, GestureKind};
use guide_tasks::recording::{Action, Key, Step};

const HOME: &str = "https://app.example/";
const DOCUMENT: DocumentId = DocumentId(1);
const PRESS: GestureKind = GestureKind::Press { twice: false, dragged: false };
const ENTRY: GestureKind = GestureKind::Entry { checked: false };
const ENTER: GestureKind = GestureKind::Key { key: Key::Enter };
const TAB: GestureKind = GestureKind::Key { key: Key::Tab };

const NAME: u32 = 901;
const PASSWORD: u32 = 902;
const SIZE: u32 = 903;
const GIFT: u32 = 904;
const MESSAGE: u32 = 905;
const SAVE: u32 = 906;
const INSIDE_SAVE: u32 = 907;
const HELP: u32 = 908;
const FORM: &str = r#"<h1>Order</h1>
    <input key="901" id="name" aria-label="Full name"/><input key="902" type="password" aria-label="Password"/>
    <select key="903" aria-label="Size"/><input key="904" type="checkbox" aria-label="Gift"/>
    <textarea key="905" aria-label="Message"/><button key="906"><span key="907">Save</span></button>
    <a key="908" href="/help">Help</a>"#;

fn without_save() -> String {
    FORM.replace(r#"<button key="906"><span key="907">Save</span></button>"#, "")
}

fn elements(body: &str) -> Elements {
    let page = guide_fixtures::raw(body);
    Elements::of(&page, &Snapshot::of(&page))
}

fn anchor(body: &str, key: u32) -> Anchor {
    elements(body).anchor(ElementId(key)).expect("the page has it")
}

fn gesture(kind: GestureKind, key: u32) -> Gesture {
    Gesture { kind, document: DOCUMENT, element: Some(ElementId(key)), tree: None, scrolled: None }
}

/// On an element of [`FORM`].
fn step_on(action: Action, key: u32) -> Step {
    Step { target: Some(anchor(FORM, key)), ..step_at(action, HOME) }
}

fn step_at(action: Action, page: &str) -> Step {
    Step { action, page: page.to_owned(), ..Step::default() }
}

/// As version 0.1 knew a page: with no query.
fn page_at(page: &str) -> PageId {
    PageId { page: page.to_owned(), ..PageId::default() }
}

fn typing(parameter: &str) -> Action {
    Action::Type { parameter: parameter.to_owned() }
}
