//! Puts what was read in frames of other origins into the page around them.

use url::Url;

use super::page::{Attribute, ElementId, Fact, RawNode, RawPage};

/// A frame that is drawn, and that this page's probe cannot read.
pub struct ClosedFrame<'a> {
    pub element: ElementId,
    pub path: &'a str,
    pub address: Option<String>,
    /// In CSS pixels, with its border.
    pub size: [f32; 2],
}

impl RawPage {
    /// A frame in a private region has no path, and is not among them.
    pub fn closed_frames(&self) -> impl Iterator<Item = ClosedFrame<'_>> {
        self.nodes.iter().filter(|node| node.has(Fact::Unreadable) && !node.has(Fact::Invisible)).filter_map(|node| {
            let [_, _, width, height] = node.bounds.filter(|&[_, _, width, height]| width > 2.0 && height > 2.0)?;
            let (element, path) = (node.id?, node.attribute(Attribute::FramePath)?);
            let address = node.filled(Attribute::Src).and_then(|src| Url::parse(&self.url).ok()?.join(src).ok());
            Some(ClosedFrame { element, path, address: address.map(String::from), size: [width, height] })
        })
    }

    /// `inside` gives the page that a frame element shows. It must not lead back to a page on the way there.
    pub fn with_frames<'a>(&'a self, inside: &dyn Fn(ElementId) -> Option<&'a Self>) -> Self {
        let Self { document, url, title, viewport, cut, .. } = self;
        let (url, title, nodes) = (url.clone(), title.clone(), Vec::with_capacity(self.nodes.len()));
        let mut whole = Self { document: *document, url, title, viewport: *viewport, nodes, cut: *cut };
        whole.append(self, None, inside);
        whole
    }

    fn append<'a>(&mut self, page: &'a Self, frame: Option<&RawNode>, inside: &dyn Fn(ElementId) -> Option<&'a Self>) {
        self.cut = self.cut.or(page.cut);
        for node in &page.nodes {
            let mut node = node.clone();
            if let Some(frame) = frame {
                node.depth = node.depth.saturating_add(frame.depth).saturating_add(1);
                node.scope = node.scope.or(frame.id.map(|id| id.0));
                // A frame's dialog shuts out nothing of the page around it.
                node.facts = node.facts.without(Fact::Modal);
            }
            match node
                .id
                .filter(|_| node.has(Fact::Unreadable) && node.attribute(Attribute::FramePath).is_some())
                .and_then(inside)
            {
                Some(inner) => {
                    node.facts = node.facts.without(Fact::Unreadable).with(Fact::Foreign);
                    self.nodes.push(node.clone());
                    self.append(inner, Some(&node), inside);
                }
                None => self.nodes.push(node),
            }
        }
    }
}
