//! Rows whose one peer is curve25519-dalek.

use curve25519_dalek::{self as dalek, edwards::CompressedEdwardsY};
use saltflat::edwards::{EdwardsPoint, Scalar};

use crate::inputs::ROTATION;
use crate::row::Row;

/// A value that both libraries have.
pub trait Shared: PartialEq + 'static {
    type Dalek: PartialEq;

    fn for_dalek(&self) -> Self::Dalek;
}

impl Shared for Scalar {
    type Dalek = dalek::Scalar;

    fn for_dalek(&self) -> dalek::Scalar {
        dalek::Scalar::from_bytes_mod_order(self.to_bytes())
    }
}

impl Shared for EdwardsPoint {
    type Dalek = dalek::EdwardsPoint;

    fn for_dalek(&self) -> dalek::EdwardsPoint {
        CompressedEdwardsY(self.to_bytes()).decompress().unwrap()
    }
}

impl Shared for [u8; 32] {
    type Dalek = Self;

    fn for_dalek(&self) -> Self {
        *self
    }
}

/// A row of calls on `items` terms each. The operations get the index of their first operand.
pub fn row<T: Shared>(
    name: &str,
    items: usize,
    ours: impl Fn(usize) -> T + 'static,
    theirs: impl Fn(usize) -> T::Dalek + 'static,
) -> Row {
    let count = (ROTATION / items).max(4);
    let expected: Vec<T> = (0..count).map(|call| ours(call * items)).collect();
    let for_dalek: Vec<_> = expected.iter().map(T::for_dalek).collect();
    Row::new(name, items, move |call| ours(call % count * items) == expected[call % count])
        .peer("dalek", move |call| theirs(call % count * items) == for_dalek[call % count])
}

pub fn table<T>(entry: impl Fn(usize) -> T) -> &'static [T] {
    (0..4096).map(entry).collect::<Vec<_>>().leak()
}
