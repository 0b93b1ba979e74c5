//! `saltflat completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Command, Outcome, output};

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> Result<Outcome> {
    // Collected first, since the generator would panic if it wrote to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Command::command(), "saltflat", &mut script);
    output::print(&String::from_utf8_lossy(&script))?;
    Ok(Outcome::Success)
}
