//! Simple CSS selectors: reading one, finding what it selects, and escaping the parts of a new one.

use std::iter::Peekable;
use std::str::Chars;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::{Error, StrDeserializer};

use super::page::{Markup, Page};
use crate::raw::Attribute;

/// One bit of a mask stands for each step.
pub(super) const MOST_STEPS: usize = 64;
/// In bytes.
const LONGEST: usize = 2000;

enum Test {
    Tag(String),
    Class(String),
    Attribute(Attribute, Option<String>),
    NthChild(u32),
    NthOfType(u32),

    Host,
    Root,
}

#[derive(Default)]
struct Step {
    /// It follows `>`.
    is_child: bool,
    tests: Vec<Test>,
}

pub(super) struct Css(Vec<Step>);

type Source<'a> = Peekable<Chars<'a>>;

impl Css {
    /// Gives nothing for a selector that uses more than tags, ids, classes, attributes that the probe reports,
    /// `:nth-child`, `:nth-of-type`, and the child and descendant combinators.
    pub fn parse(text: &str) -> Option<Self> {
        let mut source = Some(text.trim_start()).filter(|text| text.len() <= LONGEST)?.chars().peekable();
        let mut steps = Vec::new();
        while source.peek().is_some() {
            let mut step = Step { is_child: source.next_if_eq(&'>').is_some(), ..Step::default() };
            skip_spaces(&mut source);
            let is_any = source.next_if_eq(&'*').is_some();
            while source.peek().is_some_and(|&c| c != ' ' && c != '>') {
                step.tests.push(test(&mut source)?);
            }
            skip_spaces(&mut source);
            steps.push(Some(step).filter(|step| is_any || !step.tests.is_empty())?);
        }
        (1..=MOST_STEPS).contains(&steps.len()).then_some(Self(steps))
    }

    /// What it selects in any root. With `pierce`, a host counts as its shadow root's parent, as in Playwright.
    pub fn select(&self, page: &Page, pierce: bool) -> Vec<usize> {
        let from_host = u64::from(matches!(self.0[0].tests[..], [Test::Host]));
        // The steps that end at each element, and those that end at it or above it.
        let mut reached: Vec<(u64, u64)> = Vec::with_capacity(page.elements.len());
        for element in &page.elements {
            let markup = &element.markup;
            let parent = markup.parent.or(markup.host.filter(|&host| pierce && !page.is_frame(host)));
            let (at_parent, above) = parent.map_or((from_host, from_host), |parent| reached[parent]);
            let mut here = 0;
            for (number, step) in self.0.iter().enumerate() {
                let follows = number == 0 || (if step.is_child { at_parent } else { above }) >> (number - 1) & 1 == 1;
                here |= u64::from(follows && step.tests.iter().all(|test| passes(page, markup, test))) << number;
            }
            reached.push((here, above | here));
        }
        (0..reached.len()).filter(|&index| reached[index].0 >> (self.0.len() - 1) == 1).collect()
    }
}

fn passes(page: &Page, markup: &Markup, test: &Test) -> bool {
    match test {
        Test::Tag(tag) => page.strings[markup.tag].eq_ignore_ascii_case(tag),
        Test::Class(class) => markup.classes.iter().any(|&own| page.strings[own] == **class),
        Test::Attribute(name, value) => markup.attributes.iter().any(|(attribute, own)| {
            attribute == name && value.as_ref().is_none_or(|value| !own.is_empty() && page.strings[*own] == **value)
        }),
        Test::NthChild(number) => markup.nth_child == *number,
        Test::NthOfType(number) => markup.nth_of_type == *number,
        Test::Host => false,
        Test::Root => markup.parent.is_none() && markup.host.is_none_or(|host| page.is_frame(host)),
    }
}

fn skip_spaces(source: &mut Source) {
    while source.next_if_eq(&' ').is_some() {}
}

fn test(source: &mut Source) -> Option<Test> {
    Some(match source.next_if(|c| matches!(c, '#' | '.' | '[' | ':')) {
        Some('#') => Test::Attribute(Attribute::Id, Some(name(source)?)),
        Some('.') => Test::Class(name(source)?),
        Some('[') => attribute_test(source)?,
        Some(_) => match name(source)?.as_str() {
            "first-child" => Test::NthChild(1),
            "first-of-type" => Test::NthOfType(1),
            "host" => Test::Host,
            "nth-child" => Test::NthChild(argument(source)?),
            "nth-of-type" => Test::NthOfType(argument(source)?),
            "root" => Test::Root,
            _ => return None,
        },
        None => Test::Tag(name(source)?),
    })
}

fn attribute_test(source: &mut Source) -> Option<Test> {
    let spelling = name(source)?;
    let spelling: StrDeserializer<Error> = spelling.as_str().into_deserializer();
    let attribute = Attribute::deserialize(spelling).ok()?;
    let value = if source.next_if_eq(&'=').is_some() { Some(value(source)?) } else { None };
    source.next_if_eq(&']').map(|_| Test::Attribute(attribute, value))
}

fn value(source: &mut Source) -> Option<String> {
    let Some(quote) = source.next_if(|c| matches!(c, '"' | '\'')) else { return name(source) };
    let value = unescaped(source, |c| c != quote)?;
    source.next().map(|_| value)
}

fn argument(source: &mut Source) -> Option<u32> {
    source.next_if_eq(&'(')?;
    let number = name(source)?.parse().ok()?;
    source.next_if_eq(&')').map(|_| number)
}

fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_') || !c.is_ascii()
}

fn name(source: &mut Source) -> Option<String> {
    unescaped(source, is_name_part).filter(|name| !name.is_empty())
}

fn unescaped(source: &mut Source, goes_on: impl Fn(char) -> bool) -> Option<String> {
    let mut text = String::new();
    while let Some(c) = source.next_if(|&c| c == '\\' || goes_on(c)) {
        text.push(if c == '\\' { escape(source)? } else { c });
    }
    Some(text)
}

fn escape(source: &mut Source) -> Option<char> {
    let digits: String = std::iter::from_fn(|| source.next_if(char::is_ascii_hexdigit)).take(6).collect();
    if digits.is_empty() {
        return source.next();
    }
    source.next_if_eq(&' ');
    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)
}

/// As `CSS.escape` does, for a string with no control characters.
pub(super) fn escaped(name: &str) -> String {
    let escape = |(at, c): (usize, char)| {
        if c.is_ascii_digit() && matches!(&name[..at], "" | "-") {
            format!("\\{:x} ", u32::from(c))
        } else if is_name_part(c) && name != "-" {
            c.to_string()
        } else {
            format!("\\{c}")
        }
    };
    name.char_indices().map(escape).collect()
}

pub(super) fn quoted(value: &str) -> String {
    format!("\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\""))
}
