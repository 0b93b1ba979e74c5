//! Constant-time inversion by division steps (Bernstein and Yang, "Fast constant-time gcd
//! computation and modular inversion"), started at δ = 1/2.
//!
//! From f = m, the modulus, and g = x, each step keeps f odd and halves g. After 590 steps g is 0 and f is ±1,
//! for any x below a 256-bit modulus (Wuille's bound for this δ). Alongside, d and e keep
//! f ≡ d·x and g ≡ e·x, so ±d is the inverse.

use saltflat_base::internal::{Row, mul_wide, unroll};

use super::divsteps::{self, sign_mask};

/// Whether [`invert`] takes constant time on this target. It needs long products, and 128-bit sums.
///
/// With 32-bit registers and no carry flag, as on RV32 and MIPS, the compiler finds the carry between
/// a sum's halves by comparing 64-bit numbers, and compares those with a branch. It does that only as
/// it chooses instructions, so no barrier in the source can prevent it.
pub const IS_CONSTANT_TIME: bool = !cfg!(short_mul)
    && cfg!(any(
        target_pointer_width = "64",
        target_arch = "arm",
        target_arch = "x86",
        target_family = "wasm",
        not(word32),
    ));

/// A signed number in radix 2^60. The top limb carries the sign; the others are in `0..2^60`.
type Signed = [i64; 5];
/// The rows that give the next f and the next g from (f, g), scaled by 2^steps.
type Matrix = [[i64; 2]; 2];

const LOW_60: i64 = (1 << 60) - 1;

/// An odd prime m = 2^n + c, where n is from 241 to 255 and |c| is below 2^200.
pub trait Modulus {
    /// In radix 2^60. The first four are c, and have its sign.
    const LIMBS: [i64; 5];
    /// −1/m modulo 2^64. Each of Newton's steps doubles the correct bits.
    const MINUS_INVERSE: i64 = {
        let mut inverse: i64 = 1;
        while inverse.wrapping_mul(Self::LIMBS[0]) != 1 {
            inverse =
                inverse.wrapping_mul(2_i64.wrapping_sub(inverse.wrapping_mul(Self::LIMBS[0])));
        }
        inverse.wrapping_neg()
    };
}

/// 1/x for an x below m, or 0 for 0. The result is not fully reduced: it is below 2^n + 27·|c| if c is
/// negative, and else below 2m.
pub fn invert<M: Modulus>(x: &Row) -> Row {
    let (mut f, mut g) = (add_multiple::<M>(&[0; 5], 1), split(x));
    let (mut d, mut e) = ([0; 5], [1, 0, 0, 0, 0]);
    let mut zeta = -1;
    for _ in 0..10 {
        let [f_row, g_row] = sixty_steps(&mut zeta, f[0], g[0]);
        (f, g) = (combine::<M, false>(f_row, &f, &g), combine::<M, false>(g_row, &f, &g));
        (d, e) = (combine::<M, true>(f_row, &d, &e), combine::<M, true>(g_row, &d, &e));
    }
    join::<M>(&d, sign_mask(f[4]))
}

/// a·b. With 32-bit words the compiler would call a helper, which need not take constant time.
#[inline(always)]
fn product(a: i64, b: i64) -> i128 {
    if cfg!(word32) { product_by_halves(a, b) } else { i128::from(a) * i128::from(b) }
}

/// Read as unsigned, a negative factor is 2^64 too large, which adds 2^64 times the other.
fn product_by_halves(a: i64, b: i64) -> i128 {
    let part = |i: u32, j: u32| i128::from(mul_wide((a >> i) as u32, (b >> j) as u32));
    let excess = (sign_mask(a) & b).wrapping_add(sign_mask(b) & a);
    let high = (part(32, 32) - i128::from(excess)) << 64;
    high.wrapping_add(part(0, 0) + ((part(0, 32) + part(32, 0)) << 32))
}

/// Sixty steps depend only on the low sixty bits of f and g.
#[inline(always)]
fn sixty_steps(zeta: &mut i64, mut f: i64, mut g: i64) -> Matrix {
    let dot =
        |row: [i64; 2], a: i64, b: i64| row[0].wrapping_mul(a).wrapping_add(row[1].wrapping_mul(b));
    let mut total = [[1, 0], [0, 1]];
    for _ in 0..3 {
        let [top, bottom] = twenty_steps(zeta, f, g);
        (f, g) = (dot(top, f, g) >> 20, dot(bottom, f, g) >> 20);
        let [[u, v], [q, r]] = total;
        total = [[dot(top, u, q), dot(top, v, r)], [dot(bottom, u, q), dot(bottom, v, r)]];
    }
    total
}

/// The matrix of twenty steps.
///
/// A step does the same to a value and to its matrix row, so one word holds all three, in signed
/// fields of 21 bits. A row's entries sum to at most 2^20 in size, and only a starting row reaches
/// that in one entry (or the matrix would be singular), so the negated rows just fit.
#[inline(always)]
fn twenty_steps(zeta: &mut i64, f: i64, g: i64) -> Matrix {
    let words = [(f & 0xf_ffff) - (1 << (21 + 20)), (g & 0xf_ffff) - (1 << (42 + 20)), *zeta];
    let [f, g, next] = divsteps::twenty(words);
    *zeta = next;
    let row = |word: i64| {
        let entries = (word + (1 << 20)) >> 21;
        let first = entries << 43 >> 43;
        [-first, (first - entries) >> 21]
    };
    [row(f), row(g)]
}

/// (u·a + v·b)/2^60: an exact division, or with `MODULAR` one modulo m.
///
/// |u| + |v| ≤ 2^60, so the modular result is at most m larger in size than a or b.
#[inline(always)]
fn combine<M: Modulus, const MODULAR: bool>([u, v]: [i64; 2], a: &Signed, b: &Signed) -> Signed {
    let column = |i: usize| product(u, a[i]) + product(v, b[i]);
    let mut sum = column(0);
    // Adding k·m clears the low limb.
    let k = if MODULAR { (sum as i64).wrapping_mul(M::MINUS_INVERSE) & LOW_60 } else { 0 };
    let multiple = |i: usize| product(k, M::LIMBS[i]);
    sum += multiple(0);
    debug_assert_eq!(sum as i64 & LOW_60, 0);
    let mut out = [0; 5];
    unroll!(i in [1, 2, 3, 4] {
        sum = (sum >> 60) + column(i) + multiple(i);
        out[i - 1] = sum as i64 & LOW_60;
    });
    out[4] = (sum >> 60) as i64;
    out
}

/// A number's limbs in radix 2^60.
pub const fn split(&[a, b, c, d]: &Row) -> [i64; 5] {
    const fn limb(bits: u64) -> i64 {
        bits as i64 & LOW_60
    }
    [
        limb(a),
        limb(a >> 60 | b << 4),
        limb(b >> 56 | c << 8),
        limb(c >> 52 | d << 12),
        limb(d >> 48),
    ]
}

/// Packs `value`, which is below 11m in size, negated if `negate` is all ones.
#[inline(always)]
fn join<M: Modulus>(value: &Signed, negate: i64) -> Row {
    let positive = add_multiple::<M>(&value.map(|limb| (limb ^ negate) - negate), 16);
    // That is k·2^n + rest with k from 4 to 27, and taking k·m away leaves rest − k·c. If c is
    // positive that could be negative, so one m stays.
    let k = positive[4] >> M::LIMBS[4].ilog2();
    let least = add_multiple::<M>(&positive, i64::from(M::LIMBS[0] > 0) - k);
    let [a, b, c, d, e] = least.map(|limb| limb as u64);
    [a | b << 60, b >> 4 | c << 56, c >> 8 | d << 52, d >> 12 | e << 48]
}

/// value + k·m, with its limbs carried.
#[inline(always)]
fn add_multiple<M: Modulus>(value: &Signed, k: i64) -> Signed {
    let (mut out, mut sum) = ([0; 5], 0);
    unroll!(i in [0, 1, 2, 3, 4] {
        sum = (sum >> 60) + i128::from(value[i]) + product(k, M::LIMBS[i]);
        out[i] = if i < 4 { sum as i64 & LOW_60 } else { sum as i64 };
    });
    out
}

#[test]
fn halves_give_the_signed_product() {
    let edges =
        [0, 1, -1, 1 << 31, -1 << 32, LOW_60, -1 << 60, 0x1234_5678_9abc_def1, i64::MIN, i64::MAX];
    for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
        assert_eq!(product_by_halves(a, b), i128::from(a) * i128::from(b));
    }
}
