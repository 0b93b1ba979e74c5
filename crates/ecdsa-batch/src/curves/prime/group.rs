//! Curves y² = x³ + ax + b over prime fields, with a = −3 or 0, in Jacobian coordinates:
//! (X, Y, Z) is the point (X/Z², Y/Z³).
//!
//! The formulas also serve the twist cy² = x³ + ax + b, and the curve itself is the case c = 1. A
//! line of slope λ through two points gives their sum as x₃ = cλ² − x₁ − x₂, y₃ = λ(x₁ − x₃) − y₁,
//! and the tangent has λ = (3x² + a)/(2cy).

use alloc::vec::Vec;

use super::parameters::{Parameters, PrimeField};
use crate::math::{Affine, Endomorphism, Field, Group, Projective, Uint, naf};

/// The curve or a twist of it. The curve's order is prime, so all its points are in the group.
pub struct Prime<P: Parameters> {
    b: P::F,
    /// c and 1/c, on a twist.
    twist: Option<[P::F; 2]>,
}

impl<P: Parameters> Prime<P> {
    #[inline]
    fn plus_a_times(sum: P::F, value: P::F) -> P::F {
        if P::A_IS_ZERO { sum } else { sum - triple(value) }
    }

    fn cubic(&self, x: P::F) -> P::F {
        Self::plus_a_times(x.square() * x + self.b, x)
    }

    #[inline(always)]
    fn times_c(&self, value: P::F) -> P::F {
        match &self.twist {
            None => value,
            Some([c, _]) => value * *c,
        }
    }
}

#[inline(always)]
fn triple<F: Field>(value: F) -> F {
    value.double() + value
}

impl<P: Parameters> Group for Prime<P> {
    type F = P::F;
    type Scalar = P::Scalar;

    const ORDER: Uint = P::ORDER;
    const GENERATOR: [Uint; 2] = P::GENERATOR;
    const BINARY: bool = false;
    const ENDOMORPHISM: Option<Endomorphism> = P::ENDOMORPHISM;
    const TABLE_THRESHOLD: usize = 5;

    fn new() -> Self {
        Self { b: P::F::from_uint(&P::B).expect("a reduced constant"), twist: None }
    }

    fn contains(&self, point: &Affine<P::F>) -> bool {
        point.y.square() == self.cubic(point.x)
    }

    fn lift(&self, x: P::F, bit: bool) -> Option<Affine<P::F>> {
        let point = Affine { x, y: self.cubic(x).sqrt()? };
        Some(if Self::compression_bit(&point) == bit { point } else { Self::negate(&point) })
    }

    fn is_abscissa(&self, x: P::F) -> bool {
        self.cubic(x).is_square()
    }

    fn compression_bit(point: &Affine<P::F>) -> bool {
        point.y.to_uint().bit_vartime(0)
    }

    #[inline]
    fn negate(point: &Affine<P::F>) -> Affine<P::F> {
        Affine { x: point.x, y: -point.y }
    }

    #[inline(always)]
    fn tangent(&self, point: &Affine<P::F>) -> [P::F; 2] {
        let square = point.x.square_in_line();
        [
            triple(if P::A_IS_ZERO { square } else { square - P::F::ONE }),
            self.times_c(point.y.double()),
        ]
    }

    #[inline(always)]
    fn add_along(&self, p: &Affine<P::F>, q: &Affine<P::F>, slope: P::F) -> Affine<P::F> {
        let x = self.times_c(slope.square_in_line()) - p.x - q.x;
        Affine { x, y: slope.mul_in_line(p.x - x) - p.y }
    }

    fn double(&self, p: &Projective<P::F>) -> Projective<P::F> {
        // With the new Z = 2YZ, the tangent has λ = rise/(cZ). The old point, scaled to that Z, is
        // (4XY², 8Y⁴). When a = −3, rise = 3X² + aZ⁴ factors.
        let rise = triple(if P::A_IS_ZERO {
            p.x.square()
        } else {
            let zz = p.z.square();
            (p.x - zz) * (p.x + zz)
        });
        let y2 = p.y.double();
        let yy2 = y2 * p.y;
        let old_x = p.x * yy2.double();
        let (slope, square) = match self.twist {
            None => (rise, rise.square()),
            Some([_, inverse]) => {
                let slope = rise * inverse;
                (slope, slope * rise)
            }
        };
        let x = square - old_x.double();
        Projective { x, y: slope * (old_x - x) - yy2.square().double(), z: y2 * p.z }
    }

    fn add(&self, p: &Projective<P::F>, q: &Affine<P::F>) -> Projective<P::F> {
        if p.is_infinity() {
            return Projective { x: q.x, y: q.y, z: P::F::ONE };
        }
        // With the new Z = Z·run, the chord has λ = rise/Z, and p becomes (X·run², Y·run³).
        let zz = p.z.square();
        let (run, rise) = (q.x * zz - p.x, q.y * p.z * zz - p.y);
        if run.is_zero() {
            return if rise.is_zero() { self.double(p) } else { Projective::INFINITY };
        }
        let run2 = run.square();
        let (run3, old_x) = (run2 * run, run2 * p.x);
        let x = self.times_c(rise.square()) - run3 - old_x.double();
        Projective { x, y: rise * (old_x - x) - p.y * run3, z: p.z * run }
    }

    fn to_affine(p: &Projective<P::F>, z_inverse: P::F) -> Affine<P::F> {
        let square = z_inverse.square();
        Affine { x: p.x * square, y: p.y * square * z_inverse }
    }

    #[inline]
    fn step(&self, p: &Projective<P::F>) -> Projective<P::F> {
        self.double(p)
    }

    fn step_digits(k: &Uint, width: u32) -> Vec<i8> {
        naf(k, width)
    }

    /// x(2P) = ((x² − a)² − 8bx) / 4(x³ + ax + b).
    fn ladder_double(&self, [x, z]: [P::F; 2]) -> [P::F; 2] {
        let (xx, zz, xz) = (x.square(), z.square(), x * z);
        let bzz = self.b * zz;
        let new_x = Self::plus_a_times(xx, -zz).square() - (xz * bzz).double().double().double();
        [new_x, (xz * Self::plus_a_times(xx, zz) + bzz * zz).double().double()]
    }

    /// x(P + Q) + x(P − Q) = (2(x₁ + x₂)(x₁x₂ + a) + 4b) / (x₁ − x₂)².
    fn ladder_add(&self, p: [P::F; 2], q: [P::F; 2], difference: P::F) -> [P::F; 2] {
        let (left, right, zs) = (p[0] * q[1], q[0] * p[1], p[1] * q[1]);
        let z = (left - right).square();
        let cross = (left + right) * Self::plus_a_times(p[0] * q[0], zs);
        [(cross + (self.b * zs.square()).double()).double() - difference * z, z]
    }

    fn symbol_constant(&self, x: P::F) -> Option<P::F> {
        Some(self.cubic(x))
    }

    /// With c = y² for the unknown y at this x, the twist's point (h, k) stands for (h, ky) on the
    /// curve. So (x, y) itself is (x, 1).
    fn twist(&self, x: P::F) -> Option<(Self, Affine<P::F>)> {
        let c = self.cubic(x);
        Some((Self { b: self.b, twist: Some([c, c.invert()?]) }, Affine { x, y: P::F::ONE }))
    }
}
