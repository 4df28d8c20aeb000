//! The snapshot as indented text. Page text is always quoted, so it cannot pose as structure.

use std::fmt::{self, Display, Formatter, Write};

use super::{Node, Role, Snapshot, State};
use crate::raw::Cut;

/// Deeper nodes are indented no further, or spaces could outweigh the page.
const DEEPEST_INDENT: usize = 64;

impl Display for Snapshot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "page {} at {}", Quoted(&self.title), self.address)?;
        let mut depths: Vec<usize> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let depth = node.parent.and_then(|parent| depths.get(parent)).map_or(0, |depth| depth + 1);
            depths.push(depth);
            writeln!(f, "{:indent$}- {node}", "", indent = 2 * depth.min(DEEPEST_INDENT))?;
        }
        match self.cut {
            Some(Cut::Size) => writeln!(f, "partial: the page is too large, and its end is left out"),
            Some(Cut::Depth) => {
                writeln!(f, "partial: the page is nested too deeply, and its deepest parts are left out")
            }
            Some(Cut::Time) => writeln!(f, "partial: the page is too busy to read in time, and its end is left out"),
            Some(Cut::Change) => writeln!(f, "partial: the page changed while it was read, and parts are left out"),
            None => Ok(()),
        }
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.role == Role::Text {
            return Quoted(&self.name).fmt(f);
        }
        self.role.fmt(f)?;
        if !self.name.is_empty() {
            write!(f, " {}", Quoted(&self.name))?;
        }
        let is_target = self.role.is_control() || self.role == Role::Heading || self.is(State::Unreadable);
        if let Some(element) = self.element.filter(|_| is_target) {
            write!(f, " [{element}]")?;
        }
        for (key, words) in [("label", &self.label), ("hint", &self.hint), ("icon", &self.icon)] {
            if !words.is_empty() {
                write!(f, " {key}={}", Quoted(words))?;
            }
        }
        for state in &self.states {
            write!(f, " {state}")?;
        }
        match self.opener {
            Some(opener) => write!(f, " collapsed under [{opener}]"),
            None => Ok(()),
        }
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}

impl Display for State {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            State::Level(level) => write!(f, "level={level}"),
            State::Span(columns) => write!(f, "span={columns}"),
            State::Unreadable => f.write_str("(gap: the guide cannot read inside it)"),
            State::Private => f.write_str("(private: the site asks that it not be read)"),
            other => serde::Serialize::serialize(other, f),
        }
    }
}

struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        if self.0.contains(['"', '\\']) {
            f.write_str(&self.0.replace('\\', r"\\").replace('"', r#"\""#))?;
        } else {
            f.write_str(self.0)?;
        }
        f.write_char('"')
    }
}
