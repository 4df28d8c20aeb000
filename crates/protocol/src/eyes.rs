//! The page of a tab that has Eyes on, as coding agents read it. Part of the helper protocol, and of `eyes.json`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use guide_page::sanitize::Query;
use guide_page::snapshot::Snapshot;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EyesPage {
    pub tab: i32,
    pub window: i32,
    /// In its window's strip of tabs, from 1.
    pub position: u32,
    /// It is the tab in front of its window.
    pub is_active: bool,
    /// When the snapshot last changed, in milliseconds since 1970.
    pub captured_at: u64,
    /// The tab is loading or cannot be reached, so the snapshot may no longer be what it shows.
    pub is_stale: bool,
    /// The address's query, with only one byte for each value. It picks out the notes of this page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<Query>,
    /// Absent until the page has been read.
    pub snapshot: Option<Arc<Snapshot>>,
}
