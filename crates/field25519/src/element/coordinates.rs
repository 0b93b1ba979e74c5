//! One point's four coordinates side by side, so that even a chain of dependent steps fills lanes.

use core::{
    fmt,
    ops::{Add, Mul},
};

use saltflat_base::internal::{LaneBits, Token};

use super::{
    backend::{MAX_FACTOR_MAGNITUDE, MAX_MAGNITUDE},
    packed::Packed,
};

/// A new order for the lanes: for each, from first to last, the lane (0 to 3) that it is taken from.
#[derive(Clone, Copy, Debug)]
pub struct Shuffle(pub [u8; 4]);

/// A public choice of lanes: for each, from first to last, 1 if it is chosen and 0 if not.
#[derive(Clone, Copy, Debug)]
pub struct Mask(pub [u8; 4]);

impl Mask {
    /// Every lane.
    pub const ALL: Self = Self([1; 4]);

    #[inline(always)]
    const fn has(self, lane: usize) -> bool {
        self.0[lane] == 1
    }

    #[inline(always)]
    const fn bits(self) -> LaneBits {
        let [a, b, c, d] = self.0;
        (a | b << 1 | c << 2 | d << 3) as LaneBits
    }
}

/// Arithmetic on four elements that can trade places, all in constant time and under the bounds on
/// [`Backend`](super::Backend).
pub trait CoordinateLanes: Token {
    /// The bound on a right-hand factor or a square's operand, which some layouts can raise.
    const MAX_FACTOR_MAGNITUDE: u8 = MAX_FACTOR_MAGNITUDE;
    /// The limbs of four elements.
    type Limbs: Copy;

    /// Four zeros, of magnitude 0.
    fn zero(self) -> Self::Limbs;
    /// These four values.
    fn load(self, values: [&Packed; 4]) -> Self::Limbs;
    /// The four values.
    fn store(self, a: &Self::Limbs) -> [Packed; 4];
    /// Element i is element `order[i]` of a. Once inlined, `order` and each `lanes` below are
    /// constants.
    fn shuffle(self, a: &Self::Limbs, order: [u8; 4]) -> Self::Limbs;
    /// `picked` in the given lanes and `otherwise` in the rest.
    fn blend(self, lanes: LaneBits, picked: &Self::Limbs, otherwise: &Self::Limbs) -> Self::Limbs;
    /// `picked` if the secret `bit` is 1, `otherwise` if it is 0.
    fn select(self, bit: u32, picked: &Self::Limbs, otherwise: &Self::Limbs) -> Self::Limbs;
    /// −a at `magnitude` in the given lanes, where a's own must be less, and a in the rest.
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
pub struct Coordinates<L: CoordinateLanes> {
    limbs: L::Limbs,
    token: L,
    #[cfg(debug_assertions)]
    magnitudes: [u8; 4],
}

impl<L: CoordinateLanes> Coordinates<L> {
    #[inline(always)]
    pub(crate) fn new(token: L, limbs: L::Limbs, magnitude: impl Fn(usize) -> u8) -> Self {
        debug_assert!((0..4).all(|i| magnitude(i) <= MAX_MAGNITUDE), "limbs could overflow");
        Self {
            limbs,
            token,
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
    fn within(&self, lanes: Mask, limit: u8) -> &L::Limbs {
        debug_assert!(
            (0..4).all(|i| !lanes.has(i) || self.magnitude(i) <= limit),
            "limbs could overflow"
        );
        &self.limbs
    }

    /// These four values.
    #[inline(always)]
    pub fn load(token: L, values: [&Packed; 4]) -> Self {
        Self::new(token, token.load(values), |_| 1)
    }

    /// The four values.
    #[inline(always)]
    pub fn store(&self) -> [Packed; 4] {
        self.token.store(&self.limbs)
    }

    /// The elements in another order.
    #[inline(always)]
    pub fn shuffle(&self, Shuffle(order): Shuffle) -> Self {
        let limbs = self.token.shuffle(&self.limbs, order);
        Self::new(self.token, limbs, |i| self.magnitude(order[i].into()))
    }

    /// Replaces the chosen elements with those of `other`.
    #[inline(always)]
    pub fn with(&self, lanes: Mask, other: &Self) -> Self {
        let limbs = self.token.blend(lanes.bits(), &other.limbs, &self.limbs);
        Self::new(self.token, limbs, |i| if lanes.has(i) { other } else { self }.magnitude(i))
    }

    /// Keeps the chosen elements, and makes the others zero.
    #[inline(always)]
    pub fn only(&self, lanes: Mask) -> Self {
        Self::new(self.token, self.token.zero(), |_| 0).with(lanes, self)
    }

    /// Negates the chosen elements, whose magnitude is at most `magnitude` and becomes one more.
    #[inline(always)]
    pub fn negate(&self, lanes: Mask, magnitude: u8) -> Self {
        let limbs = self.token.negate(self.within(lanes, magnitude), lanes.bits(), magnitude + 1);
        Self::new(
            self.token,
            limbs,
            |i| if lanes.has(i) { magnitude + 1 } else { self.magnitude(i) },
        )
    }

    /// (a + b, a − b, c + d, c − d), from (a, b, c, d) at magnitude 1. The magnitudes are 2, 3, 2, 3.
    #[inline(always)]
    pub fn sums_and_differences(&self) -> Self {
        // (b, a, d, c) + (a, −b, c, −d)
        &self.shuffle(Shuffle([1, 0, 3, 2])) + &self.negate(Mask([0, 1, 0, 1]), 1)
    }

    /// `picked` if the secret `bit` is 1, `otherwise` if it is 0.
    #[inline(always)]
    pub fn select(bit: u32, picked: &Self, otherwise: &Self) -> Self {
        let limbs = picked.token.select(bit, &picked.limbs, &otherwise.limbs);
        Self::new(picked.token, limbs, |i| picked.magnitude(i).max(otherwise.magnitude(i)))
    }

    /// The same values at magnitude 1.
    #[inline(always)]
    pub fn carry(&self) -> Self {
        Self::new(self.token, self.token.carry(&self.limbs), |_| 1)
    }

    /// The same values, fit to be a right-hand factor: carried, unless the layout takes any there.
    #[inline(always)]
    pub fn as_factor(&self) -> Self {
        if L::MAX_FACTOR_MAGNITUDE == MAX_MAGNITUDE { *self } else { self.carry() }
    }

    /// The four squares.
    #[inline(always)]
    pub fn square(&self) -> Self {
        Self::new(
            self.token,
            self.token.square(self.within(Mask::ALL, L::MAX_FACTOR_MAGNITUDE)),
            |_| 1,
        )
    }
}

impl<L: CoordinateLanes> Add for &Coordinates<L> {
    type Output = Coordinates<L>;

    #[inline(always)]
    fn add(self, other: Self) -> Coordinates<L> {
        let limbs = self.token.add(&self.limbs, &other.limbs);
        Coordinates::new(self.token, limbs, |i| self.magnitude(i) + other.magnitude(i))
    }
}

impl<L: CoordinateLanes> Mul for &Coordinates<L> {
    type Output = Coordinates<L>;

    #[inline(always)]
    fn mul(self, other: Self) -> Coordinates<L> {
        let limbs = self.token.mul(&self.limbs, other.within(Mask::ALL, L::MAX_FACTOR_MAGNITUDE));
        Coordinates::new(self.token, limbs, |_| 1)
    }
}

impl<L: CoordinateLanes> fmt::Debug for Coordinates<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Coordinates").finish_non_exhaustive()
    }
}
