//! The sites where the guide never runs. An entry is a host, with its sub-domains and every port. One with no dot,
//! such as `chase` or `localhost`, stands for every host that has that word in its name.

use guide_page::sanitize::{Address, Site};
use serde::{Deserialize, Serialize};

use super::kept::domain_of;
use crate::boundary::to_json;

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Stored {
    version: u32,
    hosts: Vec<String>,
}

#[derive(Default)]
pub(super) struct BlockedSites {
    hosts: Vec<String>,
    /// The stored list is damaged or from a newer version. `hosts` are then those that could still be made out.
    is_unreadable: bool,
}

impl BlockedSites {
    pub fn restore(json: Option<&str>) -> Self {
        let Some(json) = json else { return Self::default() };
        let mut list = Self::default();
        match serde_json::from_str(json) {
            Ok(Stored { version: VERSION, hosts }) => {
                list.add(hosts.iter().filter_map(|host| hosts_in(host)).flatten())
            }
            _ => {
                list.is_unreadable = true;
                list.add(json.split('"').filter(|part| part.contains('.')).filter_map(hosts_in).flatten());
            }
        }
        list
    }

    pub fn hosts(&self) -> &[String] {
        &self.hosts
    }

    pub fn is_unreadable(&self) -> bool {
        self.is_unreadable
    }

    /// A list that cannot be read may have had any site on it.
    pub fn covers(&self, site: &Site) -> bool {
        let has_word = |word: &str| site.host.split('.').any(|label| label == word);
        self.is_unreadable || self.hosts.iter().any(|host| site.is_within(host) || has_word(host))
    }

    pub fn add(&mut self, hosts: impl IntoIterator<Item = String>) {
        for host in hosts {
            self.remove(&host);
            self.hosts.push(host);
        }
    }

    pub fn remove(&mut self, host: &str) {
        self.hosts.retain(|other| other != host);
    }

    /// The user has accepted the sites that could be made out as the whole list.
    pub fn repair(&mut self) {
        self.is_unreadable = false;
    }

    pub fn to_json(&self) -> String {
        to_json(&Stored { version: VERSION, hosts: self.hosts.clone() })
    }
}

/// The hosts in whatever a person typed or pasted. Nothing if any part of it names none.
pub(super) fn hosts_in(typed: &str) -> Option<Vec<String>> {
    let mut hosts = Vec::new();
    for entry in typed.split([',', ';', '\n', '，', '、', '；']) {
        let words: Vec<String> = entry.split_whitespace().map(host_of).collect::<Option<_>>()?;
        // "Chase Bank" is a name, and not two sites.
        if words.len() > 1 && words.iter().any(|word| !word.contains('.')) {
            return None;
        }
        hosts.extend(words);
    }
    Some(hosts).filter(|hosts| !hosts.is_empty())
}

fn host_of(typed: &str) -> Option<String> {
    let (scheme, rest) = typed.split_once("://").unwrap_or(("https", typed));
    let scheme = if scheme == "*" { "https" } else { scheme };
    let host = Address::parse(&format!("{scheme}://{}", rest.trim_start_matches(['*', '.'])))?.site.host;
    let host = host.trim_end_matches('.');
    let host = host.strip_prefix("www.").filter(|rest| rest.contains('.')).unwrap_or(host);
    let is_host = host.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:[]".contains(c));
    (is_host && !host.is_empty() && !host.contains("..")).then(|| host.to_owned())
}

/// A bank signs people in at one sub-domain and shows their money at another, so "this site" is the whole domain.
pub(super) fn whole_site(site: &Site) -> Option<String> {
    host_of(domain_of(site).unwrap_or(&site.host))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blocks(list: &BlockedSites, host: &str) -> bool {
        list.covers(&Address::parse(&format!("https://{host}/")).unwrap().site)
    }

    fn stored(entry: &str) -> BlockedSites {
        BlockedSites::restore(Some(&to_json(&Stored { version: VERSION, hosts: vec![entry.to_owned()] })))
    }

    #[test]
    fn an_entry_blocks_what_its_author_meant() {
        for (entry, host) in [
            ("chase", "secure.chase.co.uk"),
            ("a.test,b.test", "b.test"),
            ("a.test; b.test c.test", "www.c.test"),
            ("a.test、b.test", "a.test"),
            ("www.chase.test", "chase.test"),
            ("HTTPS://Bank.test:8443/login?next=1", "pay.bank.test"),
            ("*://*.bank.test/*", "bank.test"),
            (".bank.test.", "bank.test."),
            ("bücher.test", "xn--bcher-kva.test"),
            ("localhost:3000", "localhost"),
        ] {
            assert!(blocks(&stored(entry), host), "{entry} leaves {host} open");
            assert!(!blocks(&stored(entry), "purchase.test"), "{entry} blocks too much");
        }
    }

    #[test]
    fn what_names_no_site_is_refused() {
        for typed in ["", " , ", "Chase Bank", "chase*", "a.test, b*c", "chrome://settings"] {
            assert_eq!(hosts_in(typed), None, "{typed}");
        }
    }
}
