//! The parts of a page that have to do with a query.

use std::rc::Rc;

use guide_find::{Finding, Index, Search};
use guide_page::excerpt::Excerpt;
use guide_page::snapshot::Snapshot;

use crate::paging::{self, Size};
use crate::reply::Reply;
use crate::text::shortened;

const MATCH_BYTES: usize = 200;

pub fn answer(snapshot: Snapshot, query: &str, room: Size, reply: &mut Reply) {
    let index = Index::new(Rc::new(snapshot));
    let (snapshot, search) = (index.snapshot(), Search::new(&index, query, false));
    let finding = search.finding(&index);
    reply.say(match finding {
        Finding::Sure(_) => "The query matches the element marked `match`. The page follows, cut to what matters most.",
        Finding::Unsure(_) => {
            "The query may mean an element marked `match`. The page follows, cut to what matters most."
        }
        Finding::NotFound => "No control clearly matches the query. The page follows, cut to what comes nearest.",
    });
    let line = |node: usize| format!("match: {}\n", shortened(&snapshot.nodes[node].to_string(), MATCH_BYTES));
    let matches: String = finding.hits().iter().map(|hit| line(hit.node)).collect();
    reply.quote(&matches);

    // An excerpt is bounded in bytes alone, so short lines call for a smaller one.
    let room = Size { bytes: room.bytes - matches.len(), lines: room.lines - finding.hits().len() };
    let relevant: Vec<usize> = finding.hits().iter().map(|hit| hit.node).chain(search.relevant()).collect();
    let mut bytes = room.bytes;
    let mut excerpt = Excerpt::new(snapshot, &relevant, bytes);
    while !room.holds(excerpt.text()) && bytes > 0 {
        bytes = bytes * 4 / 5;
        excerpt = Excerpt::new(snapshot, &relevant, bytes);
    }
    reply.quote(&paging::parts([excerpt.text()], room)[0]);
}
