//! One lane of plain integers, which makes radix 2^25.5 the `u32` backend.

use super::radix25::Lanes;
use crate::{backend::LaneBits, ct, packed::Packed};

/// Portable 32-bit arithmetic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scalar32;

/// Keeps a sum of shifts from being rewritten as a long multiplication, where that would leak.
#[inline(always)]
fn opaque(value: u64) -> u64 {
    #[cfg(all(short_mul, word32))]
    let value = value & !0xffff_ffff | u64::from(ct::barrier(value as u32));
    value
}

impl Lanes for Scalar32 {
    const COUNT: usize = 1;
    type Narrow = u32;
    type Wide = u64;

    #[inline(never)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> [u64; 4] {
        lane(0).0
    }

    #[inline(always)]
    fn store(self, words: [u64; 4], mut lane: impl FnMut(usize, Packed)) {
        lane(0, Packed(words));
    }

    lane_operations! {
        fn splat(value: u32) -> u32 = value;
        fn add(a: u32, b: u32) -> u32 = a + b;
        fn sub(a: u32, b: u32) -> u32 = a - b;
        fn times_19(a: u32) -> u32 = 19 * a;
        fn mask(bits: LaneBits) -> u32 = ct::mask(bits) as u32;
        fn select(mask: u32, picked: u32, otherwise: u32) -> u32 =
            otherwise ^ ((otherwise ^ picked) & mask);
        fn mul(a: u32, b: u32) -> u64 = ct::mul_wide(a, b);
        fn mul_add(sum: u64, a: u32, b: u32) -> u64 = sum + Self.mul(a, b);
        fn widen(a: u32) -> u64 = a.into();
        fn narrow(a: u64) -> u32 = a as u32;
        fn add_wide(a: u64, b: u64) -> u64 = a + b;
        fn shl(a: u64, count: u32) -> u64 = opaque(a << count);
        fn shr(a: u64, count: u32) -> u64 = a >> count;
        fn low_bits(a: u64, count: u32) -> u64 = a & ((1 << count) - 1);
    }
}
