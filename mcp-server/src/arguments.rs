//! A tool's parameters. One description gives both the schema and the check.

use serde_json::{Map, Value, json};

use crate::paging::{Size, USUAL_BYTES};
use crate::reply::Failure;
use crate::text::{quoted, shortened};

pub struct Parameter {
    pub name: &'static str,
    pub kind: Kind,
    pub description: &'static str,
}

pub enum Kind {
    Flag,
    /// The least and the most.
    Integer(i64, i64),
    /// Of at most this many characters.
    Text(usize),
}

pub const PART: Parameter =
    Parameter { name: "part", kind: Kind::Integer(1, 1_000_000), description: "Which part of a long answer, from 1." };
pub const MAX_BYTES: Parameter = Parameter {
    name: "max_bytes",
    kind: Kind::Integer(4000, 200_000),
    description: "The size of a part. The default, 10000, is safe in every client.",
};

impl Parameter {
    fn schema(&self) -> Value {
        let description = self.description;
        match self.kind {
            Kind::Flag => json!({ "type": "boolean", "description": description }),
            Kind::Integer(least, most) => {
                json!({ "type": "integer", "minimum": least, "maximum": most, "description": description })
            }
            Kind::Text(longest) => json!({ "type": "string", "maxLength": longest, "description": description }),
        }
    }

    fn check(&self, value: &Value) -> Result<(), Failure> {
        let (is_right, wanted) = match self.kind {
            Kind::Flag => (value.is_boolean(), "true or false".to_owned()),
            Kind::Integer(least, most) => (
                integer(value).is_some_and(|number| (least..=most).contains(&number)),
                format!("a whole number from {least} to {most}"),
            ),
            Kind::Text(longest) => (
                value.as_str().is_some_and(|text| text.chars().count() <= longest),
                format!("a string of at most {longest} characters"),
            ),
        };
        if is_right {
            Ok(())
        } else {
            Err(Failure::new(format!("`{}` must be {wanted}. Correct it or leave it out.", self.name)))
        }
    }
}

/// JSON Schema counts the number `2.0` as an integer.
fn integer(value: &Value) -> Option<i64> {
    value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

pub fn schema(parameters: &[Parameter]) -> Map<String, Value> {
    let properties = parameters.iter().map(|parameter| (parameter.name, parameter.schema())).collect();
    let schema = [("type", "object".into()), ("properties", properties), ("additionalProperties", false.into())];
    schema.into_iter().map(|(key, value): (&str, Value)| (key.to_owned(), value)).collect()
}

pub struct Arguments(Map<String, Value>);

impl Arguments {
    /// Models fill in what they mean to leave out with null or an empty string.
    pub fn check(mut given: Map<String, Value>, parameters: &[Parameter]) -> Result<Self, Failure> {
        given.retain(|_, value| !value.is_null() && value.as_str().is_none_or(|text| !text.trim().is_empty()));
        for (name, value) in &given {
            let Some(parameter) = parameters.iter().find(|parameter| parameter.name == name) else {
                let known: Vec<&str> = parameters.iter().map(|parameter| parameter.name).collect();
                let name = quoted(&shortened(name, 40));
                return Err(Failure::new(format!(
                    "There is no argument {name}. This tool takes: {}.",
                    known.join(", ")
                )));
            };
            parameter.check(value)?;
        }
        Ok(Self(given))
    }

    pub fn flag(&self, parameter: &Parameter) -> bool {
        self.0.get(parameter.name).and_then(Value::as_bool).unwrap_or_default()
    }

    pub fn integer<T: TryFrom<i64>>(&self, parameter: &Parameter) -> Option<T> {
        integer(self.0.get(parameter.name)?)?.try_into().ok()
    }

    pub fn text(&self, parameter: &Parameter) -> Option<&str> {
        self.0.get(parameter.name)?.as_str()
    }

    pub fn part(&self) -> usize {
        self.integer(&PART).unwrap_or(1)
    }

    pub fn room(&self) -> Size {
        Size::of_content(self.integer(&MAX_BYTES).unwrap_or(USUAL_BYTES))
    }
}
