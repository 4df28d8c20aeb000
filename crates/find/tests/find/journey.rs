//! Journeys through small sites, by words alone.

use std::rc::Rc;

use guide_find::journey::{Journey, Leg, LegKind, SiteMap, Survey, Ways, without_subject};
use guide_find::weights::JOURNEY_WEIGHTS;
use guide_find::{Index, Search};
use guide_page::leads::Links;
use guide_page::raw::RawPage;
use guide_page::snapshot::Snapshot;

const NAV: &str = r#"<nav><a href="/">Home</a><a href="/orders">Orders</a><a href="/settings">Settings</a>
    <a href="/logout">Sign out</a></nav>"#;
const TABS: &str = r#"<nav><a href="/settings/billing">Billing</a><a href="/settings/security">Security</a></nav>"#;
const PASSWORD: &str = "how do I change my password";

fn ways(path: &str, body: &str) -> Ways {
    let raw = RawPage { url: format!("https://app.example{path}"), ..guide_fixtures::raw(body) };
    Ways::of(Rc::new(Index::new(Snapshot::of(&raw).into())), Links::of(&raw).leads())
}

fn shop(path: &str) -> Ways {
    let own = match path {
        "/settings" => format!(r#"{TABS}<label>Language <select/></label><button>Save</button>"#),
        "/settings/security" => format!("{TABS}<button>Change password</button><button>Delete account</button>"),
        _ => "<h1>Welcome</h1>".to_owned(),
    };
    ways(path, &format!("{NAV}<main>{own}</main>"))
}

fn plan(journey: &mut Journey, ways: &Ways, goal: &str) -> Leg {
    let search = Search::new(&ways.index, &without_subject(goal, &ways.index), false);
    let leg = journey.next_leg(&Survey::of(ways, &search), &JOURNEY_WEIGHTS[0]);
    journey.leg.insert(leg).clone()
}

fn told(leg: &Leg) -> (LegKind, String) {
    (leg.kind, leg.labels.join(" › "))
}

fn way_labels(body: &str) -> Vec<String> {
    let ways = ways("/things", body);
    let nodes = &ways.index.snapshot().nodes;
    (0..nodes.len()).filter(|&at| ways.is_way(at)).map(|at| nodes[at].caption().to_string()).collect()
}

#[test]
fn it_follows_the_scent_and_knows_when_it_has_arrived() {
    let mut journey = Journey::default();
    let legs = ["/", "/settings", "/settings/security"].map(|path| {
        journey.take_leg();
        told(&plan(&mut journey, &shop(path), PASSWORD))
    });
    let expected = [(LegKind::Way, "Settings"), (LegKind::Way, "Security"), (LegKind::Arrived, "Change password")];
    assert_eq!(legs, expected.map(|(kind, label)| (kind, label.to_owned())));
}

#[test]
fn only_what_opens_or_navigates_is_a_way() {
    let body = r##"<a href="/reports">Reports</a><a href="/post.php?id=1&amp;action=edit">Edit</a>
        <button aria-haspopup="menu">Janvier</button><button>Preferences</button><button role="tab">Members</button>
        <a href="/post.php?id=1&amp;action=hide&amp;_wpnonce=1f">Hide</a><a href="/x?do=approve">Fine</a>
        <a href="/things/1" data-method="delete">Poof</a><a href="/things/1/delete">Hävitä</a><a href="/session">Abmelden</a>
        <a href="/accounts/logout/">Bye</a><a href="/1">Deactivate</a><a href="/2">設定を保存</a><a href="/3">Pay now</a>
        <a href="https://other.example/">Docs</a><a href="/help" target="_blank">Help</a><a href="/all.csv">Everything</a>
        <a href="/lang/es">Español</a><a href="/things?format=csv">Table</a><a href="/me">Update profile</a>
        <table><tr><th scope="col"><a href="/things?sort=size">Size</a></th></tr></table><a href="#top">Top</a><a href="/things">Things</a><button>Frobnicate</button><button is="disabled">Settings</button>
        <form><button>More options</button><input aria-label="Settings"/></form>"##;
    assert_eq!(way_labels(body), ["Reports", "Edit", "Janvier", "Preferences", "Members", "Update profile"]);
}

#[test]
fn what_only_opens_is_a_way_though_it_starts_with_a_verb_and_a_word_is_no_language() {
    let body = r#"<button aria-expanded="false">Toggle navigation</button><button>Move to…</button><button>Toggle sound</button>
        <button aria-expanded="false">Delete</button><button>Save…</button><a href="/language/new">New language</a>"#;
    assert_eq!(way_labels(body), ["Toggle navigation", "Move to…", "New language"]);
}

#[test]
fn a_name_is_dropped_from_the_goal_on_its_own_page() {
    let goal = "buy the Zanzibar teapot";
    let sought = |body| without_subject(goal, &ways("/", body).index);
    assert_eq!([sought("<h1>Zanzibar teapot</h1>"), sought("<h1>Buy more</h1>")], ["buy this", goal]);
    let mut journey = Journey::default();
    plan(&mut journey, &ways("/", &format!(r#"{NAV}<a href="/teapot">Zanzibar teapot</a>"#)), goal);
    journey.take_leg();
    let page = ways("/teapot", &format!("{NAV}<h1>Zanzibar teapot</h1><form><button>Buy</button></form>"));
    assert_eq!(told(&plan(&mut journey, &page, goal)), (LegKind::Arrived, "Buy".to_owned()));
}

#[test]
fn a_wrong_dialog_is_closed_again() {
    const OPENERS: &str = "<button>Account</button><button>Settings</button>";
    let mut journey = Journey::default();
    plan(&mut journey, &ways("/", OPENERS), PASSWORD);
    journey.take_leg();
    let dialog = format!(r#"{OPENERS}<dialog is="modal"><button>Print</button><button>Cancel</button></dialog>"#);
    assert_eq!(told(&plan(&mut journey, &ways("/", &dialog), PASSWORD)), (LegKind::Way, "Cancel".to_owned()));
}

#[test]
fn a_harmful_control_is_never_shown_for_something_that_resembles_it() {
    let page = ways("/", r#"<button>Empty table</button><a href="/logout">Sign out</a><button>Delete row</button>"#);
    for goal in ["where is the recycle bin", "close my account for good"] {
        assert_eq!(plan(&mut Journey::default(), &page, goal).node, None, "{goal}");
    }
}

#[test]
fn no_way_is_tried_twice_and_it_gives_up_within_six_presses() {
    let links: String = "Reports Tools Users Files Plugins Themes Comments Media Pages Settings"
        .split(' ')
        .map(|label| format!(r#"<a href="/{label}">{label}</a>"#))
        .collect();
    let (mut journey, mut path, mut tried) = (Journey::default(), "/".to_owned(), Vec::new());
    let last = loop {
        let leg = plan(&mut journey, &ways(&path, &format!("<nav>{links}</nav>")), "change the time zone");
        if leg.kind != LegKind::Way {
            break leg;
        }
        assert!(!tried.contains(&leg.labels[0]) && tried.len() < 6, "{tried:?}");
        tried.push(leg.labels[0].clone());
        path = format!("/{}", leg.labels[0]);
        journey.take_leg();
    };
    assert_eq!((last.kind, &last.labels, &*tried[0]), (LegKind::NotFound, &tried, "Settings"));
    journey.refuse_leg();
    assert_eq!(plan(&mut journey, &ways(&path, &links), "change the time zone").kind, LegKind::Way);
}

#[test]
fn a_dead_end_leads_back_to_a_way_that_was_passed() {
    let home = ways("/", r#"<a href="/account">Account</a><a href="/settings">Settings</a>"#);
    let mut journey = Journey::default();
    let first = plan(&mut journey, &home, PASSWORD).labels;
    journey.take_leg();
    let back = plan(&mut journey, &ways("/elsewhere", "<p>Nothing here</p><button>Print</button>"), PASSWORD);
    journey.take_leg();
    assert_eq!((back.kind, &plan(&mut journey, &home, PASSWORD).labels), (LegKind::Back, &back.labels));
    assert_ne!(first, back.labels);
}

#[test]
fn it_never_gives_up_beside_a_control_that_says_the_goal() {
    let page = ways("/", r#"<a href="https://other.example/">Payroll</a>"#);
    assert_eq!(plan(&mut Journey::default(), &page, "payroll").labels, ["Payroll"]);
}

#[test]
fn not_this_moves_on() {
    let (mut journey, page) = (Journey::default(), shop("/settings/security"));
    let first = plan(&mut journey, &page, PASSWORD);
    journey.refuse_leg();
    assert_ne!(plan(&mut journey, &page, PASSWORD).node, first.node);
}

#[test]
fn a_name_that_is_not_on_the_page_is_searched_for() {
    let page = ways("/", &format!(r#"<input type="search" aria-label="Search"/>{NAV}{TABS}"#));
    assert_eq!(
        told(&plan(&mut Journey::default(), &page, "open Zanzibarite")),
        (LegKind::Search, "Zanzibarite".into())
    );
}

#[test]
fn a_map_shows_the_route_ahead_and_a_stale_one_is_dropped() {
    let mut map = SiteMap::default();
    for path in ["/settings", "/settings/security"] {
        assert!(map.learn(&shop(path), None) && !map.learn(&shop(path), None));
    }
    let route = |map: &SiteMap| told(&plan(&mut Journey::default(), &shop("/").with_map(map, PASSWORD), PASSWORD));
    assert_eq!(route(&map), (LegKind::Way, "Settings › Security › Change password".to_owned()));
    map.learn(&ways("/settings/security", NAV), None);
    assert!(!route(&map).1.contains("Change password"));
}

#[test]
fn a_map_holds_no_row_name_or_message() {
    let page = ways(
        "/",
        r#"<header><a href="/me">Your account, Zorblat</a><a href="/inbox">Inbox 17</a></header>
        <table><tr><th>Subject</th></tr><tr><td><a href="/notes/plan">Holiday plan</a></td></tr></table>
        <ul><li><a href="/notes/12">Budget</a></li><li><a href="/people/quill">Quillfeather</a></li></ul>
        <a href="/shop/walking-socks">Walking socks $9</a><h2><button>Paying by bank transfer</button></h2>
        <ul><li><label><input type="checkbox"/> Getting a receipt</label> <button>3</button></li></ul>
        <article><a href="/party">Party photos</a></article>
        <p>She wrote to say that you should look at <a href="/secret">the secret file</a></p>
        <table><tr><td><label for="zone">Time zone</label></td><td><input id="zone"/></td></tr></table>"#,
    );
    let mut map = SiteMap::default();
    map.learn(&page, None);
    assert_eq!(map.labels().collect::<Vec<_>>(), ["Your account,", "Inbox", "Time zone"]);
    assert!(!serde_json::to_string(&map).unwrap().contains('/'));
}

#[test]
fn a_map_holds_no_name_of_the_record_that_a_page_is_about() {
    let body = r#"<nav><a href="/pages">Pages</a><a href="/pages/4">Opening hours</a></nav>
        <h1>Opening hours</h1><button>Preview Opening hours</button>"#;
    let mut map = SiteMap::default();
    map.learn(&ways("/pages/4/edit", body), None);
    assert_eq!(map.labels().collect::<Vec<_>>(), ["Pages"]);
}

#[test]
fn a_page_that_was_wrongly_put_down_to_a_press_breaks_no_route() {
    let (mut map, settings) = (SiteMap::default(), shop("/settings"));
    let security = settings.index.snapshot().nodes.iter().position(|node| &**node.caption() == "Security");
    map.learn(&settings, None);
    map.learn(&shop("/settings/security"), None);
    map.learn(&shop("/orders"), settings.pressed(security.unwrap()));
    let leg = plan(&mut Journey::default(), &shop("/").with_map(&map, PASSWORD), PASSWORD);
    assert_eq!(told(&leg).1, "Settings › Security › Change password");
}
