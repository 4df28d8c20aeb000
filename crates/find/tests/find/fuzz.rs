//! The bodies of the fuzz targets, run briefly on seeded input.

#[path = "../../../../tools/fuzz/bodies/message.rs"]
mod message;
#[path = "../../../../tools/fuzz/bodies/raw_tree.rs"]
mod raw_tree;
use fastrand::Rng;

const ROUNDS: usize = 3000;

fn damaged(sound: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..rng.usize(1..4) {
        let (at, from) = (rng.usize(..bytes.len()), rng.usize(..sound.len()));
        match rng.u8(..3) {
            0 => bytes[at] = rng.u8(..),
            1 => bytes[at] = sound[from],
            _ => drop(bytes.splice(at..=at, sound[from..].iter().copied().take(rng.usize(1..20)))),
        }
    }
    bytes
}

#[test]
fn a_damaged_message_is_read_or_refused() {
    let mut rng = Rng::with_seed(1);
    for sound in [r#"{"type":"hello","protocol":1}"#, r#"{"type":"listen","id":4294967295,"more":[{}]}"#] {
        for _ in 0..ROUNDS {
            message::check(&damaged(sound.as_bytes(), &mut rng));
        }
    }
}

#[test]
fn a_damaged_raw_tree_gives_a_sound_snapshot() {
    let sound = guide_fixtures::json(
        r#"<label for="a">密码：<b>é12345</b></label><input id="a"/><details><summary>PIN 1234</summary></details>
           <table><tr><th>Account no.</th></tr><tr><td>12–34 56 é</td></tr></table>"#,
        1,
    );
    let mut rng = Rng::with_seed(2);
    for _ in 0..ROUNDS {
        raw_tree::check(&damaged(sound.as_bytes(), &mut rng));
    }
}

#[test]
fn any_tree_gives_a_sound_snapshot() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..ROUNDS {
        let bytes: Vec<u8> = (0..rng.usize(..400)).map(|_| if rng.u8(..8) == 0 { 0 } else { rng.u8(..) }).collect();
        raw_tree::check(&bytes);
    }
}
