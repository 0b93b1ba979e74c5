//! The ristretto255 encodings of twice many points, with one inversion and no square root.
//!
//! An encoding is |s|, where s² = (1 − y)/(1 + y) at the one of the element's four points that has x·y
//! even and x even. A doubling gives x = E/G and y = H/F, and the curve's equation makes
//! F² − H² = (−1 − d)·E². Also G² + E² = H². So that root is a fraction already:
//!
//! ```text
//! at (x, y):        s = (F − H)/(E·√(−1 − d))
//! at (i·y, i·x):    s = (G − i·E)/H
//! ```
//!
//! Negating both coordinates turns the minus in the numerator into a plus. If E·H is zero the element
//! is the identity, and the inverse of zero, which is zero, gives its encoding.

use alloc::{vec, vec::Vec};

use saltflat_base::internal::outline;
use saltflat_field25519::internal::{Backend, Fe, Packed, SQRT_MINUS_ONE, invert_batch};
use zeroize::Zeroizing;

use super::{point::Point, point_per_lane::Completed, ristretto::INVSQRT_A_MINUS_D};

/// The encodings, in constant time, on a backend with one lane.
pub fn encode_on<'a, B: Backend>(
    backend: B,
    points: impl ExactSizeIterator<Item = &'a Point>,
) -> Vec<[u8; 32]> {
    let mut doubles = Zeroizing::new(vec![[Packed::ZERO; 7]; points.len()]);
    for (double, point) in doubles.iter_mut().zip(points) {
        let mut twice = Completed::splat(backend, point);
        twice.double();
        outline!(backend, {
            let [[e, g], [h, f]] = twice.fractions();
            let (eh, fg) = (e * h, f * g);
            *double = [e, f, g, h, &eh, &fg, &(&eh * &fg)].map(Fe::pack);
        });
    }
    let mut inverses = Zeroizing::new(vec![Packed::ZERO; doubles.len()]);
    invert_batch(&mut inverses, |i| &doubles[i][6]);

    let encode = |(double, inverse): (&[Packed; 7], &Packed)| {
        outline!(backend, {
            let [e, f, g, h, eh, fg, _] = &double.each_ref().map(|value| Fe::splat(backend, value));
            let (inverse, i) = (Fe::splat(backend, inverse), Fe::splat(backend, &SQRT_MINUS_ONE));
            let (over_eh, over_fg) = (fg * &inverse, eh * &inverse);
            let rotate = backend.mask((eh * &over_fg).negative_lanes());

            // The chosen point has x = top·left/(F·G), and s = (left ∓ right)·scale/(E·H).
            let (top, right) = (Fe::select(rotate, &(h * &i), e), Fe::select(rotate, &(e * &i), h));
            let left = Fe::select(rotate, g, f);
            let scale = Fe::select(rotate, e, &(h * Fe::splat(backend, &INVSQRT_A_MINUS_D)));
            let negate = backend.mask((&top * &left * &over_fg).negative_lanes());
            let numerator = Fe::select(negate, &(&left + &right), &(&left - &right));
            (&scale * &over_eh * &numerator).abs().pack().to_bytes()
        })
    };
    doubles.iter().zip(inverses.iter()).map(encode).collect()
}
