//! What the algorithms need from a curve.

use alloc::vec::Vec;

use super::digits::Uint;
use super::endomorphism::Endomorphism;
use super::field::{Field, invert_all};

/// A finite point. Where infinity can arise, it is an `Option`'s `None`.
#[derive(Clone, Copy, PartialEq)]
pub struct Affine<F> {
    pub x: F,
    pub y: F,
}

/// A point in Jacobian coordinates on a prime curve, and López–Dahab's on a Koblitz curve.
/// It is at infinity when z is zero.
#[derive(Clone, Copy)]
pub struct Projective<F> {
    pub x: F,
    pub y: F,
    pub z: F,
}

impl<F: Field> Projective<F> {
    pub const INFINITY: Self = Self { x: F::ONE, y: F::ONE, z: F::ZERO };

    pub fn is_infinity(&self) -> bool {
        self.z.is_zero()
    }
}

/// A curve's group of prime order. The formulas are right for every input, equal and opposite
/// points included.
pub trait Group: Sized + 'static {
    type F: Field;
    type Scalar: Field;

    const ORDER: Uint;
    const GENERATOR: [Uint; 2];
    /// The bytes in a scalar, and also in a coordinate.
    const WIDTH: usize = Self::ORDER.bit_width_vartime().div_ceil(8) as usize;
    /// Whether the field has characteristic 2.
    const BINARY: bool;
    /// A cheap map that halves the doublings, if the curve has one.
    const ENDOMORPHISM: Option<Endomorphism> = None;
    /// From this many signatures by one key on, building a table for it saves time.
    const TABLE_THRESHOLD: usize;

    fn new() -> Self;

    /// Whether the point is on the curve and in the subgroup.
    fn contains(&self, point: &Affine<Self::F>) -> bool;
    /// The point of the group that has this x and this compression bit.
    fn lift(&self, x: Self::F, bit: bool) -> Option<Affine<Self::F>>;
    /// Whether `lift` would succeed.
    fn is_abscissa(&self, x: Self::F) -> bool;
    /// The bit by which SEC1 tells a point from its negative.
    fn compression_bit(point: &Affine<Self::F>) -> bool;

    fn negate(point: &Affine<Self::F>) -> Affine<Self::F>;
    /// The numerator and denominator of the tangent's slope.
    fn tangent(&self, point: &Affine<Self::F>) -> [Self::F; 2];
    /// p + q, given the slope of the line through them.
    fn add_along(
        &self,
        p: &Affine<Self::F>,
        q: &Affine<Self::F>,
        slope: Self::F,
    ) -> Affine<Self::F>;

    fn double(&self, p: &Projective<Self::F>) -> Projective<Self::F>;
    fn add(&self, p: &Projective<Self::F>, q: &Affine<Self::F>) -> Projective<Self::F>;
    fn to_affine(p: &Projective<Self::F>, z_inverse: Self::F) -> Affine<Self::F>;

    /// The cheapest map that multiplies by a constant: doubling, or Frobenius.
    fn step(&self, p: &Projective<Self::F>) -> Projective<Self::F>;
    /// k as a sum of powers of that constant, lowest first, with digits like
    /// those of [`naf`](super::digits::naf).
    fn step_digits(k: &Uint, width: u32) -> Vec<i8>;

    /// Doubles a point given as [X, Z], where x = X/Z.
    fn ladder_double(&self, p: [Self::F; 2]) -> [Self::F; 2];
    /// Adds two such points, given the x of their difference.
    fn ladder_add(&self, p: [Self::F; 2], q: [Self::F; 2], difference: Self::F) -> [Self::F; 2];

    /// The constant c in the quadratic that y, or on a Koblitz curve y/x, satisfies at this x.
    /// `methods::symbolic` has both equations.
    fn symbol_constant(&self, x: Self::F) -> Option<Self::F>;
    /// A curve that is isomorphic to this one, and a point on it that has this x and needs no root
    /// to find. The isomorphism keeps x, so the point's multiples have the same x as those of the
    /// true point. This is the seminumeric multiplication of Karati, Das and Roychoudhury.
    fn twist(&self, x: Self::F) -> Option<(Self, Affine<Self::F>)>;

    fn generator() -> Affine<Self::F> {
        let [x, y] = Self::GENERATOR.map(|n| Self::F::from_uint(&n).expect("a reduced constant"));
        Affine { x, y }
    }

    /// An integer that is known to be below the order.
    fn scalar(integer: &Uint) -> Self::Scalar {
        Self::Scalar::from_uint(integer).expect("below the order")
    }
}

/// The numerator and denominator of the slope of the line through p and q. `None` if they cancel.
#[inline]
pub fn chord<G: Group>(group: &G, p: &Affine<G::F>, q: &Affine<G::F>) -> Option<[G::F; 2]> {
    match q.x - p.x {
        run if !run.is_zero() => Some([q.y - p.y, run]),
        // A vertical tangent would mean order 2, but the group's order is odd.
        _ => (p.y == q.y).then(|| group.tangent(p)),
    }
}

/// The same points in affine coordinates. They share one inversion.
pub fn normalize<G: Group>(points: &[Projective<G::F>]) -> Vec<Option<Affine<G::F>>> {
    let nonzero = |p: &Projective<G::F>| if p.is_infinity() { G::F::ONE } else { p.z };
    let mut inverses: Vec<_> = points.iter().map(nonzero).collect();
    invert_all(&mut inverses);
    let pairs = points.iter().zip(inverses);
    pairs.map(|(p, inverse)| (!p.is_infinity()).then(|| G::to_affine(p, inverse))).collect()
}
