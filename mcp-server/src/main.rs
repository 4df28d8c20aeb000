//! Serves a coding agent what the user chose to share. It only reads, and links no network client.

mod arguments;
mod changes;
mod command;
mod note_text;
mod notes;
mod page;
mod paging;
mod recordings;
mod reply;
mod selection;
mod server;
mod sharing;
mod stdio;
mod tabs;
mod text;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    match command::run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("error: {}", text::visible(&failure));
            ExitCode::FAILURE
        }
    }
}
