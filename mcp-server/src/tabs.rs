//! The tabs that have Eyes on: which one a call means, and how each is named.

use std::hash::{DefaultHasher, Hash, Hasher};

use guide_protocol::eyes::EyesPage;

use crate::arguments::{Arguments, Kind, Parameter};
use crate::reply::{Failure, Reply};
use crate::text::{quoted, shortened};

const ID: Kind = Kind::Integer(i32::MIN as i64, i32::MAX as i64);
pub const TAB: Parameter = Parameter {
    name: "tab",
    kind: ID,
    description: "The id of a lent tab. By default, the one in front that changed last.",
};
pub const WINDOW: Parameter = Parameter {
    name: "window",
    kind: ID,
    description: "The id of its window. Needed only when two browsers use one tab id.",
};
/// The revision of a reply with no page.
pub const OFF: &str = "off";
const MOST_DESCRIBED: usize = 5;
const MOST_NUMBERED: usize = 30;

#[derive(Clone, Copy)]
pub struct Wanted {
    tab: Option<i32>,
    window: Option<i32>,
    /// The tab of an earlier reply, which stays the default for as long as it has Eyes on.
    followed: Option<i32>,
}

impl Wanted {
    pub fn of(arguments: &Arguments) -> Self {
        Self { tab: arguments.integer(&TAB), window: arguments.integer(&WINDOW), followed: None }
    }

    pub fn following(self, revision: &str) -> Self {
        Self { followed: revision.split_once(':').and_then(|(tab, _)| tab.parse().ok()), ..self }
    }

    pub fn is_named(self) -> bool {
        self.tab.or(self.window).is_some()
    }

    pub fn among(self, pages: &[EyesPage]) -> Option<usize> {
        let fits = |page: &EyesPage| {
            self.tab.is_none_or(|tab| tab == page.tab) && self.window.is_none_or(|window| window == page.window)
        };
        let rank = |page: &EyesPage| (Some(page.tab) == self.followed, page.is_active, page.captured_at, page.tab);
        (0..pages.len()).filter(|&at| fits(&pages[at])).max_by_key(|&at| rank(&pages[at]))
    }
}

/// Differs whenever the page does, and not when its tab only moves.
pub fn revision(page: &EyesPage) -> String {
    let mut hasher = DefaultHasher::new();
    let content = page.snapshot.as_ref().and_then(|snapshot| serde_json::to_vec(snapshot).ok());
    (page.captured_at, page.is_stale, content).hash(&mut hasher);
    format!("{}:{:08x}", page.tab, hasher.finish() as u32)
}

pub fn place(page: &EyesPage) -> String {
    let front = if page.is_active { ", in front" } else { "" };
    format!("tab {}, window {}, position {}{front}", page.tab, page.window, page.position)
}

fn title_and_address(page: &EyesPage) -> String {
    page.snapshot.as_ref().map_or("not read yet".to_owned(), |snapshot| {
        let title = shortened(&quoted(&shortened(&snapshot.title, 40)), 50);
        format!("{title} at {}", shortened(&snapshot.address.to_string(), 70))
    })
}

pub fn list(pages: &[EyesPage], reply: &mut Reply) {
    let (described, rest) = pages.split_at(pages.len().min(MOST_DESCRIBED));
    for page in described {
        reply.quote(&format!("lent: {}: {}", place(page), title_and_address(page)));
    }
    if !rest.is_empty() {
        let ids: Vec<String> = rest.iter().take(MOST_NUMBERED).map(|page| page.tab.to_string()).collect();
        let end = if rest.len() > ids.len() { " …" } else { "" };
        reply.quote(&format!("lent: {} more, with the ids {}{end}", rest.len(), ids.join(" ")));
    }
}

pub fn eyes_is_off(pages: &[EyesPage]) -> Failure {
    let mut reply = Reply::new(
        "That tab is not lent: Eyes is off there, or it has closed or left its site. \
        Next step: pass as `tab` one that is lent, or ask the user to switch on \"Eyes\" in that tab's panel.",
    );
    list(pages, &mut reply);
    Failure(reply)
}
