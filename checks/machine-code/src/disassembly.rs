//! A program's functions and instructions, as objdump prints them.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use crate::Result;

#[derive(Clone)]
pub struct Disassembly {
    /// Each function's name, by its address.
    pub functions: BTreeMap<u64, String>,
    /// Each instruction's text, by its address.
    pub instructions: BTreeMap<u64, String>,
}

impl Disassembly {
    /// `objdump` may have options after its name.
    pub fn read(objdump: &str, program: &Path) -> Result<Self> {
        let mut words = objdump.split(' ');
        let mut command = Command::new(words.next().unwrap_or_default());
        let output =
            command.args(words).args(["-dC", "--no-show-raw-insn"]).arg(program).output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok(Self::parse(&String::from_utf8_lossy(&output.stdout)))
    }

    pub fn parse(listing: &str) -> Self {
        let (mut functions, mut instructions) = (BTreeMap::new(), BTreeMap::new());
        let address = |text: &str| u64::from_str_radix(text.trim(), 16).ok();
        for line in listing.lines() {
            if let Some((at, name)) = line.strip_suffix(">:").and_then(|line| line.split_once(" <"))
            {
                functions.extend(address(at).map(|at| (at, name.into())));
            } else if let Some((at, text)) = line.split_once(":\t") {
                instructions.extend(address(at).map(|at| (at, text.replace('\t', " "))));
            }
        }
        Self { functions, instructions }
    }

    pub fn address_of(&self, function: &str) -> Result<u64> {
        let found = self.functions.iter().find(|(_, name)| *name == function);
        Ok(*found.ok_or(format!("the program has no {function}"))?.0)
    }

    pub fn function_at(&self, address: u64) -> &str {
        self.functions.range(..=address).next_back().map_or("", |(_, name)| name)
    }

    /// The function round each instruction that names one of the `wanted` functions.
    pub fn callers(&self, wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = &str> {
        let calls = move |text: &str| text.split_once('<').is_some_and(|(_, name)| wanted(name));
        let found = self.instructions.iter().filter(move |(_, text)| calls(text));
        found.map(|(&address, _)| self.function_at(address))
    }

    /// The bytes from this instruction to the next.
    pub fn size_at(&self, address: u64) -> Option<u64> {
        Some(self.instructions.range(address + 1..).next()?.0 - address)
    }
}
