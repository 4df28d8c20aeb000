//! Opening the microphone, and priming and reminders while it is open.

use guide_protocol::TurnId;
use guide_protocol::helper::{FromHelper, PROTOCOL_VERSION, Reminder, ToHelper, VoiceProblem};
use guide_protocol::panel::{Intent, Voice};

use crate::support::{Chrome, page};

fn listening() -> Chrome {
    let mut chrome = crate::shared();
    chrome.helper_says(&FromHelper::Hello { protocol: PROTOCOL_VERSION, version: String::new() });
    chrome.told_helper.clear();
    chrome.intend(&Intent::Talk);
    chrome.helper_says(&FromHelper::Listening { id: TurnId(1) });
    let secret = ["ghp", "R4nd0mT0k3nR4nd0mT0k3nR4nd0mT0k3n1234"].join("_");
    chrome.serve(&page(1, &[(7, "Ask Okonkwo"), (8, "Open JupyterLab"), (9, "okonkwo INV20931"), (10, &secret)]));
    chrome
}

#[test]
fn the_helper_gets_the_pages_words_once_with_coined_ones_first_and_no_code_or_secret() {
    let chrome = listening();
    let [ToHelper::Listen { .. }, ToHelper::Prime { id: TurnId(1), words }] = &chrome.told_helper[..] else {
        panic!("{:?}", chrome.told_helper)
    };
    assert_eq!(words.iter().map(|word| &**word).collect::<Vec<_>>(), ["JupyterLab", "Okonkwo", "Open"]);
}

#[test]
fn a_reminder_lasts_until_speech_resumes_or_the_question_is_sent() {
    let mut chrome = listening();
    let mut remind = |reminder| {
        chrome.helper_says(&FromHelper::Remind { id: TurnId(1), reminder });
        chrome.view.reminder.clone()
    };
    assert!(remind(Some(Reminder::Muted)).contains("muted"));
    assert_eq!(remind(None), "");
    assert!(remind(Some(Reminder::Send)).contains("to send"));
    chrome.intend(&Intent::Talk);
    assert_eq!(chrome.view.reminder, "");
}

#[test]
fn the_first_prompt_of_macos_may_take_a_while_and_a_refusal_leads_to_its_setting() {
    let mut chrome = crate::shared();
    chrome.helper_says(&FromHelper::Hello { protocol: PROTOCOL_VERSION, version: String::new() });
    chrome.intend(&Intent::Talk);
    chrome.wait(30_000);
    chrome.helper_says(&FromHelper::Listening { id: TurnId(1) });
    assert_eq!(chrome.view.voice, Voice::Listening);
    chrome.helper_says(&FromHelper::Failed { id: TurnId(1), problem: VoiceProblem::MutedOrRefused });
    assert!(format!("{:?}", chrome.view.notice).contains("Privacy_Microphone"));
}
