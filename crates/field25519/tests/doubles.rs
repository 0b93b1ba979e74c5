//! A proof by machine for the layout of doubles. For all limbs within the table on `Backend`, each
//! operation rounds only where it means to, meets no subnormal, and gives the right residue within
//! its bound.

use std::array::from_fn;

use saltflat_field25519::internal::{
    Backend, Doubles, MAX_FACTOR_MAGNITUDE, MAX_MAGNITUDE, Packed, doubles::offset,
};
use testkit::{
    bounds::{Double, Ranges, bound},
    model::p,
    polynomial::Polynomial,
};

const LAYOUT: Doubles<Ranges> = Doubles(Ranges::ANY_ELEMENT);

/// Limb i's bound, in units of its weight.
fn limit(i: usize, magnitude: u8) -> u64 {
    bound((offset(i + 1) - offset(i) - 1) as usize, magnitude)
}

fn any(magnitude: u8) -> [Double; 6] {
    from_fn(|i| {
        let limit = i128::from(limit(i, magnitude));
        Double::new(Polynomial::unknown(-limit, limit), offset(i) as i32)
    })
}

/// The value times 2^255, which is a unit modulo p.
fn scaled(limbs: &[Double; 6]) -> Polynomial {
    limbs.iter().map(|limb| limb.scaled).sum()
}

#[track_caller]
fn assert_within(limbs: &[Double; 6], magnitude: u8) {
    for (i, limb) in limbs.iter().enumerate() {
        let unit = offset(i) as i32;
        assert!(limb.unit >= unit && limb.is_within(limit(i, magnitude), unit), "limb {i}");
    }
}

#[track_caller]
fn assert_is(limbs: [Double; 6], magnitude: u8, expected: Polynomial) {
    assert_within(&limbs, magnitude);
    assert!((scaled(&limbs) - expected).is_multiple_of(&p()), "the residue is wrong");
}

#[test]
fn every_operation_is_exact_and_keeps_the_bounds() {
    let (a, b, tight) = (&any(MAX_MAGNITUDE), &any(MAX_FACTOR_MAGNITUDE), &any(1));
    assert_is(LAYOUT.mul(a, b), 1, (scaled(a) * scaled(b)).shifted(-255));
    assert_is(LAYOUT.square(b), 1, (scaled(b) * scaled(b)).shifted(-255));
    assert_is(LAYOUT.carry(a), 1, scaled(a));
    for small in [2, 19, 121665, 121666, (1 << 17) - 1] {
        assert_is(LAYOUT.mul_small(a, small), 1, scaled(a) * Polynomial::constant(small));
    }
    for magnitude in 1..MAX_MAGNITUDE {
        let a = &any(magnitude);
        assert_is(LAYOUT.add(a, tight), magnitude + 1, scaled(a) + scaled(tight));
        assert_is(LAYOUT.sub(a, tight), magnitude + 1, scaled(a) - scaled(tight));
    }
    assert_within(&LAYOUT.load(|_| &Packed::ZERO), 1);
    LAYOUT.store(a, |_, _| ());
}

#[test]
#[should_panic(expected = "a value can overflow 53 bits")]
fn a_factor_past_its_bound_is_caught() {
    LAYOUT.mul(&any(MAX_MAGNITUDE), &any(2 * MAX_FACTOR_MAGNITUDE));
}

#[test]
#[should_panic(expected = "the residue is wrong")]
fn a_wrong_residue_is_caught() {
    let (a, b) = (&any(1), &any(1));
    assert_is(LAYOUT.square(a), 1, (scaled(a) * scaled(b)).shifted(-255));
}
