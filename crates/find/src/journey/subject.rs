//! A goal often names one thing among many, and then what to do with it. On that thing's own page, the name has done its work.

use guide_page::snapshot::Role;

use crate::concepts::CONCEPTS;
use crate::index::Index;
use crate::terms::{Lexicon, Term, Tolerance};

/// "Buy the blue teapot" is "Buy this" on a page that is called "Blue teapot", and the same on any other.
pub fn without_subject(goal: &str, index: &Index) -> String {
    const HEADINGS: usize = 3;
    let headings = index.snapshot.nodes.iter().filter(|node| node.role == Role::Heading && node.is_within_reach());
    let titles = index.snapshot.title.split(['|', '–', '—', '·', '‹', ':']).flat_map(|part| part.split(" - ")).take(1);
    let mut names =
        headings.filter(|node| node.level() <= 2).take(HEADINGS).map(|node| &**node.caption()).chain(titles);
    names.find_map(|name| without(goal, name)).unwrap_or_else(|| goal.to_owned())
}

fn without(goal: &str, name: &str) -> Option<String> {
    let mut lexicon = Lexicon::default();
    let name = lexicon.read(name);
    let words: Vec<_> = goal.split_whitespace().map(|word| (word, lexicon.read(word))).collect();
    let terms = |ids: &[usize]| -> Vec<&Term> {
        ids.iter().map(|&id| &lexicon.terms[id]).filter(|it| !it.is_filler()).collect()
    };
    let name = terms(&name);
    let is_in_name = |term: &&Term| name.iter().any(|it| term.similarity(it, Tolerance::default()) > 0.9);
    // A word of interfaces may be in the name too, as in "Edit teapot", and still says what is wanted.
    let is_naming = |ids: &[usize]| terms(ids).iter().any(is_in_name) && terms(ids).iter().all(|it| !it.is_known());
    let (first, last) = (words.iter().position(|it| is_naming(&it.1))?, words.iter().rposition(|it| is_naming(&it.1))?);
    let named: Vec<&Term> = words[first..=last].iter().flat_map(|(_, ids)| terms(ids)).collect();
    let rest = || words[..first].iter().chain(&words[last + 1..]);
    let is_name = named.iter().all(is_in_name) && named.iter().any(|it| !CONCEPTS.knows(it));
    let (before, after) = (words[..first].iter().map(|it| it.0), words[last + 1..].iter().map(|it| it.0));
    let before = before.filter(|word| !word.eq_ignore_ascii_case("the"));
    (is_name && rest().any(|(_, ids)| !terms(ids).is_empty()))
        .then(|| before.chain(["this"]).chain(after).collect::<Vec<_>>().join(" "))
}
