//! x86-64, in Intel's syntax.

use testkit::polynomial::Polynomial;

use super::unknown;
use crate::Result;
use crate::machine::{Architecture, Instruction, Machine, immediate, known, ones};

pub const X86_64: Architecture = Architecture {
    bits: 64,
    step,
    arguments: ["rdi", "rsi", "rdx"],
    stack_pointer: "rsp",
    link: None,
    saved: &["rbx", "rbp", "r12", "r13", "r14", "r15"],
};

/// The whole register that a name is part of, and the bits that it takes.
fn register(name: &str) -> Result<(String, u32)> {
    match (name.strip_prefix('e'), name.strip_suffix('d')) {
        (Some(rest), _) => Ok((format!("r{rest}"), 32)),
        (_, Some(whole)) => Ok((whole.into(), 32)),
        _ if name.starts_with('r') && !name.ends_with(['b', 'w']) => Ok((name.into(), 64)),
        _ => unknown(),
    }
}

/// The sum in an operand's brackets.
fn address(m: &mut Machine, operand: &str) -> Result<Polynomial> {
    let Some(sum) = operand.trim_start_matches("QWORD PTR ").strip_prefix('[') else {
        return unknown();
    };
    let mut total = Polynomial::default();
    for term in sum.trim_end_matches(']').replace('-', "+-").split('+') {
        let (base, scale) = term.split_once('*').unwrap_or((term, "1"));
        total = total + read(m, base)? * read(m, scale)?;
    }
    Ok(total)
}

fn read(m: &mut Machine, operand: &str) -> Result<Polynomial> {
    if let Some(value) = immediate(operand) {
        Ok(value)
    } else if operand.contains('[') {
        let at = known(address(m, operand)?)?;
        m.load(at, 8)
    } else {
        let (name, bits) = register(operand)?;
        Ok(m.get(&name).remainder(bits))
    }
}

fn width(operand: &str) -> Result<u32> {
    if operand.contains('[') { Ok(64) } else { Ok(register(operand)?.1) }
}

/// Keeps as many bits as the operand has. Writing half a register clears the other half.
fn write(m: &mut Machine, operand: &str, value: Polynomial) -> Result {
    if operand.contains('[') {
        let at = known(address(m, operand)?)?;
        return m.store(at, 8, value);
    }
    let (name, bits) = register(operand)?;
    m.set(&name, value.remainder(bits));
    Ok(())
}

fn pop(m: &mut Machine) -> Result<Polynomial> {
    let (value, above) = (read(m, "[rsp]")?, address(m, "[rsp+8]")?);
    m.set("rsp", above);
    Ok(value)
}

fn step(m: &mut Machine, Instruction { name, operands, .. }: &Instruction) -> Result<Option<u64>> {
    let (zero, one) = (Polynomial::default(), Polynomial::constant(1));
    let (to, result) = match (*name, &operands[..]) {
        ("ret", []) => return Ok(Some(known(pop(m)?)?)),
        ("pop", &[to]) => (to, pop(m)?),
        ("push", &[from]) => {
            let (value, below) = (read(m, from)?, address(m, "[rsp-8]")?);
            m.set("rsp", below);
            ("[rsp]", value)
        }
        ("mov" | "movabs", &[to, from]) => (to, read(m, from)?),
        ("lea", &[to, sum]) => (to, address(m, sum)?),
        ("cmovne", &[to, from]) => {
            (to, read(m, if known(m.flag('Z')?)? == 0 { from } else { to })?)
        }
        ("mulx", &[high, low, factor]) if width(high)? == 64 => {
            let product = m.get("rdx") * read(m, factor)?;
            write(m, low, product)?;
            (high, product.quotient(64))
        }
        ("adcx" | "adox", &[to, from]) => {
            let flag = if *name == "adcx" { 'C' } else { 'O' };
            let sum = read(m, to)? + read(m, from)? + m.flag(flag)?;
            m.set_flag(flag, sum.quotient(width(to)?));
            (to, sum)
        }
        ("sbb", &[to, from]) if to == from => {
            m.spoil("OZ");
            (to, if m.decide(m.flag('C')?)? { ones(64) } else { zero })
        }
        ("add" | "adc" | "sub" | "sbb", &[to, from]) => {
            let carry = if ["adc", "sbb"].contains(name) { m.flag('C')? } else { zero };
            let sign = if name.starts_with('a') { one } else { zero - one };
            let sum = read(m, to)? + sign * (read(m, from)? + carry);
            m.spoil("OZ");
            m.set_flag('C', sign * sum.quotient(width(to)?));
            (to, sum)
        }
        ("and" | "xor" | "test", &[to, from]) => {
            let (mut a, b) = (read(m, to)?, read(m, from)?);
            // A mask of 32 bits takes the same field from the whole register, with one cut less.
            if *name == "and" && width(to)? == 32 {
                a = m.get(&register(to)?.0);
            }
            let result = if *name == "xor" { m.xor(a, b) } else { m.and(a, b)? };
            m.test(result);
            m.set_flag('C', zero);
            m.set_flag('O', zero);
            if *name == "test" {
                return Ok(None);
            }
            (to, result)
        }
        ("btr", &[to, "0x3f"]) => {
            let value = read(m, to)?;
            m.spoil("O");
            m.set_flag('C', value.quotient(63));
            (to, value.remainder(63))
        }
        ("imul", &[to, factor] | &[to, _, factor]) => {
            m.spoil("COZ");
            (to, read(m, operands[operands.len() - 2])? * read(m, factor)?)
        }
        ("shr", &[to, count]) => {
            m.spoil("COZ");
            let count = known(read(m, count)?)? as u32;
            (to, read(m, to)?.quotient(count))
        }
        _ => return unknown(),
    };
    write(m, to, result).map(|()| None)
}
