//! The columns of a product in radix 2^25.5, in 75 multiplications instead of 100.
//!
//! The even limbs and the odd limbs are each a number in radix 2^51. So a·b is Eₐ·E_b + 2^52·Oₐ·O_b
//! in the even columns, and in the odd ones the cross terms, which Karatsuba gets from one product.

use super::radix25::{Lanes, five, ten};

/// The same numbers as `Radix25::columns`. On the way, sums and `sub` may wrap around 2^64.
#[inline(always)]
pub fn columns<L: Lanes>(
    v: L,
    a: &[L::Narrow; 10],
    b: &[L::Narrow; 10],
    sub: impl Fn(L::Wide, L::Wide) -> L::Wide,
) -> [L::Wide; 10] {
    let sums = [five!(|i| v.add(a[2 * i], a[2 * i + 1])), five!(|i| v.add(b[2 * i], b[2 * i + 1]))];
    let both = half::<L, false>(v, &sums[0], &sums[1]);
    let odd = half::<L, true>(
        v,
        &five!(|i| v.operand(&a[2 * i + 1])),
        &five!(|i| v.operand(&b[2 * i + 1])),
    );
    let even =
        half::<L, true>(v, &five!(|i| v.operand(&a[2 * i])), &five!(|i| v.operand(&b[2 * i])));
    ten!(|i| {
        let k = i / 2;
        if i % 2 == 1 {
            sub(sub(both[k], odd[k]), even[k])
        } else {
            let below = v.shl(odd[(k + 4) % 5], 1);
            v.add_wide(even[k], if k == 0 { v.times_19_wide(below) } else { below })
        }
    })
}

/// Five limbs times five. `SMALL` says that 19 times a limb of y fits 32 bits, as a sum's does not.
#[inline(always)]
fn half<L: Lanes, const SMALL: bool>(v: L, x: &[L::Narrow; 5], y: &[L::Narrow; 5]) -> [L::Wide; 5] {
    let wrapped = five!(|j| if SMALL && j > 0 { v.times_19(y[j]) } else { y[j] });
    let mut columns = [v.widen(x[0]); 10];
    unroll!(i in [0, 1, 2, 3, 4] {
        unroll!(j in [0, 1, 2, 3, 4] {
            let (k, right) = if SMALL && i + j >= 5 { (i + j - 5, wrapped[j]) } else { (i + j, y[j]) };
            let first = i == 0 || (j == 4 && !SMALL);
            columns[k] = if first { v.mul(x[i], right) } else { v.mul_add(columns[k], x[i], right) };
        });
    });
    five!(|k| {
        v.settled(if SMALL || k == 4 {
            columns[k]
        } else {
            v.add_wide(columns[k], v.times_19_wide(columns[k + 5]))
        })
    })
}

/// Both ways are bilinear modulo 2^64, so agreeing on each pair of single limbs, they always agree.
#[test]
fn the_columns_are_the_usual_ones() {
    use super::{radix25::Radix25, scalar32::Scalar32};

    let unit = |at| ten!(|i| u32::from(i == at));
    for (a, b) in (0..100).map(|n| (unit(n / 10), unit(n % 10))) {
        assert_eq!(columns(Scalar32, &a, &b, |a, b| a - b), Radix25(Scalar32).columns(&a, &b));
    }
}
