//! Two NEON lanes on AArch64 (the NEON paper, section 4): limbs in 64-bit registers, and their
//! products in 128-bit ones.

use core::arch::{aarch64::*, asm};

use super::radix25::{Lanes, Radix25};
use crate::{
    backend::{LaneBits, Paired},
    packed::Packed,
};

/// NEON, which every CPU of this target has, with `COUNT` of its two lanes in use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Neon<const COUNT: usize = 2>;

impl Neon {
    /// Whether this is known to be a small core that runs instructions in order.
    #[inline]
    pub fn in_order_core() -> bool {
        super::arm_cpu::is_in_order()
    }
}

type Narrow = uint32x2_t;
type Wide = uint64x2_t;

#[inline(always)]
fn halves(value: &Packed) -> [Wide; 2] {
    // SAFETY: both are 32 bytes, for which any bits are valid.
    unsafe { core::mem::transmute(value.0) }
}

#[inline(always)]
fn packed(halves: [Wide; 2]) -> Packed {
    // SAFETY: as for `halves`.
    Packed(unsafe { core::mem::transmute::<[Wide; 2], [u64; 4]>(halves) })
}

/// [`ct::barrier`](crate::ct::barrier) for a vector register.
macro_rules! opaque {
    ($value:expr) => {{
        let mut value = $value;
        asm!("/* {0:v} */", inout(vreg) value, options(pure, nomem, nostack, preserves_flags));
        value
    }};
}

/// Shifts by a count that is constant only once inlined. The compiler merges the steps.
macro_rules! shift {
    ($intrinsic:ident, $value:ident, $count:ident) => {
        shift!($intrinsic, $value, $count, 1 2 4 8 16 32)
    };
    ($intrinsic:ident, $value:ident, $count:ident, $($step:literal)+) => {{
        let mut value = $value;
        $(if $count & $step != 0 {
            value = $intrinsic::<$step>(value);
        })+
        value
    }};
}

impl<const COUNT: usize> Lanes for Neon<COUNT> {
    const COUNT: usize = COUNT;
    type Narrow = Narrow;
    type Wide = Wide;

    #[inline(never)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> [Wide; 4] {
        let ([a, b], [c, d]) = (halves(lane(0)), halves(lane(COUNT - 1)));
        // SAFETY: the target has NEON.
        unsafe { [vzip1q_u64(a, c), vzip2q_u64(a, c), vzip1q_u64(b, d), vzip2q_u64(b, d)] }
    }

    #[inline(always)]
    fn store(self, [a, b, c, d]: [Wide; 4], mut lane: impl FnMut(usize, Packed)) {
        // SAFETY: the target has NEON.
        let rows =
            unsafe { [[vzip1q_u64(a, b), vzip1q_u64(c, d)], [vzip2q_u64(a, b), vzip2q_u64(c, d)]] };
        lane(0, packed(rows[0]));
        if COUNT == 2 {
            lane(1, packed(rows[1]));
        }
    }

    #[inline(always)]
    fn scan<const N: usize>(
        self,
        first: &[Packed; N],
        rest: &[[Packed; N]],
        index: u32,
    ) -> [Packed; N] {
        // SAFETY: the target has NEON, and the assembly is a comment.
        unsafe {
            let mut countdown = opaque!(vdupq_n_u64(index.into()));
            let mut found = *first;
            for entry in rest {
                countdown = vsubq_u64(countdown, vdupq_n_u64(1));
                let mask = opaque!(vceqzq_u64(countdown));
                for i in 0..N {
                    let ([a, b], [c, d]) = (halves(&entry[i]), halves(&found[i]));
                    found[i] = packed([vbslq_u64(mask, a, c), vbslq_u64(mask, b, d)]);
                }
            }
            found
        }
    }

    lane_operations! {
        unsafe:
        fn splat(value: u32) -> Narrow = vdup_n_u32(value);
        fn add(a: Narrow, b: Narrow) -> Narrow = vadd_u32(a, b);
        fn sub(a: Narrow, b: Narrow) -> Narrow = vsub_u32(a, b);
        fn times_19(a: Narrow) -> Narrow = vmul_n_u32(a, 19);
        fn mask(bits: LaneBits) -> Narrow =
            opaque!(vtst_u32(opaque!(vdup_n_u32(bits)), vcreate_u32(2 << 32 | 1)));
        fn select(mask: Narrow, picked: Narrow, otherwise: Narrow) -> Narrow =
            vbsl_u32(mask, picked, otherwise);
        fn mul(a: Narrow, b: Narrow) -> Wide = opaque!(vmull_u32(a, b));
        fn mul_add(sum: Wide, a: Narrow, b: Narrow) -> Wide = opaque!(vmlal_u32(sum, a, b));
        fn widen(a: Narrow) -> Wide = vmovl_u32(a);
        fn narrow(a: Wide) -> Narrow = opaque!(vmovn_u64(a));
        fn add_wide(a: Wide, b: Wide) -> Wide = vaddq_u64(a, b);
        fn shl(a: Wide, count: u32) -> Wide = opaque!(shift!(vshlq_n_u64, a, count));
        fn shr(a: Wide, count: u32) -> Wide = shift!(vshrq_n_u64, a, count);
        fn low_bits(a: Wide, count: u32) -> Wide = vandq_u64(a, vdupq_n_u64((1 << count) - 1));
    }
}

type Limbs = [Narrow; 10];

#[inline(always)]
fn each(a: &Limbs, b: &Limbs, limb: impl Fn(Narrow, Narrow) -> Narrow) -> Limbs {
    let mut out = *a;
    unroll!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] {
        out[i] = limb(a[i], b[i]);
    });
    out
}

impl Paired for Radix25<Neon> {
    lane_operations! {
        unsafe:
        fn firsts(a: &Limbs, b: &Limbs) -> Limbs = each(a, b, |a, b| vzip1_u32(a, b));
        fn seconds(a: &Limbs, b: &Limbs) -> Limbs = each(a, b, |a, b| vzip2_u32(a, b));
    }
}
