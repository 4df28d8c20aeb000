//! Text from pages and files, made fit to show.

use guide_page::sanitize::one_line;
use jiff::Timestamp;

/// Terminal controls, direction overrides, hidden tag characters and line breaks other than `\n`.
fn is_hidden(c: char) -> bool {
    match c {
        '\n' | ' '..='~' => false,
        '\u{2028}' | '\u{2029}' => true,
        _ => c.is_control() || !c.is_whitespace() && one_line(c.encode_utf8(&mut [0; 4])).is_empty(),
    }
}

/// Never longer than `text`, and with the same lines.
pub fn visible(text: &str) -> String {
    let shown = |c: char| if is_hidden(c) { c.is_whitespace().then_some(' ') } else { Some(c) };
    text.chars().filter_map(shown).collect()
}

/// The same JSON value, with an escape for each character that a terminal would hide or obey.
pub fn visible_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if is_hidden(c) {
            escaped.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// On one line, so that it cannot pose as another entry.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// One line of at most `bytes`, and an ellipsis if it was cut.
pub fn shortened(text: &str, bytes: usize) -> String {
    let line = one_line(text);
    if line.len() > bytes { format!("{}…", &line[..line.floor_char_boundary(bytes)]) } else { line }
}

pub fn counted(count: usize, noun: &str) -> String {
    let ending = if noun.ends_with('s') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}

/// `at` is in milliseconds since 1970.
pub fn time_and_age(at: u64) -> String {
    let time = i64::try_from(at).ok().filter(|&at| at > 0).and_then(|at| Timestamp::from_millisecond(at).ok());
    time.map_or("at an unknown time".to_owned(), |time| {
        format!("{time} ({} ago)", age(Timestamp::now().duration_since(time).as_secs()))
    })
}

fn age(seconds: i64) -> String {
    match seconds {
        ..120 => format!("{} s", seconds.max(0)),
        120..7200 => format!("{} min", seconds / 60),
        7200..172_800 => format!("{} h", seconds / 3600),
        _ => format!("{} days", seconds / 86_400),
    }
}
