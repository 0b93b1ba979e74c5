//! Scalars as signed digits, read straight from their bits so that nothing is stored or carried.

use saltflat_base::internal::Word;

use crate::uint::U256;

/// A signed digit.
#[derive(Clone, Copy)]
pub struct Digit {
    /// The absolute value.
    pub size: u32,
    /// 1 if the digit is below zero. Zero may have either sign.
    pub negative: u32,
}

impl Digit {
    /// Booth's digit of `width` bits at `position`, in −2^(width − 1)..=2^(width − 1).
    ///
    /// A window's top bit counts negative, and the next window makes up for it by adding the bit
    /// below itself. So n bits need digits that cover n + 1. The scalar may be secret.
    #[inline]
    pub fn booth(scalar: &U256, position: u32, width: u32) -> Self {
        let bits = scalar.word_at(position as i32 - 1) as u32;
        let negative = bits >> width & 1;
        let flipped = (bits ^ negative.wrapping_neg()) & ((1 << width) - 1);
        Self { size: (flipped + 1) >> 1, negative }
    }

    /// The digit at `position` when an odd scalar is written in odd digits of `width` bits, a
    /// divisor of 256. Each lends 2^width to the one below it, unless that leaves it even.
    #[inline]
    pub fn odd(scalar: &U256, position: u32, width: u32) -> Self {
        let bits = scalar.word_at(position as i32) as u32;
        let negative = u32::from(position + width < 256) & !(bits >> width);
        Self { size: (bits ^ negative.wrapping_neg()) & ((1 << width) - 1) | 1, negative }
    }
}

/// A public scalar as sparse odd digits below 2^(width − 1), from the top down.
///
/// These are sliding windows over Booth's one-bit digits (the "mutual opposite form" of Okeya et
/// al.): one digit in width + 1 is nonzero, as in a width-w NAF, but no array is needed.
#[derive(Clone, Copy)]
pub struct SlidingDigits {
    scalar: U256,
    width: u32,
    /// The lowest bit that the digits so far have covered.
    covered: u32,
    /// Where `digit` belongs, or −1 after the last one.
    position: i32,
    digit: Digit,
}

impl SlidingDigits {
    /// Zeros, to fill memory that will be written before it is read.
    pub const BLANK: Self = Self {
        scalar: U256::ZERO,
        width: 0,
        covered: 0,
        position: 0,
        digit: Digit { size: 0, negative: 0 },
    };

    /// Digits of a scalar below 2^255, for a table with `odd_multiples` entries.
    #[inline(never)]
    pub fn new_vartime(scalar: &U256, odd_multiples: usize) -> Self {
        let (width, covered) = (odd_multiples.ilog2() + 2, scalar.bits_vartime() + 1);
        let mut digits = Self { scalar: *scalar, width, covered, ..Self::BLANK };
        digits.advance_vartime();
        digits
    }

    /// The position of the highest digit left, or −1.
    #[inline]
    pub fn position(&self) -> i32 {
        self.position
    }

    /// Takes the highest digit left, if it is at `position`.
    #[inline]
    pub fn take_vartime(&mut self, position: i32) -> Option<Digit> {
        (self.position == position).then(|| {
            let digit = self.digit;
            self.advance_vartime();
            digit
        })
    }

    fn advance_vartime(&mut self) {
        // A one-bit digit is nonzero where a bit differs from the bit below it.
        let mut top = self.covered as i32;
        while top > 0 {
            let bits = self.scalar.word_at(top - Word::BITS as i32);
            let run = ((bits ^ bits << 1) | 1).leading_zeros();
            top -= run as i32;
            if run < Word::BITS - 1 {
                self.covered = (top as u32).saturating_sub(self.width);
                let digit = Digit::booth(&self.scalar, self.covered, top as u32 - self.covered);
                let zeros = digit.size.trailing_zeros();
                self.digit = Digit { size: digit.size >> zeros, ..digit };
                self.position = (self.covered + zeros) as i32;
                return;
            }
        }
        self.position = -1;
    }
}
