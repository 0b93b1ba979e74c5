//! Four elements of one formula side by side, so that a chain of dependent steps can use lanes.

use core::{
    fmt,
    ops::{Add, Mul},
};

use crate::{
    backend::{LaneBits, MAX_FACTOR_MAGNITUDE, MAX_MAGNITUDE},
    packed::Packed,
};

/// Arithmetic on four elements that can trade places, all in constant time and under the bounds on
/// [`Backend`](crate::backend::Backend). A value proves that the CPU has the instructions.
pub trait Quad: Copy {
    /// The bound on a factor, which some layouts can raise.
    const MAX_FACTOR_MAGNITUDE: u8 = MAX_FACTOR_MAGNITUDE;
    /// The limbs of four elements.
    type Limbs: Copy;

    /// See [`Backend::outline`](crate::backend::Backend::outline).
    fn outline<R>(self, f: impl FnOnce() -> R) -> R;
    /// See [`Backend::share`](crate::backend::Backend::share).
    #[inline(always)]
    fn share<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }
    /// Four zeros, of magnitude 0.
    fn zero(self) -> Self::Limbs;
    /// These four values.
    fn load(self, values: [&Packed; 4]) -> Self::Limbs;
    /// The four values.
    fn store(self, a: &Self::Limbs) -> [Packed; 4];
    /// Element i is element `order[i]` of a. The order is a constant once inlined, as `lanes` are.
    fn permute(self, a: &Self::Limbs, order: [u8; 4]) -> Self::Limbs;
    /// `picked` in the given lanes and `otherwise` in the rest.
    fn blend(self, lanes: LaneBits, picked: &Self::Limbs, otherwise: &Self::Limbs) -> Self::Limbs;
    /// `picked` if the secret `bit` is 1, `otherwise` if it is 0.
    fn select(self, bit: u32, picked: &Self::Limbs, otherwise: &Self::Limbs) -> Self::Limbs;
    /// −a in the given lanes, at a `magnitude` that is more than theirs, and a in the rest.
    fn negate(self, a: &Self::Limbs, lanes: LaneBits, magnitude: u8) -> Self::Limbs;
    /// a + b.
    fn add(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// The same values at magnitude 1.
    fn carry(self, a: &Self::Limbs) -> Self::Limbs;
    /// a·b.
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// a².
    fn square(self, a: &Self::Limbs) -> Self::Limbs;
}

/// Four field elements. Debug builds track the magnitude of each.
#[derive(Clone, Copy)]
pub struct Four<Q: Quad> {
    limbs: Q::Limbs,
    quad: Q,
    #[cfg(debug_assertions)]
    magnitudes: [u8; 4],
}

/// The lanes that are marked with a 1, first to last.
#[inline(always)]
const fn bits([a, b, c, d]: [u8; 4]) -> LaneBits {
    (a | b << 1 | c << 2 | d << 3) as LaneBits
}

impl<Q: Quad> Four<Q> {
    #[inline(always)]
    pub(crate) fn new(quad: Q, limbs: Q::Limbs, magnitude: impl Fn(usize) -> u8) -> Self {
        debug_assert!((0..4).all(|i| magnitude(i) <= MAX_MAGNITUDE), "limbs could overflow");
        Self {
            limbs,
            quad,
            #[cfg(debug_assertions)]
            magnitudes: core::array::from_fn(magnitude),
        }
    }

    #[inline(always)]
    fn magnitude(&self, _lane: usize) -> u8 {
        #[cfg(debug_assertions)]
        return self.magnitudes[_lane];
        #[cfg(not(debug_assertions))]
        1
    }

    /// The limbs, for an operation that takes magnitudes up to `limit` in the given lanes.
    #[inline(always)]
    fn within(&self, lanes: [u8; 4], limit: u8) -> &Q::Limbs {
        debug_assert!(
            (0..4).all(|i| lanes[i] * self.magnitude(i) <= limit),
            "limbs could overflow"
        );
        &self.limbs
    }

    /// These four values.
    #[inline(always)]
    pub fn load(quad: Q, values: [&Packed; 4]) -> Self {
        Self::new(quad, quad.load(values), |_| 1)
    }

    /// The four values.
    #[inline(always)]
    pub fn store(&self) -> [Packed; 4] {
        self.quad.store(&self.limbs)
    }

    /// The elements at these four places.
    #[inline(always)]
    pub fn permute(&self, order: [u8; 4]) -> Self {
        let limbs = self.quad.permute(&self.limbs, order);
        Self::new(self.quad, limbs, |i| self.magnitude(order[i].into()))
    }

    /// Replaces the marked elements with those of `other`.
    #[inline(always)]
    pub fn with(&self, lanes: [u8; 4], other: &Self) -> Self {
        let limbs = self.quad.blend(bits(lanes), &other.limbs, &self.limbs);
        Self::new(self.quad, limbs, |i| [self, other][usize::from(lanes[i])].magnitude(i))
    }

    /// Keeps the marked elements, and makes the others zero.
    #[inline(always)]
    pub fn only(&self, lanes: [u8; 4]) -> Self {
        Self::new(self.quad, self.quad.zero(), |_| 0).with(lanes, self)
    }

    /// Negates the marked elements, whose magnitude is at most `magnitude` and becomes one more.
    #[inline(always)]
    pub fn negate(&self, lanes: [u8; 4], magnitude: u8) -> Self {
        let limbs = self.quad.negate(self.within(lanes, magnitude), bits(lanes), magnitude + 1);
        Self::new(
            self.quad,
            limbs,
            |i| if lanes[i] == 1 { magnitude + 1 } else { self.magnitude(i) },
        )
    }

    /// (a + b, a − b, c + d, c − d), from (a, b, c, d) with b and d at magnitude 1.
    #[inline(always)]
    pub fn hadamard(&self) -> Self {
        &self.permute([1, 0, 3, 2]) + &self.negate([0, 1, 0, 1], 1)
    }

    /// `picked` if the secret `bit` is 1, `otherwise` if it is 0.
    #[inline(always)]
    pub fn select(bit: u32, picked: &Self, otherwise: &Self) -> Self {
        let limbs = picked.quad.select(bit, &picked.limbs, &otherwise.limbs);
        Self::new(picked.quad, limbs, |i| picked.magnitude(i).max(otherwise.magnitude(i)))
    }

    /// The same values at magnitude 1.
    #[inline(always)]
    pub fn carry(&self) -> Self {
        Self::new(self.quad, self.quad.carry(&self.limbs), |_| 1)
    }

    /// The same values, carried unless they can be a factor as they are.
    #[inline(always)]
    pub fn as_factor(&self) -> Self {
        if Q::MAX_FACTOR_MAGNITUDE == MAX_MAGNITUDE { *self } else { self.carry() }
    }

    /// The four squares.
    #[inline(always)]
    pub fn square(&self) -> Self {
        Self::new(self.quad, self.quad.square(self.within([1; 4], Q::MAX_FACTOR_MAGNITUDE)), |_| 1)
    }
}

impl<Q: Quad> Add for &Four<Q> {
    type Output = Four<Q>;

    #[inline(always)]
    fn add(self, other: Self) -> Four<Q> {
        let limbs = self.quad.add(&self.limbs, &other.limbs);
        Four::new(self.quad, limbs, |i| self.magnitude(i) + other.magnitude(i))
    }
}

impl<Q: Quad> Mul for &Four<Q> {
    type Output = Four<Q>;

    #[inline(always)]
    fn mul(self, other: Self) -> Four<Q> {
        let limbs = self.quad.mul(&self.limbs, other.within([1; 4], Q::MAX_FACTOR_MAGNITUDE));
        Four::new(self.quad, limbs, |_| 1)
    }
}

impl<Q: Quad> fmt::Debug for Four<Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Four").finish_non_exhaustive()
    }
}
