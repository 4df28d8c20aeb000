//! Going through earlier questions with ↑ and ↓.

#[derive(Default)]
pub struct History {
    /// How many questions back the box is. At 0 it holds what the user was typing.
    back: usize,
    typed: String,
}

impl History {
    /// Gives what the box should hold now. `asked` is oldest first.
    pub fn step(&mut self, is_back: bool, asked: &[String], in_box: String) -> String {
        if self.back == 0 {
            self.typed = in_box;
        }
        self.back = if is_back { self.back + 1 } else { self.back.saturating_sub(1) }.min(asked.len());
        asked.get(asked.len() - self.back).unwrap_or(&self.typed).clone()
    }
}
