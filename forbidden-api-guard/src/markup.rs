//! HTML and SVG: listed elements and attributes, no inline script, and no file but the extension's.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::finding::{MOST_FINDINGS, line_at};
use crate::{Finding, Folder, Policy, css};

const UNLISTED: &str = "the policy does not list it";
/// The tokenizer is not told which elements hold raw text, where a browser would end a tag sooner.
const HIDES_MARKUP: &str = "it holds a `<`, which a browser may read as a tag";

/// What, and why not.
type Fault = (String, &'static str);

struct Page<'a> {
    file: &'a str,
    policy: &'a Policy,
    extension: &'a Folder,
}

pub(crate) fn check(file: &str, text: &str, policy: &Policy, extension: &Folder) -> Vec<Finding> {
    let page = Page { file, policy, extension };
    let mut findings = Vec::new();
    let mut offset = 0;
    let mut in_script = false;
    for Ok(token) in Tokenizer::new_with_emitter(text, DefaultEmitter::<usize>::new_with_span()) {
        offset = start_of(&token).unwrap_or(offset);
        let mut faults = page.faults(&token);
        if in_script && !matches!(&token, Token::EndTag(tag) if **tag.name == *b"script") {
            faults.push(("inline script".to_owned(), "a script element must be empty"));
        }
        in_script = matches!(&token, Token::StartTag(tag) if **tag.name == *b"script");
        let finding = |(what, why)| Finding::new(file, Some(line_at(text.as_bytes(), offset)), what, why);
        findings.extend(faults.into_iter().take(MOST_FINDINGS).map(finding));
        if findings.len() >= MOST_FINDINGS {
            break;
        }
    }
    findings
}

fn start_of(token: &Token<usize>) -> Option<usize> {
    match token {
        Token::StartTag(tag) => Some(tag.span.start),
        Token::String(text) | Token::Comment(text) => Some(text.span.start),
        Token::Error(error) => Some(error.span.start),
        _ => None,
    }
}

impl Page<'_> {
    fn faults(&self, token: &Token<usize>) -> Vec<Fault> {
        match token {
            Token::StartTag(tag) => self.tag_faults(tag),
            Token::Comment(text) if text.contains(&b'<') => vec![("comment".to_owned(), HIDES_MARKUP)],
            // In XML a doctype can declare entities that expand to markup.
            Token::Doctype(_) if self.file.ends_with(".svg") => vec![("doctype".to_owned(), UNLISTED)],
            Token::Error(error) => vec![(format!("markup error {}", error.value), "the guard does not guess")],
            Token::ProcessingInstruction(_) => vec![("processing instruction".to_owned(), UNLISTED)],
            Token::Comment(_) | Token::Doctype(_) | Token::EndTag(_) | Token::String(_) => Vec::new(),
        }
    }

    fn tag_faults(&self, tag: &StartTag<usize>) -> Vec<Fault> {
        let element = String::from_utf8_lossy(&tag.name);
        if !self.policy.markup.elements.has(&element) {
            return vec![(format!("<{element}>"), UNLISTED)];
        }
        let mut faults = Vec::new();
        for (name, value) in &tag.attributes {
            let (name, value) = (String::from_utf8_lossy(name), String::from_utf8_lossy(value));
            faults
                .extend(self.attribute_fault(&element, &name, &value).map(|why| (format!("<{element} {name}>"), why)));
        }
        if element == "script" && !self.loads_as_checked(tag) {
            let why = "it must load a listed script, with type=\"module\" unless that has a namespace";
            faults.push(("<script>".to_owned(), why));
        }
        faults
    }

    fn attribute_fault(&self, element: &str, name: &str, value: &str) -> Option<&'static str> {
        let markup = &self.policy.markup;
        let qualified = format!("{element}/{name}");
        if value.contains('<') {
            Some(HIDES_MARKUP)
        } else if markup.files.has(&qualified) {
            self.own_file(value).is_none().then_some("it does not name a file of the extension")
        } else if markup.paints.has(name) {
            (!css::check(self.file, 1, value, &self.policy.css).is_empty()).then_some("it is not a plain paint")
        } else if let Some(values) = markup.values.get(&qualified) {
            (!values.has(value)).then_some("the policy does not list this value")
        } else {
            (!markup.inert.has(name) && !name.starts_with("aria-")).then_some(UNLISTED)
        }
    }

    /// A module run as a classic script would have other scopes than those that were analysed.
    fn loads_as_checked(&self, tag: &StartTag<usize>) -> bool {
        let attribute = |name: &str| tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value));
        let script =
            attribute("src").and_then(|src| self.own_file(&src)).and_then(|file| self.policy.script.get(&file));
        script.is_some_and(|script| script.namespace.is_some() != attribute("type").is_some())
    }

    fn own_file(&self, address: &str) -> Option<String> {
        let is_plain = address.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/._-".contains(&byte));
        let folder = &self.file[..self.file.rfind('/').map_or(0, |slash| slash + 1)];
        let path = address.strip_prefix('/').map_or_else(|| format!("{folder}{address}"), str::to_owned);
        (is_plain && self.extension.get(&path).is_some()).then_some(path)
    }
}
