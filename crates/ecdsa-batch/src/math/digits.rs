//! Plain integers, and the ways to cut them into digits.

use alloc::{vec, vec::Vec};

use crypto_bigint::Word;

/// Wide enough for every curve, so that code on integers need not be generic.
pub type Uint = crypto_bigint::U576;

/// The integer in these big-endian bytes, of which there must be at most 72.
pub fn uint_from_bytes(bytes: &[u8]) -> Uint {
    let mut padded = [0; Uint::BYTES];
    padded[Uint::BYTES - bytes.len()..].copy_from_slice(bytes);
    Uint::from_be_slice(&padded)
}

/// A constant, in as many hex digits as it needs. Spaces are skipped.
pub const fn uint_from_hex(hex: &str) -> Uint {
    let (mut value, mut i) = (Uint::ZERO, 0);
    while i < hex.len() {
        if let Some(digit) = (hex.as_bytes()[i] as char).to_digit(16) {
            value = value.shl_vartime(4).wrapping_add(&Uint::from_u32(digit));
        }
        i += 1;
    }
    value
}

/// `width` bits of k, at most 24, from `position` up. Those past the end are zero.
#[inline]
pub fn window(k: &Uint, position: u32, width: u32) -> usize {
    let word = |index: u32| k.as_words().get(index as usize).copied().unwrap_or(0);
    let (index, shift) = (position / Word::BITS, position % Word::BITS);
    // Two shifts, since one by the whole word would overflow when `shift` is zero.
    let bits = (word(index) >> shift) | (word(index + 1) << 1 << (Word::BITS - 1 - shift));
    (bits & ((1 << width) - 1)) as usize
}

/// Digit `index` of k in radix 2^width, between −2^(width − 1) and 2^(width − 1): Booth's recoding.
///
/// The digit is its window of k, plus the bit just below the window, minus 2^width if the window's
/// top bit is set. What one digit subtracts, the next adds back as its bit from below, so the digits
/// sum to k and each can be computed alone. A k of b bits needs b / width + 1 digits, so that the
/// top bit of the last window is clear.
#[inline]
pub fn signed_digit(k: &Uint, index: u32, width: u32) -> isize {
    let bits = match index {
        0 => window(k, 0, width) << 1,
        _ => window(k, index * width - 1, width + 1),
    } as isize;
    ((bits + 1) >> 1) - ((bits >> width) << width)
}

/// The non-adjacent form of k, lowest digit first. Each digit is zero, or odd and below
/// 2^(width − 1) in size, and at most one in any `width` consecutive digits is not zero.
pub fn naf(k: &Uint, width: u32) -> Vec<i8> {
    let mut digits = vec![0; k.bit_width_vartime() as usize + 1];
    let (mut position, mut carry) = (0, 0);
    while position < digits.len() {
        let value = window(k, position as u32, width) as i32 + carry;
        if value % 2 == 0 {
            position += 1;
            continue;
        }
        carry = value >> (width - 1);
        digits[position] = (value - (carry << width)) as i8;
        position += width as usize;
    }
    digits
}
