//! Building the firmware's images, running them and reading their code.

use std::collections::BTreeMap;
use std::path::PathBuf;

use machine_code::{Disassembly, trace};

use crate::Result;
use crate::support::boards::{BINUTILS, Board, OBJDUMP};
use crate::support::install;
use crate::support::shell::{Cmd, cargo_in, command, target_dir};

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

/// Cargo in the example's folder, whose `.cargo/config.toml` has the profile and each board's flags.
pub fn firmware_cargo(args: &str) -> Cmd {
    // Flags from the environment would replace the linker script's.
    cargo_in("examples/firmware", args)
        .env("CARGO_TARGET_DIR", target_dir().join("firmware"))
        .env_remove("RUSTFLAGS")
}

pub fn build(board: Board, args: &str) -> Cmd {
    firmware_cargo(&format!("build --locked --release --target {} {args}", board.target))
}

/// A program that has been built for a board, by its name.
#[derive(Clone, Copy)]
pub struct Image(pub Board, pub &'static str);

impl Image {
    fn path(self) -> PathBuf {
        target_dir().join("firmware").join(self.0.target).join("release").join(self.1)
    }

    pub fn qemu(self) -> Cmd {
        self.0.emulate(&self.path())
    }

    pub fn measure(self) -> Result<Vec<Measurement>> {
        let qemu = self.qemu().arg("-plugin").arg(install::trace_plugin("pairs=on")?);
        let output = qemu.ignore_status().output()?;
        let (stdout, traces) =
            (String::from_utf8_lossy(&output.stdout), trace::pairs(&output.stderr)?);
        if !output.status.success() || stdout.lines().count() != traces.len() {
            let stderr = trace::messages(&output.stderr);
            return Err(
                format!("{} failed on the {}:\n{stdout}{stderr}", self.1, self.0.core).into()
            );
        }
        let program = Disassembly::read(OBJDUMP, &self.path())?;
        let parse = |(line, pairs): (&str, Vec<_>)| {
            let (name, stack) = line.split_once(": ").ok_or("the harness gave no stack")?;
            let profile = self.0.timing.profile(&program, &pairs)?;
            Ok(Measurement { name: name.into(), profile, stack: stack.parse()? })
        };
        stdout.lines().zip(traces).map(parse).collect()
    }

    pub fn size(self) -> Result<Size> {
        let table = command(format!("{BINUTILS}-size")).arg(self.path()).read()?;
        let mut numbers = table.lines().nth(1).unwrap_or_default().split_whitespace();
        let mut next = || numbers.next().unwrap_or_default().parse::<u64>();
        let (text, data, bss) = (next()?, next()?, next()?);
        Ok(Size { flash: text + data, statics: data + bss })
    }

    /// The functions from which a path leads to a panic, after link-time optimisation.
    pub fn panicking(self) -> Result<Vec<String>> {
        let program = Disassembly::read(OBJDUMP, &self.path())?;
        Ok(program.callers(|name| name.starts_with("core::panicking::")).map(Into::into).collect())
    }
}
