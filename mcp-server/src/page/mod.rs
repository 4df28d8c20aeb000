//! `get_current_page`.

mod query;
mod soundness;

use std::sync::Arc;
use std::time::Duration;

use guide_find::QUESTION_LIMIT;
use guide_protocol::eyes::EyesPage;
use guide_store::Store;
use tokio::time::{Instant, timeout_at};

use crate::arguments::{Arguments, Kind, MAX_BYTES, PART, Parameter};
use crate::changes::Changes;
use crate::reply::{Answer, Failure, Reply};
use crate::tabs::{self, OFF, TAB, WINDOW, Wanted};
use crate::text::{counted, time_and_age};
use crate::{paging, sharing};

pub const NAME: &str = "get_current_page";
pub const DESCRIPTION: &str = "Read the browser tab that the user has lent with Eyes, signed in as they are: an outline \
    of its roles, names and text, kept current as it changes. Secrets are masked and what is in fields is never read. \
    On a large page, pass `query`. To see the effect of an edit, pass `wait_seconds` and the last reply's revision as `since`.";
pub const PARAMETERS: &[Parameter] = &[QUERY, TAB, WINDOW, PART, WAIT, SINCE, MAX_BYTES];

const QUERY: Parameter = Parameter {
    name: "query",
    kind: Kind::Text(QUESTION_LIMIT),
    description: "What to look for, in plain words. Returns the parts of the whole page that matter to it.",
};
/// Clients commonly give up on a call after a minute.
const WAIT: Parameter = Parameter {
    name: "wait_seconds",
    kind: Kind::Integer(0, 50),
    description: "Wait up to this long for the page to change, or for Eyes to be switched on or off.",
};
const SINCE: Parameter = Parameter {
    name: "since",
    kind: Kind::Text(40),
    description: "The revision in an earlier reply. A change made since then ends the wait at once.",
};

const STALE: &str = "Stale: the tab is loading or cannot be reached, so this may no longer be what it shows. \
    Next step: call again with `wait_seconds`. If it stays so, check that the site is up.";
const UNREAD: &str = "Not read yet: Eyes is on, but the page is loading, cannot be reached or is too large to lend. \
    Next step: call again with `wait_seconds`. If it stays so, ask the user to look at the tab's panel.";
const EMPTY: &str = "Empty: the page was read, and shows nothing. It may not have rendered yet. \
    Next step: call again with `wait_seconds`, or check the app for an error.";
const UNSOUND: &str = "The lent page is damaged: its elements do not form a tree. \
    Next step: ask the user to switch \"Eyes\" off and on in the Browser Guide panel.";

/// The tabs that have Eyes on, at one moment.
struct EyesState {
    page: Option<EyesPage>,
    others: Vec<EyesPage>,
    revision: String,
}

impl EyesState {
    fn read(store: &Store, wanted: Wanted) -> Result<Self, Failure> {
        let mut others = store.eyes_pages()?;
        others.sort_by_key(|page| (page.window, page.position));
        let page = wanted.among(&others).map(|at| others.remove(at));
        Ok(Self { revision: page.as_ref().map_or(OFF.to_owned(), tabs::revision), page, others })
    }

    /// A page is stale or unread while it reloads. A caller that waits wants the page after that.
    fn is_loading(&self) -> bool {
        self.page.as_ref().is_some_and(|page| page.is_stale || page.snapshot.is_none())
    }
}

pub async fn call(store: &Store, arguments: &Arguments) -> Answer {
    if arguments.text(&QUERY).is_some() && arguments.part() > 1 {
        return Err(Failure::new("The answer to a `query` has one part. Leave out `part`, or `query`."));
    }
    let seconds = arguments.integer(&WAIT).unwrap_or(0);
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let mut changes = (seconds > 0).then(|| Changes::watch(store));
    let since = arguments.text(&SINCE);
    let mut eyes = EyesState::read(store, Wanted::of(arguments).following(since.unwrap_or(OFF)))?;
    let known = since.unwrap_or(&eyes.revision).to_owned();
    let wanted = Wanted::of(arguments).following(&known);
    while let Some(changes) = &mut changes
        && (eyes.revision == known || eyes.is_loading())
        && Instant::now() < deadline
        && timeout_at(deadline, changes.next()).await.is_ok()
    {
        eyes = EyesState::read(store, wanted)?;
    }
    if eyes.page.is_none() && !eyes.others.is_empty() {
        return Err(tabs::eyes_is_off(&eyes.others));
    }
    let change = match (eyes.revision == known, seconds, since) {
        (_, 0, None) => "",
        (true, ..) => " Unchanged.",
        (false, ..) => " Changed.",
    };
    let revision = format!("Revision: {}.{change}", eyes.revision);
    let Some(page) = eyes.page else { return Ok(Reply::new(format!("{}\n{revision}", sharing::no_page(store)))) };

    let mut reply = Reply::new(format!("Eyes is on: {}.\n{revision}", tabs::place(&page)));
    if !eyes.others.is_empty() {
        reply.say(format!(
            "Also lent: {}, listed first below. Choose with `tab`.",
            counted(eyes.others.len(), "other tab")
        ));
        tabs::list(&eyes.others, &mut reply);
    }
    show(page, arguments, reply)
}

fn show(page: EyesPage, arguments: &Arguments, mut reply: Reply) -> Answer {
    let Some(snapshot) = page.snapshot else {
        reply.say(UNREAD);
        return Ok(reply);
    };
    if !soundness::is_sound(&snapshot) {
        return Err(Failure::new(UNSOUND));
    }
    let captured = format!("Captured {}", time_and_age(page.captured_at));
    reply.say(if page.is_stale {
        format!("{captured}.\n{STALE}")
    } else {
        format!("{captured}, when it last changed.")
    });
    if snapshot.nodes.is_empty() && !page.is_stale {
        reply.say(EMPTY);
    }
    if let Some(query) = arguments.text(&QUERY) {
        query::answer(Arc::unwrap_or_clone(snapshot), query, arguments.room(), &mut reply);
        return Ok(reply);
    }
    let parts = paging::parts(snapshot.to_string().split_inclusive('\n'), arguments.room());
    let position = paging::position(arguments.part(), parts.len())?;
    reply.say_any(position.map(|position| position + " To search all parts at once, pass `query`."));
    reply.quote(&parts[arguments.part() - 1]);
    Ok(reply)
}
