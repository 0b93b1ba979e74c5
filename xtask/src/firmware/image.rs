//! Building the firmware's images, running them on emulated boards and reading their code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::cycles::Timing;
use crate::disassembly::Disassembly;
use crate::shell::{Cmd, cargo_in, command, target_dir};
use crate::trace::{self, Pair};
use crate::{Result, install};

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

/// One operation that an image's harness ran.
pub struct Measurement {
    pub name: String,
    /// The modelled cycles in each function.
    pub profile: BTreeMap<String, u64>,
    pub stack: u64,
}

impl Measurement {
    pub fn cycles(&self) -> u64 {
        self.profile.values().sum()
    }
}

/// Bytes of memory that an image takes before it runs.
pub struct Size {
    pub flash: u64,
    pub statics: u64,
}

/// Cargo in the firmware's workspace.
pub fn firmware_cargo(args: &str) -> Cmd {
    // Flags from the environment would replace the linker script's.
    cargo_in("examples/firmware", args)
        .env("CARGO_TARGET_DIR", target_dir().join("firmware"))
        .env_remove("RUSTFLAGS")
}

impl Board {
    /// Installs what building for these boards, running them and reading their code needs.
    pub fn install(boards: &[Self]) -> Result {
        install::program("qemu-system-arm", "qemu-system-arm")?;
        install::program(&format!("{BINUTILS}-objdump"), &format!("binutils-{BINUTILS}"))?;
        boards.iter().try_for_each(|board| install::rust_target(board.target))
    }

    pub fn build(self, args: &str) -> Cmd {
        firmware_cargo(&format!("build --locked --release --target {} {args}", self.target))
    }

    fn path(self, image: &str) -> PathBuf {
        target_dir().join("firmware").join(self.target).join("release").join(image)
    }

    /// QEMU, about to run an image.
    pub fn qemu(self, image: &str) -> Cmd {
        self.emulate(&self.path(image))
    }

    /// The same for any program.
    pub fn emulate(self, program: &Path) -> Cmd {
        // A fault leaves the core spinning in its handler.
        command("timeout")
            .args(["--foreground", "--signal=KILL", "900", "qemu-system-arm", "-M", self.machine])
            .args(["-display", "none", "-serial", "none", "-monitor", "none"])
            .args(["-semihosting-config", "enable=on,target=native", "-kernel"])
            .arg(program)
    }

    pub fn measure(self, image: &str, plugin: &str) -> Result<Vec<Measurement>> {
        let output = self
            .qemu(image)
            .args(["-plugin", &format!("{plugin},pairs=on")])
            .ignore_status()
            .output()?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        let traces = trace::pairs(&output.stderr)?;
        if !output.status.success() || stdout.lines().count() != traces.len() {
            let stderr = String::from_utf8_lossy(&output.stderr);
            let stderr: String =
                stderr.split_inclusive('\n').filter(|line| !line.starts_with("pair: ")).collect();
            return Err(format!("{image} failed on the {}:\n{stdout}{stderr}", self.core).into());
        }
        let program = Disassembly::read(&format!("{BINUTILS}-objdump"), &self.path(image))?;
        let parse = |(line, pairs): (&str, Vec<Pair>)| {
            let (name, stack) = line.split_once(": ").ok_or("the harness gave no stack")?;
            Ok(Measurement {
                name: name.into(),
                profile: self.timing.profile(&program, &pairs)?,
                stack: stack.parse()?,
            })
        };
        stdout.lines().zip(traces).map(parse).collect()
    }

    pub fn size(self, image: &str) -> Result<Size> {
        let table = command(format!("{BINUTILS}-size")).arg(self.path(image)).read()?;
        let mut numbers = table.lines().nth(1).unwrap_or_default().split_whitespace();
        let mut next = || numbers.next().unwrap_or_default().parse::<u64>();
        let (text, data, bss) = (next()?, next()?, next()?);
        Ok(Size { flash: text + data, statics: data + bss })
    }

    /// The names of the functions that have an instruction with any of these words in its text.
    pub fn functions_with(self, image: &str, words: &[&str]) -> Result<Vec<String>> {
        let code =
            command(format!("{BINUTILS}-objdump")).arg("-dC").arg(self.path(image)).read()?;
        let functions = code.split("\n\n").filter_map(|function| function.split_once(">:\n"));
        let found = functions.filter(|(_, body)| words.iter().any(|word| body.contains(word)));
        Ok(found.filter_map(|(head, _)| Some(head.split_once('<')?.1.into())).collect())
    }
}
