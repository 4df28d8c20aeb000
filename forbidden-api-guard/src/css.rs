//! CSS loads things only through at-rules and functions, so both are allow-listed.

use cssparser::{ParseError, Parser, Token};

use crate::Finding;
use crate::finding::MOST_FINDINGS;
use crate::policy::CssPolicy;

const MESSAGE: &str = "__MSG_";

/// `text` starts on `first_line` of `file`.
pub(crate) fn check(file: &str, first_line: usize, text: &str, policy: &CssPolicy) -> Vec<Finding> {
    let mut faults = Vec::new();
    walk(&mut Parser::new(text), policy, &mut faults);
    // Chrome puts a locale's words in place of this before it reads the sheet, even in a comment or a string.
    faults.extend((0..).zip(text.lines()).find(|(_, line)| line.contains(MESSAGE)).map(|(at, _)| (at, MESSAGE.into())));
    let finding = |(line, what): (u32, String)| {
        Finding::new(file, Some(first_line + line as usize), format!("CSS {what}"), "the policy does not list it")
    };
    faults.into_iter().map(finding).collect()
}

fn walk(parser: &mut Parser, policy: &CssPolicy, faults: &mut Vec<(u32, String)>) {
    while faults.len() < MOST_FINDINGS
        && let Ok(token) = parser.next().cloned()
    {
        let line = parser.current_source_location().line;
        faults.extend(unlisted(&token, policy).map(|what| (line, what)));
        if opens_block(&token) {
            let inside = parser.parse_nested_block(|inner| -> Result<(), ParseError<()>> {
                walk(inner, policy, faults);
                Ok(())
            });
            if inside.is_err() {
                faults.push((line, "nested too deeply to read".to_owned()));
            }
        }
    }
}

fn opens_block(token: &Token) -> bool {
    matches!(token, Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock)
}

fn unlisted(token: &Token, policy: &CssPolicy) -> Option<String> {
    match token {
        Token::AtKeyword(name) if !policy.rules.has(name) => Some(format!("@{}", &**name)),
        Token::Function(name) if !policy.functions.has(name) => Some(format!("{}()", &**name)),
        Token::UnquotedUrl(url) if !url.starts_with('#') => Some("url()".to_owned()),
        Token::BadUrl(_) | Token::BadString(_) => Some("that is malformed".to_owned()),
        _ => None,
    }
}
