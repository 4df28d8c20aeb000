//! Secrets as products show them. `secret_pages.html` says how its pages are marked.

use guide_page::sanitize::mask_secrets;

/// Each page's name and markup.
fn pages() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("secret_pages.html").split("\n<!-- ").skip(1).filter_map(|page| page.split_once(" -->\n"))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() >= 3)
}

#[test]
fn each_secret_is_masked_and_every_other_word_stays() {
    let mut faults = Vec::new();
    let mut checked = 0;
    for (name, markup) in pages().filter(|(name, _)| !name.ends_with("(layout)")) {
        let snapshot = guide_fixtures::snapshot(&markup.replace(['«', '»'], "")).to_string();
        let secrets = markup.split(['«', '»']).skip(1).step_by(2);
        let rest = markup.split(['«', '»']).step_by(2).collect::<Vec<_>>().join(" ");
        let leaked = secrets.flat_map(words).filter(|word| snapshot.contains(word) && !rest.contains(word));
        let lost = rest.split(['<', '>']).step_by(2).flat_map(words).filter(|word| !snapshot.contains(word));
        faults.extend(leaked.map(|word| format!("{name}: leaked {word}")));
        faults.extend(lost.map(|word| format!("{name}: lost {word}")));
        checked += 1;
    }
    assert_eq!(faults, [""; 0]);
    assert!(checked >= 50, "only {checked} pages were read");
}

#[test]
fn any_jumble_of_these_pages_keeps_its_lines() {
    let pieces: Vec<&str> = pages().flat_map(|(_, markup)| markup.split_inclusive([' ', '<', '>', '«', '»'])).collect();
    let joints = ["", "", " ", "\n", "\t", ": ", "：", "-", "\"", "(", "\u{2009}", "é", "は"];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let start = rng.usize(..pieces.len() - 60);
        let mut pick = || {
            [pieces[start + rng.usize(..60)].trim_end_matches(['<', '>', '«', '»']), joints[rng.usize(..joints.len())]]
        };
        let text = (0..30).flat_map(|_| pick()).collect::<String>().replace('&', "");
        assert_eq!(mask_secrets(&text).matches('\n').count(), text.matches('\n').count(), "{text}");
        guide_fixtures::snapshot(&format!(
            "<pre><b>{}</b></pre>",
            text.replace('\t', "</b><b>").replace('(', "</b><td/><b>")
        ));
    }
}
