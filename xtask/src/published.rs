//! The crates that go to the registry, as cargo describes them.

use serde_json::Value;

use crate::Result;
use crate::shell::{Checked, cargo};

pub struct Crate {
    pub name: String,
    pub version: String,
    /// Without `default`.
    pub features: Vec<String>,
}

pub fn crates() -> Result<Vec<Crate>> {
    let metadata: Value = cargo("metadata --no-deps --format-version 1").read()?.parse()?;
    let packages = metadata["packages"].as_array().ok_or("cargo listed no packages")?;
    let describe = |package: &Value| {
        let features = package["features"].as_object()?.keys();
        Some(Crate {
            name: package["name"].as_str()?.into(),
            version: package["version"].as_str()?.into(),
            features: features.filter(|&name| name != "default").cloned().collect(),
        })
    };
    let published = packages.iter().filter(|package| package["publish"].is_null());
    Ok(published.map(describe).collect::<Option<_>>().ok_or("cargo's metadata lacks a field")?)
}

/// The arguments that select these crates.
pub fn selection(crates: &[Crate]) -> impl Iterator<Item = &str> {
    crates.iter().flat_map(|each| ["--package", &each.name])
}
