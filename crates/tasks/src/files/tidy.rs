//! Normalises the strings and addresses of an imported file.

use serde_json::Value;
use url::Url;

use super::validate::has_scheme;
use guide_page::sanitize::{PageId, Query, one_line};

/// An address that is already bare stays as it is: sanitizing twice would decode it twice.
pub(super) fn tidy_page(page: &mut String, query: &mut Option<Query>) {
    let Ok(url) = Url::parse(page) else {
        page.truncate(page.find('?').unwrap_or(page.len()));
        return;
    };
    let is_route = url.fragment().is_none_or(|route| route.starts_with(['/', '!']) && !route.contains(['=', '&']));
    let has_user = !url.username().is_empty() || url.password().is_some();
    let is_bare = has_scheme(page) && is_route && !has_user && !page.contains(['?', ';']);
    let written = if is_bare { PageId::default() } else { PageId::written(page) };
    if !written.page.is_empty() {
        *page = written.page;
        *query = written.query.filter(|query| !query.is_empty()).or(query.take());
    }
}

/// Makes every string one visible line. Only the field `prose`, at the top, keeps its line breaks.
pub(super) fn tidy(value: &mut Value, prose: &str) {
    match value {
        Value::String(text) => *text = visible(text, false),
        Value::Array(items) => {
            for item in items {
                tidy(item, "");
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                match field {
                    Value::String(text) if key == prose && !prose.is_empty() => *text = visible(text, true),
                    _ => tidy(field, ""),
                }
            }
        }
        _ => {}
    }
}

/// Unlike `one_line` it leaves spaces alone, which matter in a selector and in an example.
pub(super) fn visible(text: &str, keeps_lines: bool) -> String {
    let shown = |c: char| match c {
        ' '..='~' => Some(c),
        '\n' | '\t' if keeps_lines => Some(c),
        '\t'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(' '),
        _ => (c.is_whitespace() || !one_line(c.encode_utf8(&mut [0; 4])).is_empty()).then_some(c),
    };
    text.replace("\r\n", "\n").chars().filter_map(shown).collect()
}
