//! The programs that the user docs show, as one Markdown page.
//!
//! rustdoc runs those in Rust, this module the command's, and the `wasm` job those in JavaScript.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::Result;
use crate::support::code_blocks;
use crate::support::scratch::Scratch;
use crate::support::shell::{command, command_in, root};

/// The whole programs in the manual's pages, and in the text of the `reference`.
pub fn gather(reference: &str) -> Result<String> {
    let mut programs = BTreeSet::new();
    for page in command("git").args(["ls-files", "*README.md", "docs/*.md"]).read()?.lines() {
        let page = fs::read_to_string(root().join(page))?;
        // The other blocks are fragments, or need a person at a terminal.
        for (language, mark) in [("rust", "fn main"), ("sh", "saltflat keygen --out"), ("js", "")] {
            let whole = code_blocks(&page, language).filter(|code| code.contains(mark));
            programs.extend(whole.map(|code| format!("\n```{language}\n{code}```\n")));
        }
    }
    for code in code_blocks(reference, "") {
        // A hidden condition asks for a feature of the crate. Here they are all on.
        let unconditional = |line: &str| match line.split_once(")]") {
            Some((start, rest)) if start.contains("# #[cfg(") => format!("# {rest}\n"),
            _ => format!("{line}\n"),
        };
        let code = String::from_iter(code.lines().map(unconditional));
        programs.insert(format!("\n```rust\n{code}```\n"));
    }
    Ok(String::from_iter(programs))
}

/// Runs each script on the command at `program`, in a folder that has the file that they sign.
pub fn run_scripts(page: &str, program: &Path) -> Result {
    let scripts = Vec::from_iter(code_blocks(page, "sh"));
    for script in &scripts {
        let scratch = Scratch::new()?;
        fs::write(scratch.path().join("release.tar"), "a release")?;
        let script = format!("saltflat() {{ \"$0\" \"$@\"; }}\n{script}");
        command_in(scratch.path(), "sh").args(["-ec", &script]).arg(program).run()?;
    }
    if scripts.is_empty() { Err("no script was recorded".into()) } else { Ok(()) }
}
