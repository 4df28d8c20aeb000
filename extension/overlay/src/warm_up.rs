//! Has the helper embed a page's labels as soon as it is shared, so that the first question need not wait for that.

use guide_protocol::helper::ToHelper;

use crate::TabId;
use crate::boundary::ByTab;
use crate::outbox::Outbox;
use crate::tabs::Tab;

#[derive(Default)]
pub(crate) struct WarmUp {
    /// The load of each tab that has been read, and whether its labels are still to be sent.
    by_tab: ByTab<(u32, bool)>,
}

impl WarmUp {
    pub fn needs_reading(&self, id: TabId, tab: &Tab) -> bool {
        !tab.is_loading() && self.by_tab.get(&id).is_none_or(|&(load, _)| load != tab.link().load())
    }

    pub fn on_reading(&mut self, id: TabId, tab: &Tab) {
        if self.needs_reading(id, tab) {
            self.by_tab.insert(id, (tab.link().load(), true));
        }
    }

    /// The labels are sent again after the next reading.
    pub fn reset(&mut self, id: TabId) {
        self.by_tab.remove(&id);
    }

    /// A question that is being looked up brings the labels itself, in a better order.
    pub fn advance(&mut self, id: TabId, tab: &Tab, is_looking_up: bool, out: &mut Outbox) {
        if let Some(((load, is_unsent), reading)) = self.by_tab.get_mut(&id).zip(tab.link().reading())
            && std::mem::take(is_unsent)
            && *load == tab.link().load()
            && !is_looking_up
        {
            out.tell_helper(&ToHelper::Embed { labels: reading.index().labels() });
        }
    }
}
