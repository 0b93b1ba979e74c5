//! The interface between the limb layouts and the algorithms, and the bounds that both keep.

use crate::packed::Packed;

/// One bit for each lane, lane 0 lowest.
pub type LaneBits = u32;

/// The most lanes that any backend of this build has, for sizing scratch arrays.
pub const MAX_LANES: usize = if cfg!(kernel = "avx512") {
    8
} else if cfg!(kernel = "avx2") {
    4
} else if cfg!(any(kernel = "neon", kernel = "neon_v7", kernel = "simd128")) {
    2
} else {
    1
};

/// The largest magnitude that any element may have.
pub const MAX_MAGNITUDE: u8 = 8;
/// The largest magnitude of a right-hand factor, or of an element to be squared.
pub const MAX_FACTOR_MAGNITUDE: u8 = 3;

/// Field arithmetic on `LANES` independent elements at once, all in constant time.
///
/// A value of this type is a token: holding one proves that the CPU has the instructions.
///
/// # Limb bounds
///
/// Sums are not carried. An element has *magnitude* m when each limb is at most m·(1 + 2^−7) times
/// its radix, or with IFMA times 2^59. (The saturated layouts tell only two apart: below
/// 2^255 + 2^240 for 1, else any.)
///
/// | Operation | Takes | Gives |
/// | --- | --- | --- |
/// | `load` | | 1 |
/// | `add` | m, 1 | m + 1 |
/// | `sub` | m, 1 | m + 2 |
/// | `mul` | 8, 3 | 1 |
/// | `square` | 3 | 1 |
/// | `mul_small`, `carry`, `store` | 8 | 1 |
///
/// Debug builds track magnitudes in [`Fe`](crate::element::Fe) and assert this table, so one run of
/// a formula checks it for all inputs and all layouts.
///
/// # Inlining
///
/// Code that is generic over a backend must be `#[inline(always)]` from the nearest
/// [`outline`](Self::outline) down, closures included, or each intrinsic becomes a call.
pub trait Backend: Copy {
    /// How many elements a `Limbs` holds.
    const LANES: usize;
    /// The limbs of one element in each lane.
    type Limbs: Copy;
    /// A choice for each lane, in the form that `select` wants.
    type Mask: Copy;

    /// Runs `f` in its own function, with this backend's instructions enabled.
    fn outline<R>(self, f: impl FnOnce() -> R) -> R;

    /// Runs `f` in line, or in its own function if flash and stack matter more than a call.
    #[inline(always)]
    fn share<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    /// Runs `f`, which is one `mul` or `square`: in its own function if those are too long to repeat.
    #[inline(always)]
    fn product<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    /// Fills lane i from `lane(i)`.
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> Self::Limbs;
    /// Hands each lane's index and value to `lane`.
    fn store(self, a: &Self::Limbs, lane: impl FnMut(usize, Packed));

    /// a + b.
    fn add(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// a − b.
    fn sub(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// The same value at magnitude 1.
    fn carry(self, a: &Self::Limbs) -> Self::Limbs;
    /// a·b.
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// a·small, for small < 2^17.
    fn mul_small(self, a: &Self::Limbs, small: u32) -> Self::Limbs;
    /// a².
    fn square(self, a: &Self::Limbs) -> Self::Limbs;

    /// Squares `times` times over.
    #[inline(always)]
    fn square_times(self, a: &Self::Limbs, times: u32) -> Self::Limbs {
        repeat(
            self,
            a,
            times,
            #[inline(always)]
            |a| self.square(a),
        )
    }

    /// The mask that picks the lanes whose bit is set. The bits may be secret.
    fn mask(self, bits: LaneBits) -> Self::Mask;
    /// `picked` in the mask's lanes and `otherwise` in the rest.
    fn select(self, mask: Self::Mask, picked: &Self::Limbs, otherwise: &Self::Limbs)
    -> Self::Limbs;

    /// Entry `index` of the list `first`, `rest[0]`, `rest[1]`, …, found by reading all of them.
    #[inline(always)]
    fn scan<const N: usize>(
        self,
        first: &[Packed; N],
        rest: &[[Packed; N]],
        index: u32,
    ) -> [Packed; N] {
        Packed::scan(first, rest, index)
    }
}

/// Two lanes that can trade elements cheaply, so that one formula's products can run in pairs.
pub trait Paired: Backend {
    /// (a₀, b₀).
    fn firsts(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// (a₁, b₁).
    fn seconds(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
}

/// Evaluates an expression through [`Backend::outline`].
#[doc(hidden)]
#[macro_export]
macro_rules! outline {
    ($token:expr, $body:expr) => {
        $token.outline(
            #[inline(always)]
            || $body,
        )
    };
}

/// Evaluates an expression through [`Backend::share`].
#[doc(hidden)]
#[macro_export]
macro_rules! share {
    ($token:expr, $body:expr) => {
        $token.share(
            #[inline(always)]
            move || $body,
        )
    };
}

/// Applies `step` `times` times in one function, so that the limbs can stay in registers.
#[inline(always)]
pub fn repeat<B: Backend>(
    backend: B,
    start: &B::Limbs,
    times: u32,
    step: impl Fn(&B::Limbs) -> B::Limbs,
) -> B::Limbs {
    outline!(backend, {
        let mut limbs = *start;
        for _ in 0..times {
            limbs = step(&limbs);
        }
        limbs
    })
}
