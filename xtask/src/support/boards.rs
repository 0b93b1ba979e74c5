//! The Cortex-M boards that QEMU emulates.

use std::path::Path;

use machine_code::cycles::Timing;

use super::install;
use super::shell::{Cmd, command, root};
use crate::Result;

/// The prefix of the ARM binutils, which read Thumb code too.
pub const BINUTILS: &str = "arm-linux-gnueabihf";

/// A core, how to build for it, and QEMU's board.
#[derive(Clone, Copy, PartialEq)]
pub struct Board {
    pub core: &'static str,
    pub target: &'static str,
    /// What the example's `.cargo/config.toml` adds to the compiler's flags.
    pub flags: &'static [&'static str],
    /// What `saltflat::backend()` must say.
    pub backend: &'static str,
    pub timing: Timing,
    machine: &'static str,
}

/// Chooses the addresses of QEMU's Cortex-M33 in `memory.x`.
const SECURE: &str = "-Clink-arg=--defsym=secure=1";

pub const M4: Board = Board {
    core: "M4",
    target: "thumbv7em-none-eabihf",
    flags: &[],
    backend: "umaal",
    timing: Timing::M4,
    machine: "mps2-an386",
};
/// ARM publishes no timings for this core, so the M4's stand in.
pub const M33: Board = Board {
    core: "M33",
    target: "thumbv8m.main-none-eabihf",
    flags: &["-Ctarget-cpu=cortex-m33", SECURE],
    machine: "mps2-an505",
    ..M4
};
pub const M33_WITHOUT_DSP: Board = Board {
    core: "M33 without DSP",
    target: "thumbv8m.main-none-eabi",
    flags: &["--cfg=saltflat_backend=\"umull\"", SECURE],
    backend: "umull",
    ..M33
};
pub const M3: Board = Board {
    core: "M3",
    target: "thumbv7m-none-eabi",
    flags: &[],
    backend: "armv6m+umull",
    timing: Timing::M3,
    machine: "mps2-an385",
};
pub const M0: Board = Board {
    core: "M0",
    target: "thumbv6m-none-eabi",
    flags: &[],
    backend: "armv6m",
    timing: Timing::M0,
    machine: "microbit",
};
pub const BOARDS: [Board; 5] = [M4, M33, M33_WITHOUT_DSP, M3, M0];

pub const OBJDUMP: &str = "arm-linux-gnueabihf-objdump";

impl Board {
    /// Installs what building for this board, running it and reading its code needs.
    pub fn install(self) -> Result {
        install::program("qemu-system-arm", "qemu-system-arm")?;
        install::program(OBJDUMP, &format!("binutils-{BINUTILS}"))?;
        install::rust_target(self.target)
    }

    /// Makes a cargo command build for this board, with the `memory.x` in that folder.
    pub fn aim(self, cargo: Cmd, memory: &str) -> Cmd {
        let search = format!("-L{}", root().join(memory).display());
        let flags = [self.flags, &["-Clink-arg=-Tlink.x", &search]].concat().join("\x1f");
        cargo.args(["--target", self.target]).env("CARGO_ENCODED_RUSTFLAGS", flags)
    }

    /// QEMU, about to run a program.
    pub fn emulate(self, program: &Path) -> Cmd {
        // A fault leaves the core spinning in its handler.
        command("timeout")
            .args(["--foreground", "--signal=KILL", "900", "qemu-system-arm", "-M", self.machine])
            .args(["-display", "none", "-serial", "none", "-monitor", "none"])
            .args(["-semihosting-config", "enable=on,target=native", "-kernel"])
            .arg(program)
    }
}
