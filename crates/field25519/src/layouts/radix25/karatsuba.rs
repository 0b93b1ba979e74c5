//! The columns of a product in radix 2^25.5, in 75 multiplications instead of 100.
//!
//! The even limbs of a are a number E in radix 2^51, and the odd limbs a number O, with
//! a = E + 2^26·O. Likewise b = E′ + 2^26·O′. Then
//!
//! ```text
//! a·b = (E·E′ + 2^52·O·O′) + 2^26·((E + O)·(E′ + O′) − E·E′ − O·O′),
//! ```
//!
//! three products of five limbs by five. The first bracket fills the even columns, where 2^52 is
//! one place up and doubled. The second fills the odd ones.

use saltflat_base::internal::{Multiplier32, unroll};

/// The same numbers as `Radix25::columns`. On the way, sums and differences may wrap around 2^64.
#[inline(always)]
pub fn columns<L: Multiplier32>(v: L, a: &[L::Narrow; 10], b: &[L::Narrow; 10]) -> [L::Vector; 10] {
    let sums = [
        five!(|i| v.add_narrow(a[2 * i], a[2 * i + 1])),
        five!(|i| v.add_narrow(b[2 * i], b[2 * i + 1])),
    ];
    let both = half::<L, false>(v, &sums[0], &sums[1]);
    let odd = half::<L, true>(
        v,
        &five!(|i| v.reread(&a[2 * i + 1])),
        &five!(|i| v.reread(&b[2 * i + 1])),
    );
    let even = half::<L, true>(v, &five!(|i| v.reread(&a[2 * i])), &five!(|i| v.reread(&b[2 * i])));
    ten!(|i| {
        let k = i / 2;
        if i % 2 == 1 {
            v.sub(v.sub(both[k], odd[k]), even[k])
        } else {
            let below = v.shl(odd[(k + 4) % 5], 1);
            v.add(even[k], if k == 0 { v.times_19(below) } else { below })
        }
    })
}

/// Five limbs times five, with the upper columns brought down times 19. If `SMALL`, 19 times a limb
/// of y fits 32 bits, and y is scaled beforehand. A sum of two limbs is too large for that.
#[inline(always)]
fn half<L: Multiplier32, const SMALL: bool>(
    v: L,
    x: &[L::Narrow; 5],
    y: &[L::Narrow; 5],
) -> [L::Vector; 5] {
    let wrapped = five!(|j| if SMALL && j > 0 { v.times_19_narrow(y[j]) } else { y[j] });
    let mut columns = [v.widen(x[0]); 10];
    unroll!(i in [0, 1, 2, 3, 4] {
        unroll!(j in [0, 1, 2, 3, 4] {
            let (k, right) = if SMALL && i + j >= 5 { (i + j - 5, wrapped[j]) } else { (i + j, y[j]) };
            let first = i == 0 || (j == 4 && !SMALL);
            columns[k] = if first { v.mul(x[i], right) } else { v.mul_add(columns[k], x[i], right) };
        });
    });
    five!(|k| {
        v.compute_now(if SMALL || k == 4 {
            columns[k]
        } else {
            v.add(columns[k], v.times_19(columns[k + 5]))
        })
    })
}

/// Both ways are bilinear modulo 2^64, so agreeing on each pair of single limbs, they always agree.
#[test]
fn the_columns_are_the_usual_ones() {
    use saltflat_base::internal::OneLane;

    use super::Radix25;

    let unit = |at| ten!(|i| u32::from(i == at));
    for (a, b) in (0..100).map(|n| (unit(n / 10), unit(n % 10))) {
        assert_eq!(columns(OneLane, &a, &b), Radix25(OneLane).columns(&a, &b));
    }
}
