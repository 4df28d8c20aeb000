//! What every engine implements, and what it reports while it works.

use guide_protocol::conversation::{Fault, Pointing};
use guide_protocol::notice::WebRtcProblem;

use crate::tools::{Call, CallResult};

/// What a turn produces while it runs.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// The whole of the spoken question, as far as it is known.
    Heard(String),
    /// More of the answer.
    Said(String),
    Pointed(Option<Pointing>),
    /// The model cannot call tools.
    LacksTools(Substitute),
    /// Realtime uses its WebSocket.
    FellBack(WebRtcProblem),
}

/// What points for a model with no tools.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Substitute {
    /// The model itself, in a reply that its server holds to a schema.
    Schema,
    Find,
}

pub type Report<'a> = &'a mut (dyn FnMut(Progress) + Send);

/// One request and its streamed response are a round. Dropping the future cancels it.
#[async_trait::async_trait]
pub(crate) trait Transport: Send {
    /// The first round has no `results`. Gives the tool calls of a round that ended properly.
    async fn round(&mut self, results: &[CallResult], report: Report<'_>) -> Result<Vec<Call>, Fault>;
}
