//! Four elements of ranges, for the formulas with a coordinate in each lane.

use std::array::from_fn;

use saltflat_base::internal::{LaneBits, Token};
use saltflat_field25519::internal::{Backend, CoordinateLanes, MAX_MAGNITUDE, Packed, p_limb};

use super::called::calls;
use super::{IFMA_51, RADIX_25, Range, Ranges};

type Limbs = [[Range; 10]; 4];

fn each(limb: impl Fn(usize, usize) -> Range) -> Limbs {
    from_fn(|lane| from_fn(|i| limb(lane, i).fits(32)))
}

impl CoordinateLanes for Ranges {
    type Limbs = Limbs;

    calls! { _it:
        fn zero() -> Limbs = Limbs::default();
        fn load(values: [&Packed; 4]) -> Limbs = values.map(|value| RADIX_25.load(|_| value));
        fn store(a: &Limbs) -> [Packed; 4] = a.map(|a| stored(RADIX_25, &a));
        fn shuffle(a: &Limbs, order: [u8; 4]) -> Limbs = order.map(|lane| a[usize::from(lane)]);
        fn blend(lanes: LaneBits, a: &Limbs, b: &Limbs) -> Limbs =
            from_fn(|lane| if lanes >> lane & 1 == 1 { a[lane] } else { b[lane] });
        fn select(_bit: u32, a: &Limbs, b: &Limbs) -> Limbs =
            each(|lane, i| a[lane][i].either(b[lane][i]));
        fn negate(a: &Limbs, lanes: LaneBits, multiple: u8) -> Limbs = each(|lane, i| {
            let bias = Range::exactly(p_limb(i).into()) * multiple.into();
            if lanes >> lane & 1 == 1 { bias - a[lane][i] } else { a[lane][i] }
        });
        fn add(a: &Limbs, b: &Limbs) -> Limbs = each(|lane, i| a[lane][i] + b[lane][i]);
        fn carry(a: &Limbs) -> Limbs = each(|lane, i| {
            let excess = a[lane][(i + 9) % 10] >> (25 + i as u32 % 2);
            (a[lane][i] & ((1 << (26 - i % 2)) - 1)) + excess * if i == 0 { 19 } else { 1 }
        });
        fn mul(a: &Limbs, b: &Limbs) -> Limbs = from_fn(|lane| RADIX_25.mul_soon(&a[lane], &b[lane]));
        fn square(a: &Limbs) -> Limbs = a.map(|a| RADIX_25.square(&a));
    }
}

/// The same with IFMA's five limbs.
#[derive(Clone, Copy, Debug)]
pub struct IfmaCoordinates;

impl Token for IfmaCoordinates {}

type Five = [[Range; 5]; 4];

impl CoordinateLanes for IfmaCoordinates {
    const MAX_FACTOR_MAGNITUDE: u8 = MAX_MAGNITUDE;
    type Limbs = Five;

    calls! { _it:
        fn zero() -> Five = Five::default();
        fn load(values: [&Packed; 4]) -> Five = values.map(|value| IFMA_51.load(|_| value));
        fn store(a: &Five) -> [Packed; 4] = a.map(|a| stored(IFMA_51, &a));
        fn shuffle(a: &Five, order: [u8; 4]) -> Five = order.map(|lane| a[usize::from(lane)]);
        fn blend(lanes: LaneBits, a: &Five, b: &Five) -> Five =
            from_fn(|lane| if lanes >> lane & 1 == 1 { a[lane] } else { b[lane] });
        fn select(bit: u32, a: &Five, b: &Five) -> Five =
            from_fn(|lane| IFMA_51.select(IFMA_51.mask(bit), &a[lane], &b[lane]));
        fn negate(a: &Five, lanes: LaneBits, magnitude: u8) -> Five =
            from_fn(|lane| if lanes >> lane & 1 == 1 { IFMA_51.negated(&a[lane], magnitude) } else { a[lane] });
        fn add(a: &Five, b: &Five) -> Five = from_fn(|lane| IFMA_51.add(&a[lane], &b[lane]));
        fn carry(a: &Five) -> Five = a.map(|a| IFMA_51.carry(&a));
        fn mul(a: &Five, b: &Five) -> Five = from_fn(|lane| IFMA_51.product::<true>(&a[lane], &b[lane]));
        fn square(a: &Five) -> Five = a.map(|a| IFMA_51.square_times(&a, 1));
    }
}

fn stored<B: Backend>(backend: B, limbs: &B::Limbs) -> Packed {
    let mut stored = Packed::ZERO;
    backend.store(limbs, |_, value| stored = value);
    stored
}
