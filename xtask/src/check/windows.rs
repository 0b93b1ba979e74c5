//! The command on Windows, under Wine.

use std::fs;

use crate::Result;
use crate::support::install;
use crate::support::shell::{Cmd, WITH_LANES, cargo, command, on_x86_64_linux, target_dir};

const TARGET: &str = "x86_64-pc-windows-gnu";
const GCC: &str = "x86_64-w64-mingw32-gcc";

/// Every Rust program imports this function, whose library Wine 8 lacks.
const PRNG: &str = "#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *to, SIZE_T n) { return RtlGenRandom(to, n); }";

pub fn run() -> Result {
    if !on_x86_64_linux() {
        return Ok(());
    }
    install::rust_target(TARGET)?;
    install::linters()?;
    install::program(GCC, "gcc-mingw-w64-x86-64")?;
    install::program("wine", "wine")?;

    let prefix = target_dir().join("wine");
    fs::create_dir_all(&prefix)?;
    let with_wine = |command: Cmd| {
        // Without the overrides, Wine offers to download .NET and a browser engine.
        let quiet = [("WINEDEBUG", "-all"), ("WINEDLLOVERRIDES", "mscoree,mshtml=")];
        command.env("WINEPREFIX", &prefix).envs(quiet)
    };
    with_wine(command("wineboot")).arg("--init").run()?;
    let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    command(GCC)
        .args(["-shared", "-xc", "-", "-ladvapi32", "-o"])
        .arg(library)
        .stdin(PRNG)
        .run()?;

    let package = format!("--package saltflat-cli --target {TARGET}");
    cargo(&format!("clippy {package} --all-targets -- -D warnings")).envs(WITH_LANES).run()?;
    let mut tests = with_wine(cargo(&format!("test {package}")));
    if let Some(vectors) = std::env::var_os("SALTFLAT_VECTORS") {
        tests = tests.env("SALTFLAT_VECTORS", format!("Z:{}", vectors.display()));
    }
    // Debian's Wine has no preloader, so a randomly placed heap can take an address that it needs.
    Ok(tests.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "setarch -R wine").run()?)
}
