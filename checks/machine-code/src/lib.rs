//! Reading a program's machine code, and the traces that it leaves under QEMU.
#![forbid(unsafe_code)]

pub mod cycles;
mod disassembly;
pub mod scan;
pub mod trace;

pub use disassembly::Disassembly;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
