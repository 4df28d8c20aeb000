//! What was found about one link, and how it is shown.

use std::fmt::Display;

use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;

use super::redact::Redactor;

/// The names are part of the JSON report.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Link {
    Browser,
    Sandbox,
    Manifest,
    Origin,
    Install,
    Binary,
    Extension,
    Ping,
    Mcp,
    Versions,
    Modes,
    Settings,
    Models,
    Processor,
    Microphone,
    Speaker,
    Credential,
    Live,
    Tools,
    Webrtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    /// Optional, and not set up.
    Off,
    /// It does not work, and something else stands in for it.
    Warning,
    /// Nothing is known either way.
    Unchecked,
    Broken,
}

#[derive(Serialize)]
pub struct Check {
    link: Link,
    pub status: Status,
    finding: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    remedy: Option<String>,
}

impl Link {
    pub fn ok(self, finding: impl Display) -> Check {
        Check { link: self, status: Status::Ok, finding: finding.to_string(), remedy: None }
    }

    /// Whatever is not ok has a remedy.
    pub fn is(self, status: Status, finding: impl Display, remedy: impl Display) -> Check {
        Check { link: self, status, finding: finding.to_string(), remedy: Some(remedy.to_string()) }
    }

    pub fn broken(self, finding: impl Display, remedy: impl Display) -> Check {
        self.is(Status::Broken, finding, remedy)
    }

    pub fn unchecked(self, reason: impl Display, remedy: impl Display) -> Check {
        self.is(Status::Unchecked, format_args!("Could not check: {reason}"), remedy)
    }
}

impl Check {
    pub fn redacted(self, redactor: &Redactor) -> Self {
        Self { finding: redactor.apply(&self.finding), remedy: self.remedy.map(|it| redactor.apply(&it)), ..self }
    }

    pub fn to_text(&self, in_colour: bool) -> String {
        let style = match self.status {
            _ if !in_colour => Style::new(),
            Status::Ok => AnsiColor::Green.on_default(),
            Status::Off => Style::new().dimmed(),
            Status::Warning | Status::Unchecked => AnsiColor::Yellow.on_default(),
            Status::Broken => AnsiColor::Red.on_default().bold(),
        };
        let [status, link] = [format!("{:?}", self.status), format!("{:?}", self.link)].map(|it| it.to_lowercase());
        let hint = self.remedy.iter().map(|remedy| format!("\n{:22}hint: {remedy}", "")).collect::<String>();
        format!("{style}{status:<9}{style:#} {link:<11} {}{hint}", self.finding)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_adds_nothing_that_the_words_do_not_say() {
        let check = Link::Manifest.broken("Brave has no manifest", "run `browser-guide init`");
        let plain = "broken    manifest    Brave has no manifest\n                      hint: run `browser-guide init`";
        assert_eq!(check.to_text(false), plain);
        assert_eq!(check.to_text(true).replace("\x1b[1m\x1b[31m", "").replace("\x1b[0m", ""), plain);
    }
}
