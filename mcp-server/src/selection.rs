//! Which of the shared notes, presses and images are asked for.

use guide_page::sanitize::{Address, PageId, Site};
use guide_tasks::library::{Image, Library};
use guide_tasks::notes::{Note, Scope};

use crate::text::{quoted, shortened};

pub enum Selection {
    All,
    Page(Site, PageId),
    Origin(Site),
    /// Under any scheme, and with no port given, on any port.
    Host(String, Option<u16>),
}

impl Selection {
    /// Takes a host, a host and port, or a whole address.
    pub fn site(given: &str) -> Result<Self, String> {
        let given = given.trim();
        let selection = if given.contains("://") {
            Address::parse(given).map(|address| Self::Origin(address.site))
        } else {
            // A parsed address leaves out the default port of its scheme.
            let under = |scheme: &str| Some(Address::parse(&format!("{scheme}://{given}"))?.site);
            under("http").zip(under("https")).map(|(plain, secure)| Self::Host(plain.host, plain.port.or(secure.port)))
        };
        selection.ok_or_else(|| {
            let given = quoted(&shortened(given, 80));
            format!("{given} is not a site. Give one such as example.com, localhost:3000 or https://example.com.")
        })
    }

    /// The words that follow "no notes" in a reply.
    pub fn place(&self) -> &'static str {
        match self {
            Self::All => "",
            Self::Page(..) => " for the lent page",
            Self::Origin(_) | Self::Host(..) => " for that site",
        }
    }

    pub fn narrow(&self, mut library: Library) -> Library {
        library.notes.retain(|note| self.has_note(&note.body));
        library.images.retain(|image| self.has_image(image));
        // A cue button may be on every page of a site, and the user may have moved on since the press.
        library.signals.retain(|press| self.has_site_of(&press.page));
        library
    }

    fn has_note(&self, note: &Note) -> bool {
        let Self::Page(_, here) = self else { return note.scope == Scope::KeptSites || self.has_site_of(&note.page) };
        // A condition may be on the query, which agents are not given. On the note's own page, such a
        // condition is taken to hold.
        note.was_made_at(here) || note.is_for(here, &here.page, true)
    }

    fn has_image(&self, image: &Image) -> bool {
        if let Self::Page(_, here) = self { image.page_id().is(here) } else { self.has_site_of(&image.page) }
    }

    fn has_site_of(&self, page: &str) -> bool {
        let site = || Address::parse(page).map(|address| address.site);
        match self {
            Self::All => true,
            Self::Page(wanted, _) | Self::Origin(wanted) => site().as_ref() == Some(wanted),
            Self::Host(host, port) => site().is_some_and(|site| {
                let usual = if site.scheme == "https" { 443 } else { 80 };
                site.host == *host && port.is_none_or(|port| port == site.port.unwrap_or(usual))
            }),
        }
    }
}
