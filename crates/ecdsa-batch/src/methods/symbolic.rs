//! Point addition with unknown y-coordinates, and their elimination: the core of S2′.
//!
//! A point with a known x is written with a symbol g for what is unknown. The curve's equation
//! gives a quadratic for g, whose two roots belong to the point and to its negative:
//!
//! | Curve | Point | Quadratic | c | Other root |
//! | --- | --- | --- | --- | --- |
//! | prime | (x, g) | g² = c | x³ + ax + b | −g |
//! | Koblitz | (x, xg) | g² = g + c | x + 1/x² | g + 1 |
//!
//! The quadratic removes every square of a symbol, so a polynomial in k symbols has 2^k
//! coefficients. It is stored as the slice [low, high], which stands for low + high·g, where g is
//! the last symbol and both halves are polynomials in the others.
//!
//! Multiplying a polynomial by its conjugate, which has the other root for g, eliminates g. Doing so
//! for every symbol leaves the product of the polynomial's values at all 2^k choices of sign. That
//! is zero exactly when some choice makes the polynomial zero.

use alloc::{vec, vec::Vec};

use crate::math::{Affine, Field, Group};

/// Whether Σ ±left = target + Σ ±right for some signs, given the x of each point. `None` if a side
/// has no point, or if some choice of signs makes a slope's denominator zero.
pub fn sides_can_meet<G: Group>(
    group: &G,
    left: &[G::F],
    right: &[G::F],
    target: Option<Affine<G::F>>,
) -> Option<bool> {
    let constants = left.iter().chain(right).map(|&x| group.symbol_constant(x));
    let constants: Vec<_> = constants.collect::<Option<_>>()?;
    let (left_constants, right_constants) = constants.split_at(left.len());
    let mut difference = Ring::<G>(left_constants).abscissa_of_sum(None, left)?;
    let right = Ring::<G>(right_constants).abscissa_of_sum(target, right)?;

    // The right side's symbols follow the left's, so its monomial m has index m·2^(left's count).
    difference.resize(1 << constants.len(), G::F::ZERO);
    for (monomial, &coefficient) in right.iter().enumerate() {
        let place = &mut difference[monomial << left.len()];
        *place = *place - coefficient;
    }
    while difference.len() > 1 {
        difference = Ring::<G>(&constants).eliminate_last(&difference);
    }
    Some(difference[0].is_zero())
}

/// Polynomials in the symbols that have these constants c.
struct Ring<'a, G: Group>(&'a [G::F]);

impl<G: Group> Ring<'_, G> {
    /// The x of `start` plus the points that have these x, one for each symbol.
    fn abscissa_of_sum(&self, start: Option<Affine<G::F>>, xs: &[G::F]) -> Option<Vec<G::F>> {
        let mut sum = start.map(|point| (vec![point.x], vec![point.y]));
        for (index, &x) in xs.iter().enumerate() {
            let half = 1 << index;
            let (mut x2, mut y2) = (vec![G::F::ZERO; 2 * half], vec![G::F::ZERO; 2 * half]);
            (x2[0], y2[half]) = (x, if G::BINARY { x } else { G::F::ONE });
            let Some((mut x1, mut y1)) = sum else {
                sum = Some((x2, y2));
                continue;
            };
            x1.resize(2 * half, G::F::ZERO);
            y1.resize(2 * half, G::F::ZERO);
            // The chord rule. In characteristic 2 it has one more term in x₃ and in y₃.
            let slope = self.multiply(&minus(&y2, &y1), &self.invert(&minus(&x2, &x1))?);
            let mut x3 = minus(&minus(&self.multiply(&slope, &slope), &x1), &x2);
            if G::BINARY {
                x3 = minus(&x3, &slope);
            }
            if index + 1 == xs.len() {
                return Some(x3);
            }
            let y3 = minus(&self.multiply(&slope, &minus(&x1, &x3)), &y1);
            let y3 = if G::BINARY { minus(&y3, &x3) } else { y3 };
            sum = Some((x3, y3));
        }
        sum.map(|(x, _)| x)
    }

    /// The polynomial with the other root in place of its last symbol.
    fn conjugate(a: &[G::F]) -> Vec<G::F> {
        let (low, high) = a.split_at(a.len() / 2);
        let mut conjugate = if G::BINARY { minus(low, high) } else { low.to_vec() };
        conjugate.extend(high.iter().map(|&coefficient| -coefficient));
        conjugate
    }

    /// The product with the conjugate, which is free of the last symbol: low² − c·high² on a prime
    /// curve, and low·(low + high) + c·high² on a Koblitz curve.
    fn eliminate_last(&self, a: &[G::F]) -> Vec<G::F> {
        let (low, high) = a.split_at(a.len() / 2);
        let c = self.0[low.len().ilog2() as usize];
        let scaled: Vec<_> = self.multiply(high, high).iter().map(|&value| value * c).collect();
        minus(&self.multiply(low, &Self::conjugate(a)[..low.len()]), &scaled)
    }

    /// 1/a = conj(a) / (a·conj(a)), whose denominator has one symbol fewer. `None` if some choice
    /// of signs makes `a` zero.
    fn invert(&self, a: &[G::F]) -> Option<Vec<G::F>> {
        if let [constant] = a {
            return Some(vec![constant.invert()?]);
        }
        let mut inverse_norm = self.invert(&self.eliminate_last(a))?;
        inverse_norm.resize(a.len(), G::F::ZERO);
        Some(self.multiply(&Self::conjugate(a), &inverse_norm))
    }

    fn multiply(&self, a: &[G::F], b: &[G::F]) -> Vec<G::F> {
        let mut buffer = vec![G::F::ZERO; 4 * a.len()];
        let (product, scratch) = buffer.split_at_mut(a.len());
        self.karatsuba(a, b, product, scratch);
        buffer.truncate(a.len());
        buffer
    }

    /// (a₀ + a₁g)(b₀ + b₁g) from three products: low = a₀b₀, top = a₁b₁ and (a₀ + a₁)(b₀ + b₁).
    /// `scratch` is three times as long as the other slices.
    fn karatsuba(&self, a: &[G::F], b: &[G::F], product: &mut [G::F], scratch: &mut [G::F]) {
        if let ([a], [b]) = (a, b) {
            product[0] = *a * *b;
            return;
        }
        // No monomial in the difference of the two sides has symbols from both, so many halves
        // are all zero.
        if [a, b].iter().any(|factor| factor.iter().all(|value| value.is_zero())) {
            return product.fill(G::F::ZERO);
        }
        let half = a.len() / 2;
        let (own, scratch) = scratch.split_at_mut(3 * half);
        let (sums, top) = own.split_at_mut(2 * half);
        for i in 0..half {
            (sums[i], sums[half + i]) = (a[i] + a[half + i], b[i] + b[half + i]);
        }
        let (low, middle) = product.split_at_mut(half);
        self.karatsuba(&a[..half], &b[..half], low, scratch);
        self.karatsuba(&sums[..half], &sums[half..], middle, scratch);
        self.karatsuba(&a[half..], &b[half..], top, scratch);
        let c = self.0[half.ilog2() as usize];
        for i in 0..half {
            // The cross terms are middle − low − top. top·g² adds c·top to the low half, and when
            // g² = g + c it also adds top to the high half, which cancels the − top.
            middle[i] = middle[i] - if G::BINARY { low[i] } else { low[i] + top[i] };
            low[i] = low[i] + c * top[i];
        }
    }
}

fn minus<F: Field>(a: &[F], b: &[F]) -> Vec<F> {
    a.iter().zip(b).map(|(&a, &b)| a - b).collect()
}
