//! The panel's only way to Chrome: the functions of `boot/bridge.ts`.

use guide_protocol::panel::{Intent, ToPanel};
use guide_protocol::settings::Change;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    #[wasm_bindgen(js_name = connect)]
    fn connect_port(opened: &Closure<dyn Fn()>, received: &Closure<dyn Fn(String)>);
    fn post(json: &str);
    #[wasm_bindgen(js_name = requestGrant)]
    pub fn request_grant(pattern: &str);
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str, done: &Closure<dyn Fn(bool)>);
    #[wasm_bindgen(js_name = copyImage)]
    pub fn copy_image(base64: &str, done: &Closure<dyn Fn(bool)>);
    #[wasm_bindgen(js_name = readChosenFile)]
    pub fn read_chosen_file(input: &JsValue, done: &Closure<dyn Fn(Option<String>)>);
}

pub fn connect(opened: impl Fn() + 'static, received: impl Fn(ToPanel) + 'static) {
    let opened = Closure::new(opened);
    let received = Closure::new(move |json: String| {
        received(serde_json::from_str(&json).expect("the overlay ships with this panel"));
    });
    connect_port(&opened, &received);
    // Both are called for as long as the page lives.
    opened.forget();
    received.forget();
}

pub fn send(intent: &Intent) {
    post(&serde_json::to_string(intent).expect("an intent always serializes"));
}

pub fn change(change: Change) {
    send(&Intent::Change { change });
}
