//! Valgrind follows the secret's bits, and reports any branch or address that they reach.

use std::path::Path;

use super::operations;
use crate::Result;
use crate::support::install;
use crate::support::shell::command;

const LEAK: i32 = 9;

pub fn check(probe: &Path, backend: &str) -> Result {
    install::program("valgrind", "valgrind")?;
    let watch = |argument: Option<&str>| {
        let options = [
            "-q",
            "--suppressions=checks/ct/valgrind.supp",
            // Compares bytes bit by bit. Otherwise a secret `bool` seems to decide whether an
            // `Option<bool>` is `None`, since they share a byte.
            "--expensive-definedness-checks=yes",
            &format!("--error-exitcode={LEAK}"),
        ];
        command("valgrind").args(options).arg(probe).args(argument).ignore_status().output()
    };
    let clean = operations(&watch(None)?, backend)?;
    for leak in ["planted branch", "planted index"] {
        if watch(Some(leak))?.status.code() != Some(LEAK) {
            return Err(format!("Valgrind missed the {leak} on {backend}").into());
        }
    }
    eprintln!("{backend}: Valgrind found no leak in {} groups of operations", clean.len());
    Ok(())
}
