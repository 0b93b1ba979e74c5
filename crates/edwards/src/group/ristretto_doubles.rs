//! The ristretto255 encodings of twice many points, with one inversion and no square root.
//!
//! # The four points
//!
//! An element is the points ±(x, y) and ±(i·y, i·x), where i² = −1 and the minus negates both
//! coordinates. Call a number even if its residue in 0..p is, which is the code's "not negative".
//! Going to the second pair negates x·y, and negation flips the parity of all but zero. So unless
//! x·y = 0, which the end deals with, just one of the four has x·y even and x even. The encoding is the
//! even s with s² = (1 − y)/(1 + y) at that point.
//!
//! # Why a double needs no root
//!
//! Twice (X : Y : Z) has x = E/G and y = H/F, where
//!
//! ```text
//! E = 2XY      G = Y² − X²      H = Y² + X²      F = 2Z² − G.
//! ```
//!
//! The curve's equation is (Y² − X²)·Z² = Z⁴ + d·X²·Y², which is G·Z² − Z⁴ = d·E²/4. So
//!
//! ```text
//! (1)  H² − G² = (H − G)(H + G) = 2X²·2Y²          = E²
//! (2)  F² − G² = (F − G)(F + G) = (2Z² − 2G)·2Z²   = −d·E²          by the curve's equation
//! (3)  F² − H²                                     = (−1 − d)·E²    (2) less (1)
//! ```
//!
//! Multiply s², above and below, by its numerator. With c = `INVSQRT_A_MINUS_D`, so that
//! c² = 1/(−1 − d), both parts become squares:
//!
//! ```text
//! at (x, y):      s² = (F − H)/(F + H)   = (F − H)²/(F² − H²)  = (c·(F − H)/E)²    by (3)
//! at (i·y, i·x):  s² = (G − iE)/(G + iE) = (G − iE)²/(G² + E²) = ((G − iE)/H)²     by (1)
//! ```
//!
//! Negating the point negates H in the first line and E in the second. That turns the numerator's minus
//! into a plus, and changes nothing else.
//!
//! # One denominator
//!
//! Both lines have the form below, so the inverse of E·F·G·H serves for everything.
//!
//! ```text
//! first coordinate = top·left/(F·G)        s = |(left ∓ right)·scale/(E·H)|
//! ```
//!
//! The sign is plus if the point is negated, and |…| takes the even one of the two roots.
//!
//! | Point | top | left | right | scale |
//! | --- | --- | --- | --- | --- |
//! | (x, y) | E | F | H | c·H |
//! | (i·y, i·x) | i·H | G | i·E | E |
//!
//! F and G are never zero, since the group law is complete. If E·H is zero then x or y is. Those points
//! are (0, ±1) and (±i, 0), the identity's four. `invert_batch` gives zero for zero, so s is zero, which
//! is the identity's encoding.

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
            // The inverse is 1/(E·H·F·G), so these are 1/(E·H) and 1/(F·G).
            let (over_eh, over_fg) = (fg * &inverse, eh * &inverse);
            // If x·y = E·H/(F·G) is odd, take the table's second row.
            let rotate = backend.mask((eh * &over_fg).negative_lanes());
            let (top, right) = (Fe::select(rotate, &(h * &i), e), Fe::select(rotate, &(e * &i), h));
            let left = Fe::select(rotate, g, f);
            let scale = Fe::select(rotate, e, &(h * Fe::splat(backend, &INVSQRT_A_MINUS_D)));

            // If that point's first coordinate is odd, negate the point.
            let negate = backend.mask((&top * &left * &over_fg).negative_lanes());
            // This has magnitude 3, the most that a product takes on its right. All others have 1.
            let numerator = Fe::select(negate, &(&left + &right), &(&left - &right));
            (&scale * &over_eh * &numerator).abs().pack().to_bytes()
        })
    };
    doubles.iter().zip(inverses.iter()).map(encode).collect()
}
