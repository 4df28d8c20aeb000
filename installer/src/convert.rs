//! `convert`: a recording in another format.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use guide_tasks::files::{Choices, Format, LARGEST_FILE, decode, export, import};
use guide_tasks::recording::Recording;

use crate::failure::{Failure, print};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  browser-guide convert order.guide.json --to playwright --param item=tea > order.spec.js"
)]
pub struct Convert {
    /// A guide, a library or a Chrome DevTools Recorder file, or - for standard input
    file: PathBuf,
    /// The format to print
    #[arg(long, value_name = "FORMAT", value_parser = formats())]
    to: Format,
    /// Give a parameter its value. Repeat it for more
    #[arg(long, value_name = "NAME=VALUE")]
    param: Vec<String>,
    /// Let a script perform the steps that delete, pay or send. Without it, the script stops before the first
    #[arg(long)]
    allow_risky: bool,
    /// Which recording, in a library that has several
    #[arg(long)]
    title: Option<String>,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(["guide", "plan", "recorder", "playwright", "markdown"])
        .try_map(|name| name.parse::<Format>())
}

impl Convert {
    pub fn run(self) -> Result<(), Failure> {
        // Not left to clap, whose message would repeat what may be a password.
        let pair = |text: &String| text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned()));
        let values: Option<Vec<_>> = self.param.iter().map(pair).collect();
        let values = values.ok_or_else(|| Failure::new("a --param has no `=`", "write it as --param NAME=VALUE"))?;

        let imported = decode(&read(&self.file)?).and_then(|text| import(&text)).map_err(Failure::explained)?;
        let recording = choose(&imported.recordings, self.title.as_deref())?;
        let choices = Choices { values: &values, allows_risks: self.allow_risky };
        let exported = export(recording, self.to, choices, &guide_i18n::describe_step).map_err(Failure::explained)?;
        for notice in imported.notices.iter().chain(&exported.notices) {
            eprintln!("note: {notice}");
        }
        print(exported.text.strip_suffix('\n').unwrap_or(&exported.text))
    }
}

/// One byte more than is allowed, so that `decode` can refuse it.
fn read(file: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let mut read_from = |source: &mut dyn Read| source.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes);
    let read =
        if file == "-" { read_from(&mut io::stdin()) } else { File::open(file).and_then(|mut it| read_from(&mut it)) };
    read.map(|_| bytes).map_err(|error| {
        Failure::new(format!("could not read {}: {error}", file.display()), "check the path and its permissions")
    })
}

fn choose<'a>(recordings: &'a [Recording], title: Option<&str>) -> Result<&'a Recording, Failure> {
    let matching: Vec<_> = recordings.iter().filter(|it| title.is_none_or(|title| it.title == title)).collect();
    let titles = || recordings.iter().map(|recording| format!("\n  {:?}", recording.title)).collect::<String>();
    let (cause, hint) = match (matching.as_slice(), title) {
        ([only], _) => return Ok(only),
        _ if recordings.is_empty() => {
            ("the file holds no recording".to_owned(), "export one from the panel".to_owned())
        }
        ([], Some(title)) => (format!("no recording is called {title:?}"), format!("give --title one of:{}", titles())),
        (several, Some(title)) => (
            format!("{} recordings are called {title:?}", several.len()),
            "rename one in the panel, or export it by itself".to_owned(),
        ),
        (several, None) => {
            (format!("the file holds {} recordings", several.len()), format!("choose one with --title:{}", titles()))
        }
    };
    Err(Failure::new(cause, hint))
}
