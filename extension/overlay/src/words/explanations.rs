//! What is said in Ask with no model. It is always plain that the words are the page's own.

use guide_core::explain::{Listing, Outline, Quote};
use guide_core::messages::panel::{Answer, Outcome};
use guide_core::snapshot::Snapshot;

use super::answers::not_found;

pub(crate) fn outline(snapshot: &Snapshot, outline: &Outline) -> Answer {
    let mut lines = Vec::new();
    let site = snapshot.address.site.label();
    lines.push(if outline.subject.is_empty() {
        format!("A page on {site}.")
    } else {
        format!("“{}”, on {site}.", outline.subject)
    });
    lines.extend(outline.dialog.iter().map(|name| match &**name {
        "" => "A dialog is open in front of it.".to_owned(),
        name => format!("The dialog “{name}” is open in front of it."),
    }));
    lines.extend(outline.purpose.iter().map(|purpose| format!("It says: “{purpose}”")));
    lines.extend(listed("Sections", &outline.sections));
    lines.extend(outline.table.iter().filter_map(|(columns, rows)| {
        listed(&format!("A table of {rows} {}", if *rows == 1 { "row" } else { "rows" }), columns)
    }));
    lines.extend(listed("To fill in", &outline.fields));
    lines.extend(listed("Main actions", &outline.actions));
    lines.extend(listed("It leads to", &outline.navigation));
    if snapshot.gaps() > 0 || snapshot.cut.is_some() {
        lines.push("Part of the page can’t be read, and is left out.".to_owned());
    }
    Answer {
        outcome: Outcome::Answered,
        title: "Outline, from the page itself".to_owned(),
        body: lines.join("\n"),
        choices: vec![],
    }
}

fn listed(heading: &str, listing: &Listing) -> Option<String> {
    let names: Vec<&str> = listing.names.iter().map(|name| &**name).collect();
    let more = if listing.left_out > 0 { format!(" · and {} more", listing.left_out) } else { String::new() };
    (!names.is_empty()).then(|| format!("{heading}: {}{more}", names.join(" · ")))
}

pub(crate) fn quotes(quotes: &[Quote]) -> Answer {
    let choices = quotes.iter().map(|quote| format!("“{}”", quote.text)).collect();
    Answer { outcome: Outcome::Answered, title: "Quoted from the page".to_owned(), body: String::new(), choices }
}

pub(crate) fn nothing_to_quote(snapshot: &Snapshot) -> Answer {
    let body = format!("With no model connected, the guide can only quote the page. {}", not_found(snapshot));
    Answer { outcome: Outcome::NotFound, title: "No passage answers that".to_owned(), body, choices: vec![] }
}
