//! The crates that go to the registry, as cargo describes them.

use std::path::Path;

use cargo_metadata::{Metadata, MetadataCommand, Package};

use crate::Result;
use crate::shell::root;

/// The workspace in `folder`, without its dependencies.
pub fn workspace(folder: &Path) -> Result<Metadata> {
    Ok(MetadataCommand::new().current_dir(folder).no_deps().exec()?)
}

pub fn crates() -> Result<Vec<Package>> {
    crates_in(root())
}

pub fn crates_in(folder: &Path) -> Result<Vec<Package>> {
    let packages = workspace(folder)?.packages.into_iter();
    Ok(packages.filter(|package| package.publish.is_none()).collect())
}

/// The arguments that select these crates.
pub fn selection(crates: &[Package]) -> impl Iterator<Item = &str> {
    crates.iter().flat_map(|each| ["--package", each.name.as_str()])
}

/// The arguments that select the `wanted` crates, with all features but ECDSA's. Those are slow to
/// build, and use no backend.
pub fn without_ecdsa(wanted: impl Fn(&str) -> bool) -> Result<String> {
    let mut arguments = String::new();
    for each in crates()?.iter().filter(|each| wanted(&each.name) && !each.name.contains("ecdsa")) {
        arguments += &format!(" --package {}", each.name);
        for feature in each.features.keys().filter(|name| !name.starts_with("ecdsa")) {
            arguments += &format!(" --features {}/{feature}", each.name);
        }
    }
    Ok(arguments)
}
