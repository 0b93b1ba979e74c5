//! SHA-512 (FIPS 180-4) for bare metal, where `sha2`'s unrolled rounds would outweigh the curve.

use zeroize::Zeroize;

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

static INITIAL_STATE: [u64; 8] = root_fractions(2);
static ROUND_CONSTANTS: [u64; 80] = root_fractions(3);

/// A hash in progress, which wipes itself when dropped.
#[derive(Clone)]
pub struct Sha512 {
    state: [u64; 8],
    /// Bytes are shifted into these words, which then serve as the message schedule.
    block: [u64; 16],
    length: u64,
}

impl Sha512 {
    #[inline]
    pub fn new() -> Self {
        Self { state: INITIAL_STATE, block: [0; 16], length: 0 }
    }

    #[inline(never)]
    pub fn update(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let word = &mut self.block[self.length as usize / 8 % 16];
            *word = *word << 8 | u64::from(byte);
            self.length += 1;
            if self.length.is_multiple_of(128) {
                self.compress();
            }
        }
    }

    /// Writes the digest. The hash is of no further use.
    pub fn finish_into(&mut self, digest: &mut [u8; 64]) {
        let bits = u128::from(self.length) * 8;
        self.update(&[0x80]);
        while self.length % 128 != 112 {
            self.update(&[0]);
        }
        self.update(&bits.to_be_bytes());
        for (bytes, word) in digest.as_chunks_mut().0.iter_mut().zip(&self.state) {
            *bytes = word.to_be_bytes();
        }
    }

    #[inline(never)]
    fn compress(&mut self) {
        let mix = |x: u64, first, second| x.rotate_right(first) ^ x.rotate_right(second);
        let (w, mut working) = (&mut self.block, self.state);
        for (t, constant) in ROUND_CONSTANTS.iter().enumerate() {
            if t >= 16 {
                let (early, late) = (w[(t - 15) % 16], w[(t - 2) % 16]);
                w[t % 16] = w[t % 16]
                    .wrapping_add(mix(early, 1, 8) ^ early >> 7)
                    .wrapping_add(w[(t - 7) % 16])
                    .wrapping_add(mix(late, 19, 61) ^ late >> 6);
            }
            let [a, b, c, d, e, f, g, h] = working;
            let t1 = h
                .wrapping_add(mix(e, 14, 18) ^ e.rotate_right(41))
                .wrapping_add(g ^ (e & (f ^ g)))
                .wrapping_add(*constant)
                .wrapping_add(w[t % 16]);
            let t2 = (mix(a, 28, 34) ^ a.rotate_right(39)).wrapping_add(a & b | c & (a | b));
            working = [t1.wrapping_add(t2), a, b, c, d.wrapping_add(t1), e, f, g];
        }
        for (word, working) in self.state.iter_mut().zip(&working) {
            *word = word.wrapping_add(*working);
        }
    }
}

impl Drop for Sha512 {
    #[inline(never)]
    fn drop(&mut self) {
        self.state.zeroize();
        self.block.zeroize();
    }
}

#[test]
fn agrees_with_sha2_at_every_length_and_cut() {
    use sha2::Digest;

    let message: [u8; 400] = core::array::from_fn(|i| (i * i + 7 * i + 200) as u8);
    for length in 0..=message.len() {
        let (first, second) = message[..length].split_at(length * 5 / 7);
        let (mut hash, mut digest) = (Sha512::new(), [0; 64]);
        hash.update(first);
        hash.update(second);
        hash.finish_into(&mut digest);
        assert_eq!(digest[..], sha2::Sha512::digest(&message[..length])[..], "{length} bytes");
    }
}
