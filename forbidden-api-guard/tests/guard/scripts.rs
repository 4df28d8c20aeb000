use expect_test::expect;

use crate::{BUILT, GUARD, assert_caught, assert_edit_caught, check, shipped};

fn cases(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn scripts() -> impl Iterator<Item = &'static str> {
    BUILT.0.keys().map(String::as_str).filter(|name| name.ends_with(".js"))
}

fn appended(file: &str, code: &str) -> String {
    format!("{}\n{code}\n", shipped(file))
}

#[test]
fn every_way_to_act_is_caught_in_every_script() {
    let acts: Vec<_> = cases(include_str!("cases/acts.txt")).collect();
    assert!(acts.len() > 250 && scripts().count() >= 20);
    let mut missed = Vec::new();
    for file in scripts() {
        let last_line = shipped(file).lines().count();
        for act in &acts {
            // As a parameter `el` is no finding in itself, so it is the act that must be caught.
            for code in [format!("let el; {act}"), format!("((el) => {{ {act} }})(0);")] {
                let findings = GUARD.check_file(file, appended(file, &code).as_bytes());
                // Strict code has no `with`, and a classic script no `import.meta`. All else must parse.
                let may_not_parse = act.starts_with("with") || act.starts_with("import.meta");
                let is_caught = findings
                    .iter()
                    .any(|finding| finding.line > Some(last_line) && (may_not_parse || finding.capability != "script"));
                if !is_caught {
                    missed.push(format!("{file}: {code}"));
                }
            }
        }
    }
    assert!(missed.is_empty(), "{} passed:\n{}", missed.len(), missed.join("\n"));
}

#[test]
fn harmless_code_passes_in_every_script() {
    for file in scripts() {
        for code in cases(include_str!("cases/harmless.txt")) {
            assert_eq!(check(file, &appended(file, code)), "", "{code}");
        }
    }
}

#[test]
fn layout_does_not_matter() {
    for file in scripts() {
        assert_eq!(check(file, &shipped(file).replace("    ", "\t").replace('\n', "\r\n\r\n")), "");
    }
}

#[test]
fn a_finding_gives_file_line_capability_and_why() {
    let script = "export function press(el) {\n  el.click();\n  location.href = '/x';\n}";
    expect![[r#"
        worker/tabs.js:2: call click: it is not in this file's `calls`, and `places.press` has no shape left for `el.click()`
        worker/tabs.js:3: global location.href=: it is not in this file's `globals`, and `places.press` has no shape left for `location.href = '/x'`
    "#]]
    .assert_eq(&check("worker/tabs.js", script));
}

#[test]
fn a_place_allows_one_use_of_one_shape() {
    let scroll = "Element.prototype.scrollIntoView.call(shown, {});";
    let edits = [
        ("probe/reveal.js", "if (shown)", format!("{scroll} if (shown)"), "call scrollIntoView"),
        ("probe/reveal.js", "function scrollTo", "function other".to_owned(), "call scrollIntoView"),
        (
            "probe/reveal.js",
            "function scrollTo",
            "let scrollTo, other = function scrollTo".to_owned(),
            "call scrollIntoView",
        ),
        ("probe/reveal.js", "Reveal.scrollTo =", "scrollTo(0); Reveal.scrollTo =".to_owned(), "guarded scrollTo()"),
        ("probe/stage.js", "function tick() {", "function tick() { reveal(1);".to_owned(), "guarded reveal()"),
        ("probe/frames.js", "if (press.isTrusted)", String::new(), "call addEventListener"),
        ("probe/layer.js", "element.textContent =", "document.body.textContent =".to_owned(), "body.textContent="),
        ("probe/frames.js", "(\"iframe\")", "(\"script\")".to_owned(), "document.createElement()"),
        ("probe/watch.js", "passive: true", "passive: false".to_owned(), "call addEventListener"),
        ("worker/probe.js", "files: FILES", "files: FILES, world: 'MAIN'".to_owned(), "executeScript()"),
        ("worker/probe.js", "{ tabId, documentIds }", "{ tabId }".to_owned(), "executeScript()"),
        ("worker/overlay.js", "(await compiled)", "(await compiled, {})".to_owned(), "WebAssembly.instantiate()"),
    ];
    for (file, from, to, finding) in edits {
        assert_edit_caught(file, from, &to, finding);
    }
}

#[test]
fn the_neighbours_of_what_is_allowed_are_refused() {
    let edits = [
        ("probe/frames.js", "clipboard.writeText(text)", "clipboard.readText()", "navigator.clipboard.readText()"),
        ("probe/frames.js", "navigator.clipboard.writeText(text)", "document.execCommand(\"copy\")", "execCommand"),
        ("probe/card.js", "presses.proceed();", "presses.reveal(1);", "global Frames.button()"),
        ("probe/card.js", "words = next;", "Frames.copy(words?.copy?.text ?? \"\");", "global Frames.copy()"),
        ("probe/shield.js", "if (event.isTrusted)", "", "call addEventListener"),
        ("probe/shield.js", "event.clientX", "event.target", "read target"),
        ("worker/storage.js", "readImages().catch", "indexedDB.open(\"images\").catch", "indexedDB"),
        ("probe/marks.js", "setAttribute(\"d\"", "setAttribute(\"href\"", "call setAttribute"),
        ("probe/gestures.js", "KEYS.find((known) => known === event.key)", "(KEYS, event.key)", "guarded KEYS"),
        ("probe/gestures.js", "{ type: \"key\", key }", "{ type: \"key\", key: event.key }", "read key"),
        ("probe/gestures.js", "entered = element;", "entered = event.key;", "read key"),
        ("probe/gestures.js", "entered = element;", "entered = event.data;", "read data"),
        ("probe/gestures.js", "entered = element;", "entered = element.value;", "read value"),
        ("probe/gestures.js", "entered = element;", "event.preventDefault();", "call preventDefault"),
        ("probe/picker.js", "const lineage =", "Layer.discard(hovered); const lineage =", "global Layer.discard()"),
        ("probe/stage.js", "Reveal.scrollTo(element)", "Layer.write(element, \"x\")", "global Layer.write()"),
        ("worker/main.js", "if (reason === \"install\")", "", "onInstalled.addListener()"),
        ("worker/storage.js", "local.set(Object", "sync.set(Object", "chrome.storage.sync.set()"),
        ("worker/storage.js", "[effect.store, effect.json]", "[\"page\", effect.json]", "chrome.storage.local.set()"),
        ("panel/bridge.js", "clipboard.write(", "clipboard.read(", "navigator.clipboard.read()"),
    ];
    for (file, from, to, finding) in edits {
        assert_edit_caught(file, from, to, finding);
    }
}

#[test]
fn a_classic_script_cannot_reach_the_window_by_declaring() {
    let file = "probe/dom.js";
    assert_caught(file, &appended(file, "var location = '/x';"), "global location=");
    assert_caught(file, &appended(file, "var onclick = () => {};"), "global onclick=");
    assert_caught(file, &appended(file, "fetch('/x'); var fetch = 1;"), "global fetch()");
    assert_caught(file, &appended(file, "if (false) var fetch = 1; fetch('/x');"), "global fetch()");
    assert_caught(file, &appended(file, "go(); var fetch = 1; function go() { fetch('/x'); }"), "global fetch()");
    assert_caught(file, &appended(file, "try {} catch (fetch) { var fetch; } fetch('/x');"), "global fetch()");
    assert_caught(file, &appended(file, "var [fetch = 1] = [fetch]; fetch('/x');"), "global fetch()");
    assert_caught(file, &appended(file, "{ var fetch; } fetch('/x');"), "global fetch()");
    assert_caught(file, &appended(file, "function getComputedStyle() {}"), "declare getComputedStyle");
    assert_caught(file, &appended(file, "function Reveal() {}"), "declare Reveal");
    assert_caught(file, &appended(file, "<!-- \n fetch('/x')"), "global fetch()");
    assert_edit_caught(file, "\"use strict\";", "", "use strict");
    assert_edit_caught(file, "(Dom || (Dom = {}))", "(window)", "global window");
}

#[test]
fn a_module_imports_only_what_is_listed() {
    let file = "worker/tabs.js";
    assert_caught(file, &appended(file, "import '/x.js';"), "import /x.js");
    assert_caught(file, &appended(file, "import { callProbe } from './probe.js';"), "import ./probe.js:callProbe");
    assert_caught(file, &appended(file, "export * from './probe.js';"), "syntax ExportAll");
    let file = "worker/host.js";
    assert_caught(file, &appended(file, "import { callProbe as other } from './probe.js';"), "renamed import");
}

#[test]
fn the_overlays_style_sheets_load_nothing() {
    assert_edit_caught("probe/styles.js", "inset: 0;", "background: url(/x);", "CSS url()");
    assert_edit_caught("probe/styles.js", "inset: 0;", "background: ${'ur' + 'l(/x)'};", "not a plain string");
    assert_edit_caught("probe/looks.js", "display: none;", "background: url(/x);", "CSS url()");
}

#[test]
fn the_glue_cannot_go_round_its_confinement() {
    let file = "panel/panel_bg.js";
    assert_edit_caught(file, "confined.get(", "Reflect.get(", "global Reflect.get()");
    assert_edit_caught(file, "confined.setAttribute(arg0, ", "arg0.setAttribute(", "call setAttribute");
    assert_edit_caught(file, "confined.setInnerHTML(arg0, ", "arg0.innerHTML = (", "write innerHTML");
    assert_edit_caught(file, "arg0.preventDefault()", "arg0.remove()", "call remove");
    let look_alike = "export function __wbg_remove_0123456789abcdef(arg0) { arg0.remove(); }";
    assert_caught(file, &appended(file, look_alike), "call remove");
    let wrapper = shipped(file).split([' ', '(']).find(|word| word.starts_with("__wbg_body_")).unwrap();
    assert_caught(file, &appended(file, &format!("{wrapper}(0);")), "guarded __wbg_body_");
    assert_caught(file, &appended(file, "post('{}');"), "guarded post()");
}

#[test]
fn huge_deep_or_broken_scripts_are_refused_quickly() {
    let deep = |piece: &str, end: &str| piece.repeat(120_000 / piece.len()) + end;
    let inputs = [
        ("1;".repeat(5_000_000), "larger than"),
        (deep("(", ""), "nested"),
        (deep("!", "1"), "nested"),
        (deep("a=", "1"), "nested"),
        (deep("a=>", "1"), "nested"),
        (deep("1+", "1"), "nested"),
        (deep("a.", "a"), "nested"),
        (deep("if(a)", ";"), "nested"),
        (deep("/*)*/(", ""), "cannot be parsed"),
        (deep("a;", ""), "global a"),
        ("function (".to_owned(), "cannot be parsed"),
    ];
    for (script, finding) in inputs {
        assert_caught("worker/tabs.js", &script, finding);
    }
}
