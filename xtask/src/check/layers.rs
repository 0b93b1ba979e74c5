//! No folder of a crate may import itself back through others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

use crate::Result;
use crate::support::published;

/// For each module at a crate's root, the others that it names.
type Graph = BTreeMap<String, BTreeSet<String>>;

pub fn check() -> Result {
    for each in published::crates()? {
        let source = each.manifest_path.with_file_name("src").into_std_path_buf();
        let graph = graph(&source)?;
        for folder in graph.keys().filter(|name| source.join(name).is_dir()) {
            if let Some(path) = path_to(&graph, folder, folder, &mut BTreeSet::new()) {
                return Err(format!("{} has an import circle: {folder} → {path}", each.name).into());
            }
        }
    }
    Ok(())
}

fn graph(source: &Path) -> Result<Graph> {
    let (homes, mut graph) = (re_exports(source)?, Graph::new());
    for entry in fs::read_dir(source)? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if !["lib", "main", "tests"].contains(&name.as_str()) {
            let used = names_at_root(tokens_in(&path)?).into_iter();
            let modules = used.map(|used| homes.get(&used).cloned().unwrap_or(used));
            graph.insert(name.clone(), modules.filter(|module| *module != name).collect());
        }
    }
    Ok(graph)
}

/// A file or a whole folder. Tokens, unlike a syntax tree, reach into macros.
fn tokens_in(path: &Path) -> Result<TokenStream> {
    match path.extension() {
        _ if path.is_dir() => fs::read_dir(path)?.map(|entry| tokens_in(&entry?.path())).collect(),
        Some(extension) if extension == "rs" && path.exists() => {
            Ok(fs::read_to_string(path)?.parse().map_err(|error| format!("{path:?}: {error}"))?)
        }
        _ => Ok(TokenStream::new()),
    }
}

/// Each `name` in `crate::name` and `crate::{name, …}`.
fn names_at_root(code: TokenStream) -> Vec<String> {
    let (tokens, mut names) = (Vec::from_iter(code), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        match (token, tokens.get(at + 3)) {
            (TokenTree::Group(group), _) => names.extend(names_at_root(group.stream())),
            (TokenTree::Ident(word), Some(next)) if word == "crate" => {
                names.extend(first_words(next))
            }
            _ => {}
        }
    }
    names
}

/// The word itself, or the first of each entry in a list.
fn first_words(token: &TokenTree) -> Vec<String> {
    let TokenTree::Group(list) = token else { return vec![token.to_string()] };
    let tokens = Vec::from_iter(list.stream().into_iter().map(|token| token.to_string()));
    tokens.split(|token| token == ",").filter_map(|entry| entry.first().cloned()).collect()
}

/// For each item that the crate's root imports, the module that it comes from.
fn re_exports(source: &Path) -> Result<BTreeMap<String, String>> {
    let root = tokens_in(&source.join("lib.rs"))?.to_string();
    let imports = root.split("use ").skip(1).filter_map(|rest| rest.split(';').next());
    let mut homes = BTreeMap::new();
    for import in imports {
        let words = import.split(|c: char| !c.is_alphanumeric() && c != '_');
        let mut words = words.filter(|&word| !word.is_empty() && word != "crate");
        let home = words.next().unwrap_or_default();
        let items = words.filter(|word| !root.contains(&format!("mod {word} ;")));
        homes.extend(items.map(|item| (item.into(), home.into())));
    }
    Ok(homes)
}

fn path_to<'a>(
    graph: &'a Graph,
    from: &str,
    goal: &str,
    seen: &mut BTreeSet<&'a str>,
) -> Option<String> {
    graph.get(from)?.iter().find_map(|next| match next {
        _ if next == goal => Some(next.clone()),
        _ if !seen.insert(next) => None,
        _ => Some(format!("{next} → {}", path_to(graph, next, goal, seen)?)),
    })
}

#[test]
fn a_circle_through_a_re_export_is_found() {
    let folder = xshell::Shell::new().unwrap().create_temp_dir().unwrap();
    let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir(folder.path().join("low")).unwrap();
    write("lib.rs", "mod low; mod high; pub use high::{Other, Top};");
    write("high.rs", "use crate::{error::{A, B}, low::Thing};");
    let circle = |low| {
        write("low/mod.rs", low);
        path_to(&graph(folder.path()).unwrap(), "low", "low", &mut BTreeSet::new())
    };
    assert_eq!(circle("use crate::error::A; // unlike crate::Top"), None);
    assert_eq!(circle("use crate::Top;").as_deref(), Some("high → low"));
}
