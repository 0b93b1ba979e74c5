//! The key and nonce of the next chunk, which both sides move on in the same way.
//!
//! The nonce's first word counts chunks from 1. Its other two take in each chunk's authenticator, so
//! every chunk depends on all before it.

use saltflat_base::internal::wipe;

use super::chunk::Tag;
use crate::{
    chacha20::{ChaCha, KEY, NONCE},
    error::Error,
    keystream::Keystream,
    plan,
};

const COUNT: usize = NONCE[0];

/// Its methods leave secrets on the stack, for their callers to clear.
pub struct State {
    pub stream: Keystream<ChaCha>,
    pub ended: bool,
}

impl State {
    pub fn new(key: &[u8; 32], header: &[u8; 24]) -> Self {
        let mut state = Self { stream: ChaCha::extended_stream(key, header), ended: false };
        state.set_count(1);
        state
    }

    pub fn set_count(&mut self, count: u32) {
        self.stream.state[COUNT] = count;
    }

    pub fn check_open(&self) -> Result<(), Error> {
        if self.ended { Err(Error::AfterFinal) } else { Ok(()) }
    }

    /// Moves past a chunk.
    pub fn advance(&mut self, tag: Tag, authenticator: &[u8; 16]) {
        self.mix(&NONCE[1..], authenticator);
        let count = self.stream.state[COUNT].wrapping_add(1);
        self.set_count(count);
        if matches!(tag, Tag::Rekey | Tag::Final) || count == 0 {
            self.rekey();
        }
        self.ended = tag == Tag::Final;
    }

    /// Encrypts the key and the nonce's last two words under themselves, and counts from 1 again.
    pub fn rekey(&mut self) {
        let mut block = [0; 64];
        plan::xor(&self.stream, 0, &mut block);
        self.mix(&KEY, &block);
        self.mix(&NONCE[1..], &block[32..]);
        self.set_count(1);
        wipe(&mut block);
    }

    /// XORs little-endian words into the given positions.
    fn mix(&mut self, positions: &[usize], bytes: &[u8]) {
        for (position, word) in positions.iter().zip(bytes.as_chunks().0) {
            self.stream.state[position % 16] ^= u32::from_le_bytes(*word);
        }
    }
}
