//! The few phrases that steer a walkthrough, in the languages of the extension.

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Command {
    Next,
    Back,
    Repeat,
    NotThis,
}

const COMMANDS: [(Command, &str); 4] = [
    (
        Command::NotThis,
        "not this,not that,not this one,not that one,no,wrong,違う,ちがう,これじゃない,아니,아니야,이거 아니야,不是,不是这个,不对",
    ),
    (Command::Next, "next,next step,go on,continue,done,次,次へ,つぎ,つぎへ,다음,다음 단계,下一步,继续,繼續"),
    (Command::Back, "back,go back,previous,previous step,戻る,戻って,もどる,前へ,이전,이전 단계,뒤로,上一步,返回"),
    (
        Command::Repeat,
        "repeat,repeat that,again,say that again,もう一度,もう一回,繰り返して,다시,반복,重复,重複,再说一遍",
    ),
];
const POLITE: [&str; 4] = ["please", "okay", "ok", "um"];
const HOW_OPENINGS: &str = "how do i,how can i,how do we,how can we,how do you,how to,walk me through,show me how";
/// "How do I look?" and "how do you calculate tax?" ask for an opinion or an explanation.
const NOT_DOING: &str = "know,tell if,tell whether,be sure,trust,look,feel,think,like,mean,say,spell,pronounce,\
    calculate,compare to,explain,interpret,understand,much,many,long,often,it,this,that,the,they";

fn plain(said: &str) -> String {
    let lower = said.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty() && !POLITE.contains(word));
    words.collect::<Vec<_>>().join(" ")
}

impl Command {
    /// The command, if it is all that was said.
    pub fn of(said: &str) -> Option<Self> {
        let said = plain(said);
        COMMANDS
            .into_iter()
            .find(|(_, phrases)| phrases.split(',').any(|phrase| phrase == said))
            .map(|(command, _)| command)
    }
}

/// "How do I…?": the speaker wants to do something. The same word also asks what a thing is like, why it is so, or
/// how it works, and those want an answer.
pub fn asks_how(said: &str) -> bool {
    let said = plain(said);
    in_english(&said) || in_japanese(&said) || in_korean(&said) || in_chinese(&said)
}

fn has_any(text: &str, list: &str) -> bool {
    list.split(',').any(|word| text.contains(word))
}

fn starts_with_any(text: &str, list: &str) -> bool {
    list.split(',').any(|word| text.starts_with(word))
}

/// What comes before and after the first of these words that the text has.
fn around<'a>(text: &'a str, list: &str) -> Option<(&'a str, &'a str)> {
    list.split(',').find_map(|word| text.split_once(word)).map(|(before, after)| (before.trim(), after.trim()))
}

fn in_english(said: &str) -> bool {
    let after = |opening: &'static str| Some((opening, said.strip_prefix(opening)?.strip_prefix(' ')?));
    let Some((opening, task)) = HOW_OPENINGS.split(',').find_map(after) else { return false };
    let task = format!("{} ", task.strip_prefix("to ").unwrap_or(task));
    // "How do you use my data?" is put to the site.
    let is_theirs = opening.ends_with("you") && has_any(&task, " my , our , me , us ");
    let is_other_verb = NOT_DOING.split(',').any(|verb| task.starts_with(&format!("{verb} ")));
    opening.starts_with("walk") || task.starts_with("look up ") || !(is_theirs || is_other_verb)
}

fn in_japanese(said: &str) -> bool {
    // The passive, the progressive and the past describe, and so do verbs that nobody does.
    const DESCRIBES: &str =
        "され,決ま,動く,動いて,なって,ている,ています,てるの,てるん,ました,たの,たん,読む,読み,わかる,分かる";
    match around(said, "どうやって,どうやったら,どうすれば,どうしたら,どのようにして") {
        Some((_, after)) => !has_any(after, DESCRIBES),
        None => has_any(said, "やり方,する方法,の仕方"),
    }
}

fn in_korean(said: &str) -> bool {
    // "어떻게 되나요" is the polite "what is", and 되다 also makes the passive. After -면 or -야 it means "should".
    const DESCRIBES: &str =
        "되,돼,됩,됐,된,될,생각,생겼,지내,다르,달라,다른가,작동,동작,보이,보여요,아나요,알아요,읽,했,었,았";
    match around(said, "어떻게") {
        Some((_, after)) => {
            let task = around(after, "면 되,면 돼,면 됩,면 될,야 되,야 돼,야 됩,면되,면돼,야되,야돼")
                .map_or(after, |(task, _)| task);
            !task.is_empty() && !has_any(task, DESCRIBES)
        }
        None => has_any(said, "는 방법,는 법"),
    }
}

fn in_chinese(said: &str) -> bool {
    // "What is it like", "how come" and "how much".
    const DESCRIBES: &str = "样,樣,了,啦,呢,啊,回事,这么,這麼,那么,那麼,会,會,不,没,沒,还是,還是,还没,還沒,还不,還不,又,可能,\
        是,卖,賣,算,计算,計算,收费,收費,读,讀,念,说,說,理解,看待,评价,評價,运作,運作,工作,称呼,稱呼";
    // In 怎么样才能 the 样 belongs to "how".
    let Some((before, after)) = around(said, "怎么样才,怎麼樣才,怎么,怎麼,怎样,怎樣,如何") else {
        return false;
    };
    let is_explanation = before.ends_with('是') || before.ends_with(['论', '論', '管', '不']) || after.ends_with('的');
    !after.is_empty() && !is_explanation && !starts_with_any(after, DESCRIBES)
}
