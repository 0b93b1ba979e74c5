//! Two 64-bit WebAssembly SIMD lanes. Narrow values are the first two of a vector's four words.
//!
//! Products must stay `extmul`, which engines turn into one multiplication. Neither x86 nor ARM
//! has an instruction for `i64x2.mul`, so it costs three.

use core::arch::wasm32::*;

use super::{
    karatsuba,
    radix25::{Lanes, Radix25, ten},
};
use crate::{
    backend::{LaneBits, Paired},
    ct,
    packed::Packed,
};

/// WebAssembly SIMD needs no detection: an engine without it refuses the whole module.
#[derive(Clone, Copy, Debug)]
pub struct Simd128;

/// [`ct::barrier`] for a vector.
#[inline(always)]
fn reread(value: &v128) -> v128 {
    // SAFETY: a reference is valid for reading.
    unsafe { core::ptr::read_volatile(value) }
}

#[inline(always)]
fn halves(value: &Packed) -> [v128; 2] {
    // SAFETY: both are 32 bytes, for which any bits are valid.
    unsafe { core::mem::transmute(value.0) }
}

#[inline(always)]
fn packed(halves: [v128; 2]) -> Packed {
    // SAFETY: as for `halves`.
    Packed(unsafe { core::mem::transmute::<[v128; 2], [u64; 4]>(halves) })
}

#[inline(always)]
fn transpose(a: v128, b: v128) -> [v128; 2] {
    [u64x2_shuffle::<0, 2>(a, b), u64x2_shuffle::<1, 3>(a, b)]
}

impl Lanes for Simd128 {
    const COUNT: usize = 2;
    type Narrow = v128;
    type Wide = v128;

    #[inline(never)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> [v128; 4] {
        let ([a, b], [c, d]) = (halves(lane(0)), halves(lane(1)));
        let ([w0, w1], [w2, w3]) = (transpose(a, c), transpose(b, d));
        [w0, w1, w2, w3]
    }

    #[inline(always)]
    fn store(self, [w0, w1, w2, w3]: [v128; 4], mut lane: impl FnMut(usize, Packed)) {
        let ([a, c], [b, d]) = (transpose(w0, w1), transpose(w2, w3));
        lane(0, packed([a, b]));
        lane(1, packed([c, d]));
    }

    #[inline(always)]
    fn scan<const N: usize>(
        self,
        first: &[Packed; N],
        rest: &[[Packed; N]],
        index: u32,
    ) -> [Packed; N] {
        const { assert!(N <= 4) };
        let mut countdown = u32x4_splat(index);
        let mut found = *first;
        for entry in rest {
            countdown = u32x4_sub(countdown, u32x4_splat(1));
            let mask = reread(&u32x4_eq(countdown, u32x4_splat(0)));
            unroll!(i in [0, 1, 2, 3] {
                if i < N {
                    let ([a, b], [c, d]) = (halves(&entry[i]), halves(&found[i]));
                    found[i] = packed([v128_bitselect(a, c, mask), v128_bitselect(b, d, mask)]);
                }
            });
        }
        found
    }

    #[inline(always)]
    fn operand(self, a: &v128) -> v128 {
        // The compiler would widen it as it loads, or outside the loop, and lose the `extmul`.
        reread(a)
    }

    #[inline(always)]
    fn columns(self, a: &[v128; 10], b: &[v128; 10]) -> [v128; 10] {
        karatsuba::columns(self, a, b, |a, b| u64x2_sub(a, b))
    }

    #[inline(always)]
    fn times_19_wide(self, a: v128) -> v128 {
        // Seeing the counts, the compiler would make an `i64x2.mul` of it.
        let one = ct::barrier(1);
        u64x2_add(u64x2_shl(a, 4 * one), u64x2_add(u64x2_shl(a, one), a))
    }

    #[inline(always)]
    fn settled(self, a: v128) -> v128 {
        // SAFETY: a reference is valid for writing.
        unsafe { core::ptr::write_volatile(core::mem::MaybeUninit::uninit().as_mut_ptr(), a) };
        a
    }

    lane_operations! {
        fn splat(value: u32) -> v128 = u32x4_splat(value);
        fn add(a: v128, b: v128) -> v128 = u32x4_add(a, b);
        fn sub(a: v128, b: v128) -> v128 = u32x4_sub(a, b);
        fn times_19(a: v128) -> v128 = u32x4_mul(a, u32x4_splat(19));
        fn mask(bits: LaneBits) -> v128 =
            u32x4(ct::mask(bits) as u32, ct::mask(bits >> 1) as u32, 0, 0);
        fn select(mask: v128, picked: v128, otherwise: v128) -> v128 =
            v128_bitselect(picked, otherwise, mask);
        fn mul(a: v128, b: v128) -> v128 = u64x2_extmul_low_u32x4(a, b);
        fn mul_add(sum: v128, a: v128, b: v128) -> v128 = u64x2_add(sum, Self.mul(a, b));
        fn widen(a: v128) -> v128 = u64x2_extend_low_u32x4(a);
        fn narrow(a: v128) -> v128 = u32x4_shuffle::<0, 2, 0, 2>(a, a);
        fn add_wide(a: v128, b: v128) -> v128 = u64x2_add(a, b);
        fn shl(a: v128, count: u32) -> v128 = u64x2_shl(a, count);
        fn shr(a: v128, count: u32) -> v128 = u64x2_shr(a, count);
        fn low_bits(a: v128, count: u32) -> v128 = v128_and(a, u64x2_splat((1 << count) - 1));
    }
}

impl Paired for Radix25<Simd128> {
    #[inline(always)]
    fn firsts(self, a: &[v128; 10], b: &[v128; 10]) -> [v128; 10] {
        ten!(|i| u32x4_shuffle::<0, 4, 1, 5>(a[i], b[i]))
    }

    #[inline(always)]
    fn seconds(self, a: &[v128; 10], b: &[v128; 10]) -> [v128; 10] {
        ten!(|i| u32x4_shuffle::<1, 5, 0, 4>(a[i], b[i]))
    }
}
