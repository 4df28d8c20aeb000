//! The sites where the guide never runs. An entry is a host, with its sub-domains and every port.

use guide_core::sanitize::{Address, Site};
use serde::{Deserialize, Serialize};

use crate::boundary::to_json;

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
pub(crate) struct BlockedSites {
    version: u32,
    pub hosts: Vec<String>,
}

impl Default for BlockedSites {
    fn default() -> Self {
        Self { version: VERSION, hosts: Vec::new() }
    }
}

impl BlockedSites {
    /// A list that cannot be read gets the version 0, and is never written over.
    pub fn restore(json: Option<&str>) -> Self {
        json.map_or_else(Self::default, |json| {
            serde_json::from_str(json).unwrap_or(Self { version: 0, hosts: Vec::new() })
        })
    }

    pub fn covers(&self, site: &Site) -> bool {
        self.hosts.iter().any(|host| site.is_within(host))
    }

    /// Gives what to save, or nothing when the stored list is not ours to change.
    pub fn set(&mut self, host: &str, is_blocked: bool) -> Option<String> {
        (self.version == VERSION).then(|| {
            self.hosts.retain(|other| other != host);
            self.hosts.extend(is_blocked.then(|| host.to_owned()));
            to_json(self)
        })
    }
}

/// The host of whatever a person typed or pasted for a site.
pub(crate) fn host_of(typed: &str) -> Option<String> {
    let typed = typed.trim().trim_start_matches("*.");
    let address = Address::parse(&if typed.contains("://") { typed.to_owned() } else { format!("https://{typed}") })?;
    Some(address.site.host.trim_end_matches('.').to_owned()).filter(|host| !host.is_empty())
}
