//! "Keep on this site": the optional host grants, which Chrome holds as match patterns.

use guide_i18n::say;
use guide_page::sanitize::Site;
use guide_protocol::panel::{Grant, Keep};

#[derive(Default)]
pub(super) struct KeptSites(pub Vec<String>);

impl KeptSites {
    pub fn covers(&self, site: &Site) -> bool {
        self.0.iter().any(|pattern| matches(pattern, site))
    }

    pub fn keep(&self, site: &Site) -> Keep {
        match self.0.iter().find(|pattern| matches(pattern, site)) {
            Some(pattern) => Keep::Kept(grant(pattern.clone())),
            None => Keep::Offered(offers(site)),
        }
    }

    pub fn grants(&self) -> Vec<Grant> {
        self.0.iter().cloned().map(grant).collect()
    }
}

fn offers(site: &Site) -> Vec<Grant> {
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
        let kept = KeptSites(vec!["https://*.shop.example:443/*".to_owned()]);
        for url in ["https://shop.example/", "https://a.b.shop.example/"] {
            assert!(kept.covers(&site(url)), "{url}");
        }
        for url in ["https://myshop.example/", "http://shop.example/", "https://shop.example:8443/"] {
            assert!(!kept.covers(&site(url)), "{url}");
        }
    }
}
