//! Loads the catalogues, and formats a message in the language that is set.

use std::cell::{Cell, OnceCell};

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use guide_protocol::preferences::Language;

macro_rules! catalogue {
    ($language:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $language))
    };
}

/// Deflated by `build.rs`, in the order of [`Language::ALL`].
const CATALOGUES: [&[u8]; 4] = [catalogue!("en"), catalogue!("ja"), catalogue!("ko"), catalogue!("zh")];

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

/// Sets the language of every later message on this thread. Until then it is English.
pub fn set_language(language: Language) {
    LANGUAGE.set(language);
}

#[doc(hidden)]
pub fn format(id: &str, arguments: &FluentArgs) -> String {
    let own = format_in(LANGUAGE.get(), id, arguments);
    own.or_else(|| format_in(Language::En, id, arguments)).unwrap_or_else(|| id.to_owned())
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
    let bytes = miniz_oxide::inflate::decompress_to_vec(CATALOGUES[language as usize]).expect("build.rs deflated it");
    let resource = FluentResource::try_new(String::from_utf8(bytes).expect("build.rs read it as text"));
    bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
    bundle
}
