//! What each coding agent needs to be told, to start `browser-guide mcp`.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What agents call the server.
pub const SERVER_NAME: &str = "browser-guide";

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Client {
    Claude,
    Codex,
    Cursor,
    Vscode,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0:?} is not a known agent: choose claude, codex, cursor or vscode")]
pub struct UnknownClient(String);

impl Client {
    pub const ALL: [Self; 4] = [Self::Claude, Self::Codex, Self::Cursor, Self::Vscode];

    pub fn label(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Codex => "Codex",
            Self::Cursor => "Cursor",
            Self::Vscode => "VS Code",
        }
    }

    /// The file that its registration goes in. With none, the registration is a command to run.
    pub fn file(self) -> Option<&'static str> {
        match self {
            Self::Claude | Self::Codex => None,
            Self::Cursor => Some("~/.cursor/mcp.json"),
            Self::Vscode => Some(".vscode/mcp.json"),
        }
    }
}

impl FromStr for Client {
    type Err = UnknownClient;

    fn from_str(name: &str) -> Result<Self, UnknownClient> {
        serde_json::from_value(name.to_lowercase().into()).map_err(|_| UnknownClient(name.to_owned()))
    }
}

/// The command or JSON that registers `command mcp`. `command` is one path.
pub fn registration(client: Client, command: &str) -> String {
    let json = |key: &str, kind: &str| {
        let entry = format!(r#"{{ {kind}"command": {}, "args": ["mcp"] }}"#, Value::from(command));
        format!("{{\n  \"{key}\": {{\n    \"{SERVER_NAME}\": {entry}\n  }}\n}}")
    };
    match client {
        Client::Claude => format!("claude mcp add --scope user {SERVER_NAME} -- {} mcp", shell_word(command)),
        Client::Codex => format!("codex mcp add {SERVER_NAME} -- {} mcp", shell_word(command)),
        Client::Cursor => json("mcpServers", ""),
        Client::Vscode => json("servers", r#""type": "stdio", "#),
    }
}

/// The path tells which kind of shell will read it.
fn shell_word(path: &str) -> String {
    let is_windows = matches!(path.as_bytes(), [b'\\', b'\\', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\', ..]);
    if !path.is_empty() && path.chars().all(|c| c.is_ascii_alphanumeric() || "/._-+@".contains(c)) {
        path.to_owned()
    } else if is_windows && !path.contains(['$', '`', '%', '"']) {
        // Command Prompt, PowerShell and Git Bash all take these quotes.
        format!("\"{path}\"")
    } else if is_windows {
        // Only PowerShell has quotes in which nothing is expanded.
        format!("'{}'", path.replace('\'', "''"))
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_word() {
        for (path, word) in [
            ("/opt/bin/browser-guide", "/opt/bin/browser-guide"),
            (r#"/it's "a" \ $dir/guide"#, r#"'/it'\''s "a" \ $dir/guide'"#),
            (r"C:\My Tools\guide.exe", r#""C:\My Tools\guide.exe""#),
            (r"C:\it's $1\guide.exe", r"'C:\it''s $1\guide.exe'"),
        ] {
            assert_eq!(registration(Client::Codex, path), format!("codex mcp add browser-guide -- {word} mcp"));
            for (client, key) in [(Client::Cursor, "mcpServers"), (Client::Vscode, "servers")] {
                let file: Value = serde_json::from_str(&registration(client, path)).unwrap();
                assert_eq!([&file[key][SERVER_NAME]["command"], &file[key][SERVER_NAME]["args"][0]], [path, "mcp"]);
            }
        }
    }

    #[test]
    fn clients_are_known_by_name() {
        assert_eq!(["claude", "codex", "cursor", "VSCode"].map(|name| name.parse::<Client>().unwrap()), Client::ALL);
        assert!("emacs".parse::<Client>().unwrap_err().to_string().contains("choose claude"));
    }
}
