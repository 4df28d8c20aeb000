//! `doctor`: which engines are connected, and with `--live`, whether the one in use answers.

use guide_core::messages::conversation::{Mode, Question};
use guide_core::messages::settings::{Connection, Engine};
use guide_engines::{Prompt, Realtime, Roster, Sound, Voice, converse};

use crate::failure::{Failure, print};
use crate::login::{block_on, store};

pub fn run(live: bool) -> Result<(), Failure> {
    let store = store()?;
    let roster = Roster::load(&store).map_err(Failure::explained)?;
    let status = roster.status();
    for engine in &status.engines {
        let mut line = format!("{:<16} {}", engine.engine.label(), engine.connection);
        if engine.connection != Connection::Absent {
            line.push_str(&format!(
                "; {} at {}",
                if engine.model.is_empty() { "its own model" } else { &engine.model },
                engine.destination
            ));
        }
        print(line)?;
    }
    print(format_args!("\nIn use: {}", status.active.label()))?;
    if !live {
        return Ok(());
    }
    if status.active == Engine::None {
        return Err(Failure::new("there is no engine to call", "connect one with `browser-guide login PROVIDER`"));
    }

    let text = "This is a connection test, with no page. Reply with one short sentence.".to_owned();
    let prompt = Prompt::new(Question { text, mode: Mode::Ask, ..Question::default() }, Vec::new(), status.page_bytes);
    let setup = roster.setup(status.active);
    let answer = block_on(async {
        let mut realtime = Realtime::new(Sound::new(drop));
        let answer =
            converse(&setup, &prompt, Voice { realtime: &mut realtime, utterance: None, aloud: false }, &mut drop)
                .await;
        realtime.hang_up().await;
        answer
    })?;
    setup.learn(&store, answer.as_ref().err().copied()).map_err(Failure::explained)?;
    print(format_args!("It answered: {}", answer.map_err(Failure::explained)?))
}
