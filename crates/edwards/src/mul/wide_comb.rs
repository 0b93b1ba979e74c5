//! Multiplying a public point that has a large table, by a public scalar.
//!
//! This is Hamburg's signed comb ("Fast and compact elliptic-curve cryptography", section 3.3).
//!
//! For an odd k below 2^256, let sᵢ be +1 where bit i of (k + 2^256 − 1)/2 is set, and −1 elsewhere.
//! Then Σ sᵢ·2^i = 2·(k + 2^256 − 1)/2 − (2^256 − 1) = k. Write i = 64r + 8t + p, for a row r below
//! 4, and a tooth t and a pass p below 8:
//!
//! ```text
//! k·P = Σₚ 2^p · Σᵣ (Σₜ sᵢ · 2^(64r + 8t)·P).
//! ```
//!
//! The bracket depends only on r and eight signs, and flipping all eight negates it. So row r holds
//! the 128 values whose last sign is plus, and a product takes 32 additions and 7 doublings. An even
//! scalar is taken as k + 1, and P is subtracted at the end.

use core::hint::black_box;

use saltflat_base::internal::outline;
use saltflat_field25519::internal::{Packed, dispatch};

use super::{comb::mul_base, multiples, tables::BASE_WIDE_COMB};
use crate::{
    group::{
        formulas::{Formulas, PointPerLane},
        point::{NielsEntry, Point},
    },
    scalar::Scalar,
};

/// A point's table of 48 KiB, as `multiples::wide_comb` lays it out.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub struct WideComb {
    pub(crate) rows: [[NielsEntry; 128]; 4],
    /// −P, which is added at the end for an even scalar.
    pub(crate) opposite: Point,
}

/// For each pass and row, the signs of its eight terms: a set bit is a plus.
type Signs = [[u8; 4]; 8];

impl WideComb {
    /// All zeros, and no point's table until `set` fills it.
    pub const BLANK: Self = Self { rows: [[[Packed::ZERO; 3]; 128]; 4], opposite: Point::BLANK };

    /// Computes a point's table in place, since moving one takes 48 KiB of stack.
    pub fn set(&mut self, point: &Point) {
        self.opposite = point.neg();
        multiples::fill(self.rows.as_flattened_mut(), multiples::wide_comb(point));
    }

    #[cfg(test)]
    pub(crate) fn new(point: &Point) -> Self {
        let mut comb = Self::BLANK;
        comb.set(point);
        comb
    }

    /// `base`·B + `own`·(this point).
    pub fn double_base_mul_vartime(&self, base: &Scalar, own: &Scalar) -> Point {
        dispatch! {
            Coordinates(lanes) => self.double_base_mul_on(lanes, base, own),
            Fallback(backend) => self.double_base_mul_on(PointPerLane(backend), base, own),
        }
    }

    pub(crate) fn double_base_mul_on(
        &self,
        formulas: impl Formulas,
        base: &Scalar,
        own: &Scalar,
    ) -> Point {
        match BASE_WIDE_COMB {
            Some(base_comb) => sum_vartime(formulas, [(base_comb, base), (self, own)]),
            None => sum_vartime(formulas, [(self, own)]).add(&mul_base(base)),
        }
    }

    /// The entry with these signs, or with all of them flipped if the highest is a minus.
    #[inline(always)]
    fn entry_vartime(&self, row: usize, signs: u8) -> &NielsEntry {
        let flip = (signs >> 7).wrapping_sub(1);
        &self.rows[row % 4][usize::from(signs ^ flip) % 128]
    }

    /// The signs of the odd number `scalar | 1`, which are the bits of (that + 2^256 − 1)/2.
    ///
    /// It also reads their entries, so that the cache misses overlap instead of taking turns.
    fn signs_vartime(&self, scalar: &Scalar) -> Signs {
        let (mut signs, mut seen, bytes) = ([[0; 4]; 8], 0, scalar.to_bytes());
        let mut above = 1;
        for (row, word) in bytes.as_chunks().0.iter().enumerate().rev() {
            let word = u64::from_le_bytes(*word);
            let bits = above << 63 | word >> 1;
            above = word;
            for (pass, signs) in signs.iter_mut().enumerate() {
                // The product gathers the lowest bit of each byte in the top byte.
                let teeth = bits >> pass & 0x0101_0101_0101_0101;
                signs[row] = (teeth.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
                let [first, _, last] = self.entry_vartime(row, signs[row]);
                seen ^= first.0[0] ^ last.0[3];
            }
        }
        black_box(seen);
        signs
    }
}

fn sum_vartime<F: Formulas, const N: usize>(
    formulas: F,
    products: [(&WideComb, &Scalar); N],
) -> Point {
    let all_signs = products.map(|(comb, scalar)| comb.signs_vartime(scalar));
    let odd = outline!(formulas, {
        let mut sum = formulas.start(&Point::IDENTITY);
        for pass in (0..8).rev() {
            for ((comb, _), signs) in products.iter().zip(&all_signs) {
                for (row, &signs) in signs[pass].iter().enumerate() {
                    let entry = comb.entry_vartime(row, signs);
                    formulas.add_entry_vartime(&mut sum, entry, (!signs >> 7).into());
                }
            }
            if pass > 0 {
                formulas.double(&mut sum);
            }
        }
        formulas.finish(&sum)
    });
    let even = products.iter().filter(|(_, scalar)| scalar.0.0[0] & 1 == 0);
    even.fold(odd, |sum, (comb, _)| sum.add(&comb.opposite))
}
