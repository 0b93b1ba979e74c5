//! Two NEON lanes on ARMv7. Stable Rust has no intrinsics there, so the kernels are in neon_v7.c.

use saltflat_base::internal::{LaneBits, NeonV7, OneLane, lane_operations, scan};

use super::Radix25;
use crate::element::{Backend, Packed, TwoLanes};

/// The limbs of [`Radix25`], for each of two lanes.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
pub struct Pair(pub(crate) [[u32; 2]; 10]);

// Results come back by value, which lets the compiler have them written in place.
unsafe extern "C" {
    fn saltflat_neon_mul(a: &Pair, b: &Pair) -> Pair;
    fn saltflat_neon_square(a: &Pair) -> Pair;
    fn saltflat_neon_square_times(a: &mut Pair, times: u32);
    fn saltflat_neon_mul_small(a: &Pair, small: u32) -> Pair;
    fn saltflat_neon_add(a: &Pair, b: &Pair) -> Pair;
    fn saltflat_neon_sub(a: &Pair, b: &Pair) -> Pair;
    fn saltflat_neon_select(picked: &Pair, otherwise: &Pair, bits: u32) -> Pair;
    fn saltflat_neon_firsts(a: &Pair, b: &Pair) -> Pair;
    fn saltflat_neon_seconds(a: &Pair, b: &Pair) -> Pair;
    fn saltflat_neon_scan(found: *mut Packed, entries: *const Packed, count: usize, index: u32);
}

impl Backend for NeonV7 {
    const LANES: usize = 2;
    type Limbs = Pair;
    type Mask = LaneBits;

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> Pair {
        unpack(lane(0), lane(1))
    }

    #[inline(always)]
    fn store(self, a: &Pair, mut lane: impl FnMut(usize, Packed)) {
        lane(0, pack(a, 0));
        lane(1, pack(a, 1));
    }

    lane_operations! {
        unsafe:
        fn add(a: &Pair, b: &Pair) -> Pair = saltflat_neon_add(a, b);
        fn sub(a: &Pair, b: &Pair) -> Pair = saltflat_neon_sub(a, b);
        fn carry(a: &Pair) -> Pair = saltflat_neon_mul_small(a, 1);
        fn mul(a: &Pair, b: &Pair) -> Pair = saltflat_neon_mul(a, b);
        fn mul_small(a: &Pair, small: u32) -> Pair = saltflat_neon_mul_small(a, small);
        fn square(a: &Pair) -> Pair = saltflat_neon_square(a);
        fn square_times(a: &Pair, times: u32) -> Pair = {
            let mut power = *a;
            saltflat_neon_square_times(&mut power, times);
            power
        };
        fn mask(bits: LaneBits) -> LaneBits = bits;
        fn select(mask: LaneBits, picked: &Pair, otherwise: &Pair) -> Pair =
            saltflat_neon_select(picked, otherwise, mask);
    }

    #[inline(always)]
    fn scan<const N: usize>(
        self,
        first: &[Packed; N],
        rest: &[[Packed; N]],
        index: u32,
    ) -> [Packed; N] {
        if N != 3 {
            return scan(first, rest, index);
        }
        let mut found = *first;
        // SAFETY: `self` exists, so the CPU has NEON. Entries are three elements of four `u64`,
        // which is the size and alignment that the kernel takes.
        unsafe { saltflat_neon_scan(found.as_mut_ptr(), rest.as_ptr().cast(), rest.len(), index) };
        found
    }
}

impl TwoLanes for NeonV7 {
    lane_operations! {
        unsafe:
        fn firsts(a: &Pair, b: &Pair) -> Pair = saltflat_neon_firsts(a, b);
        fn seconds(a: &Pair, b: &Pair) -> Pair = saltflat_neon_seconds(a, b);
    }
}

#[inline(never)]
fn unpack(first: &Packed, second: &Packed) -> Pair {
    let (first, second) = (Radix25(OneLane).load(|_| first), Radix25(OneLane).load(|_| second));
    Pair(core::array::from_fn(|i| [first[i], second[i]]))
}

#[inline(never)]
fn pack(pair: &Pair, lane: usize) -> Packed {
    let mut packed = Packed::ZERO;
    Radix25(OneLane).store(&pair.0.map(|limb| limb[lane & 1]), |_, value| packed = value);
    packed
}
