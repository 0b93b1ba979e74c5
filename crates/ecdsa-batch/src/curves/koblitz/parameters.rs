//! What a Koblitz curve supplies to the formulas and to its field.

use crate::math::{Field, Uint};

pub trait Parameters: 'static {
    type Scalar: Field;
    const ORDER: Uint;
    const GENERATOR: [Uint; 2];
    /// m, where the field has 2^m elements. The half-trace needs it to be odd.
    const DEGREE: u32;
    /// The exponents below m in the polynomial that defines the field.
    const LOW_TERMS: [u32; 4];
    /// The i for which x^i has trace 1. The trace of an element is the sum of these bits of it.
    const TRACE_BITS: &[u32];
}
