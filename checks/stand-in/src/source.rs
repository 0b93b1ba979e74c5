//! Operands from arbitrary bytes, with many edge cases among them.

use std::convert::Infallible;

/// The input, and after its end a count that never repeats, so that loops that draw do end.
pub struct Source<'a> {
    input: &'a [u8],
    drawn: usize,
}

/// High and low halves of 0, ℓ, 2ℓ, 7ℓ, 8ℓ, p, and 2^128, 2^252, 2^254 and 2^255.
const EDGES: [(u128, u128); 10] = {
    const LOW: u128 = 27742317777372353535851937790883648493;
    [
        (0, 0),
        (1 << 124, LOW),
        (2 << 124, 2 * LOW),
        (7 << 124, 7 * LOW),
        (8 << 124, 8 * LOW),
        (u128::MAX >> 1, u128::MAX - 18),
        (1, 0),
        (1 << 124, 0),
        (1 << 126, 0),
        (1 << 127, 0),
    ]
};

impl<'a> Source<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { input, drawn: 0 }
    }

    pub fn drawn(&self) -> usize {
        self.drawn
    }

    pub fn byte(&mut self) -> u8 {
        self.drawn += 1;
        let filler = (self.drawn as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
        self.input.get(self.drawn - 1).copied().unwrap_or(filler as u8)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        usize::from(self.byte()) % limit
    }

    pub fn array<const N: usize>(&mut self) -> [u8; N] {
        std::array::from_fn(|_| self.byte())
    }

    /// Up to so many values.
    pub fn several<T>(&mut self, most: usize, draw: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| draw(self)).collect()
    }

    /// Any 256 bits, or half of the time a number within 2 of an edge, perhaps with its top bit flipped.
    pub fn number(&mut self) -> [u8; 32] {
        let Some(&(high, low)) = EDGES.get(self.below(2 * EDGES.len())) else {
            return self.array();
        };
        let offset = self.below(5) as i128 - 2;
        let (low, wrapped) = low.overflowing_add_signed(offset);
        let high = high.wrapping_add_signed(if wrapped { offset.signum() } else { 0 });
        let high = high ^ u128::from(self.below(4) == 0) << 127;
        [low.to_le_bytes(), high.to_le_bytes()].as_flattened().try_into().unwrap()
    }

    /// As a generator, it sometimes gives what must be drawn again: zero, or the identity's encoding.
    fn fill(&mut self, bytes: &mut [u8]) {
        bytes.fill(0);
        match self.below(8) {
            first @ 0..2 => bytes[0] = first as u8,
            _ => bytes.fill_with(|| self.byte()),
        }
    }
}

impl rand_core_0_10::TryCryptoRng for Source<'_> {}

impl rand_core_0_10::TryRng for Source<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(u32::from_le_bytes(self.array()))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(u64::from_le_bytes(self.array()))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.fill(bytes);
        Ok(())
    }
}

impl rand_core_0_6::CryptoRng for Source<'_> {}

impl rand_core_0_6::RngCore for Source<'_> {
    fn next_u32(&mut self) -> u32 {
        u32::from_le_bytes(self.array())
    }

    fn next_u64(&mut self) -> u64 {
        u64::from_le_bytes(self.array())
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        self.fill(bytes);
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core_0_6::Error> {
        self.fill(bytes);
        Ok(())
    }
}
