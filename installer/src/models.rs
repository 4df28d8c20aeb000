//! `models pull`: the only command that uses the network.

use guide_models::{Error, Hub, Progress, SPEECH_MODEL};
use indicatif::{DecimalBytes, ProgressBar, ProgressStyle};

use crate::failure::{Failure, print};

pub fn pull() -> Result<(), Failure> {
    let (model, folder) = (SPEECH_MODEL, guide_home::models_folder()?);
    if !model.is_intact(&folder) {
        let total = model.download_size();
        let (fetched, kept) = (DecimalBytes(total), DecimalBytes(model.converted.size));
        eprintln!("Fetching {} from the Hugging Face Hub: {fetched} to download, {kept} to keep.", model.repository);
        let mut meter = Meter::new(total);
        let pulled =
            Hub::from_environment().and_then(|hub| model.pull(&hub, &folder, &mut |progress| meter.show(progress)));
        meter.bar.finish_and_clear();
        pulled.map_err(|error| Failure::new(&error, hint(&error)))?;
    }
    print(format_args!("{} is ready: {}", model.name, folder.join(model.converted.name).display()))
}

fn hint(error: &Error) -> &'static str {
    match error {
        Error::Network { .. } => "check the connection and run this again; it carries on from where it stopped",
        Error::Checksum { .. } => {
            "the file was discarded; run this again, and check any proxy or HF_ENDPOINT if it recurs"
        }
        Error::Convert(_) => "please report this",
        Error::Disk { .. } => "free some space, or set BROWSER_GUIDE_MODELS to a folder you can write in",
        Error::Busy(_) => "wait for it to finish",
    }
}

/// A bar on a terminal. Anywhere else, a line for each tenth.
struct Meter {
    bar: ProgressBar,
    total: u64,
    tenths: u64,
}

impl Meter {
    fn new(total: u64) -> Self {
        let template = "{wide_bar} {decimal_bytes} of {decimal_total_bytes}, {eta} left";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        Self { bar: ProgressBar::new(total).with_style(style), total, tenths: 0 }
    }

    fn show(&mut self, progress: Progress) {
        match progress {
            Progress::Fetched(bytes) => {
                self.bar.set_position(bytes);
                let tenths = 10 * bytes / self.total;
                if std::mem::replace(&mut self.tenths, tenths) < tenths && self.bar.is_hidden() {
                    eprintln!("{:>4}%", 10 * tenths);
                }
            }
            Progress::Converting => {
                self.bar.finish_and_clear();
                eprintln!("Checksums match. Converting for whisper.cpp.");
            }
        }
    }
}
