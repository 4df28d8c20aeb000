//! `init`: tells browsers where the helper is.

use std::env::consts::{EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};

use guide_core::messages::helper::{EXTENSION_ID, HOST_NAME};

use crate::failure::{Failure, print};
use crate::models;

/// Each browser's name, and its user data folder on Linux and on macOS. Brave on macOS reads Chrome's.
const BROWSERS: [(&str, &str, &str); 5] = [
    ("Chrome", "google-chrome", "Google/Chrome"),
    ("Chromium", "chromium", "Chromium"),
    ("Edge", "microsoft-edge", "Microsoft Edge"),
    ("Brave", "BraveSoftware/Brave-Browser", "Google/Chrome"),
    ("Vivaldi", "vivaldi", "Vivaldi"),
];

pub fn run(user_data_dir: Option<PathBuf>) -> Result<(), Failure> {
    if OS == "windows" {
        return Err(Failure::new("the helper cannot be registered on Windows yet", "typed questions work without it"));
    }
    let helper = helper_path()?;
    let profiles = match user_data_dir {
        Some(folder) => vec![("this profile", folder)],
        None => installed_browsers()?,
    };
    for (name, folder) in profiles {
        let manifest = register(&folder, &helper).map_err(|error| {
            Failure::new(
                format!("could not write in {}: {error}", folder.display()),
                "check that it is a folder of yours",
            )
        })?;
        print(format_args!("Registered the helper with {name}: {}", manifest.display()))?;
    }
    let folder = guide_home::models_folder()?;
    if models::wanted(&models::chosen()?).any(|model| model.locate(&folder).is_err()) {
        print("One step is left before you can ask by voice: run `browser-guide models pull`.")?;
    }
    Ok(())
}

fn helper_path() -> Result<String, Failure> {
    let name = format!("browser-guide-helper{EXE_SUFFIX}");
    let beside_us =
        std::env::current_exe().and_then(|command| command.canonicalize()?.with_file_name(&name).canonicalize());
    let path = beside_us
        .map_err(|_| Failure::new(format!("{name} is not beside this command"), "keep the two in one folder"))?;
    path.into_os_string().into_string().map_err(|path| {
        Failure::new(
            format!("the browser cannot be given the path {}", path.display()),
            "move it to a folder with a UTF-8 name",
        )
    })
}

fn installed_browsers() -> Result<Vec<(&'static str, PathBuf)>, Failure> {
    let home = std::env::home_dir().unwrap_or_default();
    let config = std::env::var_os("XDG_CONFIG_HOME").filter(|folder| !folder.is_empty());
    let config = config.map_or_else(|| home.join(".config"), PathBuf::from);
    let folder = |linux, macos| {
        if OS == "macos" { home.join("Library/Application Support").join(macos) } else { config.join(linux) }
    };
    let browsers = BROWSERS.into_iter().map(|(name, linux, macos)| (name, folder(linux, macos)));
    let found: Vec<_> = browsers.filter(|(_, folder)| folder.is_dir()).collect();
    if found.is_empty() {
        return Err(Failure::new(
            "found no profile of Chrome, Chromium, Edge, Brave or Vivaldi",
            "start the browser once and run this again, or name its folder with --user-data-dir",
        ));
    }
    Ok(found)
}

fn register(user_data_dir: &Path, helper: &str) -> std::io::Result<PathBuf> {
    let manifest = serde_json::json!({
        "name": HOST_NAME,
        "description": "The helper of Browser Guide",
        "path": helper,
        "type": "stdio",
        "allowed_origins": [format!("chrome-extension://{EXTENSION_ID}/")],
    });
    let folder = user_data_dir.join("NativeMessagingHosts");
    std::fs::create_dir_all(&folder)?;
    let path = folder.join(format!("{HOST_NAME}.json"));
    guide_home::write_atomically(&path, format!("{manifest:#}\n").as_bytes())?;
    Ok(path)
}
