//! Fetches the models that are in use and missing, on a thread of its own.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use guide_models::{EMBEDDING_MODEL, Error, Hub, Model, OTHER_MODELS, Progress, SpeechModel};
use guide_protocol::helper::FromHelper;
use guide_protocol::settings::Download;
use guide_store::{Settings, Store};

use crate::reporter::Reporter;
use crate::session::Event;

const REPORT_EVERY: Duration = Duration::from_millis(250);
const NO_ROOM: &str = "The models couldn’t be saved. Free some disk space, and download again.";

pub fn missing_bytes(settings: &Settings) -> u64 {
    size(&missing(settings, &guide_paths::models_folder().unwrap_or_default()))
}

/// Always ends with [`Event::Pulled`].
pub fn start(store: Store, reporter: Reporter) {
    thread::spawn(move || {
        let mut meter = Meter { reporter: &reporter, download: Download::default(), reported: Instant::now() };
        if let Some(settings) = reporter.or_notice(store.settings()) {
            reporter.or_notice(pull(&settings, &mut meter));
        }
        // Converting a model takes several times its size.
        crate::heap::release();
        reporter.send(Event::Pulled(Download { is_over: true, ..meter.download }));
    });
}

/// A speech model that this processor cannot run is not worth the download.
fn missing(settings: &Settings, folder: &Path) -> Vec<&'static Model> {
    let mut models: Vec<_> = if guide_speech::processor_is_supported() {
        SpeechModel::chosen(settings.speech_model.as_deref()).with_others().collect()
    } else {
        OTHER_MODELS.to_vec()
    };
    models.retain(|model| model.locate(folder).is_err());
    models
}

fn size(models: &[&Model]) -> u64 {
    models.iter().map(|model| model.download_size()).sum()
}

/// The error is for the user.
fn pull(settings: &Settings, meter: &mut Meter<'_>) -> Result<(), &'static str> {
    let folder = guide_paths::models_folder()
        .map_err(|_| "The helper has no folder for models. Set BROWSER_GUIDE_MODELS, and start the browser again.")?;
    let models = missing(settings, &folder);
    meter.download.total = size(&models);
    meter.report();
    for model in models {
        let before = meter.download.fetched;
        let mut show = |progress| meter.show(before, progress);
        Hub::from_environment()
            .and_then(|hub| model.pull(&hub, &folder, &mut show))
            .map_err(|error| explain(&error))?;
        if model.name == EMBEDDING_MODEL.name {
            let prepared = guide_embeddings::prepare(&folder.join(model.converted.name));
            prepared.inspect_err(|error| tracing::warn!(%error)).map_err(|_| NO_ROOM)?;
        }
        tracing::info!(model = model.name, "fetched a model");
    }
    Ok(())
}

fn explain(error: &Error) -> &'static str {
    match error {
        // The address of a mirror may hold a password.
        Error::Network { cause, .. } => tracing::warn!(cause, "a download failed"),
        error => tracing::warn!(%error, "a download failed"),
    }
    match error {
        Error::Network { .. } => {
            "The download stopped. Check your connection and download again: it carries on from where it was."
        }
        Error::Checksum { .. } => {
            "What was downloaded isn’t the expected file, so it was discarded. Download again, and check any proxy if it recurs."
        }
        Error::Convert(_) => "The model couldn’t be converted. To see why, run: browser-guide models pull",
        Error::Disk { .. } => NO_ROOM,
        Error::Busy(_) => "Another download of the models is under way. Wait for it to finish.",
    }
}

struct Meter<'a> {
    reporter: &'a Reporter,
    download: Download,
    reported: Instant,
}

impl Meter<'_> {
    /// `before` is what the earlier models came to.
    fn show(&mut self, before: u64, progress: Progress) {
        if let Progress::Fetched(bytes) = progress {
            self.download.fetched = before + bytes;
        }
        if progress == Progress::Converting || self.reported.elapsed() >= REPORT_EVERY {
            self.report();
        }
    }

    fn report(&mut self) {
        self.reported = Instant::now();
        self.reporter.send(Event::News(FromHelper::Pulling(self.download)));
    }
}
