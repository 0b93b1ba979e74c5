//! A proof by machine that the unsaturated layouts keep the table of limb bounds on `Backend`.
//!
//! The real code runs on ranges instead of numbers. Debug builds check each formula against the same
//! table, so together no formula can overflow these limbs.

use std::array::from_fn;

use saltflat_field25519::internal::{
    Backend, MAX_FACTOR_MAGNITUDE, MAX_MAGNITUDE, Packed, karatsuba_columns,
};
use testkit::bounds::{RADIX_25, RADIX_51, Range, Ranges, bound};

/// Every element of this magnitude, in 5 or 10 limbs.
fn all<const N: usize>(magnitude: u8) -> [Range; N] {
    from_fn(|i| Range::up_to(bound(if N == 5 { 51 } else { 26 - i % 2 }, magnitude)))
}

fn prove<const N: usize>(backend: impl Backend<Limbs = [Range; N]>) {
    let (loose, factor) = (all(MAX_MAGNITUDE), all(MAX_FACTOR_MAGNITUDE));
    let within = |limbs: [Range; N], magnitude| {
        assert!(limbs.iter().zip(all::<N>(magnitude)).all(|(limb, all)| limb.high <= all.high));
    };
    within(backend.load(|_| &Packed::ZERO), 1);
    within(backend.mul(&loose, &factor), 1);
    within(backend.square(&factor), 1);
    within(backend.mul_small(&loose, (1 << 17) - 1), 1);
    within(backend.carry(&loose), 1);
    for magnitude in 0..=MAX_MAGNITUDE {
        within(backend.add(&all(magnitude), &all(1)), magnitude + 1);
        within(backend.sub(&all(magnitude), &all(1)), magnitude + 2);
    }
    backend.store(&loose, |_, _| ());
}

#[test]
fn no_input_within_the_bounds_overflows_or_leaves_them() {
    prove(RADIX_25);
    prove(RADIX_51);
}

/// Its columns are the usual ones modulo 2^64, which fit, so only its factors remain to be checked.
#[test]
fn karatsuba_overflows_no_factor() {
    let (a, b) = (all(MAX_MAGNITUDE), all(MAX_FACTOR_MAGNITUDE));
    let columns = karatsuba_columns(Ranges::WRAPPING, &a, &b, |minuend, _| minuend);
    assert!(columns.iter().all(|column| column.high >> 56 != 0));
}

#[test]
#[should_panic(expected = "a value can overflow")]
fn a_factor_past_its_bound_is_caught_in_ten_limbs() {
    RADIX_25.square(&all(MAX_FACTOR_MAGNITUDE + 1));
}

#[test]
#[should_panic(expected = "a value can overflow")]
fn a_factor_past_its_bound_is_caught_in_five_limbs() {
    RADIX_51.square(&all(16));
}
