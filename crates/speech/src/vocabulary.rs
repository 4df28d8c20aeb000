//! Words that the speaker may use, and which of them Whisper may have misheard. They come from a
//! page, so they are cleaned and bounded.

const MOST_WORDS: usize = 300;
const LONGEST_WORD: usize = 32;
/// One word may have been heard as this many: "graph on a".
const MOST_PARTS: usize = 4;
/// How alike a word must sound to words that Whisper only guessed, and to words that it is sure of.
const LIKE_GUESSED: f32 = 0.48;
const LIKE_SURE: f32 = 0.93;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vocabulary(Vec<String>);

impl Vocabulary {
    /// The most important first. Those past the limit are left out.
    pub fn new<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> Self {
        Self(words.into_iter().filter_map(|word| clean(word.as_ref())).take(MOST_WORDS).collect())
    }

    /// The words that sound like a part of `heard` and are not in it, the most alike first.
    /// `word_probabilities` has the probability of each word that was heard.
    pub(crate) fn resembling(&self, heard: &str, word_probabilities: &[f32]) -> Vec<&str> {
        let heard: Vec<(String, f32)> =
            heard.split_whitespace().map(letters).zip(word_probabilities.iter().copied()).collect();
        let run = |words: &[(String, f32)]| {
            let spelled: String = words.iter().map(|(word, _)| word.as_str()).collect();
            let word_probabilities =
                words.iter().map(|&(_, word_probabilities)| word_probabilities).fold(1.0, f32::min);
            (sound(&spelled), LIKE_GUESSED + (LIKE_SURE - LIKE_GUESSED) * word_probabilities)
        };
        let runs: Vec<(Vec<char>, f32)> = (1..=MOST_PARTS).flat_map(|parts| heard.windows(parts).map(run)).collect();
        let mut found: Vec<(f32, &str)> = Vec::new();
        for word in &self.0 {
            let spelled = letters(word);
            let own = sound(&spelled);
            let margin = runs.iter().map(|(other, needed)| similarity(&own, other) - needed).fold(-1.0, f32::max);
            if margin >= 0.0 && heard.iter().all(|(word, _)| *word != spelled) {
                found.push((margin, word));
            }
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found.into_iter().map(|(_, word)| word).collect()
    }
}

/// A bracket would lead Whisper to describe sounds, and a NUL cannot be passed to it at all.
fn clean(word: &str) -> Option<String> {
    let is_mark = |c: char| matches!(c, '\u{300}'..='\u{36F}' | '\u{900}'..='\u{EFF}');
    let parts = word.split(|c: char| !(c.is_alphanumeric() || is_mark(c) || matches!(c, '-' | '\'' | '.')));
    let parts = parts.map(|part| part.trim_matches(['-', '\'', '.'])).filter(|part| !part.is_empty());
    let word = parts.collect::<Vec<_>>().join(" ");
    (word.contains(char::is_alphabetic) && word.chars().count() <= LONGEST_WORD).then_some(word)
}

/// Whether it holds the word, however that is split.
pub(crate) fn holds(heard: &str, word: &str) -> bool {
    letters(heard).contains(&letters(word))
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Letters that are easily heard for each other become one, and so do all vowels.
fn sound(letters: &str) -> Vec<char> {
    let alike = |c: char| match c {
        'a' | 'e' | 'i' | 'o' | 'u' | 'y' | 'à'..='æ' | 'è'..='ï' | 'ò'..='ö' | 'ø'..='ü' => 'a',
        'b' => 'p',
        'd' => 't',
        'c' | 'g' | 'q' => 'k',
        'v' => 'f',
        'z' => 's',
        'm' => 'n',
        other => other,
    };
    let spelled = letters.replace("ph", "f").replace('x', "ks").replace("ce", "se").replace("ci", "si");
    let mut sound: Vec<char> = spelled.chars().filter(|&c| c != 'h').map(alike).collect();
    sound.dedup();
    sound
}

fn similarity(a: &Vec<char>, b: &Vec<char>) -> f32 {
    // Left to infer the types, the compiler overflows on macOS, among those of `objc2`.
    1.0 - strsim::generic_levenshtein::<Vec<_>, Vec<_>, _, _>(a, b) as f32 / a.len().max(b.len()).max(1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_cleaned_and_bounded() {
        let long = "x".repeat(500);
        let vocabulary = Vocabulary::new(["[Node-RED]", "Priya\0\nNair", "", "42", "…", &long, "Größe."]);
        assert_eq!(vocabulary.0, ["Node-RED", "Priya Nair", "Größe"]);
        assert_eq!(Vocabulary::new((0..1000).map(|number| format!("word{number}"))).0.len(), MOST_WORDS);
    }

    #[test]
    fn only_words_that_may_have_been_misheard_are_picked() {
        let vocabulary = Vocabulary::new(["Webhooks", "JupyterLab", "Okonkwo", "Grafana"]);
        assert_eq!(vocabulary.resembling("Open Jupiter lab, or Grafana.", &[1.0; 5]), ["JupyterLab"]);
        assert_eq!(vocabulary.resembling("The white hooks page", &[0.9, 0.3, 0.9, 0.9]), ["Webhooks"]);
        assert!(vocabulary.resembling("The white hooks page", &[0.9; 4]).is_empty());
    }
}
