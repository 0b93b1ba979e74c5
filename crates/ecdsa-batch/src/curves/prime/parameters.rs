//! What a prime curve supplies to the formulas.

use crate::math::{Endomorphism, Field, Uint};

pub trait PrimeField: Field {
    fn sqrt(self) -> Option<Self>;
    /// Whether it is a square other than zero. Quicker than computing the root.
    fn is_square(self) -> bool;
}

pub trait Parameters: 'static {
    type F: PrimeField;
    type Scalar: Field;
    const ORDER: Uint;
    const GENERATOR: [Uint; 2];
    /// Whether the coefficient a is 0. Otherwise it is −3.
    const A_IS_ZERO: bool;
    const B: Uint;
    const ENDOMORPHISM: Option<Endomorphism> = None;
}
