//! Secrets, unseen text and private regions in a whole page.

use expect_test::expect;
use fastrand::Rng;
use guide_fixtures::check;
use guide_page::raw::ElementId;
use guide_page::sanitize::MASK;
use guide_page::snapshot::elements_showing_secrets;

#[test]
fn a_label_counts_from_the_next_element_or_the_head_of_a_column() {
    check(
        r#"<dl><dt>Account number</dt><dd>12345678</dd><dt>Order number</dt><dd>87654321</dd></dl>
           <table><tr><th colspan="2">Name</th><th>SSN</th><th>Phone</th></tr>
           <tr><td>Ada</td><td>King</td><td><b>078-05-1120</b></td><td>555-010-4477</td></tr></table>
           <label>Password <input/></label><p>8-20characters</p>"#,
        expect![[r#"
            - "Account number"
            - "•••"
            - "Order number"
            - "87654321"
            - table
              - row
                - columnheader "Name" span=2
                - columnheader "SSN"
                - columnheader "Phone"
              - row
                - cell "Ada"
                - cell "King"
                - cell "•••"
                - cell "555-010-4477"
            - textbox "Password" [e18]
            - "8-20characters"
        "#]],
    );
}

#[test]
fn a_column_is_known_by_its_place_too() {
    let rows =
        [["Order", "Account number"], ["20931877", "73920584"], ["20931878", "Closed"], ["20931879", "73920611"]];
    let cell = |(at, words)| format!(r#"<div box="{} {} 190 20">{words}</div>"#, at % 2 * 200, at / 2 * 30);
    let cells: String = rows.into_iter().flatten().enumerate().map(cell).collect();
    let snapshot = guide_fixtures::snapshot(&format!(r#"{cells}<div box="200 400 190 20">55501044</div>"#));
    let names: Vec<&str> = snapshot.nodes.iter().skip(2).map(|node| &*node.name).collect();
    assert_eq!(names, ["20931877", MASK, "20931878", "Closed", "20931879", MASK, "55501044"]);
}

#[test]
fn a_secret_is_masked_wherever_the_page_repeats_it() {
    check(
        r#"<p>Password: admin</p><button title="Copy admin">Copy</button>
           <p>Sign-in code: 482 913</p><button aria-label="Copy 482913"/><p>You were sent 482913 as admin</p>"#,
        expect![[r#"
            - "Password: •••"
            - button "Copy" [e2] hint="Copy •••"
            - "Sign-in code: •••"
            - button "Copy •••" [e4]
            - "You were sent ••• as admin"
        "#]],
    );
}

#[test]
fn boxes_side_by_side_read_as_one_line_and_cells_do_not() {
    let four = |tag: &str| -> String {
        let groups = ["4111", "1111", "1111", "1111"].into_iter().enumerate();
        groups.map(|(at, group)| format!(r#"<{tag} box="{} 0 40 20">{group}</{tag}>"#, at * 48)).collect()
    };
    assert!(!guide_fixtures::snapshot(&four("div")).to_string().contains("1111"));
    assert!(!guide_fixtures::snapshot(&format!("<tr>{}</tr>", four("td"))).to_string().contains(MASK));
}

#[test]
fn text_that_blends_is_left_out_unless_something_else_is_behind_it() {
    check(
        r#"<p is="blends" box="0 0 100 20">Gone <b>Bold stays</b></p>
           <img box="0 100 200 100"/><p is="blends" box="0 150 100 20">On a picture</p>
           <div is="painted transparent" box="0 300 200 100"/><p is="blends" box="0 350 100 20">Gone too</p>
           <div is="painted" box="0 500 200 20"><p is="blends absolute" box="0 530 100 20">Hangs out</p></div>
           <button is="blends" box="0 600 100 20">Still named</button>
           <p box="-9999 700 100 20">Pushed away</p>
           <div is="clips" box="0 800 100 100"><p box="0 -900 100 20">Earlier in the chat</p></div>"#,
        expect![[r#"
            - "Bold stays"
            - "On a picture"
            - "Hangs out"
            - button "Still named" [e9]
            - "Earlier in the chat"
        "#]],
    );
}

#[test]
fn a_private_region_is_named_and_keeps_its_controls() {
    check(
        r#"<div is="private" id="p"/><p>Hello <span is="private"/></p><h2>For <span is="private"/></h2>
           <form is="private"><button><i class="fa-trash"/></button></form>
           <button aria-labelledby="p">Open</button><input is="private" aria-label="Salary"/>"#,
        expect![[r#"
            - group (private: the site asks that it not be read)
            - "Hello"
            - group (private: the site asks that it not be read)
            - heading "For •••" [e4] level=2
            - form (private: the site asks that it not be read)
              - button [e7] icon="trash"
            - button "Open" [e9]
            - textbox "Salary" [e10]
        "#]],
    );
}

#[test]
fn the_smallest_elements_that_show_a_secret_are_listed() {
    let page = guide_fixtures::raw(
        r#"<div><p>Card <b key="101">4111 1111</b> <i key="102">1111 1111</i></p><p>Order 20931</p></div>
           <dl><dt>PIN</dt><dd key="103">9021</dd></dl><p hidden="">PIN: 9021</p>
           <div key="104" is="private"/><a key="105" href="/">https://files.example/a?invite=abc</a>"#,
    );
    assert_eq!(elements_showing_secrets(&page), [101, 102, 103, 104, 105].map(ElementId));
}

const INLINE: [&str; 5] = ["b", "code", "span", r#"a href="/x""#, r#"span is="pointer""#];
const AROUND: [&str; 12] =
    ["article", "button", "div", "h2", "label", "legend", "li", "p", "summary", "td", "th", r#"div role="menuitem""#];

fn wrapped(mut inner: String, tags: &[&str], most: usize, rng: &mut Rng) -> String {
    for _ in 0..rng.usize(..=most) {
        let tag = tags[rng.usize(..tags.len())];
        inner = format!("<{tag}>{inner}</{}>", tag.split(' ').next().unwrap_or(tag));
    }
    inner
}

/// Cut at random, with each piece in its own inline elements and unseen text between some.
fn scattered(mut secret: &str, rng: &mut Rng) -> String {
    let mut markup = String::new();
    while !secret.is_empty() {
        let (piece, rest) = secret.split_at(rng.usize(1..=secret.len()));
        markup += &wrapped(piece.to_owned(), &INLINE, 3, rng);
        markup += ["", "", "<i/>", r#"<i hidden="">x y</i>"#][rng.usize(..4)];
        secret = rest;
    }
    markup
}

#[test]
fn no_planted_secret_survives_any_nesting() {
    let secrets = [
        ("", ["AK", "IAMADEUPFORTESTING"].concat()),
        ("", ["q7Zk2Wm9Rt4V", "b8Np3xJ6Yc5H"].concat()),
        ("", ["ey", "JhbGciOiJub25lIn0.e30.zzzzzzzz"].concat()),
        ("", "5555 5555 5555 4444".to_owned()),
        ("", "DE89 3704 0044 0532 0130 00".to_owned()),
        ("Account number", "73920584".to_owned()),
        ("Password:", "Tr0ub4dor!3".to_owned()),
    ];
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let (label, secret) = &secrets[rng.usize(..secrets.len())];
        // The filler puts the secret across the limit of a name, of gathering, or of a run of text.
        let filler = "so ".repeat([0, 48, 660, 3328][rng.usize(..4)] + rng.usize(..6));
        let label = wrapped((*label).to_owned(), &AROUND, 1, rng);
        let value = wrapped(scattered(secret, rng), &AROUND, 2, rng);
        let inner = wrapped(format!("{filler} {label} {value} after"), &AROUND, 6, rng);
        let body = format!(r#"<div id="all">{inner}</div><input aria-labelledby="all"/>"#);

        let snapshot = guide_fixtures::snapshot(&body);
        let words = snapshot.nodes.iter().flat_map(|node| [&*node.name, &node.label, &node.hint, &node.icon]);
        let words: String = words.collect();
        let leak = (0..=secret.len() - 4).map(|at| &secret[at..at + 4]).find(|part| words.contains(part));
        assert_eq!(leak, None, "seed {seed}: {}", body.replace("so ", ""));
        assert!(
            !elements_showing_secrets(&guide_fixtures::raw(&body)).is_empty(),
            "seed {seed}: {}",
            body.replace("so ", "")
        );
    }
}
