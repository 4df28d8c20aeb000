//! Joins and deflates each language's catalogues, to keep the overlay small.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=locales");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    for language in fs::read_dir("locales")? {
        let language = language?;
        if !language.path().is_dir() {
            continue;
        }
        let text = joined(&language.path())?;
        fs::write(out.join(language.file_name()), miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 9))?;
    }
    Ok(())
}

fn joined(folder: &Path) -> io::Result<String> {
    let mut files = fs::read_dir(folder)?.map(|file| Ok(file?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "ftl"));
    files.sort();
    files.iter().map(|file| Ok(fs::read_to_string(file)? + "\n")).collect()
}
