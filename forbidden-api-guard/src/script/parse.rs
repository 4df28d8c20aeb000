//! Parses a script and resolves its scopes, within limits of size, depth and time.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{Semantic, SemanticBuilder};
use oxc_span::SourceType;

use super::dialect::Dialect;
use super::uses::{self, Use};

const MOST_BYTES: usize = 128 << 10;
const MOST_DEPTH: usize = 200;
const MOST_TIME: Duration = Duration::from_secs(20);
/// The parser recurses, at worst once for each byte. Stack that is never touched costs nothing.
const STACK_PER_BYTE: usize = 8 << 10;
const LEAST_STACK: usize = 8 << 20;

pub(super) struct Refusal {
    pub offset: Option<u32>,
    pub why: String,
}

fn refusal(why: impl Into<String>) -> Refusal {
    Refusal { offset: None, why: why.into() }
}

fn too_deep() -> Refusal {
    refusal(format!("it is nested more than {MOST_DEPTH} deep"))
}

pub(super) fn uses(text: &str, dialect: Dialect) -> Result<Vec<Use>, Refusal> {
    if text.len() > MOST_BYTES {
        return Err(refusal(format!("it is larger than {} KiB", MOST_BYTES >> 10)));
    }
    if has_deep_brackets(text) {
        return Err(too_deep());
    }
    let (sender, receiver) = mpsc::channel();
    let text = text.to_owned();
    thread::Builder::new()
        .stack_size(LEAST_STACK + text.len() * STACK_PER_BYTE)
        .spawn(move || drop(sender.send(analyse(&text, &dialect))))
        .map_err(|error| refusal(format!("the parser could not start: {error}")))?;
    receiver.recv_timeout(MOST_TIME).map_err(|_| refusal("the parser did not finish"))?
}

fn analyse(text: &str, dialect: &Dialect) -> Result<Vec<Use>, Refusal> {
    let allocator = Allocator::default();
    let source_type = if dialect.namespace.is_some() { SourceType::script() } else { SourceType::mjs() };
    let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, text, source_type).with_options(options).parse();
    let built = SemanticBuilder::new().with_build_nodes(true).with_check_syntax_error(true).build(&parsed.program);
    if let Some(error) = parsed.diagnostics.first().or(built.diagnostics.first()) {
        let offset = error.labels.first().map(|label| label.offset());
        return Err(Refusal { offset, why: format!("it cannot be parsed: {}", error.message) });
    }
    // Sloppy mode hoists functions out of blocks, and makes `this` the window.
    if dialect.namespace.is_some() && !parsed.program.has_use_strict_directive() {
        return Err(refusal("a classic script must start with \"use strict\""));
    }
    if has_deep_tree(&built.semantic) {
        return Err(too_deep());
    }
    Ok(uses::collect(&built.semantic, dialect))
}

/// A quick refusal of the commonest deep input. `has_deep_tree` is the exact test.
fn has_deep_brackets(text: &str) -> bool {
    let mut depth = 0_usize;
    text.bytes().any(|byte| {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MOST_DEPTH
    })
}

fn has_deep_tree(semantic: &Semantic) -> bool {
    let nodes = semantic.nodes();
    nodes.iter().any(|node| nodes.ancestor_ids(node.id()).nth(MOST_DEPTH).is_some())
}
