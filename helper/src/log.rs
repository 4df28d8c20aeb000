//! `helper.log`: events, durations and causes. Never page text, a question or a secret.

use std::io::{self, Write};
use std::sync::Mutex;

use guide_protocol::helper::PROTOCOL_VERSION;
use guide_store::Store;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const LOG_VERSION: u32 = 1;
/// A full log becomes `helper.log.1`, so the two together never pass twice this.
const LARGEST: u64 = 256 << 10;

pub fn start() {
    match open() {
        Ok(log) => {
            // A library's own events could quote a header or a message, so only ours are kept.
            let ours = Targets::new().with_target("browser_guide", Level::INFO).with_target("guide_", Level::INFO);
            tracing_subscriber::fmt().with_target(false).with_writer(Mutex::new(log)).finish().with(ours).init();
        }
        Err(error) => eprintln!("warning: the helper keeps no log: {error}"),
    }
    // A panic's message may quote what was being worked on, so only its place is kept. The whole
    // process then ends, which the panel notices and recovers from; a dead thread would hang it.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(at = panic.location().map(ToString::to_string), "panicked");
        std::process::exit(101);
    }));
    let (version, pid) = (env!("CARGO_PKG_VERSION"), std::process::id());
    tracing::info!(version, protocol = PROTOCOL_VERSION, log_version = LOG_VERSION, pid, "started");
}

fn open() -> Result<BoundedLog, Box<dyn std::error::Error>> {
    let store = Store::new(guide_paths::data_folder()?);
    store.start_log()?;
    Ok(BoundedLog { store, largest: LARGEST })
}

struct BoundedLog {
    store: Store,
    largest: u64,
}

impl Write for BoundedLog {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.store.append_to_log(line, self.largest).map_err(io::Error::other)?;
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_keeps_its_newest_lines_within_two_files() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = BoundedLog { store: Store::new(folder.path().to_owned()), largest: 20 };
        for number in 100..200 {
            log.write_all(format!("line {number}\n").as_bytes()).unwrap();
        }
        let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(read("helper.log.1") + &read("helper.log"), "line 196\nline 197\nline 198\nline 199\n");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}
