//! What each instruction does, after the processors' manuals. Any other instruction is an error.

pub mod aarch64;
pub mod arm32;
pub mod x86_64;

use crate::Result;

pub const UNKNOWN: &str = "the prover does not know this instruction";

fn unknown<T>() -> Result<T> {
    Err(UNKNOWN.into())
}

/// The address that objdump gives as a jump's operand.
fn target(operand: &str) -> Result<Option<u64>> {
    Ok(Some(u64::from_str_radix(operand, 16)?))
}
