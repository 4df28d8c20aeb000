//! URLs without the parts that carry secrets: credentials, queries, fragments and tokens.

use std::fmt;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use url::Url;

use super::urls::{is_token, path_and_route, safe_path};
use super::{Clean, random};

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
    /// Where a reference on the page at `base` leads.
    pub(crate) fn of_link(base: &str, reference: &str) -> Option<Self> {
        Self::parse(Url::options().base_url(Url::parse(base).ok().as_ref()).parse(reference).ok()?.as_str())
    }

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
}
