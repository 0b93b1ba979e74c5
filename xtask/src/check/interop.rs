//! The command against OpenSSL and OpenSSH, and on a huge file.

use crate::Result;
use crate::support::install;
use crate::support::shell::cargo;

pub fn run() -> Result {
    install::program("openssl", "openssl")?;
    install::program("ssh-keygen", "openssh-client")?;
    install::program("script", "bsdutils")?;
    install::program("time", "time")?;
    install::program("strace", "strace")?;
    // With no package named, these reuse what plain `cargo test` built.
    ignored_tests("--test command", "interop::")?;
    ignored_tests("--test command", "strace_")?;
    ignored_tests("--test ssh_lines", "ssh_keygen")
}

/// Runs the ignored tests that match, of which there must be some.
pub fn ignored_tests(target: &str, filter: &str) -> Result {
    let report = cargo(&format!("test {target} -- --ignored --show-output {filter}"))
        .ignore_status()
        .output()?;
    let stdout = String::from_utf8_lossy(&report.stdout);
    eprintln!("{}{stdout}", String::from_utf8_lossy(&report.stderr));
    if !report.status.success() || stdout.contains("running 0 tests") {
        return Err("the tests failed, or none ran".into());
    }
    Ok(())
}
