//! What each message of a catalogue is made of.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use super::{entries, in_repository, read};

#[derive(Default)]
pub struct Message {
    /// The fixed pieces, between placeables.
    pub texts: Vec<String>,
    pub variables: BTreeSet<String>,
    pub references: BTreeSet<String>,
}

pub struct Catalogue {
    pub messages: BTreeMap<String, Message>,
    /// Syntax errors, duplicates, and anything that `say!` could not reach.
    pub faults: Vec<String>,
}

impl Catalogue {
    pub fn of(language: &str) -> Self {
        let mut catalogue = Self { messages: BTreeMap::new(), faults: Vec::new() };
        for path in entries(&in_repository("crates/i18n/locales").join(language)) {
            let source = read(&path);
            let resource = fluent_syntax::parser::parse(source.as_str()).unwrap_or_else(|(with_junk, _)| with_junk);
            for entry in resource.body {
                if let Err(fault) = catalogue.add(entry) {
                    catalogue.faults.push(format!("{}: {fault}", path.display()));
                }
            }
        }
        catalogue
    }

    fn add(&mut self, entry: Entry<&str>) -> Result<(), String> {
        match entry {
            Entry::Message(entry) => {
                let id = entry.id.name;
                let mut message = Message::default();
                message.add_pattern(&entry.value.ok_or_else(|| format!("{id} has no text"))?);
                self.messages.insert(id.to_owned(), message).map_or(Ok(()), |_| Err(format!("{id} is there twice")))
            }
            Entry::Junk { content } => Err(format!("not Fluent: {content}")),
            Entry::Term(term) => Err(format!("-{} is a term; make it a message", term.id.name)),
            Entry::Comment(_) | Entry::GroupComment(_) | Entry::ResourceComment(_) => Ok(()),
        }
    }

    /// With those of the messages that it includes.
    pub fn variables(&self, id: &str) -> Option<BTreeSet<String>> {
        let message = self.messages.get(id)?;
        let mut variables = message.variables.clone();
        for reference in &message.references {
            variables.extend(self.variables(reference)?);
        }
        Some(variables)
    }
}

impl Message {
    fn add_pattern(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.texts.push((*value).to_owned()),
                PatternElement::Placeable { expression: Expression::Inline(inline) } => self.add_inline(inline),
                PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                    self.add_inline(selector);
                    for variant in variants {
                        self.add_pattern(&variant.value);
                    }
                }
            }
        }
    }

    fn add_inline(&mut self, inline: &InlineExpression<&str>) {
        match inline {
            InlineExpression::VariableReference { id } => _ = self.variables.insert(id.name.to_owned()),
            InlineExpression::MessageReference { id, .. } => _ = self.references.insert(id.name.to_owned()),
            InlineExpression::StringLiteral { value } => self.texts.push((*value).to_owned()),
            other => panic!("the bundle has no functions or terms: {other:?}"),
        }
    }
}
