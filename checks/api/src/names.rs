//! The promised names that a Rust program cannot spell, one to a line: features, the command's
//! arguments and the npm package's exports.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use cargo_metadata::MetadataCommand;
use serde_json::Value;

use crate::Result;

type Names = BTreeSet<String>;

/// The names in the workspace whose root is the current folder, and whose command has been built as `program`.
pub fn all(program: &str) -> Result<Names> {
    let mut names = Names::new();
    features(&mut names)?;
    arguments(program, "", &mut names)?;
    exports(Path::new("npm"), &mut names)?;
    Ok(names)
}

/// Each feature, and each feature of the same crate that it turns on, directly or not.
fn features(names: &mut Names) -> Result {
    let packages = MetadataCommand::new().no_deps().exec()?.packages;
    for package in packages.iter().filter(|package| package.publish.is_none()) {
        // Their manifests say that no promise covers those.
        for feature in package.features.keys().filter(|&name| !name.ends_with("-internals")) {
            let name = format!("feature {}/{feature}", package.name);
            let mut pending = Vec::from_iter(&package.features[feature]);
            while let Some(other) = pending.pop() {
                if let Some(further) = package.features.get(other)
                    && names.insert(format!("{name} gives {other}"))
                {
                    pending.extend(further);
                }
            }
            names.insert(name);
        }
    }
    Ok(())
}

/// Subcommands, flags, and the choices and defaults of each, from the short help.
fn arguments(program: &str, subcommand: &str, names: &mut Names) -> Result {
    let help = Command::new(program).args(subcommand.split_whitespace()).arg("-h").output()?;
    let help = String::from_utf8(help.stdout)?;
    let mut section = "";
    for line in help.lines() {
        // An entry is indented, and two spaces part it from its description.
        let Some(entry) = line.strip_prefix("  ") else {
            section = line;
            continue;
        };
        let (entry, description) = entry.trim().split_once("  ").unwrap_or((entry.trim(), ""));
        if section == "Commands:" {
            if entry != "help" {
                arguments(program, &format!("{subcommand} {entry}"), names)?;
            }
            continue;
        }
        // The names of placeholders may change, and a positional argument may become optional.
        let takes_value = if entry.contains('<') { " VALUE" } else { "" };
        let flags = entry.split([' ', ',']).filter(|word| word.starts_with('-'));
        let mut spellings: Vec<_> = flags.map(|flag| format!("{flag}{takes_value}")).collect();
        if section == "Arguments:" {
            spellings = vec!["ARGUMENT".into()];
        }
        let note = |label| Some(description.split_once(label)?.1.split_once(']')?.0);
        let choices = note("[possible values: ");
        for spelling in spellings {
            let name = format!("command{subcommand} {spelling}");
            let each = choices.into_iter().flat_map(|choices| choices.split(", "));
            names.extend(each.map(|choice| format!("{name} takes {choice}")));
            let default = choices.and(note("[default: "));
            names.extend(default.map(|default| format!("{name} defaults to {default}")));
            names.insert(name);
        }
    }
    Ok(())
}

/// The package's entry points, and what its index exports.
fn exports(package: &Path, names: &mut Names) -> Result {
    let manifest: Value = fs::read_to_string(package.join("package/package.json"))?.parse()?;
    let entries = manifest["exports"].as_object().ok_or("package.json has no exports")?;
    names.extend(entries.keys().map(|entry| format!("npm entry {entry}")));
    module_exports(&package.join("js"), "index", "npm export ", names)
}

/// Reads TypeScript as Biome formats it: exports start a line, and class members follow two spaces.
fn module_exports(folder: &Path, module: &str, prefix: &str, names: &mut Names) -> Result {
    const KEYWORDS: [&str; 10] =
        ["export", "async", "function", "class", "const", "type", "interface", "get", "static", ""];
    let source = fs::read_to_string(folder.join(module).with_extension("ts"))?;
    let first_name = |line: &str| {
        let mut words = line.split([' ', '(', '<', ':']);
        words.find(|word| !KEYWORDS.contains(word)).unwrap_or_default().to_owned()
    };
    for (start, _) in source.match_indices("export ") {
        let rest = &source[start..];
        if start > 0 && !source[..start].ends_with('\n') {
            continue;
        }
        let name = first_name(rest);
        if let Some(rest) = rest.strip_prefix("export * as ") {
            let file = rest.split('"').nth(1).ok_or("an export names no file")?;
            module_exports(folder, file, &format!("{prefix}{}.", first_name(rest)), names)?;
        } else if name.starts_with('{') {
            let list = rest.split(['{', '}']).nth(1).unwrap_or_default().split(',');
            let list = list.filter_map(|entry| entry.split_whitespace().last());
            // A class's members are in the file that it comes from.
            let mut theirs = Names::new();
            if let Some(file) = rest.split(';').next().and_then(|line| line.split('"').nth(1)) {
                module_exports(folder, file, prefix, &mut theirs)?;
            }
            for name in list.map(|name| format!("{prefix}{name}")) {
                names.extend(
                    theirs.iter().filter(|it| it.starts_with(&format!("{name}."))).cloned(),
                );
                names.insert(name);
            }
        } else {
            if rest.starts_with("export class ") {
                let body = rest.lines().take_while(|&line| line != "}");
                let members = body.filter_map(|line| line.strip_prefix("  "));
                let public = members
                    .filter(|line| line.starts_with(|c: char| c.is_alphabetic() || c == '['));
                names.extend(public.map(|line| format!("{prefix}{name}.{}", first_name(line))));
            }
            names.insert(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
