//! Which page a note, an image or a step is for.

use guide_page::raw::RawPage;
use guide_page::sanitize::Kinship::*;
use guide_tasks::library::{Image, Library};
use guide_tasks::notes::Note;
use guide_tasks::recording::{Edit, Location, Recorder, Recording};
use guide_tasks::walkthrough::{Player, Source, revision_request};

use crate::*;

pub fn url(rest: &str) -> String {
    format!("{HOME}{rest}")
}

pub fn read_at(rest: &str, body: &str) -> PageId {
    PageId::of_page(&RawPage { url: url(rest), ..guide_fixtures::raw(body) })
}

pub fn opening(page: &PageId) -> Recording {
    let at = Location { page, url_hash: 1, document: None, is_loading: false };
    Recorder::start(7, &at, true).recording
}

pub const MENU: &str = r#"<a href="edit.php">Posts</a><a href="edit.php?post_type=page">Pages</a>"#;

#[test]
fn pages_are_told_apart_by_path_and_query() {
    for (stored, here, kinship) in [
        ("view?id=2", "view?id=2", Same),
        ("view?id=2&tab=a", "view?tab=a&utm_source=mail&fbclid=x&id=2&s=&_wpnonce=1#top", Same),
        ("view", "view?gclid=1&sort=name", Same),
        ("view?q=blue+mugs", "view?q=blue%20mugs", Same),
        ("view?id=2", "view?id=3", OtherValues),
        ("view?_id=2", "view?_id=3", OtherValues),
        ("view?account=2", "view?account=3", OtherValues),
        ("#/view?id=2", "#/view?id=3", OtherValues),
        ("view?2", "view?3", OtherValues),
        ("view", "view?id=3", Other),
        ("view?id=2", "view", Other),
        ("edit.php?post_type=page", "edit.php?post_type=product", Other),
        ("login?token=abc", "login", OtherRecord),
        ("orders/17", "orders/942/", OtherRecord),
        ("orders/INV-17/edit", "orders/INV-18/edit", OtherRecord),
        ("orders/a1b2c3d", "orders/q7Zk2Wm9Rt4Vb8Np3x", OtherRecord),
        ("orders/17", "orders/new", Other),
        ("s3/home", "ec2/home", Other),
        ("route53/home", "inspector2/home", Other),
        ("api/v1/keys", "api/v2/keys", Other),
        ("office-365", "windows-11", Other),
    ] {
        assert_eq!(read_at(stored, MENU).kinship(&PageId::of(&url(here))), kinship, "{stored} and {here}");
    }
    assert_eq!(PageId::of("http://app1.example/").kinship(&PageId::of("http://app2.example/")), Other);
}

#[test]
fn only_a_word_of_the_sites_own_links_is_kept() {
    let link = |href: &str, label: &str| format!(r#"<a href="{}">{label}</a>"#, href.replace('&', "&amp;"));
    for (rest, body, kept) in [
        ("edit.php?post_type=page&s=canary", MENU.to_owned(), "edit.php?post_type=page&s=•••"),
        ("#/list?kind=open", link("#/list?kind=open", "Open"), "#/list?kind=open"),
        ("list?kind=canary", String::new(), "list?kind=•••"),
        ("list?q=canary", link("?q=canary", "All results"), "list?q=•••"),
        ("list?token=canary", link("?token=canary", "Here"), "list?token=•••"),
        ("list?who=canary", link("?who=canary", "Here") + r#"<input name="who"/>"#, "list?who=•••"),
        ("list?who=canary", link("?who=canary", "1") + &link("?who=canary&p=2", "Next"), "list?who=•••"),
        ("list?who=canary", link("?who=canary&sort=a", "Name") + &link("?who=canary#main", "Skip"), "list?who=•••"),
        ("list?who=a+canary", link("?who=a+canary", "Here"), "list?who=•••"),
        ("list?id=canary7Zk2Wm9Rt4Vb8", link("?id=canary7Zk2Wm9Rt4Vb8", "Here"), "list?id=•••"),
        ("list?canary&a+canary=1", String::new(), "list?•••&•••"),
    ] {
        let page = read_at(rest, &body);
        assert_eq!(page.to_string(), url(kept));
        assert!(!format!("{page:?}").contains("canary") && page.is(&PageId::of(&url(rest))), "{page:?}");
    }
}

#[test]
fn a_new_note_is_for_one_query_and_an_old_one_for_any() {
    let shows = |note: &Note| {
        ["?ticket=1", "?ticket=1&utm_medium=x", "?ticket=2", ""]
            .map(|rest| note.is_for(&PageId::of(&url(rest)), &url(rest), false))
    };
    let mut note: Note = serde_json::from_value(serde_json::json!({"look": "pin", "page": HOME})).unwrap();
    assert_eq!(shows(&note), [true; 4]);
    note.move_to(&PageId::of(&url("?ticket=1")));
    let stored = serde_json::to_value(&note).unwrap();
    assert_eq!(shows(&serde_json::from_value(stored).unwrap()), [true, true, false, false]);
}

#[test]
fn an_image_replaces_only_the_one_of_its_own_page() {
    let mut library = Library::default();
    let mut put = |ticket: u32| {
        let PageId { page, record, query } = PageId::of(&url(&format!("?ticket={ticket}")));
        library.put_image(Image { page, record, query, ..Image::default() })
    };
    assert_eq!((0..12).chain([3]).map(&mut put).collect::<Vec<_>>(), [vec![false; 12], vec![true]].concat());
    assert_eq!(library.images.len(), 12);
}

#[test]
fn a_step_that_opens_a_page_passes_only_there_or_on_another_record() {
    for (recorded, here, passes) in [
        ("s3/home", "ec2/home", false),
        ("view?id=2", "view?id=3", false),
        ("edit.php?post_type=page", "edit.php", false),
        ("edit.php", "edit.php?post_type=page", false),
        ("view?id=2", "view?id=2&utm_source=mail", true),
        ("orders/17", "orders/18", true),
    ] {
        let mut player = Player::new(0, Source::Recording, opening(&read_at(recorded, MENU)), 7);
        player.arrive(0, 7, &PageId::of(&url(here)));
        assert_eq!(player.at() == 1, passes, "{recorded} on {here}");
    }
}

#[test]
fn a_step_learns_its_words_once_the_page_is_read_and_no_model_gets_them() {
    const LIST: &str = "edit.php?post_type=page";
    let at = |page| Location { page, url_hash: 1, document: None, is_loading: false };
    let (unread, read) = (PageId::of(&url(LIST)), read_at(LIST, MENU));
    let mut recorder = Recorder::start(7, &at(&unread), true);
    recorder.on_location(0, 7, &at(&read));
    let mut recording = recorder.recording;
    assert_eq!(recording.steps.iter().map(Step::address).collect::<Vec<_>>(), [url(LIST)]);
    assert!(!revision_request(&recording, "Skip").contains("post_type"));

    let page = url("edit.php?post_type=product&password=hunter2");
    recording.edit(Edit::Step { step: 0, note: String::new(), page, label: None }).unwrap();
    assert_eq!(recording.steps[0].address(), url("edit.php?password=•••&post_type=product"));
}
