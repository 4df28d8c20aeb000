//! A private folder by its descriptor. Every call goes to the folder that was checked, whatever
//! happens to its path afterwards.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use nix::dir::Dir;
use nix::errno::Errno;
use nix::fcntl::{AtFlags, OFlag, open, openat, renameat};
use nix::sys::stat::{Mode, SFlag, fchmod, fstat, fstatat};
use nix::unistd::{Uid, UnlinkatFlags, geteuid, unlinkat};

use super::access::Access;
use super::error::FolderError;

const AS_FOLDER: OFlag = OFlag::O_RDONLY.union(OFlag::O_DIRECTORY).union(OFlag::O_CLOEXEC);

pub struct Handle(OwnedFd);

impl From<Errno> for FolderError {
    fn from(errno: Errno) -> Self {
        Self::Io(errno.into())
    }
}

impl Handle {
    pub fn open(path: &Path) -> Result<Self, FolderError> {
        Self::open_as(path, geteuid())
    }

    fn open_as(path: &Path, user: Uid) -> Result<Self, FolderError> {
        let folder = match open(path, AS_FOLDER, Mode::empty()) {
            // Another user's private folder cannot even be opened.
            Err(Errno::EACCES) if nix::sys::stat::stat(path).is_ok_and(|found| found.st_uid != user.as_raw()) => {
                return Err(FolderError::NotOwned);
            }
            opened => opened?,
        };
        let status = fstat(&folder)?;
        let mode = Mode::from_bits_truncate(status.st_mode);
        // Root owns `/tmp`, and must not close it to everyone else.
        let is_for_all_users = mode.contains(Mode::S_ISVTX | Mode::S_IWOTH);
        if status.st_uid != user.as_raw() || is_for_all_users {
            return Err(FolderError::NotOwned);
        }
        let others = Mode::S_IRWXG | Mode::S_IRWXO;
        if mode.intersects(others) {
            fchmod(&folder, mode.difference(others))?;
        }
        Ok(Self(folder))
    }

    pub fn open_file(&self, name: &str, access: Access) -> Result<File, FolderError> {
        // Merely opening a device can set it going, so look first.
        match self.kind(name) {
            Some(SFlag::S_IFREG) | None => {}
            Some(SFlag::S_IFLNK) => return Err(FolderError::Link),
            Some(_) => return Err(FolderError::NotAFile),
        }
        let purpose = match access {
            Access::Read => OFlag::O_RDONLY,
            Access::Write => OFlag::O_WRONLY | OFlag::O_CREAT,
            Access::Append => OFlag::O_WRONLY | OFlag::O_CREAT | OFlag::O_APPEND,
        };
        // The name may have been swapped since the look. `O_NONBLOCK` keeps a pipe from hanging the open.
        let guards = OFlag::O_NOFOLLOW | OFlag::O_NONBLOCK | OFlag::O_NOCTTY | OFlag::O_CLOEXEC;
        let file = File::from(openat(&self.0, name, purpose | guards, Mode::S_IRUSR | Mode::S_IWUSR)?);
        if file.metadata()?.is_file() { Ok(file) } else { Err(FolderError::NotAFile) }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.kind(name).is_some()
    }

    pub fn file_names(&self) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in Dir::openat(&self.0, ".", AS_FOLDER, Mode::empty())? {
            if let Ok(name) = entry?.file_name().to_str()
                && self.kind(name) == Some(SFlag::S_IFREG)
            {
                names.push(name.to_owned());
            }
        }
        Ok(names)
    }

    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        Ok(renameat(&self.0, from, &self.0, to)?)
    }

    pub fn remove(&self, name: &str) -> io::Result<()> {
        Ok(unlinkat(&self.0, name, UnlinkatFlags::NoRemoveDir)?)
    }

    fn kind(&self, name: &str) -> Option<SFlag> {
        let status = fstatat(&self.0, name, AtFlags::AT_SYMLINK_NOFOLLOW).ok()?;
        Some(SFlag::from_bits_truncate(status.st_mode) & SFlag::S_IFMT)
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    const EVERY_ACCESS: [Access; 3] = [Access::Read, Access::Write, Access::Append];

    fn folder_with_mode(mode: u32) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::set_permissions(&folder, Permissions::from_mode(mode)).unwrap();
        folder
    }

    fn mode(folder: &tempfile::TempDir) -> u32 {
        folder.path().metadata().unwrap().permissions().mode() & 0o7777
    }

    #[test]
    fn a_folder_that_others_may_enter_is_closed_to_them() {
        let folder = folder_with_mode(0o775);
        Handle::open(folder.path()).unwrap();
        assert_eq!(mode(&folder), 0o700);
    }

    #[test]
    fn the_folder_of_another_user_or_of_all_users_is_refused_and_left_as_it_is() {
        let someone_else = Uid::from_raw(geteuid().as_raw() + 1);
        for (before, user) in [(0o755, someone_else), (0o1777, geteuid())] {
            let folder = folder_with_mode(before);
            assert!(matches!(Handle::open_as(folder.path(), user), Err(FolderError::NotOwned)));
            assert_eq!(mode(&folder), before);
        }
    }

    #[test]
    fn a_link_is_never_opened_and_is_itself_replaced_or_removed() {
        let (inside, outside) = (folder_with_mode(0o700), folder_with_mode(0o700));
        fs::write(outside.path().join("target"), "theirs").unwrap();
        for (link, target) in [("replaced", "target"), ("removed", "target"), ("dangling", "absent")] {
            symlink(outside.path().join(target), inside.path().join(link)).unwrap();
        }
        let folder = Handle::open(inside.path()).unwrap();
        for access in EVERY_ACCESS {
            assert!(matches!(folder.open_file("removed", access), Err(FolderError::Link)));
            assert!(matches!(folder.open_file("dangling", access), Err(FolderError::Link)));
        }
        folder.open_file("draft", Access::Write).unwrap();
        folder.rename("draft", "replaced").unwrap();
        folder.remove("removed").unwrap();
        assert_eq!(folder.file_names().unwrap(), ["replaced"]);
        assert_eq!(fs::read_to_string(outside.path().join("target")).unwrap(), "theirs");
        assert!(!outside.path().join("absent").exists());
    }

    #[test]
    fn a_pipe_is_refused_without_waiting_for_its_other_end() {
        let scratch = folder_with_mode(0o700);
        nix::unistd::mkfifo(&scratch.path().join("pipe"), Mode::S_IRWXU).unwrap();
        let folder = Handle::open(scratch.path()).unwrap();
        for access in EVERY_ACCESS {
            assert!(matches!(folder.open_file("pipe", access), Err(FolderError::NotAFile)));
        }
    }

    #[test]
    fn files_go_to_the_folder_that_was_checked_even_if_its_path_is_taken_over() {
        let scratch = folder_with_mode(0o700);
        let [path, moved] = ["data", "moved"].map(|name| scratch.path().join(name));
        fs::create_dir(&path).unwrap();
        let folder = Handle::open(&path).unwrap();
        fs::rename(&path, &moved).unwrap();
        fs::create_dir(&path).unwrap();
        folder.open_file("key", Access::Write).unwrap();
        assert_eq!([&path, &moved].map(|folder| folder.join("key").exists()), [false, true]);
    }
}
