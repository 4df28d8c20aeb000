//! Fails when modules import each other in a circle, in Rust or in TypeScript.

mod rust;
mod typescript;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use walkdir::{DirEntry, WalkDir};
use xshell::Shell;

const NOT_OURS: [&str; 4] = [".git", "dist", "node_modules", "target"];

pub fn check(shell: &Shell) -> Result<()> {
    let root = shell.current_dir();
    let is_ours = |entry: &DirEntry| entry.depth() == 0 || !NOT_OURS.iter().any(|name| entry.file_name() == *name);
    let mut sources = BTreeMap::new();
    for entry in WalkDir::new(&root).into_iter().filter_entry(is_ours) {
        let path = entry?.path().strip_prefix(&root)?.to_owned();
        if path.extension().is_some_and(|extension| extension == "rs" || extension == "ts") {
            let text = shell.read_file(&path)?;
            sources.insert(path, text);
        }
    }
    let cycles = among(&sources)?;
    ensure!(
        cycles.is_empty(),
        "these modules import each other in a circle:\n\n{}\n\nhint: move what they share into a module of its own",
        cycles.join("\n\n")
    );
    Ok(())
}

/// One description for each group of files that all lead to each other.
fn among(sources: &BTreeMap<PathBuf, String>) -> Result<Vec<String>> {
    let mut imports = rust::imports(sources)?;
    imports.extend(typescript::imports(sources)?);
    let graph: DiGraphMap<&Path, ()> = imports.into_iter().filter(|(from, to)| from != to).collect();
    let describe = |group: Vec<&Path>| {
        let group: BTreeSet<&Path> = group.into_iter().collect();
        let line = |file: &&Path| {
            let others: Vec<_> =
                graph.neighbors(file).filter(|to| group.contains(to)).map(Path::to_string_lossy).collect();
            format!("  {} -> {}", file.display(), others.join(" "))
        };
        group.iter().map(line).collect::<Vec<_>>().join("\n")
    };
    Ok(tarjan_scc(&graph).into_iter().filter(|group| group.len() > 1).map(describe).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(files: &[(&str, &str)]) -> usize {
        among(&files.iter().map(|(path, text)| (path.into(), (*text).to_owned())).collect()).unwrap().len()
    }

    #[test]
    fn a_name_is_followed_to_the_file_that_defines_it() {
        let (root, b) =
            (("x/src/lib.rs", "mod a; mod b; pub use a::A;"), ("x/src/b.rs", "use crate::A; pub struct B;"));
        assert_eq!(count(&[root, b, ("x/src/a.rs", "pub struct A;")]), 0);
        assert_eq!(count(&[root, b, ("x/src/a.rs", "pub struct A(super::b::B);")]), 1);
        assert_eq!(count(&[root, b, ("x/src/a.rs", "use crate::b; pub fn f() { vec![b::B]; } pub struct A;")]), 1);
    }

    #[test]
    fn a_parent_may_not_use_a_child_that_uses_it() {
        let child = ("x/src/a.rs", "use super::Shared; pub fn f() {}");
        assert_eq!(count(&[("x/src/lib.rs", "mod a; pub use a::f; struct Shared;"), child]), 0);
        assert_eq!(count(&[("x/src/lib.rs", "mod a; struct Shared; fn g() { a::f() }"), child]), 1);
    }

    #[test]
    fn scripts_are_linked_by_imports_and_by_namespaces() {
        assert_eq!(
            count(&[("w/a.ts", "import { b } from \"./x/b.js\";"), ("w/x/b.ts", "import { a } from \"../a.ts\";")]),
            1
        );
        assert_eq!(count(&[("p/a.ts", "namespace A { B.f() }"), ("p/b.ts", "namespace B { A.f() }")]), 1);
        assert_eq!(count(&[("p/a.ts", "namespace A { B.f() }"), ("p/b.ts", "namespace B { }")]), 0);
    }
}
