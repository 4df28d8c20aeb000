//! Joins and deflates the lists of concepts, to keep the overlay small.

use std::path::PathBuf;
use std::{env, fs, io};

/// A concept's number is its place in these.
const LISTS: [&str; 6] = ["account", "navigation", "business", "editing", "media", "technical"];

fn main() -> io::Result<()> {
    let mut text = String::new();
    for file in LISTS.map(|list| format!("src/concepts/{list}.txt")) {
        println!("cargo::rerun-if-changed={file}");
        text += &(fs::read_to_string(file)? + "\n");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("concepts"), miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 9))
}
