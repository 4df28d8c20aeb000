//! Takes credentials, queries and tokens out of the text of a URL.

use super::scan::MASK;

/// The path and the hash route of `path?query#fragment`. The route is empty unless the fragment is one.
pub(super) fn path_and_route(reference: &str) -> (&str, &str) {
    let (before, fragment) = reference.split_once('#').unwrap_or((reference, ""));
    let is_route = fragment.starts_with('/') || fragment.starts_with("!/");
    (up_to(before, &['?', ';']), if is_route { up_to(fragment, &['?', ';', '&', '=', '#']) } else { "" })
}

pub(super) fn safe_path(reference: &str) -> String {
    match path_and_route(reference) {
        (path, "") => mask_segments(path),
        (path, route) => format!("{}#{}", mask_segments(path), mask_segments(route)),
    }
}

fn up_to<'a>(text: &'a str, stops: &[char]) -> &'a str {
    text.split(stops).next().unwrap_or_default()
}

fn mask_segments(path: &str) -> String {
    let masked = path.split('/').map(|segment| if is_token(segment) { MASK } else { segment });
    masked.collect::<Vec<_>>().join("/")
}

/// Whether a segment is a token, as in a reset link: it is long, and letters and digits keep alternating.
pub(super) fn is_token(segment: &str) -> bool {
    let kinds: Vec<bool> = segment.bytes().filter(u8::is_ascii_alphanumeric).map(|b| b.is_ascii_digit()).collect();
    let changes = kinds.windows(2).filter(|pair| pair[0] != pair[1]).count();
    !segment.contains('%') && kinds.len() >= 16 && changes >= 5
}

/// Applies the rules for addresses to URLs that a page shows as text.
pub(super) fn strip_urls(line: String) -> String {
    if !line.contains(['/', '=']) {
        return line;
    }
    line.split(' ').map(strip_url).collect::<Vec<_>>().join(" ")
}

fn strip_url(word: &str) -> String {
    if let Some((scheme, rest)) = word.split_once("://") {
        let authority = up_to(rest, &['/', '?', '#']);
        let host = authority.rsplit('@').next().unwrap_or_default();
        return format!("{scheme}://{host}{}", safe_path(&rest[authority.len()..]));
    }
    let has_parameters = word.find(['?', '#']).is_some_and(|at| {
        word[at + 1..].split_once('=').is_some_and(|(key, value)| !key.is_empty() && !value.is_empty())
    });
    let is_path = word.split_once('/').is_some_and(|(host, _)| host.is_empty() || host.contains('.'));
    if has_parameters {
        safe_path(word)
    } else if is_path {
        mask_segments(word)
    } else {
        word.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_in_text_lose_the_same_parts() {
        for (text, expected) in [
            ("See https://u:p@a.example/s?key=1 now", "See https://a.example/s now"),
            ("a.example/open?token=abc", "a.example/open"),
            ("a.example/join/q7Zk2Wm9Rt4Vb8Np3x", "a.example/join/•••"),
            ("Ready? Yes/no, C# and x=1", "Ready? Yes/no, C# and x=1"),
        ] {
            assert_eq!(strip_urls(text.to_owned()), expected);
        }
    }
}
