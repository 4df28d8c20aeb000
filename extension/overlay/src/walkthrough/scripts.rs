//! The walkthroughs that nobody recorded: the practice tour, and the tour of a page.

use guide_i18n::{caption, say};
use guide_page::anchor::{Anchor, Elements};
use guide_page::snapshot::Role;
use guide_tasks::recording::{Action, Recording, Step};
use guide_tasks::walkthrough::TourStop;

/// A step that no recording gave holds its title and its body in its note.
fn told(action: Action, target: Option<Anchor>, title: &str, body: &str) -> Step {
    Step { action, target, note: format!("{title}\n{body}"), ..Step::default() }
}

pub(super) fn practice_tour() -> Recording {
    let marked = |name: &str| Some(Anchor { marker: format!("@agent:practice-{name}"), ..Anchor::default() });
    let field = marked("name").map(|anchor| Anchor { tag: "input".to_owned(), ..anchor });
    let steps = vec![
        told(Action::Click, marked("open"), &say!("practice-open-title"), &say!("practice-open-body")),
        told(
            Action::Type { parameter: String::new() },
            field,
            &say!("practice-name-title"),
            &say!("practice-name-body"),
        ),
        told(Action::Check { on: true }, marked("gift"), &say!("practice-gift-title"), &say!("practice-gift-body")),
        told(Action::Click, marked("save"), &say!("practice-save-title"), &say!("practice-save-body")),
    ];
    Recording { title: say!("practice-tour"), steps, ..Recording::default() }
}

pub(super) fn page_tour(stops: &[TourStop], elements: &Elements) -> Recording {
    let step = |stop: &TourStop| {
        let (name, kind) = (&*stop.name, guide_i18n::kind(stop.role));
        let examples = stop.examples.iter().map(|words| &**words).collect::<Vec<_>>().join(" · ");
        let (title, body) = match stop.role {
            Role::Navigation | Role::Menubar => {
                (say!("tour-stop-navigation"), say!("tour-stop-leads-to", examples = examples))
            }
            Role::Tablist => (say!("tour-stop-tabs"), say!("tour-stop-leads-to", examples = examples)),
            Role::Toolbar => (say!("tour-stop-toolbar"), say!("tour-stop-holds", examples = examples)),
            Role::Main => (say!("tour-stop-main"), say!("tour-stop-holds", examples = examples)),
            Role::Form => (say!("tour-stop-form"), say!("tour-stop-holds", examples = examples)),
            Role::Complementary => (say!("tour-stop-aside"), say!("tour-stop-holds", examples = examples)),
            Role::Table => (say!("tour-stop-table"), say!("tour-stop-columns", examples = examples)),
            role if role.is_field() => (say!("tour-stop-search"), say!("tour-stop-search-body")),
            _ => (String::new(), say!("tour-stop-action", kind = kind)),
        };
        let title = match (title.as_str(), name) {
            (title, "") | ("", title) => title.to_owned(),
            _ if title.eq_ignore_ascii_case(name) => title,
            _ => say!("tour-stop-named", title = title, name = name),
        };
        let target = elements.anchor(stop.element)?;
        let title = if stop.role == Role::Button && target.twins > 0 { caption(&target) } else { title };
        Some(told(Action::Read, Some(target), &title, &body))
    };
    Recording { title: say!("tour-of-page"), steps: stops.iter().filter_map(step).collect(), ..Recording::default() }
}
