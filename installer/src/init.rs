//! `init`: copies the programs and the extension to a stable folder, and tells browsers where the helper is.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::browsers::{self, Browser, Found};
use crate::disk::{self, Changes};
use crate::failure::{Failure, print};
use crate::host::{HostManifest, parse_extension_id};
use crate::layout::{COMMAND, HELPER, Layout, MCP_SERVER, PROGRAMS, RELEASE, System, as_text, beside_us, quoted};
use crate::receipt::{self, Receipt, Stored};
use crate::{models, registry};

/// A package has these beside `bin/`, and a build does not.
const NOTICES: [&str; 2] = ["LICENSE", "THIRD-PARTY-NOTICES.txt"];
pub const UNCONFINED: &str = "install a browser that is not a Snap or a Flatpak, such as Chrome's own .deb or .rpm";
pub const GET_ALL_PARTS: &str =
    "run `git clone URL browser-guide && browser-guide/dev install`, or run `init` from the npm package";

#[derive(clap::Args)]
#[command(after_help = "It needs no root. Run it again to repair or upgrade, even while the browser is open.")]
pub struct Init {
    /// Say what would be done, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Download the models without asking
    #[arg(long, conflicts_with = "no_models")]
    models: bool,
    /// Do not ask about the models, or download them
    #[arg(long)]
    no_models: bool,
    /// Register it only for the browser that is started with this --user-data-dir
    #[arg(long, value_name = "DIR")]
    user_data_dir: Option<PathBuf>,
    /// Also let the extension with this id start the helper, as one from a store needs
    #[arg(long, value_name = "ID", value_parser = parse_extension_id)]
    extension_id: Vec<String>,
}

struct Copy {
    from: PathBuf,
    /// Within the stable folder.
    to: PathBuf,
}

impl Init {
    pub fn run(self) -> Result<(), Failure> {
        let (system, changes) = (System::current()?, Changes { is_dry: self.dry_run });
        let (stable, copies) = (system.stable(), what_to_copy()?);
        let only = self.user_data_dir.as_deref().map(user_data_dir).transpose()?;
        let earlier = match Receipt::read(&stable)? {
            Stored::Whole(receipt) => receipt,
            Stored::Absent | Stored::Damaged => Receipt::default(),
        };
        let found = browsers::find(&system, only.as_deref(), &earlier.user_data_dirs);
        if found.usable.is_empty() {
            return Err(no_browser(&found, &source()?));
        }
        let link = free_link(&system);
        let is_changed = !self.dry_run && self.install(&stable, &copies, &found.usable, link.as_deref())?;

        let verb = if is_changed { "Installed" } else { "Already installed:" };
        changes.report([verb, "Would install"], format_args!("Browser Guide {RELEASE} in {}", stable.0.display()))?;
        for browser in &found.usable {
            changes.report(["Registered", "Would register"], format_args!("the helper with {}", browser.name))?;
            if self.dry_run {
                let key = browser.registry_key.iter().map(|key| format!(r" and HKCU\{key}")).collect::<String>();
                print(format_args!("  in {}{key}", browser.manifest.display()))?;
            }
        }
        for name in &found.confined {
            eprintln!("warning: {name} cannot start the helper from its sandbox. For voice, {UNCONFINED}.");
        }
        let command = report_command(&system, link.as_deref(), changes)?;
        let answer = if self.dry_run || self.no_models { Some(false) } else { self.models.then_some(true) };
        let offered = models::offer(answer, &command);
        if !self.dry_run {
            self.print_last_step(&stable, is_changed && !earlier.files.is_empty())?;
        }
        // The models are an extra. Only a download that was asked for by name fails the command.
        offered.or_else(|failure| {
            if self.models {
                return Err(failure);
            }
            eprintln!("\nwarning: the models are not ready: {}", failure.into_parts().0);
            eprintln!("To try again, run `{command} models pull`.");
            Ok(())
        })
    }

    /// Says whether any program or file of the extension changed.
    fn install(
        &self,
        stable: &Layout,
        copies: &[Copy],
        browsers: &[Browser],
        link: Option<&Path>,
    ) -> Result<bool, Failure> {
        let helper = stable.program(HELPER);
        let helper = as_text(&helper)?;
        let files = copies.iter().map(|copy| stable.0.join(&copy.to));
        let written: Vec<_> = files.chain(browsers.iter().map(|browser| browser.manifest.clone())).collect();
        let ancestors = written.iter().flat_map(|file| file.ancestors().skip(1));
        let new_folders: BTreeSet<_> = ancestors.filter(|folder| !folder.exists()).map(Path::to_owned).collect();

        guide_paths::create_private_folder(&stable.0).map_err(Failure::disk("create", &stable.0))?;
        let _lock = receipt::lock(stable)?;
        let mut receipt = read_or_set_aside(stable)?;
        receipt.files.extend(copies.iter().map(|copy| copy.to.clone()));
        receipt.folders.extend(new_folders.iter().cloned());
        receipt.manifests.extend(browsers.iter().map(|browser| browser.manifest.clone()));
        receipt.registry_keys.extend(browsers.iter().filter_map(|browser| browser.registry_key.clone()));
        receipt.link = link.map(Path::to_owned).or(receipt.link);
        add_new(&mut receipt.user_data_dirs, browsers.iter().filter(|it| it.is_custom).map(|it| &it.user_data));
        add_new(&mut receipt.extension_ids, &self.extension_id);
        // Written first, so that `uninstall` can undo an `init` that stopped halfway.
        receipt.write(stable)?;

        for folder in &new_folders {
            guide_paths::create_private_folder(folder).map_err(Failure::disk("create", folder))?;
        }
        let is_changed = copy_all(stable, copies, &mut receipt)?;
        let manifest = format!("{:#}\n", serde_json::json!(HostManifest::new(helper, &receipt.extension_ids)));
        browsers.iter().try_for_each(|browser| register(browser, &manifest))?;
        if let Some(link) = link.filter(|link| !link.is_symlink()) {
            disk::link(&stable.program(COMMAND), link).map_err(Failure::disk("create", link))?;
        }
        Ok(is_changed)
    }

    fn print_last_step(&self, stable: &Layout, is_upgrade: bool) -> Result<(), Failure> {
        if !self.extension_id.is_empty() {
            return print("\nNothing is left to do: that extension can now start the helper.");
        }
        print(if is_upgrade {
            "\nOne step is left. At chrome://extensions, press Reload on Browser Guide. If it is not there yet,\n\
             turn on Developer mode, press Load unpacked, and choose this folder:"
        } else {
            "\nOne step is left. At chrome://extensions, turn on Developer mode, press Load unpacked,\n\
             and choose this folder:"
        })?;
        let shortcut = if cfg!(target_os = "macos") { "Cmd+Shift+G" } else { "Ctrl+L" };
        let folder = stable.extension();
        print(format_args!("\n  {}\n\nIn the file dialog, {shortcut} lets you paste that path.", folder.display()))
    }
}

pub fn user_data_dir(given: &Path) -> Result<PathBuf, Failure> {
    let hint = "give --user-data-dir the folder that the browser is started with";
    let folder = std::path::absolute(given).ok().filter(|folder| folder.is_dir() || !folder.exists());
    folder.ok_or_else(|| Failure::new(format!("{} is not a folder", given.display()), hint))
}

fn no_browser(found: &Found, source: &Layout) -> Failure {
    match found.confined.as_slice() {
        [] => Failure::new(
            "found no Chrome, Chromium, Edge, Brave or Vivaldi",
            "start the browser once and run this again, or name its folder with --user-data-dir",
        ),
        confined => Failure::new(
            format!("found only {}, whose sandbox hides the helper", confined.join(" and ")),
            format!(
                "{UNCONFINED}, and run this again. To use the guide with no helper and no voice, copy {} to your \
                 Downloads folder, and load it unpacked at chrome://extensions",
                source.extension().display()
            ),
        ),
    }
}

/// The build or package that this command is in.
fn source() -> Result<Layout, Failure> {
    let command = beside_us(COMMAND)?;
    Ok(Layout(command.ancestors().nth(2).unwrap_or(&command).to_owned()))
}

/// What `init` would copy and cannot find, each with its name.
pub fn missing_parts() -> Result<Vec<(&'static str, PathBuf)>, Failure> {
    let parts = [
        ("the command", beside_us(COMMAND)?),
        ("the helper", beside_us(HELPER)?),
        ("the MCP server", beside_us(MCP_SERVER)?),
        ("the extension", source()?.extension().join("manifest.json")),
    ];
    Ok(parts.into_iter().filter(|(_, path)| !path.is_file()).collect())
}

fn what_to_copy() -> Result<Vec<Copy>, Failure> {
    let missing: String =
        missing_parts()?.iter().map(|(part, path)| format!("\n  {part}, {}", path.display())).collect();
    if !missing.is_empty() {
        return Err(Failure::new(
            format!("`init` copies the parts that come with this command, and these are missing:{missing}"),
            format!("`cargo install` cannot build the extension. For all the parts,\n{GET_ALL_PARTS}"),
        ));
    }
    let (source, within) = (source()?, Layout(PathBuf::new()));
    let mut copies = Vec::new();
    for name in PROGRAMS {
        copies.push(Copy { from: beside_us(name)?, to: within.program(name) });
    }
    let extension = source.extension();
    let files = disk::files_under(&extension).map_err(Failure::disk("read", &extension))?;
    copies.extend(files.iter().map(|file| Copy { from: extension.join(file), to: within.extension().join(file) }));
    let notices = NOTICES.map(|name| Copy { from: source.0.join(name), to: name.into() });
    copies.extend(notices.into_iter().filter(|copy| copy.from.is_file()));
    Ok(copies)
}

fn read_or_set_aside(stable: &Layout) -> Result<Receipt, Failure> {
    match Receipt::read(stable)? {
        Stored::Whole(receipt) => Ok(receipt),
        Stored::Absent => Ok(Receipt::default()),
        Stored::Damaged => {
            let (file, aside) = (stable.0.join(receipt::FILE), stable.0.join(receipt::DAMAGED));
            fs::rename(&file, &aside).map_err(Failure::disk("move", &file))?;
            eprintln!("warning: the record of the last install was damaged, and is now {}", aside.display());
            Ok(Receipt::default())
        }
    }
}

fn add_new<'a, T: Clone + PartialEq + 'a>(list: &mut Vec<T>, items: impl IntoIterator<Item = &'a T>) {
    for item in items {
        if !list.contains(item) {
            list.push(item.clone());
        }
    }
}

/// Also removes the files that only an earlier version had.
fn copy_all(stable: &Layout, copies: &[Copy], receipt: &mut Receipt) -> Result<bool, Failure> {
    let mut is_changed = false;
    for Copy { from, to } in copies {
        let (contents, path) = (fs::read(from).map_err(Failure::disk("read", from))?, stable.0.join(to));
        is_changed |= disk::place(&path, &contents, to.starts_with("bin")).map_err(Failure::disk("write", &path))?;
    }
    let current: BTreeSet<_> = copies.iter().map(|copy| copy.to.clone()).collect();
    if receipt.files != current {
        for path in receipt.files.difference(&current).map(|file| stable.0.join(file)) {
            disk::discard(&path).map_err(Failure::disk("remove", &path))?;
        }
        receipt.files = current;
        receipt.write(stable)?;
        is_changed = true;
    }
    Ok(is_changed)
}

fn register(browser: &Browser, manifest: &str) -> Result<(), Failure> {
    let path = &browser.manifest;
    disk::place(path, manifest.as_bytes(), false).map_err(Failure::disk("write", path))?;
    let Some(key) = &browser.registry_key else { return Ok(()) };
    registry::write(key, as_text(path)?).map_err(|error| {
        Failure::new(format!(r"could not write HKCU\{key}: {error}"), "ask whoever manages this computer")
    })
}

/// `~/.local/bin/browser-guide`, if that folder exists and nothing else has the name.
fn free_link(system: &System) -> Option<PathBuf> {
    let folder = system.home.join(".local/bin");
    let link = folder.join(COMMAND);
    let is_ours = link.read_link().is_ok_and(|target| target == system.stable().program(COMMAND));
    (system.os != "windows" && folder.is_dir() && (is_ours || link.symlink_metadata().is_err())).then_some(link)
}

/// Gives what the user must type to run the stable command.
fn report_command(system: &System, link: Option<&Path>, changes: Changes) -> Result<String, Failure> {
    let command = link.map_or_else(|| system.stable().program(COMMAND), Path::to_owned);
    let is_on_path = system.path.iter().any(|folder| Some(folder.as_path()) == command.parent());
    let remark = if is_on_path { "" } else { ", which is not on your PATH" };
    let verbs = if link.is_some() {
        ["Linked the command as", "Would link the command as"]
    } else {
        ["The command is", "The command would be"]
    };
    changes.report(verbs, format_args!("{}{remark}", command.display()))?;
    Ok(if is_on_path { COMMAND.to_owned() } else { quoted(&command) })
}
