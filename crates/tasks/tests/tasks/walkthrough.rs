use expect_test::expect;
use guide_page::anchor::Anchor;
use guide_page::raw::ElementId;
use guide_tasks::gesture::GestureKind;
use guide_tasks::recording::{Action, Key, Parameter, Recording, Step};
use guide_tasks::walkthrough::*;

use crate::*;

const LATER: u64 = 60_000;

fn script(steps: Vec<Step>) -> Recording {
    Recording { steps, ..Recording::default() }
}

fn replay(steps: Vec<Step>) -> Player {
    Player::new(0, Source::Recording, script(steps), 7)
}

/// Which step the walkthrough is at after each kind on [`FORM`].
fn follow(player: &mut Player, kinds: &[(GestureKind, u32)]) -> Vec<usize> {
    let page = elements(FORM);
    let hear = |(kind, key): &(GestureKind, u32)| {
        player.on_page_read(0, DOCUMENT, &page);
        player.on_gesture(0, &gesture(kind.clone(), *key), &page);
        // As when the worker restarts.
        *player = serde_json::from_value(serde_json::to_value(&*player).expect("it is written")).expect("it is read");
        player.at()
    };
    kinds.iter().map(hear).collect()
}

#[test]
fn only_the_steps_own_gesture_moves_it_on() {
    let choose = step_on(Action::Choose { parameter: String::new() }, SIZE);
    let mut player = replay(vec![choose, step_on(Action::Check { on: true }, GIFT), step_on(Action::Click, SAVE)]);
    let tick = GestureKind::Entry { checked: true };
    let kinds = [(PRESS, SIZE), (ENTRY, SIZE), (ENTRY, GIFT), (tick, GIFT), (PRESS, HELP), (PRESS, INSIDE_SAVE)];
    assert_eq!(follow(&mut player, &kinds), [0, 1, 1, 2, 2, 3]);
    assert_eq!(player.phase(0), Phase::Ended(&Ending::Complete));
}

#[test]
fn what_ends_the_typing_counts_for_the_next_step() {
    let press = |key| step_on(Action::PressKey { key }, NAME);
    let (name, message, save) =
        (step_on(typing("a"), NAME), step_on(typing("b"), MESSAGE), step_on(Action::Click, SAVE));
    let mut player = replay(vec![name.clone(), press(Key::Tab), message, save]);
    let kinds = [
        (GestureKind::Leave, NAME),
        (ENTRY, NAME),
        (PRESS, MESSAGE),
        (ENTRY, MESSAGE),
        (ENTER, MESSAGE),
        (PRESS, SAVE),
    ];
    assert_eq!(follow(&mut player, &kinds), [0, 0, 2, 2, 2, 4]);

    // A Recorder file often does not say what kind of element a field is.
    let vague = Anchor { name: "Full name".to_owned(), id: "name".to_owned(), ..Anchor::default() };
    for field in [name.clone(), Step { target: Some(vague), ..name }] {
        assert_eq!(follow(&mut replay(vec![field, press(Key::Enter)]), &[(ENTRY, NAME), (ENTER, NAME)]), [0, 2]);
    }
}

#[test]
fn typing_goes_on_while_the_address_follows_it_and_a_choice_in_a_select_ends_it() {
    let mut player = replay(vec![step_on(typing("a"), NAME), step_on(typing("b"), SIZE)]);
    assert_eq!(
        follow(&mut player, &[(ENTRY, NAME), (GestureKind::Reroute, 0), (GestureKind::Leave, 0), (ENTRY, SIZE)]),
        [0, 0, 1, 2]
    );
}

#[test]
fn a_press_does_a_step_only_if_it_leaves_the_switch_as_the_step_wants() {
    for (control, is_done) in [
        (r#"<div key="901" role="switch" aria-checked="false">Dark</div>"#, true),
        (r#"<div key="901" role="switch" aria-checked="true">Dark</div>"#, false),
        (r#"<input key="901" type="radio" aria-label="Dark" is="checked"/>"#, true),
        (r#"<input key="901" type="radio" aria-label="Dark"/>"#, false),
    ] {
        let step = Step { target: Some(anchor(control, 901)), ..step_at(Action::Check { on: true }, HOME) };
        assert_eq!(replay(vec![step]).on_gesture(0, &gesture(PRESS, 901), &elements(control)), is_done, "{control}");
    }
}

#[test]
fn turning_to_the_next_tab_ends_the_typing() {
    let other = "https://mail.example/";
    let mut player =
        replay(vec![step_on(typing("a"), NAME), step_at(Action::Switch, other), step_at(Action::Read, other)]);
    player.arrive(0, 8, &page_at(other));
    player.arrive(0, 7, &page_at(HOME));
    assert_eq!(follow(&mut player, &[(ENTRY, NAME)]), [0]);
    player.arrive(0, 8, &page_at(other));
    assert_eq!(player.at(), 2);
}

#[test]
fn a_step_passes_when_the_person_got_where_it_leads_by_another_way() {
    let results = "https://app.example/results";
    let enter = Step { navigates: true, ..step_on(Action::PressKey { key: Key::Enter }, NAME) };
    let mut player = replay(vec![enter, step_at(Action::Read, results)]);
    for (page, at) in [(HOME, 0), ("https://app.example/help", 0), (results, 1)] {
        player.arrive(0, 7, &page_at(page));
        player.on_page_read(0, DOCUMENT, &elements(FORM));
        assert_eq!(player.at(), at);
    }
}

#[test]
fn a_target_is_awaited_then_called_lost_and_still_found() {
    let mut player = replay(vec![step_on(Action::Click, SAVE)]);
    let without = elements(&without_save());
    player.on_page_read(0, DOCUMENT, &without);
    let deadline = player.deadline(0).unwrap();
    assert_eq!((player.phase(deadline - 1), player.phase(deadline)), (Phase::Seeking, Phase::Lost));
    player.on_page_read(LATER, DOCUMENT, &elements(&FORM.replace("906", "950")));
    assert_eq!(player.phase(LATER), Phase::Pointing(&[ElementId(950)]));
    player.on_page_read(LATER, DOCUMENT, &without);
    assert_eq!(player.phase(LATER), Phase::Seeking);
}

#[test]
fn it_follows_the_person_across_pages_and_tabs() {
    let (order, other) = ("https://app.example/orders/17", "https://app.example/orders/942/");
    let steps = [(Action::Open, HOME), (Action::Switch, order), (Action::Close, order), (Action::Read, HOME)];
    let mut player = replay(steps.map(|(action, page)| step_at(action, page)).into());
    for (tab, page, at) in [(7, order, 0), (7, HOME, 1), (7, order, 1), (8, other, 2)] {
        player.arrive(0, tab, &page_at(page));
        assert_eq!(player.at(), at);
    }
    player.tab_closed(0, 7, Some(&page_at(HOME)));
    assert_eq!(player.at(), 2);
    player.tab_closed(0, 9, Some(&page_at(other)));
    assert_eq!((player.at(), player.phase(0)), (3, Phase::Telling));
}

#[test]
fn a_tab_may_be_closed_on_another_page_and_from_another_tab() {
    let order = "https://app.example/orders/17";
    let steps = [(Action::Switch, order, 1), (Action::Close, order, 1), (Action::Switch, HOME, 0)];
    let mut player = replay(steps.map(|(action, page, tab)| Step { tab, ..step_at(action, page) }).into());
    player.arrive(0, 8, &page_at(order));
    player.arrive(0, 8, &page_at("https://app.example/orders/17/edit"));
    player.arrive(0, 7, &page_at(HOME));
    assert_eq!(player.at(), 1);
    player.tab_closed(0, 8, None);
    player.arrive(0, 7, &page_at(HOME));
    assert_eq!(player.phase(0), Phase::Ended(&Ending::Complete));
}

#[test]
fn a_step_that_is_done_already_passes_unless_the_person_went_back_to_it() {
    let scroll = step_at(Action::Scroll { x: 0, y: 900 }, HOME);
    let mut player = replay(vec![step_at(Action::Open, HOME), scroll, step_on(Action::Click, SAVE)]);
    for at in [2, 1, 0, 0] {
        player.arrive(0, 7, &page_at(HOME));
        player.on_page_read(0, DOCUMENT, &elements(FORM));
        assert_eq!(player.at(), at);
        player.back(0);
    }
}

#[test]
fn a_model_plans_one_step_at_a_time_from_a_settled_page() {
    let mut player = Player::new(0, Source::Model, Recording::default(), 7);
    assert!(player.is_ready_to_plan(0));
    player.plan(0, "Open the help".to_owned(), vec![anchor(FORM, HELP)], Some((1, 2)));
    assert_eq!(follow(&mut player, &[(PRESS, HELP)]), [1]);
    assert!(!player.is_ready_to_plan(0) && player.is_ready_to_plan(player.deadline(0).unwrap()));
    player.plan(0, "Save".to_owned(), vec![anchor(FORM, SAVE)], Some((2, 2)));
    follow(&mut player, &[(PRESS, SAVE)]);
    assert_eq!(player.phase(0), Phase::Ended(&Ending::Complete));
}

#[test]
fn a_model_is_capped_in_steps_and_time_and_a_journey_is_not() {
    let steps_taken = |source, pace: u64| {
        let mut player = Player::new(0, source, Recording::default(), 7);
        (1..100).find(|step| {
            player.plan(0, format!("Step {step}"), vec![anchor(FORM, SAVE)], None);
            player.next(step * pace);
            player.phase(0) == Phase::Ended(&Ending::OverTheCap)
        })
    };
    assert_eq!(steps_taken(Source::Model, 1), Some(MOST_PLANNED_STEPS as u64));
    assert_eq!(steps_taken(Source::Model, LONGEST_PLANNED_MINUTES * 30_000), Some(2));
    assert_eq!(steps_taken(Source::Journey, LATER), None);
}

#[test]
fn a_revision_only_drops_and_reorders_steps_and_gives_values() {
    let parameter = |name: &str, secret| Parameter { name: name.to_owned(), secret, example: String::new() };
    let steps = vec![step_on(typing("who"), NAME), step_on(typing("word"), PASSWORD), step_on(Action::Click, SAVE)];
    let old = Recording { parameters: vec![parameter("who", false), parameter("word", true)], ..script(steps) };
    let new = revised(&old, r#"Sure: {"steps": [3, 1], "values": {"who": "Ada"}}"#).unwrap();
    assert_eq!(new.steps, [old.steps[2].clone(), old.steps[0].clone()]);
    assert_eq!(new.parameters[0].example, "Ada");
    assert!(!revision_request(&new, "Skip one").contains("Ada"));
    let secret = r#"{"steps": [1], "values": {"word": "hunter2"}}"#;
    for reply in ["No", "} {", r#"{"steps": []}"#, r#"{"steps": [0]}"#, r#"{"steps": [4]}"#, secret] {
        assert_eq!(revised(&old, reply), None, "{reply}");
    }
}

#[test]
fn a_revised_walkthrough_goes_on_from_the_first_step_not_done() {
    let (save, help) = (step_on(Action::Click, SAVE), step_on(Action::Click, HELP));
    let mut player = replay(vec![save.clone(), save.clone(), help]);
    player.next(0);
    player.replace_script(0, script(vec![save.clone(), save.clone()]));
    assert_eq!((player.at(), player.step()), (1, Some(save.clone())));
    player.replace_script(0, script(vec![save]));
    assert_eq!(player.phase(0), Phase::Ended(&Ending::Complete));
}

#[test]
fn a_command_is_all_that_was_said() {
    let commands = ["Okay, next step.", "go back please", "もう一度。", "what is next to Save", ""].map(Command::of);
    assert_eq!(commands, [Some(Command::Next), Some(Command::Back), Some(Command::Repeat), None, None]);
}

#[test]
fn only_a_wish_to_do_something_asks_how() {
    let tasks = "How do I export?|how do you add a user|Show me how to pay|walk me through the checkout|\
        How do I look up an order?|どうやって請求書を送りますか|退会するにはどうすればいいですか|印刷のやり方を教えて|\
        비밀번호를 어떻게 바꾸나요?|환불하려면 어떻게 하면 되나요?|어떻게 해야 돼요?|로그인하는 방법 알려줘|\
        怎么导出|如何更改密码？|怎么样才能退款|我要怎麼登入";
    let questions = "How tough is it?|How do I|How do I look?|How do I know that it is safe?|How do you use my data?|\
        How do you calculate the tax?|Show me how much I owe|税金はどうやって計算されますか|これはどうやって動いているの|\
        料金はどうやって決まるの|가격이 어떻게 되나요?|영업시간이 어떻게 돼요?|배송비는 어떻게 계산되나요?|두 요금제는 어떻게 달라요?|\
        이건 어떻게 작동하나요?|어떻게 생각해?|价格如何？|这个怎么样|怎么这么贵|运费是怎么算的|怎么会失败|这个怎么卖|效果如何呢";
    let misjudged = |all: &'static str, wanted| all.split('|').filter(|it| asks_how(it) != wanted).collect::<Vec<_>>();
    assert_eq!([misjudged(tasks, true), misjudged(questions, false)], [[""; 0]; 2]);
}

#[test]
fn a_tour_of_a_page_is_its_landmarks_and_actions_or_else_its_dialog() {
    let page = r#"<nav aria-label="Site"><a href="/">Home</a><a href="/b">Bills</a></nav>
        <input type="search" aria-label="Search"/>
        <main><h1>Bills</h1><button>New bill</button><button is="disabled">Pay</button></main>"#;
    let stops = |body: &str| {
        let line = |sight: &TourStop| format!("{:?} {:?} {}\n", sight.role, &*sight.name, sight.examples.len());
        tour_stops(&guide_fixtures::snapshot(body)).iter().map(line).collect::<String>()
    };
    expect![[r#"
        Navigation "Site" 2
        Main "" 1
        Searchbox "Search" 0
        Button "New bill" 0
    "#]]
    .assert_eq(&stops(page));
    assert_eq!(stops(&format!(r#"{page}<dialog is="modal"><button>Stay</button></dialog>"#)), "Button \"Stay\" 0\n");
}
