//! The snapshot as indented text. Page text is always quoted, so it cannot pose as structure.

use std::fmt::{self, Display, Formatter, Write};

use super::{Node, Role, Snapshot, State};
use crate::raw::Cut;

/// Deeper nodes are indented no further, or spaces could outweigh the page.
const INDENT: &str = match str::from_utf8(&[b' '; 64]) {
    Ok(spaces) => spaces,
    Err(_) => "",
};

impl Display for Snapshot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_text(f, &[])
    }
}

impl Snapshot {
    /// The nodes in `items` get a reference though they are no controls.
    pub(crate) fn write_text(&self, f: &mut impl Write, items: &[usize]) -> fmt::Result {
        writeln!(f, "page {} at {}", Quoted(&self.title), self.address)?;
        // For each node, how far its children are indented.
        let mut depths: Vec<usize> = Vec::with_capacity(self.nodes.len());
        let mut continues_line = false;
        for (index, node) in self.nodes.iter().enumerate() {
            let depth = node.parent.and_then(|parent| depths.get(parent)).copied().unwrap_or_default();
            if self.is_needless_group(index) {
                depths.push(depth);
                continue;
            }
            depths.push(depth + 1);
            if !continues_line {
                f.write_str(&INDENT[..INDENT.len().min(2 * depth)])?;
                f.write_str("- ")?;
            }
            write!(f, "{node}")?;
            if let Some(element) = node.element.filter(|_| items.contains(&index)) {
                write!(f, " [{element}]")?;
            }
            continues_line = node.role.is_cell() && is_bare(node) && node.descendants == 1;
            f.write_str(if continues_line { ": " } else { "\n" })?;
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

    /// A group is there to tie things together. It gets no line when the lines around it already do:
    /// it is all that its parent holds, or it only holds rows, list items or the page's landmarks.
    fn is_needless_group(&self, index: usize) -> bool {
        let node = &self.nodes[index];
        if node.role != Role::Group || !is_bare(node) || node.descendants == 0 {
            return false;
        }
        let siblings_and_all = node.parent.map_or(self.nodes.len(), |parent| self.nodes[parent].descendants);
        let roles = || self.children(index).map(|child| self.nodes[child].role);
        siblings_and_all == 1 + node.descendants
            || roles().all(|role| matches!(role, Role::Row | Role::Listitem))
            || roles().any(Role::is_landmark)
    }
}

fn is_bare(node: &Node) -> bool {
    node.name.is_empty() && node.states.is_empty()
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.role == Role::Text {
            return Quoted(&self.name).fmt(f);
        }
        self.role.fmt(f)?;
        if !self.name.is_empty() {
            write!(f, " {}", Quoted(&self.case.apply(&self.name)))?;
        }
        if let Some(element) = self.reference() {
            write!(f, " [{element}]")?;
        }
        for (key, words) in [("label", &self.label), ("hint", &self.hint), ("icon", &self.icon)] {
            if !words.is_empty() {
                write!(f, " {key}={}", Quoted(words))?;
            }
        }
        if let Some(site) = &self.site {
            write!(f, " site={}", Quoted(&site.label()))?;
        }
        for state in self.states.iter().filter(|&&state| state != State::OnHover) {
            write!(f, " {state}")?;
        }
        match self.opener {
            Some(opener) if self.is(State::OnHover) => write!(f, " shown on hovering over [{opener}]"),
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
            State::MoreAbove => f.write_str("(more rows are drawn on scrolling up)"),
            State::MoreBelow => f.write_str("(more rows are drawn on scrolling down)"),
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
