//! The few phrases that steer a walkthrough, in the languages of the extension.

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Command {
    Next,
    Back,
    Repeat,
}

const COMMANDS: [(Command, &str); 3] = [
    (Command::Next, "next,next step,go on,continue,done,次,次へ,つぎ,つぎへ,다음,다음 단계,下一步,继续,繼續"),
    (Command::Back, "back,go back,previous,previous step,戻る,戻って,もどる,前へ,이전,이전 단계,뒤로,上一步,返回"),
    (
        Command::Repeat,
        "repeat,repeat that,again,say that again,もう一度,もう一回,繰り返して,다시,반복,重复,重複,再说一遍",
    ),
];
const POLITE: [&str; 4] = ["please", "okay", "ok", "um"];
const HOW_OPENINGS: [&str; 6] = ["how do i", "how can i", "how do you", "how to", "walk me through", "show me how"];
/// These languages do not put the question word first.
const HOW_ANYWHERE: [&str; 7] = ["どうやって", "どうすれば", "やり方", "어떻게", "怎么", "怎麼", "如何"];

/// "What is it like?" and "what is wrong?" hold the same words.
const NOT_HOW: [&str; 6] = ["怎么样", "怎麼樣", "怎么了", "怎麼了", "怎么回事", "어떻게 생각"];

fn plain(said: &str) -> String {
    let lower = said.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty() && !POLITE.contains(word));
    words.collect::<Vec<_>>().join(" ")
}

impl Command {
    /// Only when that is all that was said.
    pub fn of(said: &str) -> Option<Self> {
        let said = plain(said);
        COMMANDS
            .into_iter()
            .find(|(_, phrases)| phrases.split(',').any(|phrase| phrase == said))
            .map(|(command, _)| command)
    }
}

/// "How do I…?"
pub fn asks_how(said: &str) -> bool {
    let said = NOT_HOW.iter().fold(plain(said), |said, phrase| said.replace(phrase, ""));
    HOW_OPENINGS.iter().any(|opening| said.strip_prefix(opening).is_some_and(|rest| rest.starts_with(' ')))
        || HOW_ANYWHERE.iter().any(|word| said.contains(word))
}
