//! Doubles whose values are polynomials in the limbs and in the errors of rounding.
//!
//! A result that fits 53 bits is exact. Any other must lie between two powers of two, where doubles
//! are evenly spaced, and gains a new unknown of at most half that spacing. Errors that the code
//! takes out again then cancel, and what is left shows both the bound and the residue.

use saltflat_base::internal::{Constant, FusedMultiplier, LaneBits, lane_operations};

use super::{Range, Ranges};
use crate::polynomial::{BigInt, Polynomial};

/// The bits kept below the point. One constant is a fraction, and so are some coefficients after it.
const POINT: i32 = 255;

/// Any double that the code could hold at some place.
#[derive(Clone, Copy, Debug)]
pub struct Double {
    /// The value times 2^255.
    pub scaled: Polynomial,
    /// The value is a multiple of this power of two.
    pub unit: i32,
}

fn two_to(exponent: i32) -> BigInt {
    BigInt::from(1) << (exponent + POINT)
}

impl Double {
    /// `integer`·2^`unit`.
    pub fn new(integer: Polynomial, unit: i32) -> Self {
        Self { scaled: integer.shifted(unit + POINT), unit }
    }

    /// Whether its size is at most `limit`·2^`unit`.
    pub fn is_within(self, limit: u64, unit: i32) -> bool {
        let ([low, high], limit) = (self.scaled.range(), two_to(unit) * limit);
        -low <= limit && high <= limit
    }

    /// The double that IEEE 754 makes of this exact result.
    fn rounded(self) -> Self {
        assert!(self.unit >= 0 && self.is_within(1, 600), "a value can be subnormal or huge");
        if self.is_within(1 << 53, self.unit) {
            return self;
        }
        let [low, high] = self.scaled.range();
        assert!(low > BigInt::ZERO && low.bits() == high.bits(), "a value can overflow 53 bits");
        let unit = high.bits() as i32 - 53 - POINT;
        let half = BigInt::from(1) << (unit - 1 - self.unit);
        let error = Self::new(Polynomial::unknown(-&half, half), self.unit);
        Self { scaled: self.scaled + error.scaled, unit }
    }

    /// The exponent of a constant power of two.
    fn exponent(self) -> i32 {
        assert_eq!(self.scaled.range(), [two_to(self.unit), two_to(self.unit)]);
        self.unit
    }
}

impl FusedMultiplier for Ranges {
    type Double = Double;
    type Mask = ();

    fn constant(self, &Constant([value, same]): &'static Constant) -> Double {
        assert!(value == same && value.is_normal() && value > 0.0);
        let significand = value.to_bits() & ((1 << 52) - 1) | 1 << 52;
        let zeros = significand.trailing_zeros();
        let unit = (value.to_bits() >> 52) as i32 - 1075 + zeros as i32;
        Double::new(Polynomial::constant(significand >> zeros), unit)
    }

    fn with_significand(self, power: Double, bits: Range) -> Double {
        let bits = Polynomial::unknown(bits.low, bits.fits(52).high);
        Double::new(bits + Polynomial::constant(1u64 << 52), power.exponent() - 52)
    }

    fn significand(self, power: Double, a: Double) -> Range {
        let unit = two_to(power.exponent() - 52);
        let [low, high] = (a.scaled - power.scaled).range().map(|end| {
            u128::try_from(&end / &unit).ok().filter(|_| end >= BigInt::ZERO).expect("an overflow")
        });
        Range { low, high }.fits(52)
    }

    lane_operations! {
        fn integer(value: u32) -> Double = Double::new(Polynomial::constant(value), 0);
        fn plus(a: Double, b: Double) -> Double =
            Double { scaled: a.scaled + b.scaled, unit: a.unit.min(b.unit) }.rounded();
        fn minus(a: Double, b: Double) -> Double =
            Double { scaled: a.scaled - b.scaled, unit: a.unit.min(b.unit) }.rounded();
        fn fused(a: Double, b: Double, c: Double) -> Double = {
            let scaled = (a.scaled * b.scaled).shifted(-POINT) + c.scaled;
            Double { scaled, unit: c.unit.min(a.unit + b.unit) }.rounded()
        };
        fn lane_mask(_bits: LaneBits) -> () = ();
        fn pick(_mask: (), _a: Double, _b: Double) -> Double = panic!("a choice is no polynomial");
    }
}
