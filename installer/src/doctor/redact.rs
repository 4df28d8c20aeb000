//! Takes the home folder and the user's name out of a report.

use std::path::{Path, PathBuf};

use crate::layout::System;

pub struct Redactor {
    homes: Vec<String>,
    names: Vec<String>,
}

impl Redactor {
    pub fn current(system: &System) -> Self {
        let names = ["USER", "LOGNAME", "USERNAME"].into_iter().filter_map(|name| std::env::var(name).ok());
        Self::new([Some(system.home.clone()), system.home.canonicalize().ok()].into_iter().flatten(), names)
    }

    fn new(homes: impl IntoIterator<Item = PathBuf>, names: impl IntoIterator<Item = String>) -> Self {
        let homes: Vec<PathBuf> = homes.into_iter().map(|home| home.components().collect()).collect();
        let last_part = |home: &Path| Some(home.file_name()?.to_string_lossy().into_owned());
        let names = names.into_iter().chain(homes.iter().filter_map(|home| last_part(home)));
        let names = names.filter(|name| !name.is_empty()).collect();
        let mut homes: Vec<_> =
            homes.iter().filter(|it| it.parent().is_some()).map(|it| it.display().to_string()).collect();
        homes.sort_by_key(|home| std::cmp::Reverse(home.len()));
        Self { homes, names }
    }

    pub fn apply(&self, text: &str) -> String {
        let text = self.homes.iter().fold(text.to_owned(), |text, home| replace_whole(&text, home, "~", |_| true));
        // Only in a path or an address, or a user called "helper" would garble every line.
        let is_in_path = |before: &str| before.rsplit(' ').next().is_some_and(|word| word.contains(['/', '\\']));
        let text = self.names.iter().fold(text, |text, name| replace_whole(&text, name, "USER", is_in_path));
        text.replace(char::is_control, " ")
    }

    /// For a host, which is often named after its owner.
    pub fn apply_to_host(&self, host: &str) -> String {
        let names = self.names.iter().map(|name| name.to_lowercase());
        let spellings = names.flat_map(|name| [format!("{name}s"), name]);
        spellings.fold(host.to_owned(), |host, name| replace_whole(&host, &name, "USER", |_| true))
    }
}

/// Where it is no part of a longer word, and `fits` likes the text before it.
fn replace_whole(text: &str, whole: &str, with: &str, fits: impl Fn(&str) -> bool) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for (at, _) in text.match_indices(whole) {
        let (before, after) = (&text[..at], &text[at + whole.len()..]);
        if !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric) && fits(before) {
            result.extend([&text[done..at], with]);
            done = at + whole.len();
        }
    }
    result + &text[done..]
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    #[test]
    fn the_home_and_the_name_go_and_other_words_stay() {
        let redactor = Redactor::new(["/home/al/".into(), "/mnt/home/al".into()], ["al".to_owned()]);
        let text = "al: /home/al/.local, /mnt/home/al/x, /tmp/profile-al/a and /home/also\x1b";
        assert_eq!(redactor.apply(text), "al: ~/.local, ~/x, /tmp/profile-USER/a and /home/also ");
        assert_eq!(redactor.apply_to_host("als-laptop.local:11434"), "USER-laptop.local:11434");
    }

    #[test]
    fn a_home_at_the_root_hides_nothing() {
        assert_eq!(Redactor::new(["/".into()], [String::new()]).apply("/.config/a"), "/.config/a");
    }
}
