//! One lane of polynomials, on which the unsaturated layouts show that they compute the right residue.
//!
//! Nothing wraps around here. That the real lanes do not either is shown by [`bounds`](crate::bounds).

use std::ops::{BitAnd, BitOr, Mul, Shl, Shr};

use saltflat_base::internal::{
    LaneBits, Lanes, Multiplier32, Multiplier52, Row, Token, lane_operations,
};
use saltflat_field25519::internal::{Limb, Packed};

use crate::polynomial::Polynomial as P;

/// Lanes with a 32-bit multiplier, with or without Karatsuba's method, or with a 52-bit one.
#[derive(Clone, Copy, Debug)]
pub struct Exact<const KARATSUBA: bool, const WIDE_ISSUE: bool>;

fn not_arithmetic<T>() -> T {
    panic!("only arithmetic has a polynomial")
}

impl<const K: bool, const W: bool> Token for Exact<K, W> {}

impl<const K: bool, const W: bool> Lanes for Exact<K, W> {
    const COUNT: usize = 1;
    type Vector = P;

    fn load<'a>(self, _: impl Fn(usize) -> &'a Row) -> [P; 4] {
        not_arithmetic()
    }

    lane_operations! {
        fn store(_words: [P; 4], _row: impl FnMut(usize, Row)) -> () = not_arithmetic();
        fn add(a: P, b: P) -> P = a + b;
        fn sub(a: P, b: P) -> P = a - b;
        fn shl(a: P, count: u32) -> P = a << count;
        fn shr(a: P, count: u32) -> P = a >> count;
        fn low_bits(a: P, count: u32) -> P = a.remainder(count);
    }
}

impl<const K: bool, const W: bool> Multiplier32 for Exact<K, W> {
    const KARATSUBA: bool = K;
    const WIDE_ISSUE: bool = W;
    type Narrow = P;

    lane_operations! {
        fn splat(value: u32) -> P = P::constant(value);
        fn add_narrow(a: P, b: P) -> P = a + b;
        fn sub_narrow(a: P, b: P) -> P = a - b;
        fn times_19_narrow(a: P) -> P = a * 19;
        fn mask(_bits: LaneBits) -> P = not_arithmetic();
        fn select(_mask: P, _a: P, _b: P) -> P = not_arithmetic();
        fn mul(a: P, b: P) -> P = a * b;
        fn mul_add(sum: P, a: P, b: P) -> P = sum + a * b;
        fn widen(a: P) -> P = a;
        fn narrow(a: P) -> P = a;
    }
}

impl<const K: bool, const W: bool> Multiplier52 for Exact<K, W> {
    lane_operations! {
        fn splat(value: u64) -> P = P::constant(value);
        fn mul_add_low(sum: P, a: P, b: P) -> P = sum + (a * b).remainder(52);
        fn mul_add_high(sum: P, a: P, b: P) -> P = sum + (a * b).quotient(52);
        fn mask(_bits: LaneBits) -> P = not_arithmetic();
        fn select(_mask: P, _a: P, _b: P) -> P = not_arithmetic();
    }
}

/// The operators of a `u64`.
macro_rules! operator {
    ($Trait:ident<$Right:ty>, $method:ident, |$a:pat_param, $b:pat_param| $body:expr) => {
        impl $Trait<$Right> for P {
            type Output = P;

            fn $method(self, $b: $Right) -> P {
                let $a = self;
                $body
            }
        }
    };
}

operator!(Mul<u64>, mul, |a, factor| a * P::constant(factor));
operator!(Shr<u32>, shr, |a, count| a.quotient(count));
// Ranges allow a shift to lose bits, so here it does.
operator!(Shl<u32>, shl, |a, count| a.shifted(count as i32).remainder(64));
operator!(BitOr<P>, bitor, |_, _| not_arithmetic());
operator!(BitAnd<u64>, bitand, |a, mask| {
    assert_eq!(mask.count_ones(), mask.trailing_ones());
    a.remainder(mask.count_ones())
});

impl Limb for P {
    type Wide = P;

    fn constant(value: u64) -> P {
        P::constant(value)
    }

    fn load(_: &Packed) -> [P; 4] {
        not_arithmetic()
    }

    fn store(_: [P; 4]) -> Packed {
        not_arithmetic()
    }

    fn select(_: u64, _: &[P; 5], _: &[P; 5]) -> [P; 5] {
        not_arithmetic()
    }

    fn wide(self, other: P) -> P {
        self * other
    }

    fn split(wide: P) -> [P; 2] {
        [wide.remainder(51), wide.quotient(51)]
    }
}
