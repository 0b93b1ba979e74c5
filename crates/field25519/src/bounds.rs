//! A proof by machine that radix 2^25.5 keeps the table of limb bounds on `Backend`, for all inputs.
//!
//! The real code runs over lanes that hold intervals instead of numbers. Debug builds check each
//! formula against the same table, so together no formula can overflow these limbs.

use crate::{
    backend::{Backend, LaneBits, MAX_FACTOR_MAGNITUDE, MAX_MAGNITUDE},
    backends::radix25::{Lanes, Radix25},
    packed::Packed,
    tests::bound,
};

/// The least and the greatest value that a lane can hold.
type Interval = [u128; 2];

#[derive(Clone, Copy)]
struct Intervals;

fn fits(bits: u32, interval: Interval) -> Interval {
    assert!(interval[1] >> bits == 0, "a lane can overflow");
    interval
}

fn both(a: Interval, b: Interval, increasing: impl Fn(u128, u128) -> u128) -> Interval {
    [increasing(a[0], b[0]), increasing(a[1], b[1])]
}

impl Lanes for Intervals {
    const COUNT: usize = 1;
    type Narrow = Interval;
    type Wide = Interval;

    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    fn load<'a>(self, _: impl Fn(usize) -> &'a Packed) -> [Interval; 4] {
        unreachable!("loading only cuts bit fields, which intervals cannot follow")
    }

    fn store(self, _: [Interval; 4], _: impl FnMut(usize, Packed)) {
        unreachable!("as for loading")
    }

    crate::lane_operations! {
        fn splat(value: u32) -> Interval = [value.into(); 2];
        fn add(a: Interval, b: Interval) -> Interval = fits(32, both(a, b, |a, b| a + b));
        fn sub(a: Interval, b: Interval) -> Interval =
            [a[0].checked_sub(b[1]).expect("a lane can go below zero"), a[1] - b[0]];
        fn times_19(a: Interval) -> Interval = fits(32, a.map(|a| 19 * a));
        fn mask(_bits: LaneBits) -> Interval = [0, u32::MAX.into()];
        fn select(_mask: Interval, a: Interval, b: Interval) -> Interval =
            [a[0].min(b[0]), a[1].max(b[1])];
        fn mul(a: Interval, b: Interval) -> Interval = both(a, b, |a, b| a * b);
        fn mul_add(sum: Interval, a: Interval, b: Interval) -> Interval =
            Self.add_wide(sum, Self.mul(a, b));
        fn widen(a: Interval) -> Interval = a;
        fn narrow(a: Interval) -> Interval = fits(32, a);
        fn add_wide(a: Interval, b: Interval) -> Interval = fits(64, both(a, b, |a, b| a + b));
        fn shl(a: Interval, count: u32) -> Interval = fits(64, a.map(|a| a << count));
        fn shr(a: Interval, count: u32) -> Interval = a.map(|a| a >> count);
        fn low_bits(a: Interval, count: u32) -> Interval = [0, a[1].min((1 << count) - 1)];
    }
}

/// Every element of this magnitude.
fn all(magnitude: u8) -> [Interval; 10] {
    core::array::from_fn(|i| [0, bound(26 - i % 2, magnitude).into()])
}

#[test]
fn no_input_within_the_bounds_overflows_or_leaves_them() {
    let (backend, loose, factor) =
        (Radix25(Intervals), all(MAX_MAGNITUDE), all(MAX_FACTOR_MAGNITUDE));
    let within = |limbs: [Interval; 10], magnitude| {
        assert!(limbs.iter().zip(all(magnitude)).all(|(limb, bound)| limb[1] <= bound[1]));
    };
    within(backend.mul(&loose, &factor), 1);
    within(backend.square(&factor), 1);
    within(backend.mul_small(&loose, (1 << 17) - 1), 1);
    within(backend.carry(&loose), 1);
    for magnitude in 0..=MAX_MAGNITUDE {
        within(backend.add(&all(magnitude), &all(1)), magnitude + 1);
        within(backend.sub(&all(magnitude), &all(1)), magnitude + 2);
    }
}

#[test]
#[should_panic(expected = "a lane can overflow")]
fn a_factor_past_its_bound_is_caught() {
    Radix25(Intervals).square(&all(MAX_FACTOR_MAGNITUDE + 1));
}
