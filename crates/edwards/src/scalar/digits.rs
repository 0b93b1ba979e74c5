//! Scalars as signed digits, read straight from their bits so that nothing is stored or carried.

use saltflat_base::internal::Word;

use super::uint::U256;

/// A signed digit.
#[derive(Clone, Copy)]
pub struct Digit {
    /// The absolute value.
    pub size: u32,
    /// 1 if the digit is below zero. Zero may have either sign.
    pub negative: u32,
}

impl Digit {
    /// Booth's digit of `width` bits at `position`, in −2^(width − 1)..=2^(width − 1). The scalar
    /// may be secret.
    ///
    /// The digit is the window read as a signed number, plus the bit below the window. So a window's
    /// top bit counts −2^(width − 1) in its own digit and +2^width in the next: together its usual
    /// weight. The digits therefore sum to the scalar if the last window's top bit is zero, and n
    /// bits need digits that cover n + 1.
    #[inline]
    pub fn booth(scalar: &U256, position: u32, width: u32) -> Self {
        let bits = scalar.word_at(position as i32 - 1) as u32;
        let negative = bits >> width & 1;
        // The low `width` bits are 2l + b, for the window's lower bits l and the bit b below them.
        // Adding 1 and halving gives l + b, or if they are flipped first, 2^(width − 1) − (l + b).
        let flipped = (bits ^ negative.wrapping_neg()) & ((1 << width) - 1);
        Self { size: (flipped + 1) >> 1, negative }
    }

    /// The digit at `position` when an odd scalar is written with only odd digits, each below
    /// 2^width in size. The width divides 256.
    ///
    /// Every window that is even gets its lowest bit set. To make up for that, the window below it
    /// has 2^width subtracted, which makes its digit negative and keeps it odd. The lowest window is
    /// odd already, so the digits sum to the scalar.
    #[inline]
    pub fn odd(scalar: &U256, position: u32, width: u32) -> Self {
        let bits = scalar.word_at(position as i32) as u32;
        let negative = u32::from(position + width < 256) & !(bits >> width);
        // For a window v, 2^width − (v | 1) is v flipped, with its lowest bit set.
        Self { size: (bits ^ negative.wrapping_neg()) & ((1 << width) - 1) | 1, negative }
    }
}

/// A public scalar as sparse odd digits below 2^(width − 1), from the top down.
///
/// Booth's digits of width 1 are bᵢ₋₁ − bᵢ, for the scalar's bits b (the "mutual opposite form" of
/// Okeya et al.). Any run of them sums to Booth's digit of that width. Each step skips zeros, takes
/// the run of `width` that starts at the next nonzero one, and moves its factors of 2 into the
/// position. The top digit outweighs the rest of the run, so the result is never zero.
///
/// On average one position in width + 1 gets a digit, as in a width-w NAF, but with no array.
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
        // A digit of width 1 is nonzero where a bit differs from the bit below it. A word shows
        // that for all its bits but the lowest, which the next turn looks at again.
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
