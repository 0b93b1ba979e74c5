//! What a kernel has to know of a cipher.

use saltflat_base::internal::{Token, wipe};

/// The sixteen input words of a block.
pub type State = [u32; 16];
/// The bytes of one block.
pub type Block = [u8; 64];
/// The four quarter-rounds of a round. Each lists the positions of its words a, b, c and d.
pub type Quarters = [[usize; 4]; 4];

/// Addition, rotation and XOR on vectors of 32-bit words: all that rounds are made of.
pub trait Arx: Token {
    /// One word in each lane.
    type Vector: Copy;

    /// The sum modulo 2^32.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a ⊕ (b rotated left by `BITS`).
    fn xor_rotated<const BITS: i32>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
}

/// A cipher that permutes sixteen words by two kinds of round in turn, and then adds its input.
pub trait Rounds: Copy {
    /// The positions of the block number's low and high word.
    const COUNTER: [usize; 2];
    /// The two kinds of round.
    const QUARTERS: [Quarters; 2];

    /// The number of rounds, which is even and at least four.
    fn count(self) -> u32;

    /// One of the four steps of a quarter-round, on the words of `x` at these positions. Like them,
    /// `step` is a constant once inlined.
    fn step<A: Arx>(a: A, x: &mut [A::Vector], positions: [usize; 4], step: usize);
}

/// A cipher with its key and nonce: the input of every block, but for the block's number.
///
/// It wipes itself when dropped.
#[derive(Clone)]
pub struct Keystream<R> {
    pub state: State,
    pub rounds: R,
}

impl<R> Drop for Keystream<R> {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.state);
    }
}
