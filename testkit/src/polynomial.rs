//! Polynomials in bounded integer unknowns, on which proofs run the real code.

use std::collections::BTreeMap;
use std::ops::{Add, Mul, Sub};
use std::sync::atomic::{AtomicUsize, Ordering};

pub use num_bigint::BigInt;
use num_bigint::BigUint;

/// An integer of which only the range is known.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Unknown {
    name: usize,
    range: [BigInt; 2],
}

/// Each product of unknowns, sorted, with its coefficient, which is not zero.
type Terms = BTreeMap<Vec<&'static Unknown>, BigInt>;

/// A polynomial. Lanes must be `Copy`, so it is never freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polynomial(&'static Terms);

impl Polynomial {
    fn sum_of(terms: impl IntoIterator<Item = (Vec<&'static Unknown>, BigInt)>) -> Self {
        let mut sum = Terms::new();
        for (product, coefficient) in terms {
            *sum.entry(product).or_default() += coefficient;
        }
        sum.retain(|_, coefficient| *coefficient != BigInt::ZERO);
        Self(Box::leak(Box::new(sum)))
    }

    fn scaled(self, scale: impl Fn(&BigInt) -> BigInt) -> Self {
        Self::sum_of(self.0.iter().map(|(product, factor)| (product.clone(), scale(factor))))
    }

    /// A constant.
    pub fn constant(value: impl Into<BigInt>) -> Self {
        Self::sum_of([(Vec::new(), value.into())])
    }

    /// A new unknown, from `low` to `high`.
    pub fn unknown(low: impl Into<BigInt>, high: impl Into<BigInt>) -> Self {
        static NAMES: AtomicUsize = AtomicUsize::new(0);
        let name = NAMES.fetch_add(1, Ordering::Relaxed);
        let unknown = Box::leak(Box::new(Unknown { name, range: [low.into(), high.into()] }));
        Self::sum_of([(vec![&*unknown], 1.into())])
    }

    /// The product with 2^`exponent`. If that is negative, the coefficients must allow it.
    #[must_use]
    pub fn shifted(self, exponent: i32) -> Self {
        let count = exponent.unsigned_abs();
        self.scaled(|coefficient| {
            assert!(exponent >= 0 || coefficient.trailing_zeros() >= Some(count.into()));
            if exponent >= 0 { coefficient << count } else { coefficient >> count }
        })
    }

    /// Bounds on its value, from below and from above.
    pub fn range(self) -> [BigInt; 2] {
        let times = |[a, b]: [BigInt; 2], [c, d]: &[BigInt; 2]| {
            let mut corners = [&a * c, a * d, &b * c, b * d];
            corners.sort();
            let [low, _, _, high] = corners;
            [low, high]
        };
        self.0.iter().fold(Default::default(), |[low, high], (product, coefficient)| {
            let start = [coefficient.clone(), coefficient.clone()];
            let [least, most] = product.iter().fold(start, |range, it| times(range, &it.range));
            [low + least, high + most]
        })
    }

    /// Whether every coefficient, and so every value, is a multiple of `modulus`.
    pub fn is_multiple_of(self, modulus: &BigUint) -> bool {
        self.0.values().all(|coefficient| coefficient.magnitude() % modulus == BigUint::ZERO)
    }
}

impl Add for Polynomial {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::sum_of(self.0.clone().into_iter().chain(other.0.clone()))
    }
}

impl Sub for Polynomial {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(other.scaled(|coefficient| -coefficient))
    }
}

impl Mul for Polynomial {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::sum_of(self.0.iter().flat_map(|(left, a)| {
            other.0.iter().map(move |(right, b)| {
                let mut product = [&left[..], right].concat();
                product.sort();
                (product, a * b)
            })
        }))
    }
}

impl std::iter::Sum for Polynomial {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::constant(0), Add::add)
    }
}
