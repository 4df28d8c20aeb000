//! The state of one answer across its rounds of tool calls: what to show, what to tell the model,
//! and when to stop. It does no I/O.

use guide_page::excerpt::Excerpt;
use guide_protocol::conversation::{Fault, Mode, Pointing};

use crate::tools::{self, Call, CallResult};

const MOST_ROUNDS: usize = 4;
/// Calls past this many in one round are refused unread.
const MOST_CALLS: usize = 4;
/// Far above any answer that the output limit allows, in bytes.
const LONGEST_ANSWER: usize = 32_000;

pub(crate) struct ToolLoop<'a> {
    page: &'a Excerpt,
    mode: Mode,
    rounds: usize,
    said: String,
    /// What the next words must start with, to stand apart from those of the round before.
    separator: &'static str,
    shown: Option<Pointing>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Next {
    Round(Vec<CallResult>),
    End(Result<String, Fault>),
}

impl<'a> ToolLoop<'a> {
    pub fn new(page: &'a Excerpt, mode: Mode) -> Self {
        Self { page, mode, rounds: 0, said: String::new(), separator: "", shown: None }
    }

    /// Gives the text to add to the answer, if any.
    pub fn say(&mut self, text: &str) -> Option<String> {
        let is_start = self.said.is_empty() || !self.separator.is_empty();
        let text = if is_start { text.trim_start() } else { text };
        // Controls would act on a terminal or a voice, and a line break is the only one wanted.
        let text: String = text.chars().filter(|&c| c == '\n' || !c.is_control()).collect();
        if text.is_empty() || self.said.len() + text.len() > LONGEST_ANSWER {
            return None;
        }
        let text = format!("{}{text}", std::mem::take(&mut self.separator));
        self.said.push_str(&text);
        Some(text)
    }

    /// Gives what to draw, in order, and what to do next.
    pub fn end_round(&mut self, calls: Vec<Call>) -> (Vec<Option<Pointing>>, Next) {
        self.rounds += 1;
        self.separator = if self.said.is_empty() { "" } else { "\n\n" };
        let mut drawn = Vec::new();
        let mut answer = |(position, call): (usize, Call)| {
            let checked = match self.mode {
                Mode::Revise => Err("call no tool, and reply with only the JSON".to_owned()),
                _ if position < MOST_CALLS => tools::check(&call, self.page),
                _ => Err("too many calls at once".to_owned()),
            };
            let output = checked.as_ref().map_or_else(|why| format!("Refused: {why}."), |_| "Done.".to_owned());
            let is_error = checked.is_err();
            drawn.extend(checked);
            CallResult { call, output, is_error }
        };
        let results: Vec<CallResult> = calls.into_iter().enumerate().map(&mut answer).collect();
        // A walkthrough takes one step for each question, and the person should not wait for the model's parting words.
        if let Some(step) = drawn.iter().find(|drawn| self.mode == Mode::Walkthrough && drawn.is_some()) {
            self.shown.clone_from(step);
            return (vec![step.clone()], Next::End(self.answer()));
        }
        if let Some(last) = drawn.last() {
            self.shown.clone_from(last);
        }
        let next = match self.rounds {
            _ if results.is_empty() => Next::End(self.answer()),
            ..MOST_ROUNDS => Next::Round(results),
            _ if results.iter().any(|result| result.is_error) => Next::End(Err(Fault::Misbehaved)),
            _ => Next::End(self.answer()),
        };
        (drawn, next)
    }

    fn answer(&self) -> Result<String, Fault> {
        match &self.shown {
            _ if !self.said.is_empty() => Ok(self.said.clone()),
            Some(pointing) => Ok(format!("{}. {}", pointing.title, pointing.body)),
            None => Err(Fault::Empty),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn page() -> Excerpt {
        serde_json::from_value(json!({ "references": [1, 2, 3, 4] })).unwrap()
    }

    fn call(name: &str, arguments: &Value) -> Call {
        Call { id: "c".to_owned(), name: name.to_owned(), arguments: arguments.to_string() }
    }

    #[test]
    fn a_bad_call_draws_nothing_and_the_model_is_told_why() {
        let show = |arguments: Value| call("show_guidance", &arguments);
        for (call, why) in [
            (call("click", &json!({ "reference": "e1" })), "no such tool"),
            (show(json!("e1")), "schema"),
            (show(json!({ "references": ["e1"], "title": "A", "then": "click" })), "schema"),
            (show(json!({ "references": [], "title": "A" })), "1 to 3 references"),
            (show(json!({ "references": ["e1", "e2", "e3", "e4"], "title": "A" })), "1 to 3 references"),
            (show(json!({ "references": ["e1", "e9"], "title": "A" })), "number 2 is not on the page"),
            (show(json!({ "references": ["#pay"], "title": "A" })), "number 1 is not on the page"),
            (show(json!({ "references": ["e1"], "title": " " })), "give a title"),
        ] {
            let (drawn, Next::Round(results)) = ToolLoop::new(&page(), Mode::Ask).end_round(vec![call]) else {
                panic!("{why}")
            };
            assert!(drawn.is_empty() && results[0].is_error && results[0].output.contains(why), "{results:?}");
        }
    }

    #[test]
    fn words_that_are_too_long_and_a_wild_count_cost_no_round() {
        let long =
            json!({ "references": ["e1"], "title": "A".repeat(61), "body": "é".repeat(241), "step": 1, "steps": 1000 });
        let (drawn, _) = ToolLoop::new(&page(), Mode::Ask).end_round(vec![call("show_guidance", &long)]);
        let [Some(Pointing { title, body, progress: None, .. })] = &drawn[..] else { panic!("{drawn:?}") };
        assert_eq!((title, body), (&("A".repeat(59) + "…"), &("é".repeat(239) + "…")));
    }

    #[test]
    fn a_walkthrough_ends_at_its_first_good_step_and_a_revision_draws_nothing() {
        let step = |reference| call("show_guidance", &json!({ "references": [reference], "title": reference }));
        let (drawn, next) =
            ToolLoop::new(&page(), Mode::Walkthrough).end_round(vec![step("e9"), step("e2"), step("e3")]);
        assert!(matches!(&drawn[..], [Some(step)] if step.title == "e2") && matches!(next, Next::End(Ok(_))));

        let (drawn, next) = ToolLoop::new(&page(), Mode::Revise).end_round(vec![call("clear_guidance", &json!({}))]);
        assert!(drawn.is_empty() && matches!(next, Next::Round(results) if results[0].is_error));
    }

    #[test]
    fn a_model_that_never_learns_is_stopped() {
        let page = page();
        let mut tool_loop = ToolLoop::new(&page, Mode::Ask);
        let last = (0..MOST_ROUNDS).map(|_| tool_loop.end_round(vec![call("click", &json!({}))]).1).last();
        assert_eq!(last, Some(Next::End(Err(Fault::Misbehaved))));
    }

    #[test]
    fn the_words_of_two_rounds_stand_apart_and_hold_no_controls() {
        let page = page();
        let mut tool_loop = ToolLoop::new(&page, Mode::Ask);
        tool_loop.say("\n Look\u{1B} here.");
        let (drawn, _) = tool_loop.end_round(vec![call("clear_guidance", &json!({}))]);
        tool_loop.say(" Done.");
        assert_eq!(
            (drawn, tool_loop.end_round(Vec::new()).1),
            (vec![None], Next::End(Ok("Look here.\n\nDone.".to_owned())))
        );
    }

    #[test]
    fn a_beacon_with_no_words_is_an_answer_and_nothing_at_all_is_not() {
        let page = page();
        assert_eq!(ToolLoop::new(&page, Mode::Ask).end_round(Vec::new()).1, Next::End(Err(Fault::Empty)));
        let mut tool_loop = ToolLoop::new(&page, Mode::Ask);
        tool_loop.end_round(vec![call(
            "show_guidance",
            &json!({ "references": ["[e2]"], "title": "Pay", "body": "Here." }),
        )]);
        assert_eq!(tool_loop.end_round(Vec::new()).1, Next::End(Ok("Pay. Here.".to_owned())));
    }
}
