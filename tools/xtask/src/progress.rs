//! Says what a command is doing.

pub fn step(what: &str) {
    eprintln!("==> {what}");
}
