//! `uninstall`: removes what the receipt of `init` lists, and is still as `init` left it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::disk::Changes;
use crate::failure::{Failure, print};
use crate::host::HostManifest;
use crate::layout::{COMMAND, HELPER, Layout, System};
use crate::receipt::{self, Receipt, Stored};
use crate::{purge, registry};

#[derive(clap::Args)]
#[command(after_help = "Without --purge, the backup of your notes and recordings stays, and a new install offers it.")]
pub struct Uninstall {
    /// Also delete your keys, settings, memory, backups, log and downloaded models
    #[arg(long)]
    purge: bool,
    /// Say what would be removed, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Uninstall {
    pub fn run(self) -> Result<(), Failure> {
        let (stable, changes) = (System::current()?.stable(), Changes { is_dry: self.dry_run });
        let receipt = match Receipt::read(&stable)? {
            Stored::Whole(receipt) => Some(receipt),
            Stored::Absent => None,
            Stored::Damaged => {
                return Err(Failure::new(
                    format!("{} is damaged, so what `init` made is not known", stable.0.join(receipt::FILE).display()),
                    "run `browser-guide init`, which writes it afresh, and then this again",
                ));
            }
        };
        match &receipt {
            Some(receipt) => remove_installed(&stable, receipt, changes)?,
            None => print(format_args!("Nothing is installed in {}", stable.0.display()))?,
        }
        if self.purge { purge::run(changes) } else { purge::report_kept() }?;

        let Some(receipt) = receipt.filter(|_| !self.dry_run) else { return Ok(()) };
        // A folder sorts before those within it.
        for folder in receipt.folders.iter().rev() {
            changes.remove_if_empty(folder);
        }
        print(
            "\nOne step is left. Remove Browser Guide at chrome://extensions, which deletes the browser's copy of your notes and recordings.",
        )
    }
}

fn remove_installed(stable: &Layout, receipt: &Receipt, changes: Changes) -> Result<(), Failure> {
    let lock = (!changes.is_dry).then(|| receipt::lock(stable)).transpose()?;
    for key in &receipt.registry_keys {
        if registry::read(key).is_some_and(|manifest| receipt.manifests.contains(Path::new(&manifest))) {
            if !changes.is_dry {
                registry::remove(key).map_err(Failure::disk("remove", Path::new(key)))?;
            }
            changes.report_removal(format_args!(r"HKCU\{key}"))?;
        }
    }
    for path in receipt.manifests.iter().filter(|path| path.exists()) {
        let manifest = HostManifest::parse(&fs::read(path).map_err(Failure::disk("read", path))?);
        if manifest.is_some_and(|manifest| manifest.path != stable.program(HELPER)) {
            print(format_args!("Kept {}, which now names another helper", path.display()))?;
        } else {
            changes.discard(path)?;
            changes.report_removal(path.display())?;
        }
    }
    if let Some(link) = &receipt.link
        && link.read_link().is_ok_and(|target| target == stable.program(COMMAND))
    {
        changes.discard(link)?;
        changes.report_removal(link.display())?;
    }

    receipt.files.iter().try_for_each(|file| changes.discard(&stable.0.join(file)))?;
    // The receipt goes last, so that this can be run again after a failure.
    [receipt::DAMAGED, receipt::FILE].into_iter().try_for_each(|name| changes.discard(&stable.0.join(name)))?;
    drop(lock);
    changes.discard(&stable.0.join(receipt::LOCK))?;
    let within = receipt.files.iter().flat_map(|file| file.ancestors().skip(1)).map(|folder| stable.0.join(folder));
    let folders: BTreeSet<_> =
        within.chain(receipt.folders.iter().filter(|it| it.starts_with(&stable.0)).cloned()).collect();
    for folder in folders.iter().rev() {
        changes.remove_if_empty(folder);
    }
    changes.report_removal(format_args!("the programs and the extension in {}", stable.0.display()))?;
    purge::report_foreign(&stable.0, changes)
}
