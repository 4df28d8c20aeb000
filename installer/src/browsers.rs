//! The browsers that are here, and where each looks for the helper.

use std::path::{Path, PathBuf};

use guide_protocol::helper::HOST_NAME;

use crate::layout::System;

struct Brand {
    name: &'static str,
    /// Its user data folder under `~/.config`, and under `~/Library/Application Support`.
    linux: &'static str,
    macos: &'static str,
    /// The folder under `AppData/Local` that holds its `User Data`.
    windows: &'static str,
    /// Whose folder on macOS, and whose key on Windows, it reads manifests from.
    macos_hosts: &'static str,
    windows_key: &'static str,
    commands: &'static [&'static str],
    application: &'static str,
    flatpak: &'static str,
    snap: Option<&'static str>,
    /// Its version number starts with Chromium's.
    follows_chromium: bool,
}

const CHROME: Brand = Brand {
    name: "Chrome",
    linux: "google-chrome",
    macos: "Google/Chrome",
    windows: "Google/Chrome",
    macos_hosts: "Google/Chrome",
    windows_key: r"Google\Chrome",
    commands: &["google-chrome", "google-chrome-stable"],
    application: "Google Chrome",
    flatpak: "com.google.Chrome",
    snap: None,
    follows_chromium: true,
};

const BRANDS: [Brand; 5] = [
    CHROME,
    Brand {
        name: "Chromium",
        linux: "chromium",
        macos: "Chromium",
        windows: "Chromium",
        macos_hosts: "Chromium",
        windows_key: "Chromium",
        commands: &["chromium", "chromium-browser"],
        application: "Chromium",
        flatpak: "org.chromium.Chromium",
        snap: Some("chromium"),
        follows_chromium: true,
    },
    Brand {
        name: "Edge",
        linux: "microsoft-edge",
        macos: "Microsoft Edge",
        windows: "Microsoft/Edge",
        macos_hosts: "Microsoft Edge",
        windows_key: r"Microsoft\Edge",
        commands: &["microsoft-edge", "microsoft-edge-stable"],
        application: "Microsoft Edge",
        flatpak: "com.microsoft.Edge",
        snap: None,
        follows_chromium: true,
    },
    Brand {
        name: "Brave",
        linux: "BraveSoftware/Brave-Browser",
        macos: "BraveSoftware/Brave-Browser",
        windows: "BraveSoftware/Brave-Browser",
        macos_hosts: CHROME.macos_hosts,
        windows_key: CHROME.windows_key,
        commands: &["brave-browser", "brave"],
        application: "Brave Browser",
        flatpak: "com.brave.Browser",
        snap: Some("brave"),
        follows_chromium: true,
    },
    Brand {
        name: "Vivaldi",
        linux: "vivaldi",
        macos: "Vivaldi",
        windows: "Vivaldi",
        macos_hosts: "Vivaldi",
        windows_key: CHROME.windows_key,
        commands: &["vivaldi", "vivaldi-stable"],
        application: "Vivaldi",
        flatpak: "com.vivaldi.Vivaldi",
        snap: Some("vivaldi"),
        follows_chromium: false,
    },
];

pub struct Browser {
    pub name: String,
    pub user_data: PathBuf,
    /// It was named with `--user-data-dir`.
    pub is_custom: bool,
    /// One that can be asked for its version. On Windows that would open a window.
    pub program: Option<PathBuf>,
    pub follows_chromium: bool,
    pub manifest: PathBuf,
    /// On Windows, the key under `HKEY_CURRENT_USER` that holds the manifest's path.
    pub registry_key: Option<String>,
}

#[derive(Default)]
pub struct Found {
    pub usable: Vec<Browser>,
    /// Those whose sandbox hides the helper, such as "Chromium (Snap)".
    pub confined: Vec<String>,
}

/// A browser counts once it is installed or has a profile. `only` is a `--user-data-dir`.
pub fn find(system: &System, only: Option<&Path>, remembered: &[PathBuf]) -> Found {
    if let Some(folder) = only {
        return Found { usable: vec![custom(system, folder)], ..Found::default() };
    }
    let mut found = Found::default();
    for brand in &BRANDS {
        let sandboxes = brand.sandboxes(system);
        // Ubuntu's `chromium-browser` is a script that starts the Snap.
        let program = brand.program(system).filter(|_| !sandboxes.contains(&"Snap"));
        let browser = Browser { program, ..brand.on(system) };
        if browser.program.is_some() || browser.user_data.is_dir() {
            found.usable.push(browser);
        }
        found.confined.extend(sandboxes.iter().map(|sandbox| format!("{} ({sandbox})", brand.name)));
    }
    for folder in remembered {
        if folder.is_dir() && found.usable.iter().all(|browser| browser.user_data != *folder) {
            found.usable.push(custom(system, folder));
        }
    }
    found
}

fn custom(system: &System, folder: &Path) -> Browser {
    let chrome = CHROME.on(system);
    Browser {
        name: format!("the browser of {}", folder.display()),
        user_data: folder.to_owned(),
        is_custom: true,
        manifest: if system.os == "windows" { chrome.manifest } else { manifest_in(folder) },
        ..chrome
    }
}

fn manifest_in(user_data: &Path) -> PathBuf {
    user_data.join("NativeMessagingHosts").join(format!("{HOST_NAME}.json"))
}

impl Brand {
    fn on(&self, system: &System) -> Browser {
        let (user_data, manifest, registry_key) = match system.os {
            "macos" => {
                let support = system.home.join("Library/Application Support");
                (support.join(self.macos), manifest_in(&support.join(self.macos_hosts)), None)
            }
            "windows" => (
                system.home.join("AppData/Local").join(self.windows).join("User Data"),
                system.stable().0.join(format!("{HOST_NAME}.json")),
                Some(format!(r"Software\{}\NativeMessagingHosts\{HOST_NAME}", self.windows_key)),
            ),
            _ => {
                let user_data = system.config.clone().unwrap_or_else(|| system.home.join(".config")).join(self.linux);
                (user_data.clone(), manifest_in(&user_data), None)
            }
        };
        let (name, follows_chromium) = (self.name.to_owned(), self.follows_chromium);
        Browser { name, user_data, is_custom: false, program: None, follows_chromium, manifest, registry_key }
    }

    fn program(&self, system: &System) -> Option<PathBuf> {
        match system.os {
            "windows" => None,
            "macos" => [PathBuf::from("/Applications"), system.home.join("Applications")]
                .map(|folder| folder.join(format!("{0}.app/Contents/MacOS/{0}", self.application)))
                .into_iter()
                .find(|program| program.is_file()),
            _ => self.commands.iter().find_map(|command| system.find_program(command)),
        }
    }

    fn sandboxes(&self, system: &System) -> Vec<&'static str> {
        let is_snap = self.snap.is_some_and(|snap| {
            let is_on_path = |folder: &PathBuf| folder.ends_with("snap/bin") && folder.join(snap).exists();
            system.home.join("snap").join(snap).join("current").exists() || system.path.iter().any(is_on_path)
        });
        let is_flatpak = system.home.join(".var/app").join(self.flatpak).is_dir();
        [is_snap.then_some("Snap"), is_flatpak.then_some("Flatpak")].into_iter().flatten().collect()
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    fn system(os: &'static str) -> System {
        System { os, home: "/h".into(), config: None, path: Vec::new() }
    }

    fn hosts_folders(system: &System) -> [String; 5] {
        let suffix = "/NativeMessagingHosts/dev.browser_guide.helper.json";
        BRANDS.map(|brand| brand.on(system).manifest.to_str().unwrap().strip_suffix(suffix).unwrap().to_owned())
    }

    #[test]
    fn on_linux_each_browser_reads_its_own_folder_under_the_config_folder() {
        let folders = ["google-chrome", "chromium", "microsoft-edge", "BraveSoftware/Brave-Browser", "vivaldi"];
        assert_eq!(hosts_folders(&system("linux")), folders.map(|folder| format!("/h/.config/{folder}")));
        assert_eq!(hosts_folders(&System { config: Some("/c".into()), ..system("linux") })[1], "/c/chromium");
    }

    #[test]
    fn on_macos_brave_reads_chromes_folder() {
        let folders = ["Google/Chrome", "Chromium", "Microsoft Edge", "Google/Chrome", "Vivaldi"];
        let expected = folders.map(|folder| format!("/h/Library/Application Support/{folder}"));
        assert_eq!(hosts_folders(&system("macos")), expected);
    }

    #[test]
    fn on_windows_keys_point_to_one_manifest_in_the_stable_folder() {
        let system = system("windows");
        let vendors = [r"Google\Chrome", "Chromium", r"Microsoft\Edge", r"Google\Chrome", r"Google\Chrome"];
        let keys = vendors.map(|vendor| Some(format!(r"Software\{vendor}\NativeMessagingHosts\{HOST_NAME}")));
        assert_eq!(BRANDS.map(|brand| brand.on(&system).registry_key), keys);
        assert_eq!(BRANDS[2].on(&system).user_data, Path::new("/h/AppData/Local/Microsoft/Edge/User Data"));

        let custom = custom(&system, Path::new("/profile"));
        assert_eq!(custom.manifest, Path::new("/h/AppData/Local/Programs/browser-guide/dev.browser_guide.helper.json"));
        assert_eq!(custom.registry_key, keys[0]);
    }
}
