//! Why there is nothing to read, and what the user can do about it.

use guide_store::Store;

const NEVER_SET_UP: &str = "Browser Guide was never set up here: its helper has not run on this machine. \
    Next step: run `browser-guide init`, load the extension, and open its panel in the browser. \
    `browser-guide doctor` checks each part.";
const EYES_OFF: &str = "Eyes is off: no tab is lent to agents, or the browser has closed. \
    Next step: open the Browser Guide panel on the tab (Alt+Shift+H) and switch on \"Eyes\" at its top. \
    Only the user can do that.";
const SHARING_OFF: &str = "Sharing is off: no notes or recordings are shared with agents. \
    Next step: switch on \"Share with agents\" in the Notes view of the Browser Guide panel. \
    Only the user can do that.";
pub const ADD_A_NOTE: &str = "To make one, choose \"Add note\" or \"Draw\" in the Browser Guide panel.";

pub fn no_page(store: &Store) -> &'static str {
    if store.has_helper_run() { EYES_OFF } else { NEVER_SET_UP }
}

pub fn no_library(store: &Store) -> &'static str {
    if store.has_helper_run() { SHARING_OFF } else { NEVER_SET_UP }
}
