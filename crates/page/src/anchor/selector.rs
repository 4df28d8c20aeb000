//! Writing a selector for an element, and following one.

use super::css::{self, Css, MOST_STEPS};
use super::identifiers::{are_in_series, looks_generated};
use super::page::{Page, TEST_IDS};
use super::{Frame, Selector};
use crate::raw::Attribute;
use crate::sanitize::Clean;

/// The most shadow hosts, and the most frames, on the way to an element.
const MOST_ROOTS: usize = 16;
/// Each test of uniqueness scans the whole page, so after this many steps a path goes straight to the root.
const MOST_TRIES: usize = 8;

/// A selector for the element. Empty when none is certain to give it and no other.
pub(super) fn of(page: &Page, index: usize) -> Selector {
    let frame = |frame: usize| Frame {
        position: page.frames_in(page.frame_of(frame)).take_while(|&other| other != frame).count() as u32,
        css: chain(page, frame).unwrap_or_default(),
    };
    let frames = std::iter::successors(page.frame_of(index), |&frame| page.frame_of(frame));
    let frames: Vec<usize> = frames.collect();
    if frames.len() > MOST_ROOTS {
        return Selector::default();
    }
    Selector { frames: frames.into_iter().rev().map(frame).collect(), css: chain(page, index).unwrap_or_default() }
}

fn chain(page: &Page, index: usize) -> Option<Vec<String>> {
    let shadow_host = |&inner: &usize| page.elements[inner].markup.host.filter(|&host| !page.is_frame(host));
    let stops: Vec<usize> = std::iter::successors(Some(index), shadow_host).collect();
    let stops = Some(stops).filter(|stops| stops.len() <= MOST_ROOTS)?;
    stops.into_iter().rev().map(|stop| within_root(page, stop)).collect()
}

fn within_root(page: &Page, index: usize) -> Option<String> {
    let (host, frame) = (page.elements[index].markup.host, page.frame_of(index));
    let is_only = |css: &str, pierce: bool| {
        let is_in_reach = |&other: &usize| {
            let is_below = || host.is_none_or(|host| page.holds(host, other)) && page.frame_of(other) == frame;
            page.elements[other].markup.host == host || (pierce && is_below())
        };
        Css::parse(css).is_some_and(|css| css.select(page, pierce).into_iter().filter(is_in_reach).eq([index]))
    };
    let (mut path, mut top) = (String::new(), index);
    let lineage = std::iter::successors(Some(index), |&inner| page.elements[inner].markup.parent);
    for (steps, element) in lineage.take(MOST_STEPS - 1).enumerate() {
        let from = |step: &str| if path.is_empty() { step.to_owned() } else { format!("{step} > {path}") };
        let named = handles(page, element).into_iter().map(|handle| from(&handle));
        if let Some(css) = named.filter(|css| is_whole(css)).find(|css| is_only(css, true)) {
            return Some(css);
        }
        path = from(&step(page, element)?);
        top = element;
        // A bare tag stops being unique as the page grows, and any path may recur in a part that was not read.
        if page.is_complete && (1..MOST_TRIES).contains(&steps) && is_only(&path, true) {
            break;
        }
    }
    let from_host = page.elements[top].markup.parent.is_none().then(|| format!(":host > {path}"));
    [Some(path), from_host].into_iter().flatten().find(|css| is_whole(css) && is_only(css, false))
}

/// Whether the sanitizer leaves a selector alone. Harmless parts can make a secret together, as `[name="token"]` might.
fn is_whole(css: &str) -> bool {
    *Clean::new(css, usize::MAX) == *css
}

/// The ways to name an element that do not depend on its place, most lasting first.
fn handles(page: &Page, index: usize) -> Vec<String> {
    let markup = &page.elements[index].markup;
    let tag = css::escaped(page.tag(index));
    let by = |tag: &str, attribute: Attribute, spelling: &str| {
        let value = Some(&page.strings[markup.get(attribute)]).filter(|value| !value.is_empty())?;
        Some(format!("{tag}[{spelling}={}]", css::quoted(value)))
    };
    let lasting = |attribute| Some(&page.strings[markup.get(attribute)]).filter(|id| is_lasting_id(page, id));
    let mut handles = vec![by("", Attribute::DataAgentId, "data-agent-id")];
    handles.extend(TEST_IDS.map(|(attribute, spelling)| by("", attribute, spelling)));
    handles.extend([
        lasting(Attribute::Id).map(|id| format!("#{}", css::escaped(id))),
        by(&tag, Attribute::Name, "name"),
        lasting(Attribute::For).and_then(|_| by(&tag, Attribute::For, "for")),
        by(&tag, Attribute::Href, "href"),
    ]);
    handles.into_iter().flatten().collect()
}

pub(super) fn is_lasting_id(page: &Page, id: &str) -> bool {
    let mut others = page.elements.iter().map(|element| &page.strings[element.markup.get(Attribute::Id)]);
    let is_numbered = id.contains(|c: char| c.is_ascii_digit());
    !(looks_generated(id) || (is_numbered && others.any(|other| are_in_series(id, other))))
}

/// Picks an element out from its siblings.
fn step(page: &Page, index: usize) -> Option<String> {
    let element = &page.elements[index];
    let markup = &element.markup;
    let tag = Some(css::escaped(page.tag(index))).filter(|tag| !tag.is_empty())?;
    let around = markup.parent.or(markup.host).map_or(0..page.elements.len(), |up| up..up + 1 + page.elements[up].size);
    let kin = page.elements[around].iter().filter(|other| {
        other.markup.tag == markup.tag && other.markup.parent == markup.parent && other.markup.host == markup.host
    });
    if kin.clone().count() == 1 {
        Some(tag)
    } else if kin.clone().all(|other| other.parent == element.parent) {
        Some(format!("{tag}:nth-of-type({})", markup.nth_of_type))
    } else {
        // The siblings are drawn in several slots, so the raw tree does not show their order.
        let is_own = |class: &&_| kin.clone().filter(|other| other.markup.classes.contains(class)).count() == 1;
        let class = markup.classes.iter().take(MOST_TRIES).find(is_own);
        Some(class.map_or(tag.clone(), |&class| format!("{tag}.{}", css::escaped(&page.strings[class]))))
    }
}

/// What a selector gives now, in reading order. Nothing at all if it is blank or cannot be read.
pub(super) fn follow(page: &Page, selector: &Selector) -> Option<Vec<usize>> {
    if selector.css.is_empty() || selector.frames.len() > MOST_ROOTS {
        return None;
    }
    let mut frame = None;
    for step in &selector.frames {
        let selected = follow_chain(page, frame, &step.css).and_then(|selected| selected.first().copied());
        frame = selected.or_else(|| page.frames_in(frame).nth(step.position as usize));
        if frame.is_none() {
            return Some(Vec::new());
        }
    }
    follow_chain(page, frame, &selector.css)
}

fn follow_chain(page: &Page, frame: Option<usize>, chain: &[String]) -> Option<Vec<usize>> {
    let (first, rest) = chain.split_first().filter(|_| chain.len() <= MOST_ROOTS)?;
    let host = |index: usize| page.elements[index].markup.host;
    let mut selected = Css::parse(first)?.select(page, false);
    // Other tools write selectors that pierce shadow roots.
    let pierces = !selected.iter().any(|&index| host(index) == frame);
    selected.retain(|&index| if pierces { page.frame_of(index) == frame } else { host(index) == frame });
    for css in rest {
        let is_inside = |&index: &usize| host(index).is_some_and(|host| selected.binary_search(&host).is_ok());
        selected = Css::parse(css)?.select(page, false).into_iter().filter(is_inside).collect();
    }
    Some(selected)
}
