//! The step of Montgomery's ladder that the UMAAL kernels take in one call.
//!
//! Products of products would have too many terms. So after each of its own calls, this proves what the
//! call did, and puts new unknowns in the accumulator, of which it keeps only the bound and the formula.

use std::collections::HashMap;

use testkit::model::p;
use testkit::polynomial::Polynomial;

use crate::Result;
use crate::claims::{Claim, check_residue, choose, up_to};
use crate::instructions::arm32::R4_TO_R11;
use crate::machine::{Machine, known, number};
use crate::run::call;

pub fn prove(claim: Claim, m: &mut Machine) -> Result {
    let numbers = [(); 5].map(|()| up_to(32, u32::MAX.into()));
    let variables = [(); 5].map(|()| Polynomial::unknown(0, 1));
    // For each number that has been made, its residue in terms of the variables.
    let mut formulas: HashMap<_, _> =
        numbers.iter().map(|words| number(words)).zip(variables).collect();
    // While a call runs: where it returns to, and what it must give, as a number and as a formula.
    let mut pending: Option<(u64, _, _)> = None;
    let mut each_call = |m: &mut Machine, at: u64| -> Result {
        let accumulator = R4_TO_R11.map(|name| m.get(name));
        if let Some((_, expected, formula)) = pending.take_if(|(end, ..)| *end == at) {
            check_residue(&accumulator, expected, &p())?;
            let top = if claim.loosened { u32::MAX.into() } else { accumulator[7].maximum() };
            let words = up_to(32, top);
            R4_TO_R11.iter().zip(&words).for_each(|(name, &word)| m.set(name, word));
            formulas.insert(number(&words), formula);
        }
        let name = claim.program.functions.get(&at).and_then(|name| name.rsplit_once("umaal::"));
        let mut at_register = |name| known(m.get(name)).and_then(|address| m.words_at(address));
        type Operation = fn(Polynomial, Polynomial, Polynomial) -> Polynomial;
        let (a, b, operation): (_, _, Operation) = match name.map(|(_, name)| name) {
            Some("product") => (at_register("r1")?, at_register("r2")?, |a, b, _| a * b),
            Some("squared") => (accumulator.into(), accumulator.into(), |a, b, _| a * b),
            Some("plus_scaled") => (accumulator.into(), at_register("r2")?, |a, b, r3| a + r3 * b),
            Some("minus") => (accumulator.into(), at_register("r2")?, |a, b, _| a - b),
            _ => return Ok(()),
        };
        let (a, b, r3) = (number(&a), number(&b), m.get("r3"));
        let formula = |value| formulas.get(value).copied().ok_or("an operand is no whole number");
        pending = Some((
            known(m.get("lr"))?,
            operation(a, b, r3),
            operation(formula(&a)?, formula(&b)?, r3),
        ));
        Ok(())
    };
    let change = choose(m)?;
    // The state is in the results, and u is the last operand.
    m.lent = [0..4, 4..5];
    let all = [&numbers[..4], &numbers].concat();
    let inputs = (&all[..], Polynomial::constant(u8::from(change)));
    let results = call(m, claim.program, claim.function, inputs, &mut each_call)?;

    // RFC 7748, section 5, on the sums and differences that `ladders::step` keeps.
    let [a, b, c, d, u] = variables;
    let (aa, bb) = if change { (c * c, d * d) } else { (a * a, b * b) };
    let (x2, z2) = (aa * bb, (aa - bb) * (aa + Polynomial::constant(121665) * (aa - bb)));
    let (x3, z3) = ((d * a + c * b) * (d * a + c * b), u * (d * a - c * b) * (d * a - c * b));
    let found: Vec<_> = results.iter().map(|words| formulas.get(&number(words)).copied()).collect();
    let is_right = found == [x2 + z2, x2 - z2, x3 + z3, x3 - z3].map(Some);
    if is_right { Ok(()) } else { Err("the formulas are not the ladder's".into()) }
}
