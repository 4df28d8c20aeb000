//! Checks the indexes of a snapshot that came from a file, since the code that reads it trusts them.

use guide_page::snapshot::Snapshot;

/// Twice as deep as a page is ever read.
const DEEPEST: usize = 1024;

/// Whether `parent` and `descendants` describe one and the same tree, in reading order.
pub fn is_sound(snapshot: &Snapshot) -> bool {
    // The nodes that the next one may be inside, each with the index that follows its branch.
    let mut open: Vec<(usize, usize)> = Vec::new();
    snapshot.nodes.iter().enumerate().all(|(index, node)| {
        while open.pop_if(|&mut (_, end)| end <= index).is_some() {}
        let (parent, limit) = open.last().map_or((None, snapshot.nodes.len()), |&(parent, end)| (Some(parent), end));
        let end = node.descendants.saturating_add(index + 1);
        open.push((index, end));
        node.parent == parent && end <= limit && open.len() <= DEEPEST
    })
}
