//! Sends the general escapes in wasm-bindgen's glue through `extension/panel/boot/confined.ts`.

const REPLACEMENTS: [(&str, &str); 7] = [
    ("Reflect.get(", "confined.get("),
    ("Reflect.set(", "confined.set("),
    ("Reflect.deleteProperty(", "confined.deleteProperty("),
    ("arg0.createElement(", "confined.createElement(arg0, "),
    ("arg0.createElementNS(", "confined.createElementNS(arg0, "),
    ("arg0.setAttribute(", "confined.setAttribute(arg0, "),
    ("arg0.innerHTML = getStringFromWasm0(arg1, arg2)", "confined.setInnerHTML(arg0, getStringFromWasm0(arg1, arg2))"),
];

/// Should a later wasm-bindgen spell one of these otherwise, the guard refuses what is left.
pub fn confine(glue: &str) -> String {
    let glue = REPLACEMENTS.iter().fold(glue.to_owned(), |glue, (escape, confined)| glue.replace(escape, confined));
    format!("import * as confined from './confined.js';\n{glue}")
}
