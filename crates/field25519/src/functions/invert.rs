//! Inversion, of one element or of many at once. Zero inverts to zero.

use crate::element::Packed;

impl Packed {
    /// The inverse, in constant time.
    #[must_use]
    pub fn invert(&self) -> Self {
        // Division steps take half the time of an exponentiation, but want 64-bit products.
        #[cfg(not(word32))]
        return super::safegcd::invert(self);
        // Fermat: p − 2 = 8·(p − 5)/8 + 3.
        #[cfg(word32)]
        return crate::dispatch!(Serial(backend) => {
            let x = crate::element::Fe::splat(backend, self);
            (x.pow_p58().square_times(3) * (x.square() * &x)).pack()
        });
    }
}

/// Sets `inverses[i]` to 1/`value(i)` by Montgomery's trick: one inversion, and three
/// multiplications an element. A zero does not disturb the others.
pub fn invert_batch<'a>(inverses: &mut [Packed], value: impl Fn(usize) -> &'a Packed) {
    let nonzero = |i| Packed::select(value(i).zero_bit(), &Packed::ONE, value(i));
    let mut product = Packed::ONE;
    for (i, earlier) in inverses.iter_mut().enumerate() {
        (*earlier, product) = (product, product.mul(&nonzero(i)));
    }
    let mut inverse = product.invert();
    for (i, slot) in inverses.iter_mut().enumerate().rev() {
        *slot = Packed::select(value(i).zero_bit(), &Packed::ZERO, &inverse.mul(slot));
        inverse = inverse.mul(&nonzero(i));
    }
}
