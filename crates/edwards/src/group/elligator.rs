//! Elligator 2 on curve25519, and from there to the Edwards curve (RFC 9380, sections 6.7.1 and
//! 6.8.2), in constant time and with one square root.
//!
//! The Montgomery curve is v² = g(u) = u³ + A·u² + u. For a field element r, let w = 1 + 2r², which is
//! never 0 since −1/2 is no square. The two candidates for u, and their values of g, are
//!
//! ```text
//! u₁ = −A/w        g(u₁) = A·(2r²·A² − w²)/w³
//! u₂ = 2r²·u₁      g(u₂) = 2r²·g(u₁)
//! ```
//!
//! 2 is no square, so one of the two g's is. If the first is not, `sqrt_ratio` gives a root s of
//! i·g(u₁), where i² = −1. Then r·s·(1 − i) is a root of g(u₂), since (1 − i)² = −2i.
//!
//! A number in brackets is a magnitude, as [`Backend`] defines it; the others are 1.

use saltflat_base::internal::outline;
use saltflat_field25519::internal::{Backend, Fe, MAX_LANES, Packed, SQRT_MINUS_ONE};

use super::{in_lanes::Formula, point::Point, point_per_lane::Completed};

const A: Packed = Packed::new(0, 486662);
/// The even square root of −(A + 2).
pub const SCALE: Packed =
    Packed::new(0x0f26edf460a006bbd27b08dc03fc4f7e, 0xc5a1d3d14b7d1a82cc6e04aaff457e06);

/// 48 uniform bytes: a big-endian number, whose residue is r (section 5.2).
pub type Uniform = [u8; 48];

/// The number's bits from 255 up, and those below.
#[inline(never)]
fn split(bytes: &Uniform) -> [Packed; 2] {
    let word = |i: usize| u128::from_be_bytes(bytes.as_chunks().0[i]);
    let (top, middle, low) = (word(0), word(1), word(2));
    [Packed::new(top >> 127, top << 1 | middle >> 127), Packed::new(middle & u128::MAX >> 1, low)]
}

/// The map. Its results still have the cofactor in them.
pub struct Elligator;

impl Formula for Elligator {
    type Input = Uniform;
    type Output = Point;
    const BLANK: Point = Point::BLANK;

    fn in_lanes<B: Backend>(
        backend: B,
        bytes: &[&Uniform; MAX_LANES],
        points: &mut [Point; MAX_LANES],
    ) {
        let mut parts = [[Packed::ZERO; 2]; MAX_LANES];
        for lane in 0..B::LANES {
            parts[lane] = split(bytes[lane]);
        }
        outline!(backend, {
            let (one, a) = (Fe::splat(backend, &Packed::ONE), Fe::splat(backend, &A));
            // 2^255 ≡ 19.
            let high = Fe::load(backend, |i| &parts[i][0]).mul_small(19);
            let r = Fe::load(backend, |i| &parts[i][1]) + high; // [2]
            let twice_rr = (&r + r.carry()) * &r;
            let w = &twice_rr + &one; // [2]
            let (ww, minus_a) = (w.square(), (-&a).carry());
            let g = (&twice_rr * a.square() - &ww) * &a;
            let (s, first) = Fe::sqrt_ratio(&g, &(&ww * &w)); // [2]

            // u = n/w. The RFC makes v odd for the first candidate, and even for the second.
            let mask = backend.mask(first);
            let one_minus_i = &one - Fe::splat(backend, &SQRT_MINUS_ONE); // [3]
            let n = Fe::select(mask, &minus_a, &(&minus_a * &twice_rr));
            let v = Fe::select(mask, &s.carry(), &(&r * &s * &one_minus_i));
            let v = v.negate_lanes(backend.mask(v.negative_lanes() ^ first)); // [2]

            // x = SCALE·u/v and y = (u − 1)/(u + 1). u = −1 is not on the curve, so the one exception
            // is (0, 0), which the RFC sends to the identity: x = 0/1 and y = 1/1.
            let (exception, w) = (backend.mask(v.zero_lanes()), w.carry());
            let x = [&n * Fe::splat(backend, &SCALE), Fe::select(exception, &one, &(&w * &v))];
            let y = [Fe::select(exception, &one, &(&n - &w)), &n + &w]; // [3], [2]
            Completed::from_fractions(x, y).extended().store_all(points);
        });
    }
}

/// Maps each input.
#[cfg_attr(on_demand, inline)]
pub fn map(bytes: &[Uniform], points: &mut [Point]) {
    Elligator::on_each(bytes, points);
}
