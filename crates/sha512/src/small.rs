//! SHA-512 (FIPS 180-4) for bare metal, where `sha2`'s unrolled rounds would outweigh the curve.

use saltflat_base::internal::OneLane;
use zeroize::Zeroize;

use crate::rounds::{INITIAL_STATE, compress};

/// A hash in progress, which wipes itself when dropped.
#[derive(Clone)]
pub struct Sha512 {
    state: [u64; 8],
    /// Bytes are shifted into these words, which then serve as the message schedule.
    block: [u64; 16],
    length: u64,
}

impl Sha512 {
    /// In line, the compiler would build it in one place and copy it to another.
    #[inline(never)]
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
        compress(OneLane, &mut self.state, &mut self.block);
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
