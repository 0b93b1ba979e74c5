//! Koblitz curves y² + xy = x³ + 1 over binary fields, in López–Dahab coordinates:
//! (X, Y, Z) is the point (X/Z, Y/Z²).
//!
//! The formulas also serve the twist y² + xy = x³ + cx² + 1, and the curve itself is the case
//! c = 0. A line of slope λ through two points gives their sum as x₃ = λ² + λ + x₁ + x₂ + c,
//! y₃ = λ(x₁ + x₃) + x₃ + y₁, and the tangent has λ = (x² + y)/x.

use alloc::vec::Vec;

use super::field::Binary;
use super::parameters::Parameters;
use super::tau;
use crate::math::{Affine, Field, Group, Projective, Uint};

/// The curve or a twist of it. The cofactor is 4. Field elements have `N` words.
pub struct Koblitz<P: Parameters, const N: usize> {
    /// c, on a twist.
    twist: Option<Binary<P, N>>,
}

impl<P: Parameters, const N: usize> Koblitz<P, N> {
    const DELTA: tau::Element = tau::delta(P::DEGREE);

    #[inline]
    fn plus_c_times(&self, sum: Binary<P, N>, value: impl Fn() -> Binary<P, N>) -> Binary<P, N> {
        self.twist.map_or(sum, |c| sum + c * value())
    }

    /// Whether a point of the curve is in the subgroup, which holds those that can be halved twice.
    ///
    /// By the tangent rule, (x, y) is the double of some (u, v) exactly when λ² + λ = x has a
    /// solution, that is, when x has trace 0. Then u² = y + xλ + x. The half can be halved in turn
    /// when u has trace 0, and as squaring keeps the trace, that is the trace of y + xλ.
    fn in_subgroup(&Affine { x, y }: &Affine<Binary<P, N>>) -> bool {
        x.solve_quadratic().is_some_and(|slope| !(y + x * slope).trace())
    }
}

impl<P: Parameters, const N: usize> Group for Koblitz<P, N> {
    type F = Binary<P, N>;
    type Scalar = P::Scalar;

    const ORDER: Uint = P::ORDER;
    const GENERATOR: [Uint; 2] = P::GENERATOR;
    const BINARY: bool = true;
    // Higher than on a prime curve: building a table takes doublings, while verifying without one
    // takes only the far cheaper Frobenius maps.
    const TABLE_THRESHOLD: usize = 16;

    fn new() -> Self {
        Self { twist: None }
    }

    fn contains(&self, point @ &Affine { x, y }: &Affine<Self::F>) -> bool {
        y * (y + x) == x.square() * x + Self::F::ONE && Self::in_subgroup(point)
    }

    fn lift(&self, x: Self::F, bit: bool) -> Option<Affine<Self::F>> {
        let ratio = self.symbol_constant(x)?.solve_quadratic()?;
        let y = if ratio.bit(0) == bit { x * ratio } else { x * ratio + x };
        Some(Affine { x, y }).filter(Self::in_subgroup)
    }

    fn is_abscissa(&self, x: Self::F) -> bool {
        self.lift(x, false).is_some()
    }

    fn compression_bit(point: &Affine<Self::F>) -> bool {
        point.x.invert().is_some_and(|inverse| (point.y * inverse).bit(0))
    }

    #[inline]
    fn negate(point: &Affine<Self::F>) -> Affine<Self::F> {
        Affine { x: point.x, y: point.x + point.y }
    }

    fn tangent(&self, point: &Affine<Self::F>) -> [Self::F; 2] {
        [point.x.square() + point.y, point.x]
    }

    #[inline]
    fn add_along(
        &self,
        p: &Affine<Self::F>,
        q: &Affine<Self::F>,
        slope: Self::F,
    ) -> Affine<Self::F> {
        let x = slope.square() + slope + p.x + q.x + self.twist.unwrap_or(Self::F::ZERO);
        Affine { x, y: slope * (p.x + x) + x + p.y }
    }

    fn double(&self, p: &Projective<Self::F>) -> Projective<Self::F> {
        let (xx, zz) = (p.x.square(), p.z.square());
        let (z4, z) = (zz.square(), xx * zz);
        let x = xx.square() + z4;
        Projective { x, y: z4 * z + x * self.plus_c_times(p.y.square() + z4, || z), z }
    }

    fn add(&self, p: &Projective<Self::F>, q: &Affine<Self::F>) -> Projective<Self::F> {
        if p.is_infinity() {
            return Projective { x: q.x, y: q.y, z: Self::F::ONE };
        }
        let (rise, gap) = (p.y + q.y * p.z.square(), p.x + q.x * p.z);
        if gap.is_zero() {
            return if rise.is_zero() { self.double(p) } else { Projective::INFINITY };
        }
        let run = gap * p.z;
        let z = run.square();
        let x = rise.square() + run * self.plus_c_times(rise + gap.square(), || run);
        Projective { x, y: (q.x * z + x) * (rise * run + z) + (q.x + q.y) * z.square(), z }
    }

    fn to_affine(p: &Projective<Self::F>, z_inverse: Self::F) -> Affine<Self::F> {
        Affine { x: p.x * z_inverse, y: p.y * z_inverse.square() }
    }

    /// The Frobenius map τ, which squares both coordinates. On a twist, the point that (h, k)
    /// stands for has the image (h², k² + h²g²) = (h², k² + ch² + h²g), which adds the term in c.
    fn step(&self, p: &Projective<Self::F>) -> Projective<Self::F> {
        let (x, z) = (p.x.square(), p.z.square());
        Projective { x, y: self.plus_c_times(p.y.square(), || x * z), z }
    }

    fn step_digits(k: &Uint, width: u32) -> Vec<i8> {
        tau::naf(tau::reduce(k, &Self::DELTA, P::DEGREE), width)
    }

    /// x(2P) = x² + 1/x².
    fn ladder_double(&self, [x, z]: [Self::F; 2]) -> [Self::F; 2] {
        [(x + z).square_times(2), (x * z).square()]
    }

    /// x(P + Q) = x(P − Q) + x₁x₂/(x₁ + x₂)².
    fn ladder_add(&self, p: [Self::F; 2], q: [Self::F; 2], difference: Self::F) -> [Self::F; 2] {
        let (left, right) = (p[0] * q[1], q[0] * p[1]);
        let z = (left + right).square();
        [z * difference + left * right, z]
    }

    fn symbol_constant(&self, x: Self::F) -> Option<Self::F> {
        Some(x + x.invert()?.square())
    }

    /// With g = y/x for the unknown y at this x, and c = g² + g, the twist's point (h, k) stands
    /// for (h, k + hg) on the curve. So (x, y) itself is (x, 0).
    fn twist(&self, x: Self::F) -> Option<(Self, Affine<Self::F>)> {
        Some((Self { twist: Some(self.symbol_constant(x)?) }, Affine { x, y: Self::F::ZERO }))
    }
}
