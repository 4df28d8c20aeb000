//! Strings that have the shape of a credential, in a file of any kind.

use regex::bytes::{Regex, RegexBuilder};

use crate::finding::line_at;
use crate::{Finding, Policy};

pub(crate) struct Secrets(Vec<(String, Regex)>);

impl Secrets {
    pub fn new(policy: &Policy) -> Self {
        let compile = |shape| RegexBuilder::new(shape).unicode(false).build().expect("the policy's shapes compile");
        Self(policy.native.secrets.iter().map(|(kind, shape)| (kind.clone(), compile(shape))).collect())
    }

    /// A finding never quotes the secret, since build logs are public.
    pub fn check(&self, file: &str, bytes: &[u8]) -> Vec<Finding> {
        let finding = |(kind, shape): &(String, Regex)| {
            let offset = shape.find(bytes)?.start();
            let line = str::from_utf8(bytes).is_ok().then(|| line_at(bytes, offset));
            Some(Finding::new(file, line, "secret", format!("byte {offset} starts what looks like: {kind}")))
        };
        self.0.iter().filter_map(finding).collect()
    }
}
