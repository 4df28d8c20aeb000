//! The guard against the built extension in `dist/`, with one file changed at a time.

mod files;
mod scripts;
mod workspace;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use forbidden_api_guard::{Finding, Folder, Guard, Policy, report};

static POLICY: LazyLock<Policy> = LazyLock::new(Policy::shipped);
static BUILT: LazyLock<Folder> =
    LazyLock::new(|| Folder::read(&root().join("dist/extension")).expect("`./dev build` has been run"));
static GUARD: LazyLock<Guard> = LazyLock::new(|| Guard::new(&POLICY, &BUILT));

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn shipped(file: &str) -> &'static str {
    str::from_utf8(&BUILT.0[file]).expect("it is text")
}

fn printed(findings: &[Finding]) -> String {
    findings.iter().map(|finding| format!("{finding}\n")).collect()
}

fn check(file: &str, text: &str) -> String {
    printed(&GUARD.check_file(file, text.as_bytes()))
}

#[track_caller]
fn assert_caught(file: &str, text: &str, expected: &str) {
    let findings = check(file, text);
    assert!(findings.contains(expected), "{file} should give `{expected}`, and gave:\n{findings}");
}

#[track_caller]
fn assert_edit_caught(file: &str, from: &str, to: &str, expected: &str) {
    assert!(shipped(file).contains(from), "{file} no longer holds `{from}`");
    assert_caught(file, &shipped(file).replacen(from, to, 1), expected);
}

#[test]
fn the_build_passes() {
    assert_eq!(printed(&GUARD.check()), "");
}

#[test]
fn the_policy_allows_no_script_more_than_it_uses() {
    assert_eq!(GUARD.unused_allowances(), [""; 0], "remove these from policy.toml");
}

#[test]
fn the_audit_carries_the_report() {
    const START: &str = "<!-- report -->\n";
    const END: &str = "<!-- /report -->\n";
    let path = root().join("AUDIT.md");
    let audit = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (before, after) = (audit.split_once(START).unwrap().0, audit.split_once(END).unwrap().1);
    // UPDATE_EXPECT=1 rewrites the table.
    expect_test::expect_file![path].assert_eq(&format!("{before}{START}{}{END}{after}", report(&POLICY)));
}
