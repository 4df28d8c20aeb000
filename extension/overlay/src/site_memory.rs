//! What the helper remembers of each shared tab's site.

use guide_protocol::conversation::Exchange;
use guide_protocol::helper::ToHelper;
use guide_protocol::panel::Turn;

use crate::TabId;
use crate::boundary::ByTab;
use crate::outbox::Outbox;

#[derive(Default)]
pub(crate) struct SiteMemory {
    /// The origin that was asked about, and the helper's reply.
    by_tab: ByTab<(String, Vec<Exchange>)>,
}

impl SiteMemory {
    /// `site` is absent when the tab has none that may be remembered.
    pub fn advance(&mut self, tab: TabId, site: Option<String>, out: &mut Outbox) {
        if self.by_tab.get(&tab).map(|(known, _)| known) == site.as_ref() {
            return;
        }
        self.by_tab.remove(&tab);
        if let Some(site) = site {
            out.tell_helper(&ToHelper::Recall { site: site.clone() });
            self.by_tab.insert(tab, (site, Vec::new()));
        }
    }

    pub fn on_remembered(&mut self, site: &str, exchanges: &[Exchange]) {
        for (_, own) in self.by_tab.values_mut().filter(|(known, _)| known == site) {
            *own = exchanges.to_vec();
        }
    }

    /// Each tab then asks again.
    pub fn clear(&mut self) {
        self.by_tab.clear();
    }

    /// What the transcript does not show already.
    pub fn view(&self, tab: TabId, turns: &[Turn]) -> Vec<Exchange> {
        let is_new = |exchange: &&Exchange| !turns.iter().any(|turn| exchange.is_about(&turn.question));
        self.by_tab.get(&tab).into_iter().flat_map(|(_, exchanges)| exchanges).filter(is_new).cloned().collect()
    }
}
