//! The stable copy: whether its parts are there, answer as they should, and are of one release.

use std::fs;
use std::io::{ErrorKind, Read};
use std::process::Command;

use guide_protocol::helper::{FromHelper, PROTOCOL_VERSION, ToHelper};
use serde_json::{Value, json};

use super::check::{Check, Link};
use super::exchange::{NoReply, PATIENCE, Reply, exchange, first_line};
use crate::failure::Failure;
use crate::init::{GET_ALL_PARTS, missing_parts};
use crate::layout::{COMMAND, HELPER, Layout, PROGRAMS, RELEASE};
use crate::receipt::{self, Receipt, Stored};
use crate::{disk, host};

/// The stable command cannot mend its own folder.
const REINSTALL: &str = "run `init` again from the package or build that you installed from";

pub fn check(stable: &Layout, stored: Result<Stored, Failure>) -> Vec<Check> {
    let folder = stable.0.display();
    let (install, receipt) = match stored {
        Ok(Stored::Whole(receipt)) => (Link::Install.ok(format!("Installed in {folder}")), receipt),
        Ok(Stored::Absent) if !stable.program(HELPER).exists() => return vec![not_installed(stable)],
        Ok(Stored::Absent | Stored::Damaged) => {
            let finding = format!("{} is missing or damaged", stable.0.join(receipt::FILE).display());
            (Link::Install.broken(finding, "run `browser-guide init`"), Receipt::default())
        }
        Err(failure) => {
            let (cause, hint) = failure.into_parts();
            (Link::Install.unchecked(cause, hint), Receipt::default())
        }
    };
    let mut checks = vec![install, binaries(stable)];
    let mut versions = Vec::new();
    let parts = [
        ("the extension", extension(stable, &receipt)),
        ("the helper", ping(stable)),
        ("the MCP server", handshake(stable)),
    ];
    for (part, outcome) in parts {
        let (check, version) = outcome.map_or_else(|check| (check, None), |(check, version)| (check, Some(version)));
        checks.push(check);
        versions.push((part, version));
    }
    checks.push(compare_versions(&versions));
    checks
}

/// A command that came without the other parts, as from `cargo install`, cannot install them.
fn not_installed(stable: &Layout) -> Check {
    let finding = format!("Nothing is installed in {}", stable.0.display());
    let missing: Vec<_> = missing_parts().unwrap_or_default().into_iter().map(|(part, _)| part).collect();
    if missing.is_empty() {
        return Link::Install.broken(finding, "run `browser-guide init`");
    }
    Link::Install.broken(format!("{finding}, and this command came without {}", missing.join(" or ")), GET_ALL_PARTS)
}

fn binaries(stable: &Layout) -> Check {
    let fault = |name| {
        let path = stable.program(name);
        let broken = |what| Some(Link::Binary.broken(format!("{} {what}", path.display()), REINSTALL));
        match path.metadata().map(|metadata| disk::mode(&metadata)) {
            Err(error) if error.kind() == ErrorKind::NotFound => broken("is missing"),
            Err(error) => {
                Some(Link::Binary.unchecked(format!("{}: {error}", path.display()), "check that it is yours"))
            }
            Ok(Some(mode)) if mode & 0o100 == 0 => broken("is not executable"),
            Ok(Some(mode)) if mode & 0o022 != 0 => broken("can be changed by other users"),
            Ok(_) => None,
        }
    };
    let whole = || Link::Binary.ok("The command, the helper and the MCP server are in place");
    PROGRAMS.into_iter().find_map(fault).unwrap_or_else(whole)
}

/// A part that works also gives its version.
type Outcome = Result<(Check, String), Check>;

fn extension(stable: &Layout, receipt: &Receipt) -> Outcome {
    let broken = |path: &std::path::Path, what| Link::Extension.broken(format!("{} {what}", path.display()), REINSTALL);
    let folder = stable.extension();
    let mut files = receipt.files.iter().map(|file| stable.0.join(file));
    if let Some(missing) = files.find(|file| file.starts_with(&folder) && !file.exists()) {
        return Err(broken(&missing, "is missing"));
    }
    let path = folder.join("manifest.json");
    let manifest: Option<Value> = fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let version = manifest.as_ref().and_then(|manifest| manifest["version"].as_str());
    let version = version.ok_or_else(|| broken(&path, "cannot be read as a manifest"))?;
    Ok((Link::Extension.ok(format!("The folder to load is {}", folder.display())), version.to_owned()))
}

/// Starts the helper as a browser does, and greets it.
fn ping(stable: &Layout) -> Outcome {
    let hello = json!(ToHelper::Hello { protocol: PROTOCOL_VERSION }).to_string();
    let frame = [&(hello.len() as u32).to_ne_bytes(), hello.as_bytes()].concat();
    let mut helper = Command::new(stable.program(HELPER));
    helper.args(host::origins(&[]));
    let (protocol, version) =
        exchange(&mut helper, &frame, PATIENCE, read_hello).map_err(|no| no_reply(Link::Ping, "helper", no))?;
    let check = Link::Ping.ok(format!("The helper answers over native messaging, in protocol {protocol}"));
    // Naming the protocol makes `compare_versions` report a mismatch even within one release.
    Ok((check, if protocol == PROTOCOL_VERSION { version } else { format!("{version} with protocol {protocol}") }))
}

fn read_hello(mut reply: Reply) -> Option<(u32, String)> {
    let mut length = [0; 4];
    reply.read_exact(&mut length).ok()?;
    // Read as it comes, so that stray text is refused at once and not waited on as a huge frame.
    let frame = serde_json::Deserializer::from_reader(reply.take(u32::from_ne_bytes(length).into()));
    match frame.into_iter().next()?.ok()? {
        FromHelper::Hello { protocol, version } => Some((protocol, version)),
        _ => None,
    }
}

/// Starts the server as an agent does, and opens a session.
fn handshake(stable: &Layout) -> Outcome {
    let client = json!({ "name": "browser-guide doctor", "version": RELEASE });
    let params = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
    let request = format!("{}\n", json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params }));
    let read_version = |reply| {
        let reply: Value = serde_json::from_str(&first_line(reply)?).ok()?;
        Some(reply["result"]["serverInfo"]["version"].as_str()?.to_owned())
    };
    let version =
        exchange(Command::new(stable.program(COMMAND)).arg("mcp"), request.as_bytes(), PATIENCE, read_version)
            .map_err(|no| no_reply(Link::Mcp, "MCP server", no))?;
    Ok((Link::Mcp.ok("The MCP server completes a handshake"), version))
}

fn no_reply(link: Link, program: &str, no_reply: NoReply) -> Check {
    match no_reply {
        NoReply::TimedOut => link.unchecked(
            format!("the {program} did not answer in {} seconds", PATIENCE.as_secs()),
            "run this again when the computer is less busy",
        ),
        NoReply::Failed(how) => link.broken(format!("The {program} {how}"), REINSTALL),
    }
}

fn compare_versions(versions: &[(&str, Option<String>)]) -> Check {
    let differs = |(part, version): &(&str, Option<String>)| {
        version.as_ref().filter(|&version| version != RELEASE).map(|version| format!("{part} is {version}"))
    };
    let others: Vec<_> = versions.iter().filter_map(differs).collect();
    if !others.is_empty() {
        let finding = format!("This command is {RELEASE}, but {}", others.join(" and "));
        return Link::Versions
            .broken(finding, "run `browser-guide init` from the newest package, then reload the extension");
    }
    match versions.iter().find(|(_, version)| version.is_none()) {
        Some((part, _)) => Link::Versions.unchecked(format!("{part} gave no version"), "see to that first"),
        None => Link::Versions.ok(format!("Every part is {RELEASE}")),
    }
}
