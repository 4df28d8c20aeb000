//! The name that the extension gives its browser profile.

const LONGEST: usize = 64;

/// It becomes part of a file's name, on systems that ignore letter case too.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Profile(String);

impl Profile {
    pub const RULE: &str = "a profile's name is 1 to 64 small letters, digits and hyphens";

    pub fn new(name: &str) -> Option<Self> {
        let is_plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        (is_plain && (1..=LONGEST).contains(&name.len())).then(|| Self(name.to_owned()))
    }

    pub fn name(&self) -> &str {
        &self.0
    }
}
