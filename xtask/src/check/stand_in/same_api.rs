//! A program that uses all of curve25519-dalek's API must compile with the stand-in.

use std::fs;

use super::{DEFAULT_FEATURES, MAJORS, Major, NAME, builds, metadata, patch};
use crate::Result;
use crate::support::api;
use crate::support::scratch::Scratch;

/// For each start of a path where another crate defines items, the module where a program finds them.
const FOREIGN: &str = "serde_core::=serde,crypto_common::=digest::common,typenum::=digest::typenum,\
    group::cofactor::=group::cofactor,group::prime::=group::prime";

/// The crates whose traits the API names.
const TRAITS: [&str; 7] = ["digest", "ff", "group", "rand_core", "serde", "subtle", "zeroize"];

pub fn check() -> Result {
    for major in &MAJORS {
        let all = format!("{},{DEFAULT_FEATURES}", major.features);
        for features in ["", &all.replace("alloc,", ""), &all] {
            compare(major, features)?;
        }
    }
    Ok(())
}

fn compare(major: &Major, features: &str) -> Result {
    let scratch = Scratch::building_in(builds())?;
    let features = Vec::from_iter(features.split_terminator(','));
    let mut manifest = format!(
        "{NAME} = {{ version = \"={}\", default-features = false, features = {features:?} }}\n",
        major.version
    );
    let folder = scratch.project("user", &manifest, ("lib.rs", ""))?;
    let packages = metadata(&scratch, &folder)?.packages;
    let original = packages.iter().find(|package| *package.name == NAME).ok_or("no original")?;
    for used in original.dependencies.iter().filter(|each| TRAITS.contains(&each.name.as_str())) {
        if used.kind == cargo_metadata::DependencyKind::Normal {
            let (name, version) = (&used.name, &used.req);
            manifest +=
                &format!("{name} = {{ version = \"{version}\", default-features = false }}\n");
        }
    }

    // Some constants come from a hidden module.
    let doc = scratch.cargo(&folder, &format!("doc --quiet --no-deps --package {NAME}"));
    api::as_json(doc, "--document-hidden-items").run()?;
    let program =
        api::tool("uses").arg(FOREIGN).arg(builds().join("doc/curve25519_dalek.json")).read()?;
    scratch.project("user", &manifest, ("lib.rs", &program))?;
    let check = || scratch.cargo(&folder, "check --quiet");
    check().run().map_err(|error| format!("the program asks too much of the original: {error}"))?;

    patch(&scratch, &folder)?;
    let ours = metadata(&scratch, &folder)?.packages;
    let ours = ours.iter().find(|package| *package.name == NAME).ok_or("no stand-in")?;
    if let Some(lost) = original.features.keys().find(|name| !ours.features.contains_key(*name)) {
        return Err(format!("{} lacks the feature {lost}", major.folder).into());
    }
    check().run().map_err(|error| format!("{} lacks part of the API: {error}", major.folder))?;
    println!("{}, {features:?}: {} checks compile", major.folder, program.lines().count() - 1);

    // A planted difference: an impl that no type has.
    fs::write(folder.join("src/lib.rs"), program.replace("std::clone::Clone", "std::io::Read"))?;
    if !check().ignore_status().read_stderr()?.contains("error[E0277]") {
        return Err("a missing trait went unnoticed".into());
    }
    Ok(())
}
