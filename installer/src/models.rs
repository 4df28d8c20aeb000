//! `models`: lists, fetches and chooses the on-device models.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use guide_models::{EMBEDDING_MODEL, Error, Hub, Model, Progress, SPEECH_MODELS, SpeechModel, Unusable, catalogue};
use indicatif::{DecimalBytes, ProgressBar, ProgressStyle};

use crate::failure::{Failure, print};
use crate::login::store;

const NO_ROOM: &str = "free some space, or set BROWSER_GUIDE_MODELS to a folder you can write in";

pub fn list() -> Result<(), Failure> {
    let (chosen, folder) = (chosen()?, guide_paths::models_folder()?);
    let state = |located: Result<PathBuf, Unusable>| match located {
        Ok(_) => "ready",
        Err(Unusable::Missing) => "absent",
        Err(Unusable::Damaged) => "damaged",
    };
    for model in catalogue() {
        let mark = if chosen.with_others().any(|wanted| wanted.name == model.name) { '*' } else { ' ' };
        let (state, megabytes) = (state(model.locate(&folder)), model.converted.size.div_ceil(1_000_000));
        print(format_args!("{mark} {:<14} {state:<8} {megabytes:>3} MB  {}", model.name, model.summary))?;
    }
    match chosen {
        SpeechModel::Own(_) => print(format_args!("* {chosen}  {}", state(chosen.locate(&folder)))),
        SpeechModel::Listed(_) => Ok(()),
    }
}

/// With no names, the models that are in use.
pub fn pull(names: &[String]) -> Result<(), Failure> {
    let named = |name: &String| {
        let unknown =
            || Failure::new(format!("there is no model named {name}"), format!("name one of {}", all(catalogue())));
        catalogue().find(|model| model.is_called(name)).ok_or_else(unknown)
    };
    let models: Vec<&Model> = match names {
        [] => chosen()?.with_others().collect(),
        names => names.iter().map(named).collect::<Result<_, _>>()?,
    };
    let folder = guide_paths::models_folder()?;
    models.into_iter().try_for_each(|model| fetch(model, &folder))
}

/// Lists the models in use that are not here, and fetches them on a yes. With no `answer`, it asks.
pub fn offer(answer: Option<bool>, command: &str) -> Result<(), Failure> {
    let folder = guide_paths::models_folder()?;
    let absent: Vec<_> = chosen()?.with_others().filter(|model| model.locate(&folder).is_err()).collect();
    if absent.is_empty() {
        return Ok(());
    }
    print("\nVoice and Find by meaning need models, which then run on this computer:")?;
    for model in &absent {
        let [fetched, kept] = [model.download_size(), model.converted.size].map(|bytes| bytes.div_ceil(1_000_000));
        print(format_args!("  {:<14} {fetched} MB to download, {kept} MB to keep. {}", model.name, model.summary))?;
    }
    if answer.unwrap_or_else(|| agrees("Download them from the Hugging Face Hub now?")) {
        absent.into_iter().try_for_each(|model| fetch(model, &folder))
    } else {
        print(format_args!("To get them later, run `{command} models pull`."))
    }
}

/// With nobody at a terminal, the answer is no.
fn agrees(question: &str) -> bool {
    if !(io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal()) {
        return false;
    }
    eprint!("{question} [Y/n] ");
    let answer = io::stdin().lines().next().and_then(Result::ok);
    answer.is_some_and(|answer| matches!(answer.trim().to_lowercase().as_str(), "" | "y" | "yes"))
}

pub fn choose(choice: &str) -> Result<(), Failure> {
    let model = match SpeechModel::chosen(Some(choice)) {
        // The helper starts in another folder.
        SpeechModel::Own(file) => SpeechModel::Own(std::path::absolute(&file).unwrap_or(file)),
        listed => listed,
    };
    locate(&model)?;
    store()?.update_settings(|settings| settings.speech_model = Some(model.to_string())).map_err(Failure::explained)?;
    print(format_args!("Speech now uses {model}."))
}

pub fn chosen() -> Result<SpeechModel, Failure> {
    Ok(SpeechModel::chosen(store()?.settings().map_err(Failure::explained)?.speech_model.as_deref()))
}

pub fn locate(model: &SpeechModel) -> Result<PathBuf, Failure> {
    let folder = guide_paths::models_folder()?;
    let whole = |file: PathBuf| if guide_speech::is_model(&file) { Ok(file) } else { Err(Unusable::Damaged) };
    model.locate(&folder).and_then(whole).map_err(|unusable| {
        let folder = folder.display();
        let cause = match (model, unusable) {
            (SpeechModel::Listed(_), Unusable::Missing) => format!("there is no speech model {model} in {folder}"),
            (SpeechModel::Listed(_), Unusable::Damaged) => format!("the speech model {model} in {folder} is damaged"),
            (SpeechModel::Own(_), Unusable::Missing) => format!("there is no file {model}"),
            (SpeechModel::Own(_), Unusable::Damaged) => format!("{model} is not a whole ggml file of Whisper"),
        };
        Failure::new(cause, remedy(model))
    })
}

pub fn remedy(model: &SpeechModel) -> String {
    match model {
        SpeechModel::Listed(_) => format!("run `browser-guide models pull {model}`"),
        SpeechModel::Own(_) => format!(
            "run `browser-guide models use` with a file that whisper.cpp reads, or one of {}",
            all(SPEECH_MODELS.into_iter())
        ),
    }
}

fn all(models: impl Iterator<Item = &'static Model>) -> String {
    models.map(|model| model.name).collect::<Vec<_>>().join(", ")
}

fn fetch(model: &Model, folder: &Path) -> Result<(), Failure> {
    if !model.is_intact(folder) {
        let total = model.download_size();
        let (fetched, kept) = (DecimalBytes(total), DecimalBytes(model.converted.size));
        eprintln!("Fetching {} from the Hugging Face Hub: {fetched} to download, {kept} to keep.", model.repository);
        let mut meter = Meter::new(total);
        let pulled =
            Hub::from_environment().and_then(|hub| model.pull(&hub, folder, &mut |progress| meter.show(progress)));
        meter.bar.finish_and_clear();
        pulled.map_err(|error| Failure::new(&error, hint(&error)))?;
    }
    let path = folder.join(model.converted.name);
    if model.name == EMBEDDING_MODEL.name {
        guide_embeddings::prepare(&path).map_err(|error| Failure::new(error, NO_ROOM))?;
    }
    print(format_args!("{} is ready: {}", model.name, path.display()))
}

fn hint(error: &Error) -> &'static str {
    match error {
        Error::Network { .. } => "check the connection and run this again; it carries on from where it stopped",
        Error::Checksum { .. } => {
            "the file was discarded; run this again, and check any proxy or HF_ENDPOINT if it recurs"
        }
        Error::Convert(_) => "please report this",
        Error::Disk { .. } => NO_ROOM,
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
                eprintln!("Checksums match. Converting.");
            }
        }
    }
}
