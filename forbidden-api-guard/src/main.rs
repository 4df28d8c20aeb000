//! Fails a build whose extension can do more than `policy.toml` lists.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use forbidden_api_guard::{Extension, Policy};

/// Checks a built Browser Guide extension against an allow-list.
///
/// Exits with 0 when it is within the policy, 1 when it is not, and 2 when it cannot be read.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The folder that holds manifest.json
    dir: PathBuf,
}

fn main() -> ExitCode {
    let Arguments { dir } = Arguments::parse();
    let extension = match Extension::read(&dir) {
        Ok(extension) => extension,
        Err(error) => {
            eprintln!(
                "error: could not read {}: {error}\n\nhint: name a built extension, such as dist/extension",
                dir.display()
            );
            return ExitCode::from(2);
        }
    };
    let findings = extension.check(&Policy::shipped());
    for finding in &findings {
        println!("{finding}");
    }
    if findings.is_empty() {
        eprintln!("The extension is within its policy.");
        return ExitCode::SUCCESS;
    }
    eprintln!(
        "\nerror: the extension can do more than its policy allows\n\nhint: remove the capability, or argue for it in forbidden-api-guard/policy.toml"
    );
    ExitCode::FAILURE
}
