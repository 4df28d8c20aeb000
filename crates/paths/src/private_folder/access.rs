//! What a file is opened for.

/// `Write` and `Append` create a missing file, for its owner alone.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Access {
    Read,
    /// Keeps what the file holds. Use it for a lock, which Windows refuses to a file opened to append.
    Write,
    Append,
}
