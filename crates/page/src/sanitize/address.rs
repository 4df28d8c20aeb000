//! URLs without the parts that carry secrets: credentials, queries, fragments and tokens.

use std::fmt;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{Clean, MASK, random};

const PATH_LIMIT: usize = 300;

/// An origin, port included. All local files count as one site.
#[derive(Clone, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub struct Site {
    pub scheme: String,
    pub host: String,
    /// Absent when it is the scheme's usual one.
    pub port: Option<u16>,
}

impl Site {
    pub fn origin(&self) -> String {
        Address { site: self.clone(), ..Address::default() }.to_string()
    }

    /// Whether its host is `domain` or a sub-domain of it.
    pub fn is_within(&self, domain: &str) -> bool {
        self.host.trim_end_matches('.').strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    /// The site as a person would name it.
    pub fn label(&self) -> String {
        match self.port {
            _ if self.host.is_empty() => "this computer".to_owned(),
            Some(port) => format!("{}:{port}", self.host),
            None => self.host.clone(),
        }
    }
}

/// Where a page is. A hash route such as `#/billing` counts as part of the path.
#[derive(Clone, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub struct Address {
    pub site: Site,
    pub path: Clean,
    /// Absent unless the path has a masked token.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<Record>,
}

/// Tells `/orders/•••` from another `/orders/•••`. It is 24 bits of a hash, far too few to give a token back.
/// Notes store it, so the hash must never change.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub struct Record(u32);

impl Record {
    fn of(reference: &str) -> Option<Self> {
        let (path, route) = path_and_route(reference);
        // Not a card number or the like, which is masked too and is short enough to be guessed.
        let is_long_id = |part: &&str| is_token(part) || random::is_in(part);
        let tokens: Vec<&str> = path.split('/').chain(route.split('/')).filter(is_long_id).collect();
        (!tokens.is_empty()).then(|| Self(hash(&tokens.join("/"))))
    }
}

/// The top 24 bits of FNV-1a, stirred by one more round.
pub(super) fn hash(text: &str) -> u32 {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    text.bytes().chain([0]).fold(0x811C_9DC5, mix) >> 8
}

impl Address {
    /// Gives nothing for a URL that is not a web page or a file.
    pub fn parse(url: &str) -> Option<Self> {
        let url = Url::parse(url).ok()?;
        if !matches!(url.scheme(), "http" | "https" | "file") {
            return None;
        }
        let site = Site {
            scheme: url.scheme().to_owned(),
            host: url.host_str().unwrap_or_default().to_owned(),
            port: url.port(),
        };
        let reference = &url[url::Position::BeforePath..];
        let path = Clean::new(&percent_decode_str(&safe_path(reference)).decode_utf8_lossy(), PATH_LIMIT);
        Some(Self { site, path, record: Record::of(reference) })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", self.site.scheme, self.site.host)?;
        if let Some(port) = self.site.port {
            write!(f, ":{port}")?;
        }
        f.write_str(&self.path)
    }
}

/// Of `path?query#fragment`. The route is empty unless the fragment is one.
fn path_and_route(reference: &str) -> (&str, &str) {
    let (before, fragment) = reference.split_once('#').unwrap_or((reference, ""));
    let is_route = fragment.starts_with('/') || fragment.starts_with("!/");
    (up_to(before, &['?', ';']), if is_route { up_to(fragment, &['?', ';', '&', '=', '#']) } else { "" })
}

fn safe_path(reference: &str) -> String {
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

/// A reset link, a session or an unlisted document: long, and letters and digits keep alternating.
pub(super) fn is_token(segment: &str) -> bool {
    let kinds: Vec<bool> = segment.bytes().filter(u8::is_ascii_alphanumeric).map(|b| b.is_ascii_digit()).collect();
    let changes = kinds.windows(2).filter(|pair| pair[0] != pair[1]).count();
    !segment.contains('%') && kinds.len() >= 16 && changes >= 5
}

/// Applies the same rules to URLs that a page shows as text.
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
    fn an_address_keeps_only_origin_path_and_route() {
        for (url, expected) in [
            ("https://me:pw@shop.example:8443/cart?id=7#top", "https://shop.example:8443/cart"),
            ("https://app.example/?a=1#/billing/cards?tab=2", "https://app.example/#/billing/cards"),
            ("https://app.example/#!/inbox", "https://app.example/#!/inbox"),
            ("https://app.example/#access_token=abc", "https://app.example/"),
            ("https://app.example/#/access_token=abc", "https://app.example/#/access_token"),
            ("https://app.example/a;jsessionid=17", "https://app.example/a"),
            ("https://app.example/reset/q7Zk2Wm9Rt4Vb8Np3x/ok", "https://app.example/reset/•••/ok"),
            ("https://app.example/2026-annual-report-v2", "https://app.example/2026-annual-report-v2"),
            ("https://app.example/%E8%A8%AD%E5%AE%9A", "https://app.example/設定"),
        ] {
            assert_eq!(Address::parse(url).unwrap().to_string(), expected);
        }
    }

    #[test]
    fn other_schemes_have_no_address() {
        for url in ["chrome://settings", "data:text/html,secret", "about:blank", ""] {
            assert_eq!(Address::parse(url), None);
        }
    }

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
