//! The only two things a model can do, and the check that every call goes through.

use guide_page::excerpt::Excerpt;
use guide_page::raw::ElementId;
use guide_page::sanitize::one_line;
use guide_protocol::conversation::Pointing;
use serde::Deserialize;
use serde_json::{Value, json};

pub(crate) const MOST_REFERENCES: usize = 3;
/// In characters.
pub(crate) const TITLE_LIMIT: usize = 60;
const BODY_LIMIT: usize = 240;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    pub id: String,
    pub name: String,
    /// The arguments as JSON, unless the model got it wrong.
    pub arguments: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CallResult {
    pub call: Call,
    pub output: String,
    pub is_error: bool,
}

/// Each tool's name, description and JSON schema, given to `shape` to put in an engine's form.
pub(crate) fn declarations(shape: impl Fn(&str, &str, Value) -> Value) -> Vec<Value> {
    // Ollama drops `maxLength`, so the limit is in words too.
    let text =
        |limit| json!({ "type": "string", "maxLength": limit, "description": format!("At most {limit} characters") });
    let show = json!({
        "type": "object",
        "properties": {
            "references": {
                "type": "array",
                "items": { "type": "string" },
                "minItems": 1,
                "maxItems": MOST_REFERENCES,
                "description": "References from the page, such as \"e12\", best first",
            },
            "title": text(TITLE_LIMIT),
            "body": text(BODY_LIMIT),
            "step": { "type": "integer", "description": "In a task of several steps, which one this is" },
            "steps": { "type": "integer", "description": "How many steps the task has" },
        },
        "required": ["references", "title", "body"],
        "additionalProperties": false,
    });
    vec![
        shape("show_guidance", "Put a beacon on up to three elements, with a small card beside it.", show),
        shape("clear_guidance", "Remove the beacons.", json!({ "type": "object", "properties": {} })),
    ]
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Show {
    references: Vec<String>,
    title: String,
    #[serde(default)]
    body: String,
    step: Option<i64>,
    steps: Option<i64>,
}

/// What to draw, or why not, in words for the model.
pub(crate) fn check(call: &Call, page: &Excerpt) -> Result<Option<Pointing>, String> {
    match call.name.as_str() {
        "show_guidance" => show(&call.arguments, page).map(Some),
        "clear_guidance" => Ok(None),
        _ => Err("there is no such tool. You have only show_guidance and clear_guidance, and cannot act on the page"
            .to_owned()),
    }
}

fn show(arguments: &str, page: &Excerpt) -> Result<Pointing, String> {
    let Show { references, title, body, step, steps } =
        serde_json::from_str(arguments).map_err(|_| "the arguments are not JSON that fits the tool's schema")?;
    if !(1..=MOST_REFERENCES).contains(&references.len()) {
        return Err(format!("give 1 to {MOST_REFERENCES} references"));
    }
    let mut elements: Vec<ElementId> = Vec::new();
    for (reference, position) in references.iter().zip(1..) {
        let number = reference.trim_matches(['[', ']', ' ']).strip_prefix('e').and_then(|number| number.parse().ok());
        let element = number.map(ElementId).filter(|&element| page.shows(element));
        let element =
            element.ok_or_else(|| format!("reference number {position} is not on the page you were given"))?;
        if !elements.contains(&element) {
            elements.push(element);
        }
    }
    let (title, body) = (shortened(&title, TITLE_LIMIT), shortened(&body, BODY_LIMIT));
    if title.is_empty() {
        return Err("give a title".to_owned());
    }
    // A small model may count wildly, which is no reason to lose its beacon.
    let [step, steps] = [step, steps].map(|count| u8::try_from(count?).ok());
    let progress = step.zip(steps).filter(|&(step, steps)| (1..=steps).contains(&step));
    Ok(Pointing { references: elements, title, body, progress })
}

/// Asking again for fewer words would cost a round.
fn shortened(text: &str, limit: usize) -> String {
    let text = one_line(text);
    if text.chars().count() > limit { text.chars().take(limit - 1).chain(['…']).collect() } else { text }
}
