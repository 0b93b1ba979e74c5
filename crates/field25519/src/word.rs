//! The widest integer that the target multiplies in full.

/// A machine word.
#[cfg(word32)]
pub type Word = u32;
/// A machine word.
#[cfg(not(word32))]
pub type Word = u64;

#[cfg(word32)]
type Double = u64;
#[cfg(not(word32))]
type Double = u128;

/// The low and high words of a·b + c + d, which always fits in two.
#[inline(always)]
pub fn mul_add(a: Word, b: Word, c: Word, d: Word) -> (Word, Word) {
    let sum = Double::from(a) * Double::from(b) + Double::from(c) + Double::from(d);
    (sum as Word, (sum >> Word::BITS) as Word)
}

/// The low word of a + b + carry, and the carry out.
#[inline(always)]
pub fn add_carry(a: Word, b: Word, carry: Word) -> (Word, Word) {
    let sum = Double::from(a) + Double::from(b) + Double::from(carry);
    (sum as Word, (sum >> Word::BITS) as Word)
}
