//! Every sentence that the extension says, in each of its languages.
//!
//! The catalogues are Fluent files in `locales/`. A message's id is always written out in
//! [`say!`], so that a test can find any that is missing or unused.

mod steps;

use std::cell::{Cell, OnceCell};

use fluent_bundle::{FluentBundle, FluentResource};
use guide_protocol::preferences::Language;

#[doc(hidden)]
pub use fluent_bundle::FluentArgs;
pub use steps::{caption, describe_step, kind};

macro_rules! catalogue {
    ($folder:literal: $($part:literal)*) => {
        concat!($(include_str!(concat!("../locales/", $folder, "/", $part, ".ftl")), "\n"),*)
    };
    ($folder:literal) => { catalogue!($folder: "answers" "notices" "walkthroughs" "notes" "recovery" "panel") };
}

/// In the order of [`Language::ALL`].
const CATALOGUES: [&str; 4] = [catalogue!("en"), catalogue!("ja"), catalogue!("ko"), catalogue!("zh")];

thread_local! {
    static LANGUAGE: Cell<Language> = Cell::default();
    static BUNDLES: [OnceCell<FluentBundle<FluentResource>>; 4] = Default::default();
}

/// `say!("step-of", step = 2, steps = 5)`. An argument is a number or a string, and is only ever text.
#[macro_export]
macro_rules! say {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::format($id, &$crate::FluentArgs::from_iter::<[(&str, $crate::Argument); _]>([$((stringify!($name), $value.into())),*]))
    };
}

#[doc(hidden)]
pub type Argument<'a> = fluent_bundle::FluentValue<'a>;

/// For all that is said on this thread from now on.
pub fn set_language(language: Language) {
    LANGUAGE.set(language);
}

#[doc(hidden)]
pub fn format(id: &str, arguments: &FluentArgs) -> String {
    let own = format_in(LANGUAGE.get(), id, arguments);
    own.or_else(|| format_in(Language::En, id, arguments)).unwrap_or_else(|| id.to_owned())
}

/// The helper words its notices in English. One that the catalogue has word for word is translated,
/// and so is one that fits a `helper-says-` message with a single variable. Any other stays as it is.
pub fn translate(english: &str) -> String {
    word_for_word(english).or_else(|| with_variable(english)).unwrap_or_else(|| english.to_owned())
}

fn word_for_word(english: &str) -> Option<String> {
    english_lines().find(|(_, text)| *text == english).map(|(id, _)| format(id, &FluentArgs::new()))
}

fn with_variable(english: &str) -> Option<String> {
    english_lines().filter(|(id, _)| id.starts_with("helper-says-")).find_map(|(id, text)| {
        let (before, rest) = text.split_once("{ $")?;
        let (name, after) = rest.split_once(" }")?;
        let value = english.strip_prefix(before)?.strip_suffix(after)?;
        // The value may be a message itself, such as a fault.
        let value = word_for_word(value).unwrap_or_else(|| value.to_owned());
        Some(format(id, &FluentArgs::from_iter([(name, value)])))
    })
}

/// The id and text of each message that is on one line.
fn english_lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    CATALOGUES[0].lines().filter_map(|line| line.split_once(" = "))
}

fn format_in(language: Language, id: &str, arguments: &FluentArgs) -> Option<String> {
    BUNDLES.with(|bundles| {
        let bundle = bundles[language as usize].get_or_init(|| load(language));
        Some(bundle.format_pattern(bundle.get_message(id)?.value()?, Some(arguments), &mut Vec::new()).into_owned())
    })
}

fn load(language: Language) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new(language.tag().parse().into_iter().collect());
    // The marks that isolate an argument would be copied and read aloud along with it.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(CATALOGUES[language as usize].to_owned());
    bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
    bundle
}
