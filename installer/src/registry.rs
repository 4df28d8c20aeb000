//! Where Windows keeps the path of a manifest: a key's default value, under `HKEY_CURRENT_USER`.
//! No other system's browser has a key.

pub use system::{read, remove, write};

#[cfg(windows)]
mod system {
    use std::io;

    use windows_registry::CURRENT_USER;

    pub fn read(key: &str) -> Option<String> {
        CURRENT_USER.open(key).and_then(|key| key.get_string("")).ok()
    }

    pub fn write(key: &str, value: &str) -> io::Result<()> {
        CURRENT_USER.create(key).and_then(|key| key.set_string("", value)).map_err(io::Error::other)
    }

    pub fn remove(key: &str) -> io::Result<()> {
        CURRENT_USER.remove_tree(key).map_err(io::Error::other)
    }
}

#[cfg(not(windows))]
mod system {
    use std::io;

    pub fn read(_key: &str) -> Option<String> {
        None
    }

    pub fn write(_key: &str, _value: &str) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn remove(_key: &str) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
