//! Real `cargo tree` runs, over small workspaces of empty crates with borrowed names.

use std::path::Path;
use std::process::Command;

use expect_test::expect;
use forbidden_api_guard::workspace;
use tempfile::TempDir;

use crate::{POLICY, printed};

fn write(root: &Path, file: &str, text: &str) {
    let path = root.join(file);
    std::fs::create_dir_all(path.parent().expect("it is in a folder")).expect("the folder is made");
    std::fs::write(path, text).expect("the file is written");
}

/// Each crate is a name, a licence and the crate that it depends on, if any.
fn project(crates: &[(&str, &str, Option<&str>)]) -> TempDir {
    let folder = TempDir::new().expect("a scratch folder is made");
    let root = folder.path();
    let members: Vec<_> = crates.iter().map(|(name, ..)| name).collect();
    write(root, "Cargo.toml", &format!("[workspace]\nresolver = '3'\nmembers = {members:?}"));
    for (name, licence, dependency) in crates {
        let dependency = dependency.map(|it| format!("{it}.path = '../{it}'")).unwrap_or_default();
        let package = format!("[package]\nname = '{name}'\nedition = '2024'\nlicense = '{licence}'");
        // For another platform than this one, which must count too.
        let manifest = format!("{package}\n[target.'cfg(target_os = \"haiku\")'.dependencies]\n{dependency}");
        write(root, &format!("{name}/Cargo.toml"), &manifest);
        write(root, &format!("{name}/src/lib.rs"), "");
    }
    write(root, "package-lock.json", r#"{"packages": {}}"#);
    write(root, "dist/bin/helper", "");
    let locked = Command::new(env!("CARGO")).args(["generate-lockfile", "--offline", "-q"]).current_dir(root).status();
    assert!(locked.expect("cargo runs").success());
    folder
}

fn check(project: &TempDir) -> String {
    printed(&workspace::check(project.path(), &POLICY).expect("it can be checked"))
}

#[test]
fn only_the_mcp_server_may_not_link_a_network_client() {
    let others = [("helper", "MIT", Some("reqwest")), ("reqwest", "MIT", None)];
    assert_eq!(check(&project(&[others[0], others[1], ("mcp-server", "MIT", None)])), "");
    expect![[r#"
        Cargo.lock: crate reqwest: mcp-server may link no network client
    "#]]
    .assert_eq(&check(&project(&[others[0], others[1], ("mcp-server", "MIT", Some("helper"))])));
}

#[test]
fn nothing_links_input_synthesis_or_screen_capture() {
    expect![[r#"
        Cargo.lock: crate enigo: it can make input or capture the screen
        Cargo.lock: crate xcap: it can make input or capture the screen
    "#]]
    .assert_eq(&check(&project(&[
        ("helper", "MIT", Some("enigo")),
        ("enigo", "MIT", Some("xcap")),
        ("xcap", "MIT", None),
    ])));
}

#[test]
fn licences_are_read_as_expressions() {
    let project = project(&[
        ("a", "MIT/Apache-2.0", None),
        ("b", "GPL-3.0-only OR MIT", None),
        ("c", "GPL-3.0-only AND MIT", None),
    ]);
    let lock = r#"{"packages": {"d": {"license": "ISC"}, "e": {"license": "SSPL-1.0"}, "f": {}}}"#;
    write(project.path(), "package-lock.json", lock);
    expect![[r#"
        Cargo.lock: licence of c: the policy does not allow "GPL-3.0-only AND MIT"
        package-lock.json: licence of e: the policy does not allow "SSPL-1.0"
        package-lock.json: licence of f: the policy does not allow ""
    "#]]
    .assert_eq(&check(&project));
}

#[test]
fn a_secret_in_a_binary_is_found() {
    let project = project(&[("helper", "MIT", None)]);
    write(project.path(), "dist/bin/helper", &format!("\0sk-proj-{}\0", "aB3".repeat(30)));
    assert!(check(&project).contains("secret: byte 1 "));
}
