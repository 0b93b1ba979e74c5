//! Montgomery's ladder (the Curve25519 paper, appendix B), with one ladder in each lane.

use saltflat_field25519::internal::{
    Backend, Fe, LaneBits, MAX_LANES, Packed, invert_batch, outline, with_lanes, with_pair,
    with_quad, with_serial,
};
use zeroize::Zeroizing;

use crate::lanes::lane_count;

/// Clears the three low bits and the top one, and sets bit 254 (RFC 7748, section 5).
pub fn clamp(scalar: &[u8; 32]) -> Zeroizing<[u8; 32]> {
    let mut clamped = Zeroizing::new(*scalar);
    clamped[0] &= 0b1111_1000;
    clamped[31] = clamped[31] & 0b0111_1111 | 0b0100_0000;
    clamped
}

/// The u-coordinate of `scalar` times the point at `u`, for a scalar below 2^255.
pub fn ladder(scalar: &[u8; 32], u: &[u8; 32]) -> [u8; 32] {
    let u = Packed::from_bytes(u);
    let (x, z) = with_pair!(
        |backend| crate::ladder_across::climb_paired(backend, scalar, &u),
        with_quad!(
            |quad| crate::ladder_across::climb_across(quad, scalar, &u),
            with_serial!(|backend| {
                let (x, z) = climb(backend, &[scalar; MAX_LANES], &Fe::splat(backend, &u));
                (x.pack(), z.pack())
            })
        )
    );
    x.mul(&z.invert()).to_bytes()
}

/// RFC 7748's function on each scalar and point. The slices have one length.
pub fn ladder_many(scalars: &[[u8; 32]], points: &[[u8; 32]], out: &mut [[u8; 32]]) {
    /// The ladders that share an inversion.
    const BLOCK: usize = if MAX_LANES > 4 { 16 } else { 4 * MAX_LANES };
    for ((scalars, points), out) in
        scalars.chunks(BLOCK).zip(points.chunks(BLOCK)).zip(out.chunks_mut(BLOCK))
    {
        let mut work = Zeroizing::new([[Packed::ZERO; BLOCK]; 3]);
        let [xs, zs, inverses] = &mut *work;
        let mut done = 0;
        while done < out.len() {
            let rest = (&scalars[done..], &points[done..]);
            let sink = (&mut xs[done..], &mut zs[done..]);
            let (jobs, lanes) = (rest.0.len(), lane_count(rest.0.len()));
            // Idle lanes cost as much as busy ones.
            done += if lanes > 1 && 2 * jobs > lanes {
                with_lanes!(jobs, |backend| climb_group(backend, rest, sink))
            } else {
                with_serial!(|backend| climb_group(backend, rest, sink))
            };
        }
        invert_batch(&mut inverses[..out.len()], |i| &zs[i]);
        for ((out, x), inverse) in out.iter_mut().zip(xs).zip(inverses) {
            *out = x.mul(inverse).to_bytes();
        }
    }
}

/// Runs as many of the ladders as there are lanes, and says how many that is.
fn climb_group<B: Backend>(
    backend: B,
    (scalars, points): (&[[u8; 32]], &[[u8; 32]]),
    (xs, zs): (&mut [Packed], &mut [Packed]),
) -> usize {
    let index = |lane: usize| lane.min(scalars.len() - 1);
    let scalars: [_; MAX_LANES] = core::array::from_fn(|lane| clamp(&scalars[index(lane)]));
    let points: [_; MAX_LANES] =
        core::array::from_fn(|lane| Packed::from_bytes(&points[index(lane)]));
    let scalars = scalars.each_ref().map(|scalar| &**scalar);
    outline!(backend, {
        let (x, z) = climb(backend, &scalars, &Fe::load(backend, |lane| &points[lane]));
        x.store(|lane, x| xs[lane] = x);
        z.store(|lane, z| zs[lane] = z);
    });
    B::LANES
}

/// X and Z of each lane's multiple.
#[inline(always)]
pub fn climb<B: Backend>(
    backend: B,
    scalars: &[&[u8; 32]; MAX_LANES],
    u: &Fe<B>,
) -> (Fe<B>, Fe<B>) {
    outline!(backend, {
        let one = Fe::splat(backend, &Packed::ONE);
        let (mut x2, mut z2, mut x3, mut z3) = (one, Fe::splat(backend, &Packed::ZERO), *u, one);
        // The points are n and n + 1 times the first; a lane's bit here says that 2 is the larger.
        // Their sum does not depend on their order, so a step only has to choose which to double.
        let mut swapped: LaneBits = 0;
        for position in (0..255).rev() {
            let mut bits = 0;
            for (lane, scalar) in scalars[..B::LANES].iter().enumerate() {
                bits |= LaneBits::from(scalar[position / 8] >> (position % 8) & 1) << lane;
            }
            let mask = backend.mask(bits ^ swapped);
            swapped = bits;

            let (a, b, c, d) = (&x2 + &z2, &x2 - &z2, &x3 + &z3, &x3 - &z3);
            let (da, cb) = (&d * &a, &c * &b);
            let aa = Fe::select(mask, &c, &a).square();
            let bb = Fe::select(mask, &d, &b).square();
            let (difference, e) = ((&da - &cb).square(), &aa - &bb);
            x3 = (&da + &cb).square();
            let scaled = e.mul_small(121666) + &bb;
            x2 = &aa * &bb;
            z3 = &difference * u;
            z2 = &e * &scaled;
        }
        let mask = backend.mask(swapped);
        (Fe::select(mask, &x3, &x2), Fe::select(mask, &z3, &z2))
    })
}
