//! A key and a nonce as Salsa20's input, and its key stream at any block.

use saltflat_field25519::internal::wipe;
use zeroize::Zeroizing;

use crate::{
    kernels::{self, Kernel, MAX_BLOCKS, Portable},
    rounds::{State, permute},
};

/// The input of every block, but for its number.
#[derive(Clone)]
pub struct Keystream {
    state: Zeroizing<State>,
    rounds: u32,
}

/// Lays out the diagonal constant, the key, and the 16 bytes that go between the key's halves.
fn state(key: &[u8; 32], middle: &[u8; 16]) -> Zeroizing<State> {
    let mut state = Zeroizing::new([0; 16]);
    place(&mut state, [0, 5, 10, 15], b"expand 32-byte k");
    place(&mut state, [1, 2, 3, 4, 11, 12, 13, 14], key);
    place(&mut state, [6, 7, 8, 9], middle);
    state
}

/// Puts the little-endian words of `bytes` at the given positions.
#[inline(always)]
pub fn place<const N: usize>(state: &mut State, positions: [usize; N], bytes: &[u8]) {
    for (position, word) in positions.into_iter().zip(bytes.as_chunks().0) {
        state[position] = u32::from_le_bytes(*word);
    }
}

/// HSalsa20, which derives the subkey of XSalsa20 and the shared key of a box.
#[doc(alias = "crypto_core_hsalsa20")]
pub fn hsalsa20(key: &[u8; 32], input: &[u8; 16]) -> Zeroizing<[u8; 32]> {
    let mut x = state(key, input);
    permute(Portable, &mut x, 20);
    let mut out = Zeroizing::new([0; 32]);
    for (bytes, position) in out.as_chunks_mut().0.iter_mut().zip([0, 5, 10, 15, 6, 7, 8, 9]) {
        *bytes = x[position].to_le_bytes();
    }
    out
}

impl Keystream {
    /// Salsa20, with this many rounds.
    pub fn new(key: &[u8; 32], nonce: &[u8; 8], rounds: u32) -> Self {
        let mut state = state(key, &[0; 16]);
        place(&mut state, [6, 7], nonce);
        Self { state, rounds }
    }

    /// XSalsa20: the nonce's first 16 bytes go into a subkey.
    pub fn extended(key: &[u8; 32], nonce: &[u8; 24]) -> Self {
        let (mut head, mut tail) = ([0; 16], [0; 8]);
        head.copy_from_slice(&nonce[..16]);
        tail.copy_from_slice(&nonce[16..]);
        Self::new(&hsalsa20(key, &head), &tail, 20)
    }

    /// XORs the stream into `data`, from the start of block number `first`.
    pub fn xor(&self, first: u64, data: &mut [u8]) {
        let done = match kernels::tuned() {
            Some(words) => self.xor_with(words, first, data),
            None => 0,
        };
        if let Some(rest) = data.get_mut(done..).filter(|rest| !rest.is_empty()) {
            self.xor_with(Portable, first + done as u64 / 64, rest);
        }
    }

    /// Does as much as is worth doing with these lanes, and says how many bytes that is.
    fn xor_with<W: Kernel>(&self, w: W, first: u64, data: &mut [u8]) -> usize {
        let length = data.len();
        let (whole, rest) = data.split_at_mut(length - length % (64 * W::BLOCKS));
        if !whole.is_empty() {
            w.xor_blocks(&self.state, self.rounds, first, whole.as_chunks_mut().0);
        }
        // A group of lanes takes as long as about two blocks alone.
        if rest.len() <= if W::BLOCKS > 1 { 64 } else { 0 } {
            return whole.len();
        }
        let mut buffer = [[0; 64]; MAX_BLOCKS];
        let buffer = &mut buffer[..W::BLOCKS];
        w.xor_blocks(&self.state, self.rounds, first + whole.len() as u64 / 64, buffer);
        xor(rest, buffer.as_flattened());
        wipe(buffer.as_flattened_mut());
        length
    }
}

/// XORs `stream` into `data`, as far as both go.
#[inline]
pub fn xor(data: &mut [u8], stream: &[u8]) {
    data.iter_mut().zip(stream).for_each(|(byte, key)| *byte ^= key);
}
