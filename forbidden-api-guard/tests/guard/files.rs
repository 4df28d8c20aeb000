use crate::{GUARD, assert_caught, assert_edit_caught, check, printed, shipped};

#[test]
fn only_the_expected_kinds_of_file_ship() {
    for file in ["run.sh", "a.mjs", "a.JS", "a.xhtml", "rules.json", "icons/16.png", "panel/main.js.map", "README"] {
        assert_caught(file, "text", "file: an extension holds only");
    }
    assert_caught("probe/more.js", "", "the policy does not list this file");
    let utf16 = printed(&GUARD.check_file("panel/panel.html", b"\xFF\xFE<\0p\0>\0"));
    assert!(utf16.contains("file: "), "{utf16}");
}

#[test]
fn a_locale_is_listed_and_holds_only_messages() {
    let messages = shipped("_locales/en/messages.json");
    for file in ["_locales/xx/messages.json", "_locales/en/rules.json", "panel/_locales/en/messages.json"] {
        assert_caught(file, messages, "file: an extension holds only");
    }
    for text in ["[]", r#"{"a": "b"}"#, r#"{"a": {"message": 1}}"#, r#"{"a": {"message": "b", "placeholders": {}}}"#] {
        assert_caught("_locales/en/messages.json", text, "locale: it may hold only messages");
    }
}

#[test]
fn html_holds_no_script_and_loads_nothing_remote() {
    let cases = [
        ("<script>1</script>", "inline script"),
        ("<script type=module src=main.js>1</script>", "inline script"),
        ("<script src=main.js></script>", "<script>: it must load"),
        ("<script type=module src=panel.css></script>", "<script>: it must load"),
        ("<script defer src=main.js></script>", "<script>: it must load"),
        ("<script defer src=//a.example/probe/dom.js></script>", "<script src>"),
        ("<script async src=/probe/dom.js></script>", "<script async>"),
        ("<a href=welcome.html></a>", "<a>"),
        ("<script type=importmap src=main.js></script>", "<script type>"),
        ("<SCRIPT type=module SRC='https://a.example/x.js'></SCRIPT>", "<script src>"),
        ("<link rel=stylesheet href=//a.example/panel.css>", "<link href>"),
        ("<link rel=stylesheet href='&#104;ttps://a.example/'>", "<link href>"),
        ("<link rel=dns-prefetch href=panel.css>", "<link rel>"),
        ("<body onload=a()>", "<body onload>"),
        ("<body style='background: url(/x)'>", "<body style>"),
        ("<meta http-equiv=refresh content='0; url=/x'>", "<meta http-equiv>"),
        ("<meta charset=iso-2022-jp>", "<meta charset>"),
        ("<base href=/x>", "<base>"),
        ("<iframe srcdoc=x></iframe>", "<iframe>"),
        ("<style>@import '/x';</style>", "<style>"),
        ("<title><path d='</title><script>1</script>'></title>", "<path d>: it holds a `<`"),
        ("<title><!-- </title><script>1</script> --></title>", "comment: it holds a `<`"),
        ("<link href=panel.css href=/x>", "markup error"),
    ];
    for (markup, finding) in cases {
        assert_edit_caught("panel/panel.html", "</head>", &format!("{markup}</head>"), finding);
    }
    assert_caught("a.html", "<html>\n\n<embed>", "a.html:3: <embed>");
    assert_eq!(check("panel/panel.html", &shipped("panel/panel.html").replace("<body>", "<!-- script --><body>")), "");
}

#[test]
fn svg_is_held_to_the_same_rules() {
    let file = "icons/logo.svg";
    assert_edit_caught(file, "url(#emerald)", "url(//a.example/)", "<rect fill>");
    assert_edit_caught(file, "</svg>", "<image href='/x'/></svg>", "<image>");
    assert_edit_caught(file, "</svg>", "<script>1</script></svg>", "inline script");
    assert_edit_caught(file, "<svg", "<!DOCTYPE svg><svg", "doctype");
    assert_edit_caught(file, "<svg", "<?xml-stylesheet href='/x'?><svg", file);
}

#[test]
fn css_loads_nothing() {
    let cases = [
        ("\n@import '/x';", "a.css:2: CSS @import"),
        ("@\\69mport '/x';", "CSS @import"),
        ("@font-face { src: local(x) }", "CSS @font-face"),
        ("a { background: url(/x) }", "CSS url()"),
        ("a { background: \\75rl('/x') }", "CSS url()"),
        ("@media print { a { --x: var(--y, image-set('/x' 1x)) } }", "CSS image-set()"),
        ("\n/* __MSG_share__ */", "a.css:2: CSS __MSG_"),
        (&"(".repeat(100_000), "nested too deeply"),
    ];
    for (css, finding) in cases {
        assert_caught("a.css", css, finding);
    }
    assert_eq!(check("a.css", "/* url(/x) */ a::after { content: 'url(/x)'; width: calc(1px + 2%) }"), "");
}

#[test]
fn no_secret_ships_and_a_finding_does_not_repeat_it() {
    // They are put together here, so that no scanner takes this file for a leak.
    let filler = |length: usize| "aB3".repeat(length)[..length].to_owned();
    let secrets = [
        format!("sk-proj-{}", filler(80)),
        format!("sk-ant-api03-{}", filler(95)),
        format!("ghp_{}", filler(36)),
        format!("AKIA{}", "Q2".repeat(8)),
        format!("sk_live_{}", filler(24)),
        format!("eyJ{0}.eyJ{0}.{0}", filler(30)),
        format!("-----BEGIN PRIVATE KEY-----\\n{}", filler(64)),
    ];
    for secret in secrets {
        let findings = check("worker/tabs.js", &format!("\nconst key = '{secret}';"));
        assert!(findings.starts_with("worker/tabs.js:2: secret: ") && !findings.contains(&secret), "{findings}");
    }
}
