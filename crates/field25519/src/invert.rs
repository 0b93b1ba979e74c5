//! Inversion, of one element or of many at once. Zero inverts to zero.

use crate::{backend::Backend, element::Fe, outline, packed::Packed, with_serial};

impl<B: Backend> Fe<B> {
    /// The inverse, for a backend with one lane. Takes magnitudes up to 3.
    #[inline(always)]
    pub fn invert(&self) -> Self {
        // Division steps take half the time of an exponentiation, but want 64-bit products.
        #[cfg(not(word32))]
        return Self::splat(self.backend(), &crate::safegcd::invert(&self.pack()));
        // Fermat: p − 2 = 8·(p − 5)/8 + 3.
        #[cfg(word32)]
        return self.pow_p58().square_times(3) * (self.square() * self);
    }
}

/// Sets `inverses[i]` to 1/`value(i)` by Montgomery's trick: one inversion, and three
/// multiplications an element. A zero does not disturb the others.
pub fn invert_batch<'a>(inverses: &mut [Packed], value: impl Fn(usize) -> &'a Packed) {
    let nonzero = |i| Packed::select(value(i).zero_bit(), &Packed::ONE, value(i));
    with_serial!(|backend| outline!(backend, {
        let mut product = Fe::splat(backend, &Packed::ONE);
        for (i, earlier) in inverses.iter_mut().enumerate() {
            *earlier = product.pack();
            product = product * Fe::splat(backend, &nonzero(i));
        }
        let mut inverse = product.invert();
        for (i, slot) in inverses.iter_mut().enumerate().rev() {
            let result = (&inverse * Fe::splat(backend, slot)).pack();
            *slot = Packed::select(value(i).zero_bit(), &Packed::ZERO, &result);
            inverse = inverse * Fe::splat(backend, &nonzero(i));
        }
    }));
}
