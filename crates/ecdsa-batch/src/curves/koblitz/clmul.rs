//! Products of polynomials over GF(2), with the CPU's carry-less multiplication where it has one.

/// The low and the high half of a product.
type Wide<const N: usize> = [[u64; N]; 2];

#[inline(always)]
pub fn product<const N: usize>(a: &[u64; N], b: &[u64; N]) -> Wide<N> {
    #[cfg(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    ))]
    if let Some(_token) = saltflat_base::internal::Cpu::carryless() {
        // SAFETY: the token proves the one feature that the function enables.
        return unsafe { hardware::product(a, b) };
    }
    schoolbook(a, b, portable)
}

#[inline(always)]
pub fn square<const N: usize>(a: &[u64; N]) -> Wide<N> {
    #[cfg(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    ))]
    if let Some(_token) = saltflat_base::internal::Cpu::carryless() {
        // SAFETY: the token proves the one feature that the function enables.
        return unsafe { hardware::square(a) };
    }
    diagonal(a, spread)
}

#[inline(always)]
fn schoolbook<const N: usize>(
    a: &[u64; N],
    b: &[u64; N],
    multiply: impl Fn(u64, u64) -> u128,
) -> Wide<N> {
    let mut wide = [[0; N]; 2];
    let words = wide.as_flattened_mut();
    for (i, &a) in a.iter().enumerate() {
        for (j, &b) in b.iter().enumerate() {
            let part = multiply(a, b);
            words[i + j] ^= part as u64;
            words[i + j + 1] ^= (part >> 64) as u64;
        }
    }
    wide
}

/// Squares word by word. In characteristic 2 the cross terms, which come in pairs, cancel.
#[inline(always)]
fn diagonal<const N: usize>(a: &[u64; N], square: impl Fn(u64) -> u128) -> Wide<N> {
    let mut wide = [[0; N]; 2];
    for (words, &a) in wide.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(a) {
        let part = square(a);
        *words = [part as u64, (part >> 64) as u64];
    }
    wide
}

/// Four bits of `b` at a time, from a table of the multiples of `a`.
#[inline(never)]
fn portable(a: u64, b: u64) -> u128 {
    let mut table = [0; 16];
    for i in 1..16 {
        table[i] = (table[i / 2] << 1) ^ if i % 2 == 1 { u128::from(a) } else { 0 };
    }
    (0..16).rev().fold(0, |sum, i| (sum << 4) ^ table[(b >> (4 * i)) as usize % 16])
}

/// The square of a word, which moves bit i to bit 2i.
#[inline(never)]
fn spread(a: u64) -> u128 {
    let widen = |bits: u128, gap: u32| (bits | (bits << gap)) & (u128::MAX / ((1 << gap) + 1));
    [32, 16, 8, 4, 2, 1].into_iter().fold(a.into(), widen)
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod hardware {
    use core::arch::x86_64::*;

    use super::Wide;

    #[inline]
    #[target_feature(enable = "pclmulqdq")]
    fn multiply(a: u64, b: u64) -> __m128i {
        _mm_clmulepi64_si128::<0>(_mm_cvtsi64_si128(a as i64), _mm_cvtsi64_si128(b as i64))
    }

    #[inline]
    #[target_feature(enable = "pclmulqdq")]
    fn to_integer(vector: __m128i) -> u128 {
        let [low, high] = [vector, _mm_srli_si128::<8>(vector)];
        u128::from(_mm_cvtsi128_si64(low) as u64) | (_mm_cvtsi128_si64(high) as u128) << 64
    }

    /// Sums the products of equal weight in vector registers first, since moving one to the integer
    /// registers costs more than computing it.
    #[target_feature(enable = "pclmulqdq")]
    pub fn product<const N: usize>(a: &[u64; N], b: &[u64; N]) -> Wide<N> {
        let mut columns = [[_mm_setzero_si128(); N]; 2];
        let columns = columns.as_flattened_mut();
        for i in 0..N {
            for j in 0..N {
                columns[i + j] = _mm_xor_si128(columns[i + j], multiply(a[i], b[j]));
            }
        }
        let (mut wide, mut carry) = ([[0; N]; 2], 0);
        for (word, &column) in wide.as_flattened_mut().iter_mut().zip(&*columns) {
            let column = to_integer(column);
            (*word, carry) = (column as u64 ^ carry, (column >> 64) as u64);
        }
        wide
    }

    #[target_feature(enable = "pclmulqdq")]
    pub fn square<const N: usize>(a: &[u64; N]) -> Wide<N> {
        super::diagonal(a, |word| to_integer(multiply(word, word)))
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod hardware {
    use core::arch::aarch64::vmull_p64;

    use super::Wide;

    // PMULL comes with the AES instructions.
    #[target_feature(enable = "aes")]
    pub fn product<const N: usize>(a: &[u64; N], b: &[u64; N]) -> Wide<N> {
        super::schoolbook(a, b, |a, b| vmull_p64(a, b))
    }

    #[target_feature(enable = "aes")]
    pub fn square<const N: usize>(a: &[u64; N]) -> Wide<N> {
        super::diagonal(a, |word| vmull_p64(word, word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_and_the_chosen_code_match_the_definition() {
        let bit_by_bit = |a: u64, b: u64| {
            (0..64).filter(|i| (b >> i) & 1 == 1).fold(0, |sum, i| sum ^ (u128::from(a) << i))
        };
        let mut random = testkit::Seeded(1);
        for round in 0..50 {
            let mut word = || if round == 0 { u64::MAX } else { random.word() };
            let [a, b] = [(); 2].map(|()| [(); 9].map(|()| word()));
            let (expected, squared) =
                (schoolbook(&a, &b, bit_by_bit), schoolbook(&a, &a, bit_by_bit));
            assert_eq!([product(&a, &b), schoolbook(&a, &b, portable)], [expected; 2]);
            assert_eq!([square(&a), diagonal(&a, spread)], [squared; 2]);
        }
    }
}
