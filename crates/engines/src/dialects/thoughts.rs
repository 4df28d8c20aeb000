//! Some local models start their text with their thinking, between tags.

const OPENING: &str = "<think>";
const CLOSING: &str = "</think>";

#[derive(Default)]
pub(super) struct Thoughts {
    held: String,
    are_over: bool,
}

impl Thoughts {
    /// Takes a piece of streamed text, and gives what is now known to be for the user.
    pub fn without(&mut self, piece: &str) -> String {
        self.held.push_str(piece);
        if !self.are_over {
            let start = self.held.trim_start();
            match start.strip_prefix(OPENING).map(|thoughts| thoughts.split_once(CLOSING)) {
                Some(Some((_, answer))) => self.held = answer.to_owned(),
                None if !OPENING.starts_with(start) => {}
                _ => return String::new(),
            }
            self.are_over = true;
        }
        std::mem::take(&mut self.held)
    }

    /// What looked like the start of a tag, and was none.
    pub fn finish(&mut self) -> String {
        Some(std::mem::take(&mut self.held)).filter(|held| !held.contains(OPENING)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thoughts_go_wherever_the_text_is_cut_and_all_else_stays() {
        for (text, expected) in [
            ("\n<think>Is it <b>?</think>Here.", "Here."),
            ("<think>No end", ""),
            ("<thin", "<thin"),
            ("Type <think> there.", "Type <think> there."),
        ] {
            for cut in 0..text.len() {
                let mut thoughts = Thoughts::default();
                let pieces = [thoughts.without(&text[..cut]), thoughts.without(&text[cut..]), thoughts.finish()];
                assert_eq!(pieces.concat(), expected);
            }
        }
    }
}
