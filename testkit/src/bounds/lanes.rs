//! One lane of ranges, for the layouts that are written over integer lanes.

use saltflat_field25519::internal::{Ifma, LaneBits, Lanes, Packed, lane_operations};

use super::{LARGEST, Range};

/// Lanes with a 32-bit or a 52-bit multiplier.
#[derive(Clone, Copy, Debug)]
pub struct Ranges {
    any_element: bool,
    wide_bits: u32,
}

impl Ranges {
    /// Takes whatever it loads for any field element.
    pub const ANY_ELEMENT: Self = Self { any_element: true, wide_bits: 64 };
    /// Takes each word that it loads for an upper bound, and stores upper bounds.
    pub const UPPER_BOUNDS: Self = Self { any_element: false, wide_bits: 64 };
    /// For code whose 64-bit sums may wrap around.
    pub const WRAPPING: Self = Self { any_element: true, wide_bits: 127 };

    fn words(self, value: &Packed) -> [Range; 4] {
        if self.any_element { &LARGEST } else { value }.0.map(Range::up_to)
    }

    fn packed(self, words: [Range; 4]) -> Packed {
        if self.any_element { Range::element(words) } else { Packed(words.map(|w| w.high as u64)) }
    }
}

impl Lanes for Ranges {
    const COUNT: usize = 1;
    type Narrow = Range;
    type Wide = Range;

    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> [Range; 4] {
        self.words(lane(0))
    }

    fn store(self, words: [Range; 4], mut lane: impl FnMut(usize, Packed)) {
        lane(0, self.packed(words));
    }

    fn mul_add(self, sum: Range, a: Range, b: Range) -> Range {
        self.add_wide(sum, a.times(b))
    }

    fn add_wide(self, a: Range, b: Range) -> Range {
        a.plus(b).fits(self.wide_bits)
    }

    lane_operations! {
        fn splat(value: u32) -> Range = Range::exactly(value.into());
        fn add(a: Range, b: Range) -> Range = (a + b).fits(32);
        fn sub(a: Range, b: Range) -> Range = a - b;
        fn times_19(a: Range) -> Range = (a * 19).fits(32);
        fn mask(_bits: LaneBits) -> Range = Range::up_to(u32::MAX.into());
        fn select(_mask: Range, a: Range, b: Range) -> Range = a.either(b);
        fn mul(a: Range, b: Range) -> Range = a.times(b);
        fn widen(a: Range) -> Range = a;
        fn narrow(a: Range) -> Range = a.fits(32);
        fn shl(a: Range, count: u32) -> Range = a << count;
        fn shr(a: Range, count: u32) -> Range = a >> count;
        fn low_bits(a: Range, count: u32) -> Range = a & ((1 << count) - 1);
    }
}

fn product_52(a: Range, b: Range) -> Range {
    a.fits(52).times(b.fits(52))
}

impl Ifma for Ranges {
    const COUNT: usize = 1;
    type Vector = Range;

    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> [Range; 4] {
        self.words(lane(0))
    }

    fn store(self, words: [Range; 4], mut lane: impl FnMut(usize, Packed)) {
        lane(0, self.packed(words));
    }

    lane_operations! {
        fn splat(value: u64) -> Range = Range::exactly(value);
        fn add(a: Range, b: Range) -> Range = a + b;
        fn sub(a: Range, b: Range) -> Range = a - b;
        fn shl(a: Range, count: u32) -> Range = a << count;
        fn shr(a: Range, count: u32) -> Range = a >> count;
        fn low_bits(a: Range, count: u32) -> Range = a & ((1 << count) - 1);
        fn mul_add_low(sum: Range, a: Range, b: Range) -> Range =
            sum + (product_52(a, b) & ((1 << 52) - 1));
        fn mul_add_high(sum: Range, a: Range, b: Range) -> Range = sum + (product_52(a, b) >> 52);
        fn mask(_bits: LaneBits) -> Range = Range::up_to(u64::MAX);
        fn select(_mask: Range, a: Range, b: Range) -> Range = a.either(b);
    }
}
