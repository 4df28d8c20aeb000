//! Which Rust file uses which. A name counts against the file that defines it, so a re-export is no use of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, UseTree, Visibility};

/// A module or an item. It starts with its crate's `src` folder.
type Name = Vec<String>;

#[derive(Default)]
struct Module<'a> {
    file: Option<&'a Path>,
    /// What each `use` brings in, as it is written.
    aliases: BTreeMap<String, Name>,
    /// The modules whose every name it brings in.
    globs: Vec<Name>,
    /// Each path that its code names, as it is written.
    paths: Vec<Name>,
    defined: BTreeSet<String>,
}

pub fn imports(sources: &BTreeMap<PathBuf, String>) -> Result<Vec<(&Path, &Path)>> {
    let mut modules = BTreeMap::new();
    for (path, text) in sources {
        if let Some(name) = module_name(path) {
            let items = syn::parse_file(text).with_context(|| path.display().to_string())?.items;
            modules.insert(name, Module { file: Some(path), ..read(items) });
        }
    }
    let mut edges = Vec::new();
    for (name, module) in &modules {
        let homes = module.paths.iter().filter_map(|path| modules[&resolve(&modules, name, path)?].file);
        edges.extend(homes.filter_map(|home| module.file.zip(Some(home))));
    }
    Ok(edges)
}

fn module_name(file: &Path) -> Option<Name> {
    let (folder, rest) = file.to_str()?.strip_suffix(".rs")?.split_once("/src/")?;
    let parts = rest.split('/').filter(|part| !matches!(*part, "lib" | "main" | "mod"));
    Some([folder].into_iter().chain(parts).map(str::to_owned).collect())
}

fn read<'a>(items: Vec<Item>) -> Module<'a> {
    let mut module = Module::default();
    for item in items {
        match item {
            // Tests may use anything.
            Item::Mod(_) => {}
            Item::Use(import) => {
                let named = add_use(&mut module, Vec::new(), &import.tree);
                // The code may never name what it imports, as with a trait.
                if matches!(import.vis, Visibility::Inherited) {
                    module.paths.extend(named);
                }
            }
            item => {
                module.defined.extend(name_of(&item));
                add_paths(&mut module.paths, item.to_token_stream());
            }
        }
    }
    module
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(it) => &it.ident,
        Item::Enum(it) => &it.ident,
        Item::Fn(it) => &it.sig.ident,
        Item::Static(it) => &it.ident,
        Item::Struct(it) => &it.ident,
        Item::Trait(it) => &it.ident,
        Item::Type(it) => &it.ident,
        _ => return None,
    };
    Some(name.to_string())
}

/// Gives the path of each name that it brings in.
fn add_use(module: &mut Module, mut path: Name, tree: &UseTree) -> Vec<Name> {
    let (name, alias) = match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return add_use(module, path, &step.tree);
        }
        UseTree::Group(group) => {
            return group.items.iter().flat_map(|tree| add_use(module, path.clone(), tree)).collect();
        }
        UseTree::Glob(_) => {
            module.globs.push(path);
            return Vec::new();
        }
        UseTree::Name(leaf) => (&leaf.ident, None),
        UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
    };
    if name != "self" {
        path.push(name.to_string());
    }
    module.aliases.insert(alias.or(path.last().cloned()).unwrap_or_default(), path.clone());
    vec![path]
}

/// Tokens are read, and not the syntax tree, so that the arguments of macros count too.
fn add_paths(paths: &mut Vec<Name>, tokens: TokenStream) {
    let mut colons = 0;
    let mut is_member = false;
    for token in tokens {
        match &token {
            TokenTree::Group(group) => add_paths(paths, group.stream()),
            TokenTree::Ident(name)
                if colons == 2
                    && let Some(path) = paths.last_mut() =>
            {
                path.push(name.to_string())
            }
            TokenTree::Ident(name) => paths.push(if is_member { Vec::new() } else { vec![name.to_string()] }),
            _ => {}
        }
        let is = |wanted| matches!(&token, TokenTree::Punct(mark) if mark.as_char() == wanted);
        colons = if is(':') { colons + 1 } else { 0 };
        is_member = is('.');
    }
}

enum Found {
    Module(Name),
    ItemIn(Name),
}

/// The module that defines the item at the end of `path`. Nothing for a local name or another crate's.
fn resolve(modules: &BTreeMap<Name, Module>, from: &Name, path: &[String]) -> Option<Name> {
    match follow(modules, from, path, 0)? {
        Found::ItemIn(module) => Some(module),
        Found::Module(_) => None,
    }
}

fn follow(modules: &BTreeMap<Name, Module>, from: &Name, path: &[String], depth: usize) -> Option<Found> {
    // `use x::x` is its own alias.
    if depth > 8 {
        return None;
    }
    let mut at = from.clone();
    for (index, step) in path.iter().enumerate() {
        let module = modules.get(&at)?;
        let child = [&at[..], std::slice::from_ref(step)].concat();
        let is_last = index + 1 == path.len();
        let globbed = || {
            module.globs.iter().find_map(|glob| match follow(modules, &at, glob, depth + 1)? {
                Found::Module(other) if modules.get(&other)?.defined.contains(step) => Some(Found::ItemIn(other)),
                _ => None,
            })
        };
        let found = match step.as_str() {
            "crate" => Found::Module(at[..1].to_vec()),
            "self" => Found::Module(at.clone()),
            "super" => Found::Module(at[..at.len() - 1].to_vec()),
            _ if modules.contains_key(&child) && !(is_last && module.aliases.contains_key(step)) => {
                Found::Module(child)
            }
            _ if module.defined.contains(step) => Found::ItemIn(at.clone()),
            _ if let Some(target) = module.aliases.get(step) => follow(modules, &at, target, depth + 1)?,
            // A macro may have defined it.
            _ => globbed().or((index > 0).then(|| Found::ItemIn(at.clone())))?,
        };
        match found {
            Found::Module(next) => at = next,
            item => return Some(item),
        }
    }
    Some(Found::Module(at))
}
