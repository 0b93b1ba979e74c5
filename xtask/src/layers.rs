//! No folder of a crate may import itself back through others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::{Result, published};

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
    let root = fs::read_to_string(source.join("lib.rs")).unwrap_or_default();
    let mut graph = Graph::new();
    for entry in fs::read_dir(source)? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if !["lib", "main", "tests"].contains(&name.as_str()) {
            let code = code_in(&path)?;
            let modules = names_at_root(&code).into_iter().map(|name| home_of(name, &root));
            let others = modules.filter(|&module| module != name).map(String::from).collect();
            graph.insert(name, others);
        }
    }
    Ok(graph)
}

/// A file or a whole folder, without its comments.
fn code_in(path: &Path) -> Result<String> {
    if path.is_dir() {
        return fs::read_dir(path)?.map(|entry| code_in(&entry?.path())).collect();
    }
    let text = fs::read_to_string(path)?;
    Ok(text.lines().flat_map(|line| line.split("//").take(1).chain(["\n"])).collect())
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(is_separator).next().unwrap_or_default()
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

/// Each `name` in `crate::name` and `crate::{name, …}`.
fn names_at_root(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        names.push(first_word(rest));
        let mut depth = 0;
        for (at, character) in rest.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, '{' | ',') => names.push(first_word(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// The module from which the crate's root re-exports `name`, or else `name` itself.
fn home_of<'a>(name: &'a str, root: &'a str) -> &'a str {
    let imports = root.split("use ").skip(1).filter_map(|rest| rest.split(';').next());
    let mut imports = imports.map(|import| import.trim_start_matches("crate::"));
    let is_module = root.contains(&format!("mod {name};"));
    let names_it =
        |import: &&str| !is_module && import.split(is_separator).any(|word| word == name);
    imports.find(names_it).map_or(name, first_word)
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
