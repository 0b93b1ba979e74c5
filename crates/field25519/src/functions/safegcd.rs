//! Constant-time inversion by division steps (Bernstein and Yang, "Fast constant-time gcd
//! computation and modular inversion"), started at δ = 1/2.
//!
//! From f = p and g = x, each step keeps f odd and halves g. After 590 steps g is 0 and f is ±1,
//! for any x below a 256-bit modulus (Wuille's bound for this δ). Alongside, d and e keep
//! f ≡ d·x and g ≡ e·x, so ±d is the inverse.

use saltflat_base::internal::{barrier, mask, unroll};

use crate::element::Packed;

/// A signed number in radix 2^60. The top limb carries the sign; the others are in `0..2^60`.
type Signed = [i64; 5];
/// The rows that give the next f and the next g from (f, g), scaled by 2^steps.
type Matrix = [[i64; 2]; 2];

const LOW_60: i64 = (1 << 60) - 1;
/// 1/19 modulo 2^60.
const INVERSE_19: i64 = 0x06bc_a1af_286b_ca1b;

/// 1/x, or 0 for 0.
pub fn invert(x: &Packed) -> Packed {
    let mut f = split(&Packed::new(u128::MAX >> 1, u128::MAX - 18));
    let mut g = split(&x.reduced());
    let (mut d, mut e) = ([0; 5], [1, 0, 0, 0, 0]);
    let mut zeta = -1;
    for _ in 0..10 {
        let [f_row, g_row] = sixty_steps(&mut zeta, f[0], g[0]);
        (f, g) = (combine::<false>(f_row, &f, &g), combine::<false>(g_row, &f, &g));
        (d, e) = (combine::<true>(f_row, &d, &e), combine::<true>(g_row, &d, &e));
    }
    join(&d, sign_mask(f[4]))
}

#[inline(always)]
fn sign_mask(value: i64) -> i64 {
    barrier((value >> 63) as u64) as i64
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

/// Twenty steps, with ζ = −δ − 1/2.
///
/// A step does the same to a value and to its matrix row, so one word holds all three, in signed
/// fields of 21 bits. A row's entries sum to at most 2^20 in size, and only a starting row reaches
/// that in one entry (or the matrix would be singular), so the negated rows just fit.
#[inline(always)]
fn twenty_steps(zeta: &mut i64, f: i64, g: i64) -> Matrix {
    let mut f = (f & 0xf_ffff) - (1 << (21 + 20));
    let mut g = (g & 0xf_ffff) - (1 << (42 + 20));
    for _ in 0..20 {
        let positive = sign_mask(*zeta);
        let odd = mask(g as u32) as i64;
        let swap = positive & odd;
        let addend = ((f ^ positive) - positive) & odd;
        f ^= (f ^ g) & swap;
        g = (g + addend) >> 1;
        *zeta = (*zeta ^ swap) - 1;
    }
    let row = |word: i64| {
        let entries = (word + (1 << 20)) >> 21;
        let first = entries << 43 >> 43;
        [-first, (first - entries) >> 21]
    };
    [row(f), row(g)]
}

/// (u·a + v·b)/2^60: an exact division, or with `MODULAR` one modulo p.
///
/// |u| + |v| ≤ 2^60, so the modular result is at most p larger in size than a or b.
#[inline(always)]
fn combine<const MODULAR: bool>([u, v]: [i64; 2], a: &Signed, b: &Signed) -> Signed {
    let column = |i: usize| i128::from(u) * i128::from(a[i]) + i128::from(v) * i128::from(b[i]);
    let mut sum = column(0);
    // Adding m·p = m·2^255 − 19m clears the low limb.
    let m = if MODULAR { (sum as i64).wrapping_mul(INVERSE_19) & LOW_60 } else { 0 };
    sum -= 19 * i128::from(m);
    debug_assert_eq!(sum as i64 & LOW_60, 0);
    let mut out = [0; 5];
    unroll!(i in [1, 2, 3, 4] {
        sum = (sum >> 60) + column(i) + if i == 4 { i128::from(m) << 15 } else { 0 };
        out[i - 1] = sum as i64 & LOW_60;
    });
    out[4] = (sum >> 60) as i64;
    out
}

fn split(&Packed([a, b, c, d]): &Packed) -> Signed {
    [a, a >> 60 | b << 4, b >> 56 | c << 8, c >> 52 | d << 12, d >> 48].map(|w| w as i64 & LOW_60)
}

/// Packs `value`, which is below 11p in size, negated if `negate` is all ones.
fn join(value: &Signed, negate: i64) -> Packed {
    let mut limbs = value.map(|limb| (limb ^ negate) - negate);
    // Adding 16p makes it positive. Then each multiple of 2^255 is traded for 19.
    limbs[4] += 16 << 15;
    limbs[0] -= 16 * 19;
    carry(&mut limbs);
    limbs[0] += 19 * (limbs[4] >> 15);
    limbs[4] &= (1 << 15) - 1;
    carry(&mut limbs);
    let [a, b, c, d, e] = limbs.map(|limb| limb as u64);
    Packed([a | b << 60, b >> 4 | c << 56, c >> 8 | d << 52, d >> 12 | e << 48])
}

fn carry(limbs: &mut Signed) {
    for i in 0..4 {
        limbs[i + 1] += limbs[i] >> 60;
        limbs[i] &= LOW_60;
    }
}
