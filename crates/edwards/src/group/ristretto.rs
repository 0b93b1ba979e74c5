//! ristretto255 (RFC 9496), in constant time.
//!
//! An element is a set of four points that differ by points of order up to 4, and any of them may
//! stand for it. So the group law is the curve's, and only these four functions are new. The names are
//! the RFC's. A number in brackets is a magnitude, as [`Backend`] defines it; the others are 1.

use saltflat_base::internal::{bytes_equal, outline};
use saltflat_field25519::internal::{Backend, Fe, MAX_LANES, Packed, SQRT_MINUS_ONE};
use subtle::Choice;

use super::{
    arithmetic::same_product,
    in_lanes::Formula,
    point::Point,
    point_per_lane::{Completed, Extended},
};

/// d = −121665/121666.
pub const D: Packed =
    Packed::new(0x52036cee2b6ffe738cc740797779e898, 0x00700a4d4141d8ab75eb4dca135978a3);
/// The odd square root of −d − 1.
pub const SQRT_AD_MINUS_ONE: Packed =
    Packed::new(0x376931bf2b8348ac0f3cfcc931f5d1fd, 0xaf9d8e0c1b7854bd7e97f6a0497b2e1b);
/// The even square root of 1/(−1 − d).
pub const INVSQRT_A_MINUS_D: Packed =
    Packed::new(0x786c8905cfaffca216c27b91fe01d840, 0x9d2f16175a4172be99c8fdaa805d40ea);

/// What 32 bytes decode to. The point means nothing unless both verdicts are 1.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub point: Point,
    /// Whether the bytes are an even number below p.
    pub canonical: u8,
    /// Whether that number stands for an element.
    pub in_group: u8,
}

/// Section 4.3.1.
pub struct Decode;

impl Formula for Decode {
    type Input = [u8; 32];
    type Output = Candidate;
    const BLANK: Candidate = Candidate { point: Point::BLANK, canonical: 0, in_group: 0 };

    fn in_lanes<B: Backend>(
        backend: B,
        bytes: &[&[u8; 32]; MAX_LANES],
        decoded: &mut [Candidate; MAX_LANES],
    ) {
        let (numbers, mut points) = (bytes.map(Packed::from_bytes), [Point::BLANK; MAX_LANES]);
        let was_square = outline!(backend, {
            let (s, one) = (Fe::load(backend, |i| &numbers[i]), Fe::splat(backend, &Packed::ONE));
            let ss = s.square();
            let (u1, u2) = (&one - &ss, &one + &ss); // [3], [2]
            let u2_squared = u2.square();
            let v = -&(u1.square() * Fe::splat(backend, &D)) - &u2_squared; // [4]
            // The root's sign cancels in y, and x gets its own.
            let (root, was_square) = Fe::any_sqrt_ratio(&one, &(&v * &u2_squared));
            let den_x = &root * &u2;
            let den_y = &v * (&root * &den_x);
            let x = ((&s + &s) * &den_x).abs(); // [2]
            let y = &u1 * &den_y;
            let t = &x * &y;
            Extended { x, y, z: one, t }.store_all(&mut points);
            was_square
        });
        for lane in 0..B::LANES {
            decoded[lane] = Candidate::judge(bytes[lane], &points[lane], was_square >> lane & 1);
        }
    }
}

impl Candidate {
    #[inline(never)]
    fn judge(bytes: &[u8; 32], point: &Point, was_square: u32) -> Self {
        let is_least = bytes_equal(&Packed::from_bytes(bytes).to_bytes(), bytes).unwrap_u8();
        let refused = point.t.sign_bit() | point.y.zero_bit();
        Self {
            point: *point,
            canonical: is_least & !bytes[0],
            in_group: (was_square & !refused) as u8,
        }
    }
}

/// Section 4.3.2.
pub struct Encode;

impl Formula for Encode {
    type Input = Point;
    type Output = Packed;
    const BLANK: Packed = Packed::ZERO;

    fn in_lanes<B: Backend>(
        backend: B,
        points: &[&Point; MAX_LANES],
        numbers: &mut [Packed; MAX_LANES],
    ) {
        outline!(backend, {
            let Extended { x, y, z, t } = &Extended::load(backend, |i| points[i]);
            let (u1, u2) = ((z + y) * (z - y), x * y);
            // A root exists for every element but the identity, which gets 0 and so encodes as 0.
            // Its sign cancels, or is set at the end.
            let one = Fe::splat(backend, &Packed::ONE);
            let (root, _) = Fe::any_sqrt_ratio(&one, &(&u1 * u2.square()));
            let (den1, den2) = (&root * &u1, &root * &u2);
            let z_inverse = &den1 * &den2 * t;

            // Of the four points, take the one with x·y even and x even. Adding a point of order 4
            // turns (x, y) into (i·y, i·x), and adding that of order 2 negates both.
            let (i, rotate) =
                (Fe::splat(backend, &SQRT_MINUS_ONE), (t * &z_inverse).negative_lanes());
            let rotate = backend.mask(rotate);
            let (x, y) = (Fe::select(rotate, &(y * &i), x), Fe::select(rotate, &(x * &i), y));
            let rotated = &den1 * Fe::splat(backend, &INVSQRT_A_MINUS_D);
            let den_inverse = Fe::select(rotate, &rotated, &den2);
            let negate = backend.mask((&x * &z_inverse).negative_lanes());
            let difference = Fe::select(negate, &(z + &y), &(z - &y)); // [3]
            (&den_inverse * &difference).abs().store(|lane, s| numbers[lane] = s);
        });
    }
}

/// Section 4.3.4's MAP. Two of its results add up to a uniform element.
pub struct Map;

impl Formula for Map {
    type Input = Packed;
    type Output = Point;
    const BLANK: Point = Point::BLANK;

    fn in_lanes<B: Backend>(
        backend: B,
        numbers: &[&Packed; MAX_LANES],
        points: &mut [Point; MAX_LANES],
    ) {
        outline!(backend, {
            let t = Fe::load(backend, |i| numbers[i]);
            let (one, d) = (Fe::splat(backend, &Packed::ONE), Fe::splat(backend, &D));
            let r = t.square() * Fe::splat(backend, &SQRT_MINUS_ONE);
            let u = (&r + &one) * (&one - d.square());
            let v = (-&one - &r * &d) * (&r + &d);
            let (root, was_square) = Fe::sqrt_ratio(&u, &v); // [2]
            let was_square = backend.mask(was_square);
            let other_root = &root * &t;
            let other_root = other_root.negate_lanes(backend.mask(!other_root.negative_lanes())); // [2]
            let s = Fe::select(was_square, &root, &other_root); // [2]
            let c = Fe::select(was_square, &-&one, &r); // [2]
            let n = &c * (&r - &one) * (&d - &one).square() - &v; // [3]

            let ss = s.square();
            let (w0, w1) = ((&v + &v) * &s, &n * Fe::splat(backend, &SQRT_AD_MINUS_ONE));
            // x = w0/w1 and y = w2/w3, where w2 = 1 − s² is [3] and w3 = 1 + s² is [2].
            Completed::from_fractions([w0, w1], [&one - &ss, &one + &ss])
                .extended()
                .store_all(points);
        });
    }
}

/// Decodes each input.
#[cfg_attr(on_demand, inline)]
pub fn decode(bytes: &[[u8; 32]], decoded: &mut [Candidate]) {
    Decode::on_each(bytes, decoded);
}

/// Gives each input the number whose least residue encodes it.
#[cfg_attr(on_demand, inline)]
pub fn encode(points: &[Point], numbers: &mut [Packed]) {
    Encode::on_each(points, numbers);
}

/// Maps each input.
#[cfg_attr(on_demand, inline)]
pub fn map(numbers: &[Packed], points: &mut [Point]) {
    Map::on_each(numbers, points);
}

/// Section 4.3.3. A difference of order 1 or 2 leaves x/y as it is, and one of order 4 inverts it.
pub fn equal(a: &Point, b: &Point) -> Choice {
    let same = same_product([&a.x, &b.y], [&a.y, &b.x]) | same_product([&a.y, &b.y], [&a.x, &b.x]);
    Choice::from(same as u8)
}
