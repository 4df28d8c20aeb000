//! `doctor`: checks each link from the browser to the model.

mod browsers;
mod check;
mod engines;
mod exchange;
mod files;
mod programs;
mod redact;
mod report;
mod voice;

use std::env::consts::{ARCH, OS};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::failure::{Failure, print};
use crate::init::user_data_dir;
use crate::layout::{RELEASE, System};
use crate::login::store;
use crate::receipt::{Receipt, Stored};
use check::Status;
use redact::Redactor;

const JSON_VERSION: u32 = 1;
const UNCHECKED_EXIT: u8 = 3;

#[derive(clap::Args)]
#[command(after_help = "It opens the microphone for a moment, and keeps nothing of it. Its output has no key, user \
                        name or home path, so it can go in a bug report.\n\n\
                        Exit status: 0 if nothing is broken, 1 if something is, and 3 if nothing is known to be but \
                        something could not be checked.")]
pub struct Doctor {
    /// Print one object with `version`, `status`, `checks` and `engines`
    #[arg(long)]
    json: bool,
    /// Also put one short question, with no page of yours, to the engine in use
    #[arg(long)]
    live: bool,
    /// Add the system's version and the end of the helper's log, as Markdown to paste into a bug report
    #[arg(long, conflicts_with = "json")]
    report: bool,
    /// Check only the browser that is started with this --user-data-dir
    #[arg(long, value_name = "DIR")]
    user_data_dir: Option<PathBuf>,
}

impl Doctor {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let (system, store) = (System::current()?, store()?);
        let only = self.user_data_dir.as_deref().map(user_data_dir).transpose()?;
        let stable = system.stable();
        let stored = Receipt::read(&stable);
        let receipt = if let Ok(Stored::Whole(receipt)) = &stored { receipt.clone() } else { Receipt::default() };
        // Before the helper is started, which would set a damaged file aside and tell nobody.
        let (settings, mut registry) = engines::load(&store);

        let found = crate::browsers::find(&system, only.as_deref(), &receipt.user_data_dirs);
        let mut checks = browsers::check(&found, &stable, &receipt.extension_ids);
        checks.extend(programs::check(&stable, stored));
        checks.extend([files::modes(&system, &guide_paths::data_folder()?), settings]);
        checks
            .extend(voice::check(registry.as_ref().map(|registry| &registry.settings), &guide_paths::models_folder()?));
        let live = self.live.then(|| engines::live(&store, &mut registry));
        checks.push(engines::credential(registry.as_ref()));
        checks.extend(live.into_iter().flatten());

        let redactor = Redactor::current(&system);
        let checks: Vec<_> = checks.into_iter().map(|check| check.redacted(&redactor)).collect();
        let engines = registry.as_ref().map(|registry| engines::list(registry, &redactor));
        let count = |status| checks.iter().filter(|check| check.status == status).count();
        let (status, verdict, exit) = match (count(Status::Broken), count(Status::Unchecked)) {
            (0, 0) => (Status::Ok, "Nothing is broken.".to_owned(), 0),
            (0, unchecked) => {
                let verdict = format!("Nothing is known to be broken, but {unchecked} could not be checked.");
                (Status::Unchecked, verdict, UNCHECKED_EXIT)
            }
            (1, _) => (Status::Broken, "1 link is broken.".to_owned(), 1),
            (broken, _) => (Status::Broken, format!("{broken} links are broken. Start with the first."), 1),
        };

        if self.json {
            let report = serde_json::json!({
                "version": JSON_VERSION,
                "release": RELEASE,
                "system": format!("{OS} {ARCH}"),
                "status": status,
                "checks": checks,
                "engines": engines.unwrap_or_default(),
            });
            print(format_args!("{report:#}"))?;
        } else {
            let lines: String = checks.iter().map(|it| it.to_text(wants_colour() && !self.report) + "\n").collect();
            let engines = engines.map(|engines| format!("\n{}\n", engines::to_text(&engines))).unwrap_or_default();
            let text = format!("Browser Guide {RELEASE} on {OS} {ARCH}\n\n{lines}{engines}\n{verdict}");
            print(if self.report { report::markdown(&text, &store, &redactor) } else { text })?;
        }
        Ok(ExitCode::from(exit))
    }
}

/// The older console of Windows would show the codes themselves.
fn wants_colour() -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    io::stdout().is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb" && !cfg!(windows)
}
