//! Bounds that the ranges of single words are too coarse to show, such as that a 512-bit product
//! carries nothing into a seventeenth word.

use num_bigint::{BigUint, Sign};

use super::{BigInt, Polynomial, STORE, Store, Terms};

impl Store {
    /// A bound on a sum from above.
    ///
    /// A quotient q of x by 2^k has x − (2^k − 1) ≤ 2^k·q ≤ x. So the newest one can be replaced by
    /// whichever side makes the sum larger, in terms of older unknowns. Along a chain of carries these
    /// cancel, and the inputs remain. Each stage gives a bound, and the least is kept.
    fn maximum(&self, mut terms: Terms) -> BigInt {
        let [_, mut best] = self.range_of(&terms);
        // The terms stand for the sum times 2^scale.
        let mut scale = 0;
        for (name, unknown) in self.unknowns.iter().enumerate().rev() {
            let Some((dividend, bits)) = unknown.quotient_of else { continue };
            let Some(mut factor) = terms.remove([name].as_slice()) else { continue };
            let add = |terms: &mut Terms, product: &[usize], amount: BigInt| {
                *terms.entry(product.to_vec()).or_default() += amount;
            };
            if unknown.range[0] == unknown.range[1] {
                add(&mut terms, &[], factor * &unknown.range[0]);
                continue;
            }
            let Some(zeros) = factor.trailing_zeros() else { continue };
            let more = u64::from(bits).saturating_sub(zeros);
            terms.values_mut().for_each(|coefficient| *coefficient <<= more);
            (factor, scale) = ((factor << more) >> bits, scale + more);
            for (product, coefficient) in &*self.entries[dividend.0].0 {
                add(&mut terms, product, &factor * coefficient);
            }
            if factor.sign() == Sign::Minus {
                add(&mut terms, &[], &factor - (&factor << bits));
            }
            terms.retain(|_, coefficient| *coefficient != BigInt::ZERO);
            let [_, high] = self.range_of(&terms);
            best = best.min(high >> scale);
        }
        best
    }
}

impl Polynomial {
    /// A bound from above, which may be much tighter than that of [`range`](Self::range).
    pub fn maximum(self) -> BigInt {
        let [_, high] = self.range();
        STORE.with_borrow(|store| store.maximum((*self.terms()).clone())).min(high)
    }

    /// From now on, considers only the inputs for which it has this value. It must be ±u + c, for an
    /// unknown u and a constant c; if not, this does nothing and says so.
    pub fn assume(self, value: impl Into<BigInt>) -> bool {
        let mut terms = (*self.terms()).clone();
        let rest = value.into() - terms.remove([].as_slice()).unwrap_or_default();
        let Some((product, sign)) = terms.pop_first() else { return false };
        let (&[name], true) = (&product[..], terms.is_empty() && sign.bits() == 1) else {
            return false;
        };
        let value = rest * sign;
        STORE.with_borrow_mut(|store| store.unknowns[name].range = [value.clone(), value]);
        true
    }

    /// Whether it can be shown to be a multiple of `modulus`. A carry that the code dropped is left in
    /// it, and must be shown to have only one value.
    pub fn vanishes_modulo(self, modulus: &BigUint) -> bool {
        let mut terms = (*self.terms()).clone();
        loop {
            terms.retain(|_, coefficient| coefficient.magnitude() % modulus != BigUint::ZERO);
            let is_carry = |name: &&usize| {
                STORE.with_borrow(|store| {
                    let unknown = &store.unknowns[**name];
                    unknown.quotient_of.is_some() || unknown.range[0] == unknown.range[1]
                })
            };
            // The oldest goes first, since the bounds on later ones may need it.
            let Some(&name) = terms.keys().flatten().filter(is_carry).min() else {
                return terms.is_empty();
            };
            let [above, below] = [1, -1].map(|sign| {
                STORE.with_borrow(|store| store.maximum([(vec![name], sign.into())].into()))
            });
            if above != -below {
                return false;
            }
            Self::sum_of([(vec![name], 1.into())]).assume(above.clone());
            let substituted = terms.into_iter().map(|(product, coefficient)| {
                let (same, others): (Vec<_>, _) = product.into_iter().partition(|&it| it == name);
                (others, coefficient * above.pow(same.len() as u32))
            });
            terms = (*Self::sum_of(substituted).terms()).clone();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two bytes of a sum of two-byte numbers, whose high bytes are at most `high`, and the true sum.
    fn sum(high: u8) -> [Polynomial; 2] {
        let [a0, b0, a1, b1] = [255, 255, high, high].map(|most| Polynomial::unknown(0, most));
        let upper = (a1 + b1 + (a0 + b0).quotient(8)).remainder(8);
        [(a0 + b0).remainder(8) + upper.shifted(8), a0 + b0 + (a1 + b1).shifted(8)]
    }

    #[test]
    fn a_lost_carry_is_found_just_when_some_input_has_it() {
        let prime = BigUint::from(1_000_003u32);
        for (high, fits) in [(127, true), (128, false)] {
            let [computed, expected] = sum(high);
            assert_eq!((computed - expected).vanishes_modulo(&prime), fits);
        }
    }

    /// Small random programs, against every input.
    #[test]
    fn no_bound_is_below_a_true_value() {
        let mut random = crate::Seeded(5);
        for _ in 0..300 {
            let inputs = (0..256i64).map(|n| [n % 16, n / 16]);
            let input =
                |i: usize| (Polynomial::unknown(0, 15), inputs.clone().map(|n| n[i]).collect());
            let mut values: Vec<(Polynomial, Vec<i64>)> = vec![input(0), input(1)];
            for _ in 0..10 {
                let [(a, xs), (b, ys)] =
                    [(); 2].map(|()| values[random.below(values.len())].clone());
                let (operation, bits) = (random.below(6), 1 + random.below(4) as u32);
                let symbolic = match operation {
                    0 => a + b,
                    1 => a - b,
                    2 => a.remainder(3) * b,
                    3 => a.shifted(bits as i32),
                    4 => a.quotient(bits),
                    _ => a.remainder(bits),
                };
                let each = |(x, y): (i64, i64)| {
                    [x + y, x - y, (x & 7) * y, x << bits, x >> bits, x & ((1 << bits) - 1)]
                        [operation]
                };
                let numbers: Vec<_> = xs.into_iter().zip(ys).map(each).collect();
                let [least, most] =
                    [numbers.iter().min(), numbers.iter().max()].map(|n| *n.unwrap());
                assert!(symbolic.maximum() >= most.into() && symbolic.range()[0] <= least.into());
                assert!((Polynomial::default() - symbolic).maximum() >= (-least).into());
                values.push((symbolic, numbers));
            }
        }
    }
}
