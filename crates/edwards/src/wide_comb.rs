//! Multiplying a public point that has a large table, by a public scalar.
//!
//! This is Hamburg's signed comb ("Fast and compact elliptic-curve cryptography", section 3.3). An
//! odd scalar is a sum of ±2^i, and one entry covers eight of those terms, a byte apart. Each 64-bit
//! word has its own row, so a product takes 32 additions and 7 doublings, and the rows fill the lanes.

use core::hint::black_box;

use saltflat_field25519::internal::{Backend, outline, with_lanes};

use crate::{
    comb::mul_base,
    formulas::{Completed, NIELS_IDENTITY, Niels, NielsEntry},
    multiples,
    point::Point,
    scalar::Scalar,
    tables::BASE_WIDE_COMB,
};

/// A point's table of 48 KiB, as [`multiples::wide_comb`] lays it out.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub struct WideComb {
    pub(crate) rows: [[NielsEntry; 128]; 4],
    pub(crate) opposite: Point,
}

/// For each pass and row, the signs of its eight terms: a set bit is a plus.
type Signs = [[u8; 4]; 8];

impl WideComb {
    /// Computes the table.
    #[inline]
    pub fn new(point: &Point) -> Self {
        let mut comb = Self { rows: [[NIELS_IDENTITY; 128]; 4], opposite: point.neg() };
        multiples::fill(comb.rows.as_flattened_mut(), multiples::wide_comb(point));
        comb
    }

    /// `base`·B + `own`·(this point).
    pub fn double_base_mul_vartime(&self, base: &Scalar, own: &Scalar) -> Point {
        with_lanes!(|backend| self.double_base_mul_on(backend, base, own))
    }

    pub(crate) fn double_base_mul_on<B: Backend>(
        &self,
        backend: B,
        base: &Scalar,
        own: &Scalar,
    ) -> Point {
        match BASE_WIDE_COMB {
            Some(base_comb) => sum_vartime(backend, [(base_comb, base), (self, own)]),
            None => sum_vartime(backend, [(self, own)]).add(&mul_base(base)),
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

fn sum_vartime<B: Backend, const N: usize>(
    backend: B,
    products: [(&WideComb, &Scalar); N],
) -> Point {
    let all_signs = products.map(|(comb, scalar)| comb.signs_vartime(scalar));
    let odd = outline!(backend, {
        let mut sum = Completed::identity(backend);
        for pass in (0..8).rev() {
            for (i, ((comb, _), signs)) in products.iter().zip(&all_signs).enumerate() {
                for (group, signs) in signs[pass].chunks_exact(B::LANES).enumerate() {
                    let negative = signs.iter().rfold(0, |bits, s| bits << 1 | u32::from(!s >> 7));
                    let entry = |lane| comb.entry_vartime(group * B::LANES + lane, signs[lane]);
                    let addend = Niels::load_vartime(backend, entry, negative);
                    match (pass, i, group) {
                        (7, 0, 0) => sum = Completed::from_niels(&addend),
                        _ => sum.add_niels(&addend),
                    }
                }
            }
            if pass > 0 {
                sum.double();
            }
        }
        sum.total()
    });
    let even = products.iter().filter(|(_, scalar)| scalar.0.0[0] & 1 == 0);
    even.fold(odd, |sum, (comb, _)| sum.add(&comb.opposite))
}
