//! The programs that the user docs show, as one Markdown page.
//!
//! rustdoc runs those in Rust, this module the command's, and the `wasm` job those in JavaScript.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Result;
use crate::scratch::Scratch;
use crate::shell::{command, command_in, root};

/// The language and the text of each fenced block.
fn blocks(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    markdown.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// The whole programs in the manual's pages, and in the reference whose JSON is in `reference`.
pub fn gather(reference: &[PathBuf]) -> Result<String> {
    let mut programs = BTreeSet::new();
    for page in command("git").args(["ls-files", "*README.md", "docs/*.md"]).read()?.lines() {
        for (language, code) in blocks(&fs::read_to_string(root().join(page))?) {
            let is_whole = match language {
                "rust" => code.contains("fn main"),
                "sh" => code.starts_with("saltflat keygen"),
                other => other == "js",
            };
            programs.extend(is_whole.then(|| format!("\n```{language}\n{code}```\n")));
        }
    }
    for file in reference {
        let json: Value = fs::read_to_string(file)?.parse()?;
        let items = json["index"].as_object().into_iter().flat_map(|index| index.values());
        let docs = items.filter(|item| item["crate_id"] == 0).filter_map(|it| it["docs"].as_str());
        for (_, code) in docs.flat_map(blocks).filter(|(language, _)| language.is_empty()) {
            // A hidden condition asks for a feature of the crate. Here they are all on.
            let unconditional = |line: &str| match line.split_once(")]") {
                Some((start, rest)) if start.contains("# #[cfg(") => format!("# {rest}\n"),
                _ => format!("{line}\n"),
            };
            let code = String::from_iter(code.lines().map(unconditional));
            programs.insert(format!("\n```rust\n{code}```\n"));
        }
    }
    Ok(String::from_iter(programs))
}

/// Runs each script on the command at `program`, in a folder that has the file that they sign.
pub fn run_scripts(page: &str, program: &Path) -> Result {
    let scripts = Vec::from_iter(blocks(page).filter(|&(language, _)| language == "sh"));
    for (_, script) in &scripts {
        let scratch = Scratch::new()?;
        fs::write(scratch.path().join("release.tar"), "a release")?;
        let script = format!("saltflat() {{ \"$0\" \"$@\"; }}\n{script}");
        command_in(scratch.path(), "sh").args(["-ec", &script]).arg(program).run()?;
    }
    if scripts.is_empty() { Err("no script was recorded".into()) } else { Ok(()) }
}
