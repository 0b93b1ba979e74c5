//! A key and a nonce as Salsa20's input, and its key stream at any block.
//!
//! Positions are taken modulo 16 so that firmware links no panic.

use saltflat_base::internal::{outline, wipe};
use zeroize::Zeroizing;

use crate::{
    kernels::{self, Kernel, MAX_BLOCKS, Portable},
    rounds::State,
};

/// The input of every block, but for its number. It wipes itself when dropped.
#[derive(Clone)]
pub struct Keystream {
    pub state: State,
    rounds: u32,
}

impl Drop for Keystream {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.state);
    }
}

const CONSTANT: &[u8; 16] = b"expand 32-byte k";
const DIAGONAL: [usize; 4] = [0, 5, 10, 15];
const KEY: [usize; 8] = [1, 2, 3, 4, 11, 12, 13, 14];
/// The words that HSalsa20 keeps: those whose input is no secret.
const SUBKEY: [usize; 8] = [0, 5, 10, 15, 6, 7, 8, 9];

/// Puts the little-endian words of `bytes` at the given positions.
#[inline(always)]
pub fn place<const N: usize>(state: &mut State, positions: [usize; N], bytes: &[u8]) {
    for (position, word) in positions.into_iter().zip(bytes.as_chunks().0) {
        state[position % 16] = u32::from_le_bytes(*word);
    }
}

/// HSalsa20, which derives the subkey of XSalsa20 and the shared key of a box.
#[doc(alias = "crypto_core_hsalsa20")]
pub fn hsalsa20(key: &[u8; 32], input: &[u8; 16]) -> Zeroizing<[u8; 32]> {
    let mut nonce = [0; 24];
    nonce[..16].copy_from_slice(input);
    let x = Keystream::extended(key, &nonce);
    let mut out = Zeroizing::new([0; 32]);
    for (bytes, position) in out.as_chunks_mut().0.iter_mut().zip(KEY) {
        *bytes = x.state[position % 16].to_le_bytes();
    }
    out
}

impl Keystream {
    /// Salsa20, with this many rounds.
    #[inline(always)]
    pub fn new(key: &[u8; 32], nonce: &[u8; 8], rounds: u32) -> Self {
        let mut stream = Self { state: [0; 16], rounds };
        place(&mut stream.state, DIAGONAL, CONSTANT);
        place(&mut stream.state, KEY, key);
        place(&mut stream.state, [6, 7], nonce);
        stream
    }

    /// XSalsa20: the nonce's first 16 bytes go into a subkey.
    pub fn extended(key: &[u8; 32], nonce: &[u8; 24]) -> Self {
        kernels::with_one_block(
            #[inline(always)]
            |kernel| {
                let mut x = Self::new(key, &[0; 8], 20);
                place(&mut x.state, [6, 7, 8, 9], nonce);
                kernel.permute(&mut x.state);
                let mut stream = Self::new(&[0; 32], &nonce.as_chunks().0[2], 20);
                for (to, from) in KEY.into_iter().zip(SUBKEY) {
                    stream.state[to % 16] = x.state[from % 16];
                }
                stream
            },
        )
    }

    /// XORs the stream into `data`, from the start of block number `first`.
    pub fn xor(&self, first: u64, data: &mut [u8]) {
        let mut rest = (first, data);
        #[cfg(kernel = "avx512")]
        {
            if let Some(double) = kernels::Double::for_length(rest.1.len()) {
                let (block, later) = rest.1.split_first_chunk_mut().expect("more than a group");
                rest = double.xor(&self.state, self.rounds, first, block, later);
            } else if let Some(kernel) = kernels::PlusOne::for_length(rest.1.len())
                && rest.1.len() >= kernels::PlusOne::BYTES
            {
                let (now, later) = rest.1.split_first_chunk_mut().expect("it is long enough");
                kernel.xor(&self.state, self.rounds, first, now);
                rest = (first + now.len() as u64 / 64, later);
            }
        }
        if let Some(words) = kernels::widest() {
            rest = self.xor_with(words, group_bytes(kernels::tuned()), rest);
        }
        if let Some(words) = kernels::tuned() {
            rest = self.xor_with(words, group_bytes(kernels::pair()), rest);
        }
        if let Some(words) = kernels::pair() {
            rest = self.xor_with(words, 64, rest);
        }
        self.xor_with(Portable, 0, rest);
    }

    /// The least length, from `length` up, that the kernels make with no lanes to spare; or if none
    /// is that long, the best to start with.
    #[inline]
    pub fn round_up(length: usize) -> usize {
        #[cfg(kernel = "avx512")]
        {
            if kernels::Double::for_length(length).is_some() {
                return kernels::Double::BYTES;
            } else if kernels::PlusOne::for_length(length).is_some() {
                return kernels::PlusOne::BYTES;
            }
        }
        let [tuned, widest] = [group_bytes(kernels::tuned()), group_bytes(kernels::widest())];
        [64, group_bytes(kernels::pair()), tuned, widest]
            .into_iter()
            .find(|&group| group >= length)
            .unwrap_or(tuned.max(widest))
    }

    /// Does whole groups with these lanes, and a last part unless it has at most `leave` bytes, which
    /// a narrower kernel does sooner. Returns what is left.
    #[inline]
    fn xor_with<'a, W: Kernel>(
        &self,
        w: W,
        leave: usize,
        (first, data): (u64, &'a mut [u8]),
    ) -> (u64, &'a mut [u8]) {
        let (whole, rest) = data.split_at_mut(data.len() - data.len() % (64 * W::BLOCKS));
        let next = first + whole.len() as u64 / 64;
        if !whole.is_empty() {
            w.xor_blocks(&self.state, self.rounds, first, whole.as_chunks_mut().0);
        }
        if rest.len() <= leave {
            return (next, rest);
        }
        outline!(w, {
            let mut buffer = [[0; 64]; MAX_BLOCKS];
            let buffer = &mut buffer[..W::BLOCKS];
            w.xor_blocks(&self.state, self.rounds, next, buffer);
            xor(rest, buffer.as_flattened());
            wipe(buffer.as_flattened_mut());
        });
        (next, &mut [])
    }
}

/// The bytes that a kernel makes at once, or one block's if the CPU lacks it.
#[inline]
fn group_bytes<W: Kernel>(kernel: Option<W>) -> usize {
    64 * kernel.map_or(1, |_| W::BLOCKS)
}

/// XORs `stream` into `data`, as far as both go.
#[inline(always)]
pub fn xor(data: &mut [u8], stream: &[u8]) {
    data.iter_mut().zip(stream).for_each(|(byte, key)| *byte ^= key);
}
