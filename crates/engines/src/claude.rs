//! The user's own `claude`, run with no tools. Its sign-in is its own and is never read.
//!
//! With no tools it cannot call ours either, so it writes a call as a line that starts with `@`.

use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use guide_protocol::conversation::{Fault, Mode};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, Lines, Take};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

use crate::dialects::{anthropic, string};
use crate::prompt::Prompt;
use crate::tools::{self, Call, CallResult};
use crate::transport::{Progress, Report, Transport};

const FLAGS: &str = "-p --safe-mode --tools= --strict-mcp-config --setting-sources= --disable-slash-commands \
    --no-session-persistence --input-format stream-json --output-format stream-json --verbose --include-partial-messages";
/// A model reads it as an @, and Claude Code does not.
const WIDE_AT: &str = "＠";
const LARGEST_OUTPUT: u64 = 16 << 20;

/// Where its own installer and npm put it, under the home folder. A browser that was started from the desktop has none
/// of these on its `PATH`, nor Homebrew's.
const USUAL_FOLDERS: [&str; 6] = [
    ".local/bin",
    ".claude/local",
    ".npm-global/bin",
    ".volta/bin",
    ".bun/bin",
    // On Windows npm's own command is a batch file, which cannot be given a prompt safely.
    "AppData/Roaming/npm/node_modules/@anthropic-ai/claude-code/bin",
];
const HOMEBREWS: [&str; 3] = ["/opt/homebrew", "/home/linuxbrew/.linuxbrew", "/usr/local"];

pub(crate) fn program() -> Option<PathBuf> {
    let on_path = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>();
    let home = std::env::home_dir().unwrap_or_default();
    let nodes = std::fs::read_dir(home.join(".nvm/versions/node")).into_iter().flatten().flatten();
    let homebrews =
        std::env::var_os("HOMEBREW_PREFIX").map_or(HOMEBREWS.map(PathBuf::from).into(), |it| vec![it.into()]);
    let prefixes = homebrews.into_iter().chain(nodes.map(|node| node.path())).map(|prefix: PathBuf| prefix.join("bin"));
    let folders = on_path.into_iter().chain(USUAL_FOLDERS.map(|folder| home.join(folder))).chain(prefixes);
    let name = format!("claude{}", std::env::consts::EXE_SUFFIX);
    folders.filter(|folder| folder.is_absolute()).map(|folder| folder.join(&name)).find(|path| path.is_file())
}

pub(crate) struct Claude {
    input: ChildStdin,
    output: Lines<BufReader<Take<ChildStdout>>>,
    stall: Duration,
    /// Held back until the child has shown that it has no tools.
    first_message: Value,
    is_confirmed: bool,
    _child: Child,
    _empty_folder: tempfile::TempDir,
}

impl Claude {
    pub fn start(model: &str, prompt: &Prompt, stall: Duration) -> Result<Self, Fault> {
        let tools = json!(tools::declarations(|name, description, schema| json!([name, description, schema])));
        let mut system = prompt.instructions().to_owned();
        if prompt.mode != Mode::Revise {
            system.push_str(&format!(
                "\n\nTo use a tool, end your reply with a line of its own that has @, the tool's name, a space \
                 and its arguments as JSON. After \"Done.\" add nothing unless it helps. The tools: {tools}"
            ));
        }
        let folder = tempfile::tempdir().map_err(|_| Fault::ClaudeFailed)?;
        let program = program().ok_or(Fault::ClaudeFailed)?;
        // The one from npm is a script for the `node` beside it.
        let path = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths(std::env::split_paths(&path).chain(program.parent().map(PathBuf::from)));
        let mut command = Command::new(program);
        command.envs(path.map(|path| ("PATH", path)));
        command.args(FLAGS.split_whitespace()).args(["--system-prompt", &system]);
        command.args((!model.is_empty()).then(|| format!("--model={model}")));
        // With a key in its environment it would bill that, and not the plan the user chose it for.
        command.env_remove("ANTHROPIC_API_KEY").current_dir(folder.path()).kill_on_drop(true);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|_| Fault::ClaudeFailed)?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(Fault::ClaudeFailed)?;
        Ok(Self {
            input,
            output: BufReader::new(output.take(LARGEST_OUTPUT)).lines(),
            stall,
            first_message: anthropic::content(
                prompt,
                &format!("{}\nThe question: {}", prompt.background(), prompt.question),
            )
            .into(),
            is_confirmed: false,
            _child: child,
            _empty_folder: folder,
        })
    }

    /// Sends one message, and passes on the text of the reply until it is over.
    async fn exchange(&mut self, content: Value, mut said: impl FnMut(&str)) -> Result<(), Fault> {
        let message = json!({
            "type": "user", "client_composed": true, "parent_tool_use_id": null,
            "message": { "role": "user", "content": content },
        });
        // An @path in a message attaches that local file. `client_composed` stops this only from
        // version 2.1.248, so no @ is ever sent.
        let line = format!("{message}\n").replace('@', WIDE_AT);
        let written = tokio::time::timeout(self.stall, self.input.write_all(line.as_bytes())).await;
        written.map_err(|_| Fault::Stalled)?.map_err(|_| Fault::ClaudeFailed)?;
        loop {
            let line = tokio::time::timeout(self.stall, self.output.next_line()).await.map_err(|_| Fault::Stalled)?;
            let ended_early = if self.is_confirmed { Fault::CutShort } else { Fault::ClaudeFailed };
            let line: Value = serde_json::from_str(&line.ok().flatten().ok_or(ended_early)?).unwrap_or_default();
            match string(&line["type"]) {
                "system" if line["subtype"] == "init" => {
                    if line["tools"] != json!([]) || line["mcp_servers"] != json!([]) {
                        return Err(Fault::ClaudeHasTools);
                    }
                    self.is_confirmed = true;
                }
                "stream_event" => said(string(&line["event"]["delta"]["text"])),
                "result" if line["is_error"] != false || !self.is_confirmed => return Err(Fault::ClaudeFailed),
                "result" => return Ok(()),
                _ => {}
            }
        }
    }
}

#[async_trait::async_trait]
impl Transport for Claude {
    async fn round(&mut self, results: &[CallResult], report: Report<'_>) -> Result<Vec<Call>, Fault> {
        let content = if results.is_empty() {
            // It describes itself only once it has been spoken to, so the first words are harmless.
            self.exchange("Reply with the one word: ready".into(), |_| {}).await?;
            self.first_message.take()
        } else {
            results.iter().map(|result| result.output.as_str()).collect::<Vec<_>>().join("\n").into()
        };
        let mut splitter = CallSplitter::default();
        self.exchange(content, |text| report(Progress::Said(splitter.push(text).replace(WIDE_AT, "@")))).await?;
        Ok(splitter.calls())
    }
}

/// Takes the lines that start with `@` out of streamed text.
#[derive(Default)]
struct CallSplitter {
    calls: String,
    in_call: bool,
    in_prose: bool,
}

impl CallSplitter {
    /// Gives what is left for the user.
    fn push(&mut self, text: &str) -> String {
        let mut prose = String::new();
        for c in text.chars() {
            self.in_call |= c == '@' && !self.in_prose;
            if self.in_call { &mut self.calls } else { &mut prose }.push(c);
            self.in_call &= c != '\n';
            self.in_prose = c != '\n' && !self.in_call;
        }
        prose
    }

    fn calls(self) -> Vec<Call> {
        let call = |line: &str| {
            let (name, arguments) = line[1..].split_once(' ').unwrap_or((&line[1..], "{}"));
            Call { id: String::new(), name: name.to_owned(), arguments: arguments.replace(WIDE_AT, "@") }
        };
        self.calls.lines().map(call).collect()
    }
}
