//! Carries. The part of x above bit k becomes a new unknown q, and the part below is x − 2^k·q. Code
//! that uses both parts rightly thus ends with every q cancelled.

use super::{BigInt, Polynomial, STORE, Unknown};

impl Polynomial {
    /// ⌊self/2^`bits`⌋.
    #[must_use]
    pub fn quotient(self, bits: u32) -> Self {
        let [low, high] = self.range().map(|end| end >> bits);
        if low == high {
            return Self::constant(low);
        }
        // So that 2x above bit 32 and x above bit 31 are one unknown.
        let common = self.trailing_zeros().min(bits);
        if common > 0 || bits == 0 {
            let less = self.shifted(-(common as i32));
            return if common == bits { less } else { less.quotient(bits - common) };
        }
        // Bit fields that were put together come apart again with no unknown.
        let terms = self.terms();
        let upper = terms.iter().filter(|(_, factor)| factor.trailing_zeros() >= Some(bits.into()));
        let upper = Self::sum_of(upper.map(|(product, factor)| (product.clone(), factor.clone())));
        if let [least, most] = (self - upper).range().map(|end| end >> bits)
            && least == most
        {
            return (upper.shifted(-(bits as i32)) + Self::constant(least)).within([low, high]);
        }
        STORE.with_borrow(|store| store.quotients.get(&(self, bits)).copied()).unwrap_or_else(
            || {
                let new = Self::new_unknown(Unknown {
                    range: [low, high],
                    quotient_of: Some((self, bits)),
                });
                STORE.with_borrow_mut(|store| store.quotients.insert((self, bits), new));
                new
            },
        )
    }

    /// self modulo 2^`bits`.
    #[must_use]
    pub fn remainder(self, bits: u32) -> Self {
        let rest = self - self.quotient(bits).shifted(bits as i32);
        rest.within([BigInt::ZERO, (BigInt::from(1) << bits) - 1])
    }
}
