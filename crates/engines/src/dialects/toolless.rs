//! How a model with no tools points: its server holds it to a JSON reply, which stands for a call of `show_guidance`.

use guide_page::excerpt::Excerpt;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::tools::{Call, MOST_REFERENCES, TITLE_LIMIT};

pub(super) const IN_JSON: &str = "\
Here you have no tools, and reply in JSON instead. \"references\" holds those that show_guidance would get, or none if no \
element answers the question. \"title\" names the element. \"words\" is what you say.";
pub(super) const IN_WORDS: &str = "Here you have no tools. Name the element by its label instead.";

/// A model writes the properties in this order, so it has chosen before it speaks.
pub(super) fn schema(page: &Excerpt) -> Value {
    let references: Vec<String> = page.references().iter().map(|element| format!("e{}", element.0)).collect();
    let references = match references.len() {
        0 => json!({ "type": "array", "items": { "type": "string" }, "maxItems": 0 }),
        _ => json!({ "type": "array", "items": { "enum": references }, "maxItems": MOST_REFERENCES }),
    };
    json!({
        "type": "object",
        "properties": { "references": references, "title": { "type": "string", "maxLength": TITLE_LIMIT }, "words": { "type": "string" } },
        "required": ["references", "title", "words"],
        "additionalProperties": false,
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    references: Vec<String>,
    title: String,
    words: String,
}

#[derive(Default)]
pub(super) struct Reply {
    json: String,
    fields: Fields,
}

impl Reply {
    /// Takes a piece of the reply, and gives the words that it adds.
    pub fn push(&mut self, piece: &str) -> String {
        self.json.push_str(piece);
        // A server may ignore the schema, and its model then writes as it likes.
        if !self.json.trim_start().starts_with('{') {
            return piece.to_owned();
        }
        let closed =
            ["", "}", "\"}"].into_iter().find_map(|end| serde_json::from_str(&format!("{}{end}", self.json)).ok());
        let Some(fields) = closed else { return String::new() };
        let before: Fields = std::mem::replace(&mut self.fields, fields);
        self.fields.words.strip_prefix(&before.words).unwrap_or_default().to_owned()
    }

    pub fn call(&self) -> Option<Call> {
        let Fields { references, title, words } = &self.fields;
        let title = if title.trim().is_empty() { words } else { title };
        let arguments = json!({ "references": references, "title": title, "body": words }).to_string();
        (!references.is_empty()).then(|| Call { id: String::new(), name: "show_guidance".to_owned(), arguments })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_stream_and_the_rest_becomes_a_call() {
        let mut reply = Reply::default();
        let json = r#"{ "references": ["e7"], "title": "Pay", "words": "Press \"Pay\" \u00e9." }"#;
        let pieces: Vec<String> =
            json.chars().map(|c| reply.push(&c.to_string())).filter(|it| !it.is_empty()).collect();
        assert_eq!((pieces.concat(), pieces.len()), ("Press \"Pay\" é.".to_owned(), 14));
        assert!(reply.call().is_some_and(|call| call.arguments.contains(r#""references":["e7"]"#)));
    }
}
