//! What is said in Ask with no model. It is always plain that the words are the page's own.

use guide_find::explain::{Listing, Outline, Quote};
use guide_i18n::say;
use guide_page::snapshot::Snapshot;
use guide_protocol::panel::{Answer, Outcome};

use super::answers::not_found;

pub(super) fn outline(snapshot: &Snapshot, outline: &Outline) -> Answer {
    let mut lines = Vec::new();
    let site = snapshot.address.site.label();
    lines.push(if outline.subject.is_empty() {
        say!("outline-untitled", site = site)
    } else {
        say!("outline-subject", subject = &*outline.subject, site = site)
    });
    lines.extend(outline.dialog.iter().map(|name| match &**name {
        "" => say!("outline-dialog-unnamed"),
        name => say!("outline-dialog", name = name),
    }));
    lines.extend(outline.purpose.iter().map(|purpose| say!("outline-purpose", purpose = &**purpose)));
    lines.extend(listed(&outline.sections).map(|names| say!("outline-sections", names = names)));
    if let Some((columns, rows)) = &outline.table {
        lines.extend(listed(columns).map(|names| say!("outline-table", rows = *rows, names = names)));
    }
    lines.extend(listed(&outline.fields).map(|names| say!("outline-fields", names = names)));
    lines.extend(listed(&outline.actions).map(|names| say!("outline-actions", names = names)));
    lines.extend(listed(&outline.navigation).map(|names| say!("outline-navigation", names = names)));
    if snapshot.gaps() > 0 || snapshot.cut.is_some() {
        lines.push(say!("outline-partial"));
    }
    Answer::new(Outcome::Answered, say!("outline-title"), lines.join("\n"))
}

fn listed(listing: &Listing) -> Option<String> {
    let names: Vec<&str> = listing.names.iter().map(|name| &**name).collect();
    (!names.is_empty()).then(|| match listing.left_out {
        0 => names.join(" · "),
        count => say!("outline-more", names = names.join(" · "), count = count),
    })
}

pub(super) fn quotes(quotes: &[Quote]) -> Answer {
    let line = |quote: &Quote| {
        let line = say!("quoted", words = &*quote.text);
        let start = line.find(&*quote.text).unwrap_or_default();
        let marks: Vec<_> = quote.marks.iter().map(|mark| start + mark.start..start + mark.end).collect();
        (line, marks)
    };
    let (choices, marks) = quotes.iter().map(line).unzip();
    let body = if quotes.first().is_some_and(|it| it.is_folded) { say!("quotes-folded") } else { String::new() };
    Answer { choices, marks, ..Answer::new(Outcome::Answered, say!("quotes-title"), body) }
}

pub(super) fn nothing_to_quote(snapshot: &Snapshot) -> Answer {
    let body = say!("quotes-none-advice", advice = not_found(snapshot));
    Answer::new(Outcome::NotFound, say!("quotes-none"), body)
}
