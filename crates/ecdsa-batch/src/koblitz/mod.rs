//! Koblitz curves y² + xy = x³ + 1 over binary fields, in López–Dahab coordinates.

#[allow(unsafe_code)]
mod clmul;
mod curves;
mod field;
mod tau;

use alloc::vec::Vec;

pub use curves::*;

use self::field::Binary;
use crate::math::{Affine, Field, Group, Projective, Uint};

pub trait Parameters: 'static {
    type Scalar: Field;
    const ORDER: Uint;
    const GENERATOR: [Uint; 2];
    /// The field has 2^DEGREE elements. It is odd.
    const DEGREE: u32;
    /// The other exponents of the field's polynomial.
    const LOW_TERMS: [u32; 4];
    /// The powers of the variable that have trace 1.
    const TRACE_BITS: &[u32];
}

/// The curve, or its twist y² + xy = x³ + cx² + 1. The cofactor is 4. Elements have `N` words.
pub struct Koblitz<P: Parameters, const N: usize> {
    twist: Option<Binary<P, N>>,
}

impl<P: Parameters, const N: usize> Koblitz<P, N> {
    const DELTA: tau::Element = tau::delta(P::DEGREE);

    #[inline]
    fn plus_c_times(&self, sum: Binary<P, N>, value: impl Fn() -> Binary<P, N>) -> Binary<P, N> {
        self.twist.map_or(sum, |c| sum + c * value())
    }

    /// Whether a point of the curve is four times another: it has a half, which has a half.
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
    // A table needs true doublings, which a single verification does without.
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

    fn step(&self, p: &Projective<Self::F>) -> Projective<Self::F> {
        let (x, z) = (p.x.square(), p.z.square());
        Projective { x, y: self.plus_c_times(p.y.square(), || x * z), z }
    }

    fn step_digits(k: &Uint, width: u32) -> Vec<i8> {
        tau::naf(tau::reduce(k, &Self::DELTA, P::DEGREE), width)
    }

    fn ladder_double(&self, [x, z]: [Self::F; 2]) -> [Self::F; 2] {
        [(x + z).square_times(2), (x * z).square()]
    }

    fn ladder_add(&self, p: [Self::F; 2], q: [Self::F; 2], difference: Self::F) -> [Self::F; 2] {
        let (left, right) = (p[0] * q[1], q[0] * p[1]);
        let z = (left + right).square();
        [z * difference + left * right, z]
    }

    fn symbol_constant(&self, x: Self::F) -> Option<Self::F> {
        Some(x + x.invert()?.square())
    }

    /// (h, k) stands for the point (h, k + hy/x).
    fn twist(&self, x: Self::F) -> Option<(Self, Affine<Self::F>)> {
        Some((Self { twist: Some(self.symbol_constant(x)?) }, Affine { x, y: Self::F::ZERO }))
    }
}
