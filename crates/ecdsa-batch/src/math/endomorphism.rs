//! Halving a scalar's length on a curve y² = x³ + b (Gallant, Lambert and Vanstone, "Faster point
//! multiplication on elliptic curves with efficient endomorphisms").
//!
//! For a cube root of unity β, the map (x, y) → (βx, y) multiplies every point by a cube root of
//! unity λ modulo n. So kP = k₁P + k₂·(λP) whenever k ≡ k₁ + k₂λ, and both can be about √n.

use alloc::vec::Vec;

use super::digits::Uint;
use super::field::Field;
use super::group::{Affine, Group};

/// The constants of one curve.
pub struct Endomorphism {
    pub beta: Uint,
    pub lambda: Uint,
    /// a ≡ bλ and a² + ab + b² = n. So (a, −b) and (a + b, a) are a short basis of the pairs
    /// (k₁, k₂) that stand for zero.
    pub a: Uint,
    pub b: Uint,
}

impl Endomorphism {
    /// λ times each point.
    pub fn images<F: Field>(&self, points: &[Affine<F>]) -> Vec<Affine<F>> {
        let beta = F::from_uint(&self.beta).expect("a reduced constant");
        points.iter().map(|point| Affine { x: beta * point.x, y: point.y }).collect()
    }

    /// k₁ and k₂, each as a size and whether it is negative.
    ///
    /// In that basis (k, 0) has the coordinates ka/n and kb/n. Taking away the nearest whole multiples
    /// leaves a short pair. k₁ is then found from k₂, so the sum is right however they were rounded.
    pub fn split<G: Group>(&self, k: G::Scalar) -> [(Uint, bool); 2] {
        let (integer, half) = (k.to_uint(), G::ORDER.shr_vartime(1));
        let order = G::ORDER.to_nz().expect("a prime");
        let nearest = |factor: &Uint| {
            G::scalar(
                &integer.wrapping_mul(factor).wrapping_add(&half).wrapping_div_vartime(&order),
            )
        };
        let second = nearest(&self.a) * G::scalar(&self.b) - nearest(&self.b) * G::scalar(&self.a);
        [k - second * G::scalar(&self.lambda), second].map(|part| match part.to_uint() {
            size if size <= half => (size, false),
            large => (G::ORDER.wrapping_sub(&large), true),
        })
    }
}
