//! Eight full 32-bit limbs on UMAAL: Cortex-M4, M7 and M33, and every ARMv7-A.
//!
//! Any 256-bit value stands for its residue, and magnitude 1 means below 2^255 + 2^240. Every
//! operation is a call, which keeps firmware small.

mod kernels;

use saltflat_base::internal::{LaneBits, Token, equal_bit, lane_operations, mask};

use crate::element::{Backend, Packed};

/// The same bytes as eight limbs, on a little-endian CPU. Here they may hold any 256 bits.
type Limbs = Packed;

/// The build has checked that the target has UMAAL.
#[derive(Clone, Copy, Debug, Default)]
pub struct Umaal;

impl Token for Umaal {
    #[inline(always)]
    fn outline_for_size<R>(self, f: impl FnOnce() -> R) -> R {
        self.outline(f)
    }
}

impl Backend for Umaal {
    const LANES: usize = 1;
    type Limbs = Limbs;
    type Mask = u32;

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> Limbs {
        *lane(0)
    }

    #[inline(always)]
    fn store(self, a: &Limbs, mut lane: impl FnMut(usize, Packed)) {
        lane(0, self.carry(a));
    }

    #[inline(always)]
    fn scan<const N: usize>(
        self,
        first: &[Packed; N],
        rest: &[[Packed; N]],
        index: u32,
    ) -> [Packed; N] {
        let mut found = *first;
        for (position, entry) in (1..).zip(rest) {
            let mask = self.mask(equal_bit(position, index));
            for (found, element) in found.iter_mut().zip(entry) {
                *found = kernels::select(element, found, mask);
            }
        }
        found
    }

    lane_operations! {
        fn add(a: &Limbs, b: &Limbs) -> Limbs = kernels::add_scaled(a, b, 1);
        fn sub(a: &Limbs, b: &Limbs) -> Limbs = kernels::sub(a, b);
        fn carry(a: &Limbs) -> Limbs = kernels::add_scaled(a, a, 0);
        fn mul(a: &Limbs, b: &Limbs) -> Limbs = kernels::mul(a, b);
        fn mul_small(a: &Limbs, small: u32) -> Limbs = mul_small(a, small);
        fn square(a: &Limbs) -> Limbs = kernels::square(a);
        fn mask(bits: LaneBits) -> u32 = mask(bits) as u32;
        fn select(mask: u32, picked: &Limbs, otherwise: &Limbs) -> Limbs =
            kernels::select(picked, otherwise, mask);
    }
}

#[inline(never)]
fn mul_small(a: &Limbs, small: u32) -> Limbs {
    Umaal.carry(&kernels::add_scaled(&Packed::ZERO, a, small))
}
