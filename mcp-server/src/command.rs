//! The command line. `browser-guide mcp` and `browser-guide notes` hand over to it.

use std::io::{self, Write};

use guide_store::Store;
use serde_json::json;

use crate::selection::Selection;
use crate::{note_text, server, sharing, text};

const JSON_VERSION: u32 = 1;
const USAGE: &str = "\
Usage: mcp-server                             Serve MCP on standard input and output
       mcp-server notes [--site S] [--json]   Print the notes that are shared with agents
       mcp-server --version
";

pub fn run(arguments: &[String]) -> Result<(), String> {
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => server::serve(store()?),
        ["--version" | "-V"] => print(concat!("mcp-server ", env!("CARGO_PKG_VERSION"), "\n")),
        ["--help" | "-h"] | ["notes", "--help" | "-h"] => print(USAGE),
        ["notes", ref options @ ..] => notes(options),
        [.., last] => Err(unexpected(last)),
    }
}

fn unexpected(word: &str) -> String {
    format!("unexpected argument {word:?}\n\n{}", USAGE.trim_end())
}

fn store() -> Result<Store, String> {
    guide_paths::data_folder().map(Store::new).map_err(|error| format!("{error}\n\nhint: set one of them"))
}

fn notes(options: &[&str]) -> Result<(), String> {
    let (mut selection, mut as_json) = (Selection::All, false);
    let mut options = options.iter().copied();
    while let Some(option) = options.next() {
        match (option, option.strip_prefix("--site=")) {
            ("--json", _) => as_json = true,
            ("--site", _) => {
                selection = Selection::site(options.next().filter(|next| !next.starts_with('-')).unwrap_or_default())?
            }
            (_, Some(site)) => selection = Selection::site(site)?,
            _ => return Err(unexpected(option)),
        }
    }
    let store = store()?;
    let shared = store.mirrored().map_err(|error| error.to_string())?;
    let library = selection.narrow(shared.ok_or_else(|| sharing::no_library(&store))?);
    if as_json {
        let document = json!({ "version": JSON_VERSION, "notes": library.notes, "signals": library.signals, "images": library.images });
        return print(&(text::visible_json(&document.to_string()) + "\n"));
    }
    let images = library.images.iter().map(note_text::image);
    let entries: Vec<String> = note_text::entries(&library).into_iter().chain(images).collect();
    if entries.is_empty() {
        eprintln!("There are no notes{}. {}", selection.place(), sharing::ADD_A_NOTE);
    }
    print(&text::visible(&entries.join("\n")))
}

fn print(text: &str) -> Result<(), String> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("the output couldn’t be written: {error}"))
        }
        _ => Ok(()),
    }
}
