//! Waits for `eyes.json` to change.

use std::sync::Arc;
use std::time::Duration;

use guide_store::{EyesStamp, Store};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;
use tokio::time::timeout;

/// No event tells of a helper's death, or of a folder that did not exist or cannot be watched.
const LOOK_EVERY: Duration = Duration::from_millis(250);

pub struct Changes<'a> {
    store: &'a Store,
    stamp: EyesStamp,
    written: Arc<Notify>,
    _watcher: Option<RecommendedWatcher>,
}

impl<'a> Changes<'a> {
    /// Call it before the file is first read, so that no change is missed in between.
    pub fn watch(store: &'a Store) -> Self {
        let written = Arc::new(Notify::new());
        Self { store, _watcher: watcher(store, written.clone()).ok(), stamp: store.eyes_stamp(), written }
    }

    pub async fn next(&mut self) {
        loop {
            let was_written = timeout(LOOK_EVERY, self.written.notified()).await.is_ok();
            let before = std::mem::replace(&mut self.stamp, self.store.eyes_stamp());
            if was_written || before != self.stamp {
                return;
            }
        }
    }
}

/// The file is replaced at each write, so it is its folder that is watched.
fn watcher(store: &Store, written: Arc<Notify>) -> notify::Result<RecommendedWatcher> {
    // The server's own reading makes events too.
    let is_write =
        |event: Event| !event.kind.is_access() && event.paths.iter().any(|path| path.ends_with(Store::EYES_FILE));
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(is_write) {
            written.notify_one();
        }
    })?;
    watcher.watch(store.folder(), RecursiveMode::NonRecursive)?;
    Ok(watcher)
}
