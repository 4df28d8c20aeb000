//! Fetches the models that are in use and missing, on a thread of its own.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use guide_models::{EMBEDDING_MODEL, Error, Hub, Model, OTHER_MODELS, Progress, SpeechModel};
use guide_protocol::helper::FromHelper;
use guide_protocol::notice::HelperNotice;
use guide_protocol::settings::Download;
use guide_store::{Settings, Store};

use crate::events::{Event, EventSender};

const REPORT_EVERY: Duration = Duration::from_millis(250);

pub fn missing_bytes(settings: &Settings) -> u64 {
    size(&missing(settings, &guide_paths::models_folder().unwrap_or_default()))
}

/// Always ends with [`Event::Pulled`].
pub fn start(store: Store, events: EventSender) {
    thread::spawn(move || {
        let mut meter = ProgressMeter { events: &events, download: Download::default(), reported: Instant::now() };
        if let Some(settings) = events.or_notice(store.settings()) {
            events.or_notice(pull(&settings, &mut meter));
        }
        // Converting a model takes several times its size.
        crate::heap::release();
        events.send(Event::Pulled(Download { is_over: true, ..meter.download }));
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

fn pull(settings: &Settings, meter: &mut ProgressMeter<'_>) -> Result<(), HelperNotice> {
    let folder = guide_paths::models_folder().map_err(|_| HelperNotice::NoModelsFolder)?;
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
            prepared.inspect_err(|error| tracing::warn!(%error)).map_err(|_| HelperNotice::ModelsNotSaved)?;
        }
        tracing::info!(model = model.name, "fetched a model");
    }
    Ok(())
}

fn explain(error: &Error) -> HelperNotice {
    match error {
        // The address of a mirror may hold a password.
        Error::Network { cause, .. } => tracing::warn!(cause, "a download failed"),
        error => tracing::warn!(%error, "a download failed"),
    }
    match error {
        Error::Network { .. } => HelperNotice::DownloadStopped,
        Error::Checksum { .. } => HelperNotice::DownloadCorrupt,
        Error::Convert(_) => HelperNotice::ModelNotConverted,
        Error::Disk { .. } => HelperNotice::ModelsNotSaved,
        Error::Busy(_) => HelperNotice::DownloadBusy,
    }
}

struct ProgressMeter<'a> {
    events: &'a EventSender,
    download: Download,
    reported: Instant,
}

impl ProgressMeter<'_> {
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
        self.events.send(Event::News(FromHelper::Pulling(self.download)));
    }
}
