//! Every formula, inside the algorithms that use it, run on ranges instead of numbers. Whatever is
//! loaded stands for any element, and an overflow that any input could cause is a panic.

use saltflat_field25519::internal::{Backend, Fe, Four, MAX_LANES, Packed};
use testkit::bounds::{IFMA_51, RADIX_25, RADIX_51, Ranges};

use crate::{
    Scalar,
    across::Across,
    chain::Chain,
    comb::mul_base_on,
    encoding::{decode, decode_lanes},
    equation::{Cofactor, Equation, check_lanes_vartime},
    ladder::climb,
    ladder_across::climb_across,
    multiscalar::{
        Term,
        pippenger::{self, across::AcrossLanes, in_lanes::InLanes},
        straus,
    },
    point::Point,
    variable_base,
    wide_comb::WideComb,
};

/// It has digits of both signs.
fn scalar() -> Scalar {
    Scalar::from_bytes_mod_order(&testkit::Seeded(1).array())
}

/// A backend with ranges stores their upper ends, which are not the true results.
#[track_caller]
fn assert_ran_on_ranges(result: Point) {
    assert_eq!(result.x.0[0], u64::MAX);
}

fn straus(chain: impl Chain) {
    let mut strands = straus::Strand::blanks::<1>(chain);
    strands[0].set_vartime(chain, &scalar().0, &Point::BASE, false);
    assert_ran_on_ranges(straus::sum_vartime(chain, &scalar(), &mut strands));
}

fn every_algorithm(backend: impl Backend) {
    let (scalar, bytes) = (&scalar(), &Point::BASE.encode());
    straus(backend);
    assert_ran_on_ranges(mul_base_on(backend, scalar));
    assert_ran_on_ranges(variable_base::mul_on(backend, &Point::BASE, &scalar.0));
    WideComb::new(&Point::BASE).double_base_mul_on(backend, scalar, scalar);
    pippenger::sum_vartime::<InLanes<_>>(backend, &[&Term::new(*scalar, Point::BASE); 3]);
    decode_lanes(backend, &[bytes; MAX_LANES]);
    let point = &decode(bytes).unwrap().point;
    let equation = Equation { s: scalar, r: point, k: scalar, a: point };
    check_lanes_vartime(backend, &[equation], Cofactor::Kept, &mut [false]);
    climb(backend, &[bytes; MAX_LANES], &Fe::splat(backend, &Packed::ONE));
}

#[test]
fn no_formula_can_overflow_ten_limbs() {
    every_algorithm(RADIX_25);
}

#[test]
fn no_formula_can_overflow_five_limbs() {
    every_algorithm(RADIX_51);
    every_algorithm(IFMA_51);
}

#[test]
fn no_formula_can_overflow_across_lanes() {
    straus(Across(Ranges::ANY_ELEMENT));
    let term = &Term::new(scalar(), Point::BASE);
    pippenger::sum_vartime::<AcrossLanes<_>>(Ranges::ANY_ELEMENT, &[term; 3]);
    climb_across(Ranges::ANY_ELEMENT, &[0x5a; 32], &Packed::ONE);
}

#[test]
#[should_panic(expected = "overflow")]
fn a_formula_that_could_overflow_is_caught() {
    let one = Four::load(Ranges::ANY_ELEMENT, [&Packed::ONE; 4]).hadamard();
    (&one + &one).square();
}
