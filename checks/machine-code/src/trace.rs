//! Counting and fingerprinting what a program does under QEMU 7 or 8, with the plugin in trace.c.
//!
//! The program, which must keep its symbols and use one thread, marks each stretch by calling two
//! `#[inline(never)]`, unmangled functions with different bodies: `trace_begin` and `trace_end`.

use std::fs;
use std::path::Path;

use crate::Result;

/// One marked stretch. Code that takes constant time leaves equal traces for all secrets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trace {
    pub instructions: u64,
    /// A hash of the instructions' addresses, which a secret branch changes.
    pub path: u64,
    /// A hash of the addresses read and written, which a secret index changes.
    pub addresses: u64,
}

/// What QEMU and the program said themselves, among the plugin's lines.
pub fn messages(stderr: &[u8]) -> String {
    let is_ours = |line: &str| ["first: ", "pair: "].iter().any(|start| line.starts_with(start));
    String::from_utf8_lossy(stderr).split_inclusive('\n').filter(|line| !is_ours(line)).collect()
}

/// The traces in QEMU's standard error, in order. There must be some.
pub fn parse(stderr: &[u8]) -> Result<Vec<Trace>> {
    let stderr = String::from_utf8_lossy(stderr);
    let mut traces = Vec::new();
    for line in stderr.lines().filter_map(|line| line.strip_prefix("trace: ")) {
        let mut numbers = line.split(' ');
        let mut next = || numbers.next().unwrap_or_default().parse();
        traces.push(Trace { instructions: next()?, path: next()?, addresses: next()? });
    }
    if traces.is_empty() {
        return Err(format!("QEMU traced nothing:\n{stderr}").into());
    }
    Ok(traces)
}

/// For each stretch in the file that the plugin's `list=FILE` wrote, the address of every instruction that ran, in order.
pub fn executed(listing: &Path) -> Result<Vec<Vec<u64>>> {
    let addresses =
        |stretch: &str| stretch.lines().map(|line| Ok(u64::from_str_radix(line, 16)?)).collect();
    fs::read_to_string(listing)?.split_terminator("\n\n").map(addresses).collect()
}

/// With the plugin's `first=on`: for each stretch, the instructions that no earlier one ran. They are
/// given as addresses in the program's file, where `trace_begin` is at `begin`.
pub fn first_executed(stderr: &[u8], begin: u64) -> Result<Vec<Vec<u64>>> {
    let (mut stretches, mut current, mut shift) = (Vec::new(), Vec::new(), None);
    for line in String::from_utf8_lossy(stderr).lines() {
        if let Some(address) = line.strip_prefix("first: ") {
            let address = u64::from_str_radix(address, 16)?;
            current.push(address.wrapping_sub(*shift.get_or_insert(address.wrapping_sub(begin))));
        } else if line.starts_with("trace: ") {
            stretches.push(std::mem::take(&mut current));
        }
    }
    Ok(stretches)
}

/// So many times, the instruction at `to` ran next after that at `from`, which is 0 at the start.
pub struct Pair {
    pub from: u64,
    pub to: u64,
    pub count: u64,
}

/// With the plugin's `pairs=on`: those of each stretch.
pub fn pairs(stderr: &[u8]) -> Result<Vec<Vec<Pair>>> {
    let (mut stretches, mut current) = (Vec::new(), Vec::new());
    for line in String::from_utf8_lossy(stderr).lines() {
        if let Some(line) = line.strip_prefix("pair: ") {
            let mut numbers = line.split(' ');
            let mut next = || numbers.next().unwrap_or_default().parse();
            current.push(Pair { from: next()?, to: next()?, count: next()? });
        } else if line.starts_with("trace: ") {
            stretches.push(std::mem::take(&mut current));
        }
    }
    Ok(stretches)
}
