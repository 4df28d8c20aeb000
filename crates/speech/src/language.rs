//! Which language is being spoken. A second or two of speech often leaves Whisper unsure, so
//! the computer's own language and that of the last question are given the benefit of the doubt.

/// As a log of odds: about 30 to 1. Clear speech in another language still wins.
const EXPECTED: f32 = 3.4;
/// A language that is less likely than this, about 1 in 50, is not tried.
const LEAST: f32 = -3.9;
/// At this, about 9 in 10, no other is tried.
const SURE: f32 = -0.1;
const MOST_TRIED: usize = 4;

/// The languages that are expected, by Whisper's numbers for them.
#[derive(Default)]
pub struct Languages {
    local: Option<i32>,
    last: Option<i32>,
}

impl Languages {
    pub fn of_this_computer() -> Self {
        let code = sys_locale::get_locale().map(|locale| locale.chars().take_while(char::is_ascii_lowercase).collect());
        Self { local: code.and_then(|code: String| number(&code)), last: None }
    }

    /// The languages worth trying, each with its log probability, the likeliest first. `heard` has
    /// the model's own log probabilities, and `settled` the language of the question's opening words.
    pub(crate) fn candidates(&self, heard: &[f32], settled: Option<&str>) -> Vec<(i32, f32)> {
        if let Some(settled) = settled.and_then(number).filter(|_| !heard.is_empty()) {
            return vec![(settled, 0.0)];
        }
        let bonus = |language| if [self.local, self.last].contains(&Some(language)) { EXPECTED } else { 0.0 };
        let mut ranked: Vec<(i32, f32)> =
            (0..).zip(heard).map(|(language, odds)| (language, odds + bonus(language))).collect();
        let total = ranked.iter().map(|(_, odds)| odds.exp()).sum::<f32>().ln();
        for (_, odds) in &mut ranked {
            *odds -= total;
        }
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let rivals = ranked.iter().skip(1).take_while(|(_, odds)| ranked[0].1 < SURE && *odds >= LEAST).count();
        ranked.truncate(MOST_TRIED.min(1 + rivals));
        ranked
    }

    /// Remembers the language, but only from sound that left no doubt, so that one mistake never leads to the next.
    pub(crate) fn learn(&mut self, heard: &[f32]) {
        const BEYOND_DOUBT: f32 = -0.05;
        self.last = heard.iter().position(|&odds| odds >= BEYOND_DOUBT).map(|language| language as i32).or(self.last);
    }
}

fn number(code: &str) -> Option<i32> {
    // whisper.cpp is asked nothing on a processor that it would die on.
    crate::processor_is_supported().then(whisper_rs::install_logging_hooks)?;
    whisper_rs::get_lang_id(code)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tried(languages: &Languages, probabilities: [f32; 3]) -> Vec<i32> {
        languages.candidates(&probabilities.map(f32::ln), None).into_iter().map(|(language, _)| language).collect()
    }

    #[test]
    fn the_last_language_settles_a_doubt_and_never_overrules_clear_speech() {
        let mut languages = Languages::default();
        assert_eq!(tried(&languages, [0.6, 0.39, 0.01]), [0, 1]);
        languages.learn(&[0.01, 0.98, 0.01].map(f32::ln));
        languages.learn(&[0.6, 0.39, 0.01].map(f32::ln));
        assert_eq!(tried(&languages, [0.6, 0.39, 0.01]), [1]);
        assert_eq!(tried(&languages, [0.001, 0.001, 0.998]), [2]);
    }
}
