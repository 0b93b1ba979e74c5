//! Polynomials in bounded integer unknowns, on which proofs run the real code.

mod bounds;
mod quotients;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::marker::PhantomData;
use std::ops::{Add, Mul, Sub};
use std::rc::Rc;

pub use num_bigint::BigInt;
use num_bigint::BigUint;

/// The least and the greatest value.
pub type Interval = [BigInt; 2];

/// Each product of unknowns, sorted, with its coefficient, which is not zero.
type Terms = BTreeMap<Vec<usize>, BigInt>;

struct Unknown {
    range: Interval,
    /// If it is ⌊x/2^k⌋: x, in earlier unknowns, and k.
    quotient_of: Option<(Polynomial, u32)>,
}

/// All that one thread knows. Equal polynomials share an entry, and so what is known of their range.
#[derive(Default)]
struct Store {
    unknowns: Vec<Unknown>,
    entries: Vec<(Rc<Terms>, Interval)>,
    places: HashMap<Rc<Terms>, Polynomial>,
    quotients: HashMap<(Polynomial, u32), Polynomial>,
}

thread_local!(static STORE: RefCell<Store> = RefCell::default());

/// A polynomial. Lanes must be `Copy`, so this is a place in the store of the thread that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Polynomial(usize, PhantomData<*const ()>);

fn product_range([a, b]: &Interval, [c, d]: &Interval) -> Interval {
    let mut corners = [a * c, a * d, b * c, b * d];
    corners.sort();
    let [low, _, _, high] = corners;
    [low, high]
}

impl Store {
    /// The sum of the ranges of the terms.
    fn range_of(&self, terms: &Terms) -> Interval {
        terms.iter().fold(Interval::default(), |[low, high], (product, coefficient)| {
            let start = [coefficient.clone(), coefficient.clone()];
            let times = |range, &name: &usize| product_range(&range, &self.unknowns[name].range);
            let [least, most] = product.iter().fold(start, times);
            [low + least, high + most]
        })
    }
}

impl Polynomial {
    fn sum_of(terms: impl IntoIterator<Item = (Vec<usize>, BigInt)>) -> Self {
        let mut sum = Terms::new();
        for (product, coefficient) in terms {
            *sum.entry(product).or_default() += coefficient;
        }
        sum.retain(|_, coefficient| *coefficient != BigInt::ZERO);
        STORE.with_borrow_mut(|store| {
            if let Some(&known) = store.places.get(&sum) {
                return known;
            }
            let (new, range, sum) =
                (Self(store.entries.len(), PhantomData), store.range_of(&sum), Rc::new(sum));
            store.entries.push((sum.clone(), range));
            store.places.insert(sum, new);
            new
        })
    }

    fn terms(self) -> Rc<Terms> {
        STORE.with_borrow(|store| store.entries[self.0].0.clone())
    }

    /// Records a range that its value is known to lie in.
    fn within(self, [low, high]: Interval) -> Self {
        STORE.with_borrow_mut(|store| {
            let [least, most] = &mut store.entries[self.0].1;
            (*least, *most) = (low.max(least.clone()), high.min(most.clone()));
        });
        self
    }

    fn new_unknown(unknown: Unknown) -> Self {
        let name = STORE.with_borrow_mut(|store| {
            store.unknowns.push(unknown);
            store.unknowns.len() - 1
        });
        Self::sum_of([(vec![name], 1.into())])
    }

    /// A constant.
    pub fn constant(value: impl Into<BigInt>) -> Self {
        Self::sum_of([(Vec::new(), value.into())])
    }

    /// A new unknown, from `low` to `high`.
    pub fn unknown(low: impl Into<BigInt>, high: impl Into<BigInt>) -> Self {
        Self::new_unknown(Unknown { range: [low.into(), high.into()], quotient_of: None })
    }

    /// The product with 2^`exponent`. If that is negative, the coefficients must allow it.
    #[must_use]
    pub fn shifted(self, exponent: i32) -> Self {
        let count = exponent.unsigned_abs();
        let shift = |value: &BigInt| if exponent >= 0 { value << count } else { value >> count };
        assert!(exponent >= 0 || self.trailing_zeros() >= count);
        let terms = self.terms();
        let terms =
            terms.iter().map(|(product, coefficient)| (product.clone(), shift(coefficient)));
        Self::sum_of(terms).within(self.range().each_ref().map(shift))
    }

    /// The exponent of a power of two that divides every value.
    pub fn trailing_zeros(self) -> u32 {
        self.terms()
            .values()
            .filter_map(BigInt::trailing_zeros)
            .min()
            .map_or(u32::MAX, |n| n as u32)
    }

    /// Bounds on its value, from those of the operands that it came from.
    pub fn range(self) -> Interval {
        STORE.with_borrow(|store| store.entries[self.0].1.clone())
    }

    /// Its value, if it can have only one.
    pub fn value(self) -> Option<BigInt> {
        let [low, high] = self.range();
        (low == high).then_some(low)
    }

    /// Whether every coefficient, and so every value, is a multiple of `modulus`.
    pub fn is_multiple_of(self, modulus: &BigUint) -> bool {
        self.terms().values().all(|coefficient| coefficient.magnitude() % modulus == BigUint::ZERO)
    }
}

impl Default for Polynomial {
    fn default() -> Self {
        Self::constant(0)
    }
}

impl Add for Polynomial {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let ([a, b], [c, d]) = (self.range(), other.range());
        let terms = [self, other].into_iter().flat_map(|each| Rc::unwrap_or_clone(each.terms()));
        Self::sum_of(terms).within([a + c, b + d])
    }
}

impl Sub for Polynomial {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(other.mul(Self::constant(-1)))
    }
}

impl Mul for Polynomial {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (left, right) = (self.terms(), other.terms());
        let terms = left.iter().flat_map(|(left, a)| {
            right.iter().map(move |(right, b)| {
                let mut product = [&left[..], right].concat();
                product.sort_unstable();
                (product, a * b)
            })
        });
        Self::sum_of(terms).within(product_range(&self.range(), &other.range()))
    }
}

impl std::iter::Sum for Polynomial {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}
