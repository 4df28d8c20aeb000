//! XPath for what a Recorder file has no other way to say: a row, and that there must be just one match.

use super::target::Words;

const DECLARED_ROW: &str = r#"*[self::tr or self::li or @role="row" or @role="listitem"]"#;
const SHOWN: &str = r#"[not(ancestor-or-self::*[@hidden or @inert or @aria-hidden="true"])]"#;

/// XPath has no escapes, so a quote is joined in.
fn literal(text: &str) -> String {
    if text.contains('"') {
        format!("concat(\"{}\")", text.replace('"', "\", '\"', \""))
    } else {
        format!("\"{text}\"")
    }
}

/// Spaces do not count, since markup may put them anywhere.
fn says(node: &str, words: Words) -> String {
    let own = format!("translate(normalize-space({node}), \" \u{A0}\", \"\")");
    let wanted = literal(&words.text.split_whitespace().collect::<String>());
    if words.is_start { format!("starts-with({own}, {wanted})") } else { format!("{own}={wanted}") }
}

pub(super) fn tagged(tag: &str) -> String {
    if tag.is_empty() { "*".to_owned() } else { format!("*[local-name()={}]", literal(tag)) }
}

/// A step to the innermost element of that tag which goes by these words.
pub(super) fn named(tag: &str, name: Words, is_field: bool) -> String {
    let kind = tagged(tag);
    let (label, said) = (says("@aria-label", name), says(".", name));
    let own = if is_field && tag != "label" {
        let around = format!("ancestor::label[.//text()[{said}]]");
        let beside = format!("@id=//label[{said}]/@for or @aria-labelledby=//*[{said}]/@id");
        format!("{around} or {beside} or {}", says("@placeholder", name))
    } else {
        let pictured = format!("not(normalize-space()) and (.//*/@aria-label | .//*/@alt)[{said}]");
        format!("({said} and not(.//{kind}[{said}])) or ({pictured}) or {}", says("@value", name))
    };
    format!("{kind}[{label} or (not(@aria-label) and ({own} or {}))]{SHOWN}", says("@title", name))
}

/// A step to the smallest box that holds these phrases and `control`, unless that is a list with them in two rows.
pub(super) fn row(phrases: &[Words], control: &str) -> String {
    let holds = |&words: &Words| format!("[(.//text() | .//@aria-label | .//@alt | .//@title)[{}]]", says(".", words));
    let worded: String = phrases.iter().map(holds).collect();
    let both = format!("{worded}[.//{control}]");
    let apart = format!(".//{DECLARED_ROW}{worded} and .//{DECLARED_ROW}[.//{control}]");
    // Cards have no role, and are known by being alike and by each having words of its own.
    let own_words = r#".//text()[normalize-space()][not(ancestor::*[self::button or self::a or @role="button"])]"#;
    let (card, other) = (format!("*{worded}"), format!("*[not(self::td)][.//{control}][{own_words}]"));
    let alike = format!("{other} and name({card})=name({other}) and string({card}/@class)=string({other}/@class)");
    format!("*{both}[not(.//*{both})][not({apart})][not({alike})]")
}

/// An XPath that matches only if `path` has exactly one match.
pub(super) fn only(path: &str) -> String {
    format!("({path})[last()=1]")
}
