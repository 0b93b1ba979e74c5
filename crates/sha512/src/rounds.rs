//! SHA-512's compression function (FIPS 180-4, section 6.4), on a block in each lane.

use saltflat_base::internal::{Logic, unroll};

/// The first 64 bits after the point in the square or cube roots of the first primes.
const fn root_fractions<const N: usize>(degree: u32) -> [u64; N] {
    /// As many bits as leave a cube within 128. One of Newton's steps supplies the rest.
    const BITS: u32 = 39;
    let (mut fractions, mut found, mut number) = ([0; N], 0, 2u128);
    while found < N {
        let mut divisor = 2;
        while number % divisor != 0 {
            divisor += 1;
        }
        if divisor == number {
            let (scaled, mut root, mut bit) = (number << (degree * BITS), 0u128, 4 << BITS);
            while bit != 0 {
                if (root | bit).saturating_pow(degree) <= scaled {
                    root |= bit;
                }
                bit >>= 1;
            }
            let slope = degree as u128 * root.pow(degree - 1);
            let rest = ((scaled - root.pow(degree)) << (64 - BITS)) / slope;
            fractions[found] = ((root << (64 - BITS)) + rest) as u64;
            found += 1;
        }
        number += 1;
    }
    fractions
}

pub static INITIAL_STATE: [u64; 8] = root_fractions(2);
static ROUND_CONSTANTS: [u64; 80] = root_fractions(3);

/// Reads the block `w` into `state`. The block's words then serve as the message schedule.
#[inline(always)]
pub fn compress<L: Logic>(v: L, state: &mut [L::Vector; 8], w: &mut [L::Vector; 16]) {
    let mut working = *state;
    if const { L::COUNT == 1 } {
        // Firmware has no room for more than one copy of a round.
        (0..80).for_each(|t| round(v, &mut working, w, t));
    } else {
        for sixteen in 0..5 {
            unroll!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
                round(v, &mut working, w, 16 * sixteen + i);
            });
        }
    }
    for (word, working) in state.iter_mut().zip(working) {
        *word = v.wrapping_add(*word, working);
    }
}

/// Round t, and the schedule's word for it.
#[inline(always)]
fn round<L: Logic>(v: L, working: &mut [L::Vector; 8], w: &mut [L::Vector; 16], t: usize) {
    if t >= 16 {
        let (early, late) = (w[(t - 15) % 16], w[(t - 2) % 16]);
        let early = mix(v, early, [1, 8], v.shr(early, 7));
        let late = mix(v, late, [19, 61], v.shr(late, 6));
        w[t % 16] =
            v.wrapping_add(v.wrapping_add(w[t % 16], w[(t - 7) % 16]), v.wrapping_add(early, late));
    }
    let [a, b, c, d, e, f, g, h] = *working;
    // Each bit of e picks between f and g. The majority is b where a agrees with it, and else c.
    let choice = v.xor(g, v.and(e, v.xor(f, g)));
    let majority = v.xor(b, v.and(v.xor(a, b), v.xor(b, c)));
    // The terms that are known first are added first.
    let t1 = v.wrapping_add(w[t % 16], v.broadcast(ROUND_CONSTANTS[t]));
    let t1 = v.subtotal(v.wrapping_add(v.subtotal(v.wrapping_add(t1, h)), choice));
    let t1 = v.wrapping_add(t1, mix(v, e, [14, 18], v.rotate(e, 41)));
    let t2 = v.subtotal(v.wrapping_add(majority, mix(v, a, [28, 34], v.rotate(a, 39))));
    *working = [v.wrapping_add(t1, t2), a, b, c, v.wrapping_add(d, t1), e, f, g];
}

/// The standard's four sigma functions: two rotations of x, and a third term.
#[inline(always)]
fn mix<L: Logic>(v: L, x: L::Vector, [first, second]: [u32; 2], third: L::Vector) -> L::Vector {
    v.xor(v.xor(v.rotate(x, first), v.rotate(x, second)), third)
}
