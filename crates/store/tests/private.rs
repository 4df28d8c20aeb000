//! What is refused in the data folder, and what must still work.

use std::fs;

use guide_store::Store;

#[test]
fn files_that_windows_tools_saved_are_read() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.as_bytes().to_vec(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let folder = tempfile::tempdir().unwrap();
        let save = |name, json| fs::write(folder.path().join(name), encode(&format!("\u{FEFF}{json}\r\n"))).unwrap();
        save("settings.json", r#"{"voice":"Zoë 🙂"}"#);
        save("notes.json", r#"{"version":1,"sources":{"a":{}}}"#);
        let store = Store::new(folder.path().to_owned());
        assert_eq!(store.settings().unwrap().voice.as_deref(), Some("Zoë 🙂"));
        assert!(store.mirrored().unwrap().is_some());
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use guide_protocol::eyes::EyesPage;
    use guide_protocol::notice::{DiskError, FileProblem};
    use guide_protocol::settings::Provider;
    use guide_store::{Backup, Profile, StoreError};

    use super::*;

    type Use = fn(&Store) -> Result<(), StoreError>;

    fn profile() -> Profile {
        Profile::new("a").expect("a plain name")
    }

    fn save_backup(store: &Store) -> Result<(), StoreError> {
        store.save_backup(&profile(), &Backup { saved_at: 1, notes: 1, recordings: 0, library: "{}".to_owned() })
    }

    /// Each file, with something that opens it.
    const USES: [(&str, Use); 12] = [
        ("settings.json", |store| store.settings().map(drop)),
        ("settings.json", |store| store.update_settings(|settings| settings.speak = true)),
        ("settings.json.lock", |store| store.update_settings(|settings| settings.speak = true)),
        ("credentials.json", |store| store.credential(Provider::Openai).map(drop)),
        ("memory.json", |store| store.recall("https://a.example").map(drop)),
        ("backup-a.json", |store| store.backup(&profile()).map(drop)),
        ("backup-a.json.lock", save_backup),
        ("eyes.json", |store| store.eyes_pages().map(drop)),
        ("eyes.json", |store| store.open_eyes().show(EyesPage::default())),
        ("notes.json", |store| store.mirrored().map(drop)),
        ("helper.log", Store::start_log),
        ("helper.log", |store| store.append_to_log(b"line", 100)),
    ];

    #[test]
    fn no_file_is_read_or_written_through_a_link() {
        for (name, use_it) in USES {
            let (data, outside) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
            fs::write(&outside, r#"{"version":1}"#).unwrap();
            symlink(&outside, data.path().join(name)).unwrap();
            let refusal =
                StoreError { path: data.path().join(name), problem: FileProblem::Disk { error: DiskError::Link } };
            assert_eq!(use_it(&Store::new(data.path().to_owned())), Err(refusal));
            assert_eq!(fs::read_to_string(&outside).unwrap(), r#"{"version":1}"#);
        }
    }

    #[test]
    fn a_link_in_place_of_a_draft_or_a_backup_is_replaced() {
        let (data, outside) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
        for name in ["backup-a.json", "backup-a.json.draft"] {
            symlink(&outside, data.path().join(name)).unwrap();
        }
        let store = Store::new(data.path().to_owned());
        save_backup(&store).unwrap();
        assert!(store.backup(&profile()).unwrap().is_some());
        assert_eq!(fs::read(&outside).unwrap(), b"");
    }

    #[test]
    fn a_folder_of_all_users_is_refused_by_every_use() {
        let data = tempfile::tempdir().unwrap();
        fs::set_permissions(&data, PermissionsExt::from_mode(0o1777)).unwrap();
        for (name, use_it) in USES {
            let problem = use_it(&Store::new(data.path().to_owned())).unwrap_err().problem;
            assert_eq!(problem, FileProblem::Disk { error: DiskError::NotOwned }, "{name}");
        }
        assert_eq!(data.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn a_folder_that_is_reached_through_links_works() {
        let home = tempfile::tempdir().unwrap();
        let at = |path| home.path().join(path);
        fs::create_dir_all(at("dotfiles/guide")).unwrap();
        symlink(at("dotfiles"), at(".config")).unwrap();
        symlink(at("dotfiles/guide"), at("dotfiles/browser-guide")).unwrap();
        let store = Store::new(at(".config/browser-guide"));
        for (_, use_it) in USES {
            use_it(&store).unwrap();
        }
        assert!(store.settings().unwrap().speak && at("dotfiles/guide/settings.json").is_file());
    }
}
