//! Fails a build whose extension can do more than `policy.toml` lists.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use forbidden_api_guard::{Finding, Folder, Guard, Policy, report, workspace};

/// Checks a built Browser Guide extension against an allow-list.
///
/// Exits with 0 when it is within the policy, 1 when it is not, and 2 when it cannot be read.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The folder that holds manifest.json
    #[arg(required_unless_present_any = ["report", "workspace"])]
    dir: Option<PathBuf>,
    /// Print what each part can do, as a Markdown table
    #[arg(long)]
    report: bool,
    /// Check this source tree's crates, licences and dist/bin (runs cargo)
    #[arg(long, value_name = "ROOT")]
    workspace: Option<PathBuf>,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let policy = Policy::shipped();
    let findings = match check(&arguments, &policy) {
        Ok(findings) => findings,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
    };
    if !findings.is_empty() {
        print(&findings.iter().map(|finding| format!("{finding}\n")).collect::<String>());
        eprintln!("\nerror: the build can do more than its policy allows");
        eprintln!("\nhint: remove the capability, or argue for it in forbidden-api-guard/policy.toml");
        return ExitCode::FAILURE;
    }
    if arguments.report {
        print(&report(&policy));
    }
    if arguments.dir.is_some() {
        eprintln!("The extension is within its policy.");
    }
    if arguments.workspace.is_some() {
        eprintln!("The crates, licences and binaries are within their policy.");
    }
    ExitCode::SUCCESS
}

fn check(arguments: &Arguments, policy: &Policy) -> Result<Vec<Finding>, String> {
    let mut findings = Vec::new();
    if let Some(dir) = &arguments.dir {
        let hint = "hint: name a built extension, such as dist/extension";
        let extension =
            Folder::read(dir).map_err(|error| format!("could not read {}: {error}\n\n{hint}", dir.display()))?;
        findings.extend(Guard::new(policy, &extension).check());
    }
    if let Some(root) = &arguments.workspace {
        let hint = "hint: name the repository's root, after `./dev build`";
        let checked = workspace::check(root, policy);
        findings.extend(checked.map_err(|error| format!("could not check {}: {error}\n\n{hint}", root.display()))?);
    }
    Ok(findings)
}

/// A reader that stops early, such as `head`, does not change the verdict.
fn print(text: &str) {
    let _ = io::stdout().write_all(text.as_bytes());
}
