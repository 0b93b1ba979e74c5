//! Four 64-bit AVX2 lanes. A narrow value sits in the low half of its lane, under zeros.

use core::arch::{asm, x86_64::*};

use super::{karatsuba, radix25::Lanes};
use crate::{backend::LaneBits, packed::Packed};

/// Proof that the CPU has AVX2.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    /// The token, if this CPU earns it and the build does not force another backend.
    #[inline]
    pub fn detect() -> Option<Self> {
        cpufeatures::new!(present, "avx2");
        (cfg!(kernel = "avx2") && present::get()).then_some(Self(()))
    }

    /// Runs `f` in its own function, with AVX2 enabled.
    #[inline(never)] // On `enter`, this would be lost.
    pub fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2")]
        fn enter<R>(f: impl FnOnce() -> R) -> R {
            // Unless a function has a vector in memory, the compiler spills to an unaligned stack.
            let aligned = core::mem::MaybeUninit::<V>::uninit();
            // SAFETY: the assembly is a comment.
            unsafe {
                asm!("/* {0} */", in(reg) aligned.as_ptr() as usize, options(nomem, nostack, preserves_flags))
            };
            f()
        }
        // SAFETY: `self` exists, so the CPU has AVX2.
        unsafe { enter(f) }
    }
}

#[inline(always)]
pub(super) fn vector(value: &Packed) -> __m256i {
    // SAFETY: both are 32 bytes, for which any bits are valid.
    unsafe { core::mem::transmute(value.0) }
}

#[inline(always)]
pub(super) fn packed(value: __m256i) -> Packed {
    // SAFETY: as for `vector`.
    Packed(unsafe { core::mem::transmute::<__m256i, [u64; 4]>(value) })
}

/// [`ct::barrier`](crate::ct::barrier) for a vector register.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn opaque(mut value: __m256i) -> __m256i {
    // SAFETY: the assembly is a comment.
    unsafe {
        asm!("/* {0} */", inout(ymm_reg) value, options(pure, nomem, nostack, preserves_flags));
    }
    value
}

/// `opaque`, and also kept in program order. Left to itself the compiler computes a product's
/// terms long before it adds them, and spills nearly all.
///
/// # Safety
///
/// The CPU must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
pub fn in_order(mut value: __m256i) -> __m256i {
    // SAFETY: the assembly is a comment.
    unsafe { asm!("/* {0} */", inout(ymm_reg) value, options(nomem, nostack, preserves_flags)) };
    value
}

#[inline]
#[target_feature(enable = "avx2")]
fn transpose([a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
    let (ab_even, ab_odd) = (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
    let (cd_even, cd_odd) = (_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
    [
        _mm256_permute2x128_si256::<0x20>(ab_even, cd_even),
        _mm256_permute2x128_si256::<0x20>(ab_odd, cd_odd),
        _mm256_permute2x128_si256::<0x31>(ab_even, cd_even),
        _mm256_permute2x128_si256::<0x31>(ab_odd, cd_odd),
    ]
}

type V = __m256i;

impl Lanes for Avx2 {
    const COUNT: usize = 4;
    type Narrow = V;
    type Wide = V;

    #[inline(always)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        Avx2::outline(self, f)
    }

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> [V; 4] {
        let rows = [vector(lane(0)), vector(lane(1)), vector(lane(2)), vector(lane(3))];
        // SAFETY: `self` exists, so the CPU has AVX2.
        unsafe { transpose(rows) }
    }

    #[inline(always)]
    fn store(self, words: [V; 4], mut lane: impl FnMut(usize, Packed)) {
        // SAFETY: `self` exists, so the CPU has AVX2.
        let rows = unsafe { transpose(words) };
        unroll!(i in [0, 1, 2, 3] {
            lane(i, packed(rows[i]));
        });
    }

    #[inline(always)]
    fn scan<const N: usize>(
        self,
        first: &[Packed; N],
        rest: &[[Packed; N]],
        index: u32,
    ) -> [Packed; N] {
        // SAFETY: `self` exists, so the CPU has AVX2.
        unsafe {
            let mut countdown = opaque(_mm256_set1_epi32(index as i32));
            let mut found = [_mm256_setzero_si256(); N];
            for position in 0..rest.len() + 1 {
                let entry = position.checked_sub(1).map_or(first, |i| &rest[i]);
                let mask = opaque(_mm256_cmpeq_epi32(countdown, _mm256_setzero_si256()));
                countdown = _mm256_sub_epi32(countdown, _mm256_set1_epi32(1));
                for i in 0..N {
                    found[i] = _mm256_or_si256(found[i], _mm256_and_si256(mask, vector(&entry[i])));
                }
            }
            let mut entry = *first;
            for i in 0..N {
                entry[i] = packed(found[i]);
            }
            entry
        }
    }

    #[inline(always)]
    fn operand(self, a: &V) -> V {
        // Ten columns leave no room for twenty operands: each should be a memory operand.
        // SAFETY: a reference is valid for reading.
        unsafe { core::ptr::read_volatile(a) }
    }

    #[inline(always)]
    fn columns(self, a: &[V; 10], b: &[V; 10]) -> [V; 10] {
        // SAFETY: `self` exists, so the CPU has AVX2.
        karatsuba::columns(
            self,
            a,
            b,
            #[inline(always)]
            |a, b| unsafe { _mm256_sub_epi64(a, b) },
        )
    }

    lane_operations! {
        unsafe:
        fn splat(value: u32) -> V = _mm256_set1_epi64x(value.into());
        fn add(a: V, b: V) -> V = _mm256_add_epi32(a, b);
        fn sub(a: V, b: V) -> V = _mm256_sub_epi32(a, b);
        fn times_19(a: V) -> V = opaque(_mm256_mul_epu32(a, opaque(_mm256_set1_epi64x(19))));
        fn mask(bits: LaneBits) -> V = {
            let own = _mm256_setr_epi64x(1, 2, 4, 8);
            let bits = opaque(_mm256_set1_epi32(bits as i32));
            opaque(_mm256_cmpeq_epi64(_mm256_and_si256(bits, own), own))
        };
        fn select(mask: V, picked: V, otherwise: V) -> V =
            _mm256_blendv_epi8(otherwise, picked, mask);
        fn mul(a: V, b: V) -> V = in_order(_mm256_mul_epu32(a, b));
        fn mul_add(sum: V, a: V, b: V) -> V =
            in_order(_mm256_add_epi64(sum, _mm256_mul_epu32(a, b)));
        fn widen(a: V) -> V = a;
        fn narrow(a: V) -> V = opaque(a);
        fn add_wide(a: V, b: V) -> V = _mm256_add_epi64(a, b);
        fn shl(a: V, count: u32) -> V =
            opaque(_mm256_sllv_epi64(a, _mm256_set1_epi64x(count.into())));
        fn shr(a: V, count: u32) -> V = _mm256_srlv_epi64(a, _mm256_set1_epi64x(count.into()));
        fn low_bits(a: V, count: u32) -> V =
            _mm256_and_si256(a, _mm256_set1_epi64x((1 << count) - 1));
    }
}
