//! The catalogues agree with each other, with the code that uses them and with the manifest.

mod notices;
mod reading;

use std::collections::BTreeSet;

use guide_i18n::{FluentArgs, helper_notice, set_language};
use guide_protocol::preferences::Language;
use reading::fluent::Catalogue;
use reading::rust::calls;
use reading::{entries, in_repository, read};

const TRANSLATIONS: [(&str, Language); 3] = [("ja", Language::Ja), ("ko", Language::Ko), ("zh", Language::Zh)];

/// Names, which are the same in every language.
const UNTRANSLATED: [&str; 3] = ["panel-name", "panel-eyes", "panel-export-recorder"];

#[track_caller]
fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<String> = faults.into_iter().collect();
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn every_catalogue_parses_and_has_each_id_once() {
    assert_none(["en", "ja", "ko", "zh"].into_iter().flat_map(|folder| Catalogue::of(folder).faults));
}

#[test]
fn each_language_has_the_english_ids_with_the_same_variables() {
    let english = Catalogue::of("en");
    let mut faults = Vec::new();
    for (folder, _) in TRANSLATIONS {
        let own = Catalogue::of(folder);
        for id in english.messages.keys().chain(own.messages.keys()).collect::<BTreeSet<_>>() {
            let (wanted, found) = (english.variables(id), own.variables(id));
            if wanted != found || wanted.is_none() {
                faults.push(format!("{id}: en has {wanted:?}, and {folder} has {found:?}"));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn no_translation_is_english_left_in_place() {
    let english = Catalogue::of("en");
    let mut faults = Vec::new();
    for (folder, _) in TRANSLATIONS {
        for (id, message) in Catalogue::of(folder).messages {
            let text = message.texts.concat();
            let is_same = english.messages.get(&id).is_some_and(|english| english.texts == message.texts);
            let is_english = is_same && text.contains(char::is_alphabetic);
            if is_english && !UNTRANSLATED.contains(&id.as_str()) {
                faults.push(format!("{folder}: {id} is still “{text}”"));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn every_message_on_disk_is_built_in() {
    for (folder, language) in [("en", Language::En)].into_iter().chain(TRANSLATIONS) {
        set_language(language);
        let fixed = Catalogue::of(folder).messages.into_iter();
        let fixed = fixed.filter(|(_, message)| message.variables.is_empty() && message.references.is_empty());
        for (id, message) in fixed {
            assert_eq!(guide_i18n::format(&id, &FluentArgs::new()), message.texts.concat(), "{folder}: {id}");
        }
    }
}

#[test]
fn every_call_names_a_message_and_passes_exactly_its_variables() {
    let english = Catalogue::of("en");
    assert_none(calls().into_iter().filter_map(|call| match english.variables(&call.id) {
        None => Some(format!("{}: there is no message {}", call.file.display(), call.id)),
        Some(wanted) if wanted != call.variables => {
            Some(format!("{}: {} takes {wanted:?}, not {:?}", call.file.display(), call.id, call.variables))
        }
        Some(_) => None,
    }));
}

#[test]
fn every_message_is_used() {
    let english = Catalogue::of("en");
    let included = english.messages.values().flat_map(|message| message.references.clone());
    let used: BTreeSet<String> = calls().into_iter().map(|call| call.id).chain(included).collect();
    let unused = english.messages.keys().filter(|id| !used.contains(*id));
    assert_none(unused.map(|id| format!("{id} is never said")));
}

/// Each variant has a message of its own, so one that `notices::examples` lacks leaves a message unsaid.
#[test]
fn every_notice_of_the_helper_is_worded_in_every_language_with_its_arguments() {
    for (folder, language) in [("en", Language::En)].into_iter().chain(TRANSLATIONS) {
        set_language(language);
        let mut unsaid = Catalogue::of(folder).messages;
        unsaid.retain(|id, _| id.starts_with("helper-says-"));
        for (notice, arguments) in notices::examples() {
            let text = helper_notice(&notice);
            assert!(!text.contains('{'), "{folder}: {text}");
            assert!(arguments.iter().all(|argument| text.contains(argument)), "{folder}: {text} lacks {arguments:?}");
            let said = unsaid.iter().find(|(_, message)| message.texts.iter().all(|part| text.contains(part)));
            let id = said.unwrap_or_else(|| panic!("{folder}: no message of its own for {notice:?}")).0.clone();
            unsaid.remove(&id);
        }
        assert_none(unsaid.into_keys().map(|id| format!("{folder}: no example says {id}")));
    }
}

#[test]
fn chromes_catalogues_have_the_same_keys_and_cover_the_manifest() {
    let keys = |json: String| -> BTreeSet<String> {
        // Prettier keeps a top-level key at the start of a line, two spaces in.
        json.lines().filter_map(|line| Some(line.strip_prefix("  \"")?.split_once('"')?.0.to_owned())).collect()
    };
    let english = keys(read(&in_repository("extension/static/_locales/en/messages.json")));
    assert!(english.contains("description"), "{english:?}");
    for folder in entries(&in_repository("extension/static/_locales")) {
        assert_eq!(keys(read(&folder.join("messages.json"))), english, "{}", folder.display());
    }
    let manifest = read(&in_repository("extension/static/manifest.json"));
    let named = manifest.split("__MSG_").skip(1).filter_map(|rest| rest.split("__").next());
    assert_none(named.filter(|key| !english.contains(*key)).map(|key| format!("there is no message {key}")));
    // Chrome refuses to load an extension that has catalogues and names no default.
    assert!(manifest.contains(r#""default_locale": "en""#), "the manifest has no default_locale");
}
