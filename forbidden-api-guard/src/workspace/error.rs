//! Errors that name what could not be read.

use std::io;

pub(super) fn about(what: &str, error: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("{what}: {error}"))
}
