//! Seventeen blocks at a time: one on the integer unit, which would idle, and sixteen in lanes.
//!
//! A box's stream starts with its Poly1305 key. Without the extra block, a message that just fills
//! some groups would take another for its last 32 bytes.

use saltflat_field25519::internal::Avx512;

use super::Portable;
use crate::rounds::{Block, State, Words};

type Lanes = <Avx512 as Words>::Vector;

/// One block beside a group.
#[derive(Clone, Copy)]
pub struct PlusOne(pub Avx512);

impl PlusOne {
    /// The bytes that it makes at once.
    pub const BYTES: usize = 64 * Self::BLOCKS;

    /// The kernel, if so many bytes of stream end in the first block of a later group or half group.
    #[inline]
    pub fn for_length(length: usize) -> Option<Self> {
        (length > 1024 && (length - 1) % 512 < 64).then(Avx512::detect)?.map(Self)
    }

    /// The first block's words, and the others'.
    #[inline(always)]
    pub fn split(x: &[(u32, Lanes); 16]) -> (State, [Lanes; 16]) {
        let (mut one, mut lanes) = ([0; 16], [x[0].1; 16]);
        for i in 0..16 {
            (one[i], lanes[i]) = x[i];
        }
        (one, lanes)
    }
}

impl Words for PlusOne {
    const BLOCKS: usize = 17;
    type Vector = (u32, Lanes);

    #[inline(always)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        self.0.outline(f)
    }

    #[inline(always)]
    fn splat(self, word: u32) -> Self::Vector {
        (word, self.0.splat(word))
    }

    #[inline(always)]
    fn lanes(self, word: impl Fn(u32) -> u32) -> Self::Vector {
        (word(0), self.0.lanes(|lane| word(1 + lane)))
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        (Portable.add(a.0, b.0), self.0.add(a.1, b.1))
    }

    #[inline(always)]
    fn xor_rotated(self, a: Self::Vector, b: Self::Vector, count: u32) -> Self::Vector {
        (Portable.xor_rotated(a.0, b.0, count), self.0.xor_rotated(a.1, b.1, count))
    }

    #[inline(always)]
    fn xor_into(self, x: &[Self::Vector; 16], blocks: &mut [Block]) {
        let ((one, lanes), (first, others)) = (Self::split(x), blocks.split_at_mut(1));
        Portable.xor_into(&one, first);
        self.0.xor_into(&lanes, others);
    }
}
