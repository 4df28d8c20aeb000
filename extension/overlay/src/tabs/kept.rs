//! The optional host grants, which Chrome holds as match patterns. Each is for "Keep on this site", or else only for
//! the site's frames in other pages. Chrome knows no difference, so the second kind is listed in storage.

use guide_i18n::say;
use guide_page::sanitize::Site;
use guide_protocol::panel::{Grant, Keep};
use serde::{Deserialize, Serialize};

use crate::boundary::to_json;

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Stored {
    version: u32,
    patterns: Vec<String>,
}

#[derive(Default)]
pub(super) struct KeptSites {
    granted: Vec<String>,
    for_frames: Vec<String>,
    /// The stored list is damaged or from a newer version, so any grant for one site may be only for its frames.
    is_unreadable: bool,
}

impl KeptSites {
    pub fn restore(json: Option<&str>) -> Self {
        match json.map(serde_json::from_str) {
            None => Self::default(),
            Some(Ok(Stored { version: VERSION, patterns })) => Self { for_frames: patterns, ..Self::default() },
            Some(_) => Self { is_unreadable: true, ..Self::default() },
        }
    }

    pub fn to_json(&self) -> String {
        to_json(&Stored { version: VERSION, patterns: self.for_frames.clone() })
    }

    /// Says whether the list for frames has lost a grant that was given up.
    pub fn set_granted(&mut self, granted: Vec<String>) -> bool {
        if !granted.is_empty() && std::mem::take(&mut self.is_unreadable) {
            self.for_frames = granted.iter().filter(|pattern| !pattern.contains("://*")).cloned().collect();
        }
        let before = self.for_frames.len();
        self.for_frames.retain(|pattern| granted.contains(pattern) || !self.granted.contains(pattern));
        self.granted = granted;
        self.for_frames.len() < before
    }

    pub fn granted(&self) -> &[String] {
        &self.granted
    }

    /// Says whether that is news.
    pub fn set_for_frames(&mut self, pattern: &str, is_for_frames: bool) -> bool {
        self.is_unreadable = false;
        let was = self.for_frames.extract_if(.., |other| other == pattern).count() > 0;
        self.for_frames.extend(is_for_frames.then(|| pattern.to_owned()));
        was != is_for_frames
    }

    fn keeping(&self, site: &Site) -> Option<&String> {
        self.granted.iter().find(|pattern| matches(pattern, site) && !self.for_frames.contains(pattern))
    }

    /// Whether the site's own tabs are shared with no press.
    pub fn covers(&self, site: &Site) -> bool {
        self.keeping(site).is_some()
    }

    pub fn allows_frames_of(&self, site: &Site) -> bool {
        self.granted.iter().any(|pattern| matches(pattern, site))
    }

    pub fn keep(&self, site: &Site) -> Keep {
        self.keeping(site).map_or_else(|| Keep::Offered(offers(site)), |pattern| Keep::Kept(grant(pattern.clone())))
    }

    pub fn grants(&self) -> Vec<Grant> {
        let labelled = |Grant { pattern, label }| {
            let label = if self.for_frames.contains(&pattern) { say!("kept-for-frames", site = label) } else { label };
            Grant { pattern, label }
        };
        self.granted.iter().cloned().map(grant).map(labelled).collect()
    }
}

/// The site alone, and then with its sub-domains.
pub(super) fn offers(site: &Site) -> Vec<Grant> {
    if site.host.is_empty() {
        return Vec::new();
    }
    let family = domain_of(site).map(|domain| format!("*.{domain}"));
    let hosts = [Some(site.host.clone()), family].into_iter().flatten();
    // A pattern with no port would cover every port.
    hosts.map(|host| grant(format!("{}://{host}:{}/*", site.scheme, port(site)))).collect()
}

/// The public suffix list keeps it from being all of `co.uk` or `github.io`.
pub(super) fn domain_of(site: &Site) -> Option<&str> {
    let is_name = matches!(url::Host::parse(&site.host), Ok(url::Host::Domain(_)));
    psl2::lookup(&site.host)?.registrable_domain().filter(|_| is_name)
}

fn grant(pattern: String) -> Grant {
    let label = match parts(&pattern) {
        Some((_, "*", _)) | None => say!("kept-all-sites"),
        Some((scheme, host, port)) => match host.strip_prefix("*.") {
            Some(domain) => say!("kept-with-subdomains", domain = domain),
            None if matches!((scheme, port), (_, "*") | ("https", "443") | ("http", "80")) => host.to_owned(),
            None => format!("{host}:{port}"),
        },
    };
    Grant { pattern, label }
}

fn port(site: &Site) -> u16 {
    site.port.unwrap_or(if site.scheme == "https" { 443 } else { 80 })
}

/// Scheme, host and port.
fn parts(pattern: &str) -> Option<(&str, &str, &str)> {
    let (scheme, rest) = pattern.split_once("://")?;
    let authority = rest.split('/').next()?;
    let with_port = authority.rsplit_once(':').filter(|(_, port)| !port.ends_with(']'));
    let (host, port) = with_port.unwrap_or((authority, "*"));
    Some((scheme, host, port))
}

fn matches(pattern: &str, site: &Site) -> bool {
    let Some((scheme, host, wanted_port)) = parts(pattern) else { return false };
    let host_fits = match host.strip_prefix("*.") {
        Some(domain) => site.is_within(domain),
        None => host == "*" || host == site.host,
    };
    host_fits
        && (scheme == "*" || scheme == site.scheme)
        && (wanted_port == "*" || wanted_port == port(site).to_string())
}

#[cfg(test)]
mod tests {
    use guide_page::sanitize::Address;

    use super::*;

    fn site(url: &str) -> Site {
        Address::parse(url).unwrap().site
    }

    fn offered(url: &str) -> Vec<String> {
        offers(&site(url)).into_iter().map(|grant| grant.pattern).collect()
    }

    #[test]
    fn offers_stop_at_the_registrable_domain() {
        assert_eq!(offered("https://pay.shop.co.uk/"), ["https://pay.shop.co.uk:443/*", "https://*.shop.co.uk:443/*"]);
        assert_eq!(
            offered("https://docs.github.io/"),
            ["https://docs.github.io:443/*", "https://*.docs.github.io:443/*"]
        );
        assert_eq!(offered("http://127.0.0.1:8000/"), ["http://127.0.0.1:8000/*"]);
        assert_eq!(offered("http://localhost/"), ["http://localhost:80/*"]);
        assert!(offered("file:///tmp/a.html").is_empty());
    }

    #[test]
    fn a_grant_covers_only_its_own_scheme_hosts_and_port() {
        let mut kept = KeptSites::default();
        kept.set_granted(vec!["https://*.shop.example:443/*".to_owned()]);
        for url in ["https://shop.example/", "https://a.b.shop.example/"] {
            assert!(kept.covers(&site(url)), "{url}");
        }
        for url in ["https://myshop.example/", "http://shop.example/", "https://shop.example:8443/"] {
            assert!(!kept.covers(&site(url)), "{url}");
        }
    }
}
