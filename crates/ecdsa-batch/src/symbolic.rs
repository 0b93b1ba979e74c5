//! Point addition with unknown y-coordinates, and their elimination: the core of S2′.
//!
//! Each point brings a symbol g, with g² = c on a prime curve, where the point is (x, g), and
//! g² = g + c on a Koblitz curve, where it is (x, xg). A polynomial is a slice of 2^k coefficients,
//! whose upper half multiplies the last symbol. Both roots g lie in the field, so a polynomial is
//! just its values at all 2^k choices of sign, and its norm is their product.

use alloc::{vec, vec::Vec};

use crate::math::{Affine, Field, Group};

/// Whether Σ ±left = target + Σ ±right for some signs. `None` if a denominator or a side vanishes.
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

    /// The product with the conjugate, which is free of the last symbol.
    fn eliminate_last(&self, a: &[G::F]) -> Vec<G::F> {
        let (low, high) = a.split_at(a.len() / 2);
        let c = self.0[low.len().ilog2() as usize];
        let scaled: Vec<_> = self.multiply(high, high).iter().map(|&value| value * c).collect();
        minus(&self.multiply(low, &Self::conjugate(a)[..low.len()]), &scaled)
    }

    /// `None` if the polynomial is zero for any choice of signs.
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

    /// `scratch` is three times as long as the others.
    fn karatsuba(&self, a: &[G::F], b: &[G::F], product: &mut [G::F], scratch: &mut [G::F]) {
        if let ([a], [b]) = (a, b) {
            product[0] = *a * *b;
            return;
        }
        // The two sides share no symbol, so most of what is eliminated is empty.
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
            // When g² = g + c, the top product stays in the middle one.
            middle[i] = middle[i] - if G::BINARY { low[i] } else { low[i] + top[i] };
            low[i] = low[i] + c * top[i];
        }
    }
}

fn minus<F: Field>(a: &[F], b: &[F]) -> Vec<F> {
    a.iter().zip(b).map(|(&a, &b)| a - b).collect()
}
