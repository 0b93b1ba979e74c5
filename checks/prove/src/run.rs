//! Calling one of the probe's functions on a [`Machine`].

use testkit::polynomial::Polynomial;

use crate::Result;
use crate::machine::{END, Instruction, Machine, NUMBERS, RESULTS, STACK, known};
use machine_code::Disassembly;

/// What a run calls before each instruction, with its address.
pub type Watcher<'a> = &'a mut dyn FnMut(&mut Machine, u64) -> Result;

/// Runs `function` on the words of nine numbers: the four results as they start, and the five operands.
/// It returns the results as they end, and must keep to the C calling convention.
pub fn call(
    machine: &mut Machine,
    program: &Disassembly,
    function: &str,
    (numbers, small): (&[Vec<Polynomial>], Polynomial),
    watch: Watcher,
) -> Result<Vec<Vec<Polynomial>>> {
    let architecture = machine.architecture;
    for (i, words) in (0..).zip(numbers) {
        machine.set_words_at(RESULTS + 32 * i, words);
    }
    let arguments = [Polynomial::constant(RESULTS), Polynomial::constant(NUMBERS), small];
    architecture.arguments.iter().zip(arguments).for_each(|(name, value)| machine.set(name, value));
    machine.set(architecture.stack_pointer, Polynomial::constant(STACK));
    match architecture.link {
        Some(link) => machine.set(link, Polynomial::constant(END)),
        None => machine.poke(STACK, 8, Polynomial::constant(END)),
    }
    let saved =
        |machine: &mut Machine| architecture.saved.iter().map(|name| machine.get(name)).collect();
    let before: Vec<_> = saved(machine);

    let (mut at, mut steps) = (program.address_of(function)?, 0..10_000);
    while at != END {
        steps.next().ok_or("the kernel does not end")?;
        machine.trace.push(at);
        machine.reserved_stack()?;
        watch(machine, at)?;
        let text = program.instructions.get(&at).ok_or("the kernel jumps out of the program")?;
        let instruction = Instruction::parse(text, at + program.size_at(at).unwrap_or(0));
        let jump = (architecture.step)(machine, &instruction);
        at = jump
            .map_err(|error| format!("`{text}` at {at:x}: {error}"))?
            .unwrap_or(instruction.next);
    }
    let stack = STACK + if architecture.link.is_none() { 8 } else { 0 };
    if saved(machine) != before || known(machine.get(architecture.stack_pointer))? != stack {
        return Err("the kernel does not restore its caller's registers".into());
    }
    (0..4).map(|i| machine.words_at(RESULTS + 32 * i)).collect()
}
