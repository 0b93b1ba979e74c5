//! The Poly1305 one-time authenticator.

#[allow(dead_code, reason = "only some targets have lanes")]
pub mod lanes;
#[cfg(kernel = "avx2")]
pub mod mulx;
#[cfg(kernel = "neon_v7")]
mod neon_v7;
#[allow(dead_code, reason = "only some targets have lanes")]
mod radix26;
#[allow(dead_code, reason = "only some targets have lanes")]
pub mod radix44;
mod serial;
#[cfg(test)]
mod tests;

use core::fmt;

use saltflat_base::internal::{Cpu, bytes_equal, public_bytes, wipe};
use serial::Accumulator;
use subtle::{Choice, ConstantTimeEq};
use zeroize::ZeroizeOnDrop;

/// An authenticator. `==` takes constant time; comparing the bytes yourself may not.
///
/// ```
/// # use saltflat_salsa_poly::{Poly1305, Tag};
/// # let key = [7; 32];
/// # let received = Poly1305::compute(&key, b"message").to_bytes();
/// assert!(Poly1305::compute(&key, b"message") == Tag::from_bytes(&received));
/// ```
#[derive(Clone, Copy)]
#[doc(alias = "Mac")]
pub struct Tag([u8; 16]);

public_bytes!(Tag, 16);

impl ConstantTimeEq for Tag {
    fn ct_eq(&self, other: &Self) -> Choice {
        bytes_equal(&self.0, &other.0)
    }
}

impl PartialEq for Tag {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl Eq for Tag {}

/// Poly1305. A key must authenticate **only one message**, or tags can be forged.
///
/// ```
/// # use saltflat_salsa_poly::Poly1305;
/// # let key = [7; 32];
/// let mut mac = Poly1305::new(&key);
/// mac.update(b"in two ");
/// mac.update(b"parts");
/// assert_eq!(mac.finalize(), Poly1305::compute(&key, b"in two parts"));
/// ```
///
/// It wipes itself when dropped.
#[doc(alias = "crypto_onetimeauth")]
pub struct Poly1305 {
    pub(crate) accumulator: Accumulator,
    pad: [u8; 16],
    /// The start of the next block, in the first `waiting` bytes.
    block: [u8; 16],
    waiting: usize,
}

impl Poly1305 {
    /// Starts a message.
    #[inline]
    pub fn new(key: &[u8; 32]) -> Self {
        let halves = key.as_chunks().0;
        Self {
            accumulator: Accumulator::new(&halves[0]),
            pad: halves[1],
            block: [0; 16],
            waiting: 0,
        }
    }

    /// The tag of a whole message.
    pub fn compute(key: &[u8; 32], message: &[u8]) -> Tag {
        let mut mac = Self::new(key);
        mac.update(message);
        mac.finish()
    }

    /// Reads the next part of the message.
    pub fn update(&mut self, mut part: &[u8]) {
        if self.waiting > 0 {
            part = self.buffer(part);
            if self.waiting < 16 {
                return;
            }
            self.accumulator.absorb(&[self.block], 1);
            self.waiting = 0;
        }
        let (blocks, rest) = part.as_chunks();
        #[allow(unused_variables, reason = "only some targets have lanes")]
        let state = &mut self.accumulator;
        let blocks = match Cpu::get() {
            #[cfg(kernel = "avx512")]
            Cpu { avx512: Some(t), .. }
                if (512..radix44::eight_lanes_from()).contains(&part.len()) =>
            {
                lanes::absorb(
                    radix44::Radix44(saltflat_base::internal::Avx512Half(t)),
                    state,
                    blocks,
                )
            }
            #[cfg(kernel = "avx512")]
            Cpu { avx512: Some(t), .. } => lanes::absorb(radix44::Radix44(t), state, blocks),
            #[cfg(kernel = "avx2")]
            Cpu { avx2: Some(t), .. } => lanes::absorb(radix26::Radix26(t), state, blocks),
            #[cfg(kernel = "neon")]
            Cpu { neon: Some(t), .. } => lanes::absorb(radix26::Radix26(t), state, blocks),
            #[cfg(kernel = "neon_v7")]
            Cpu { neon_v7: Some(t), .. } => neon_v7::absorb(t, state, blocks),
            #[cfg(kernel = "simd128")]
            Cpu { simd128: Some(t), .. } => lanes::absorb(radix26::Radix26(t), state, blocks),
            _ => blocks,
        };
        self.accumulator.absorb(blocks, 1);
        self.buffer(rest);
    }

    /// Moves bytes into the waiting block until it is full, and returns the others.
    #[inline]
    fn buffer<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        let room = &mut self.block[self.waiting % 16..];
        let (taken, rest) = bytes.split_at(room.len().min(bytes.len()));
        room.iter_mut().zip(taken).for_each(|(slot, byte)| *slot = *byte);
        self.waiting += taken.len();
        rest
    }

    /// The tag of all that was read.
    #[inline]
    pub fn finalize(mut self) -> Tag {
        self.finish()
    }

    /// `finalize` without the move, which takes time and leaves a copy of the key.
    #[inline]
    pub(crate) fn finish(&mut self) -> Tag {
        if self.waiting > 0 {
            // A short block carries its final 1 in its own bytes.
            self.buffer(&1u128.to_le_bytes());
            self.accumulator.absorb(&[self.block], 0);
        }
        Tag(self.accumulator.finish(&self.pad))
    }
}

impl Drop for Poly1305 {
    fn drop(&mut self) {
        wipe(&mut self.pad);
        wipe(&mut self.block);
    }
}

impl ZeroizeOnDrop for Poly1305 {}

impl fmt::Debug for Poly1305 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Poly1305").finish_non_exhaustive()
    }
}
