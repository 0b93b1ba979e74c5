//! Why an input was refused.

use core::fmt;

use saltflat_base::LengthError;

/// Why an input was refused.
///
/// ```
/// # mod saltflat { pub use saltflat_edwards as edwards; }
/// use saltflat::edwards::{EdwardsPoint, Error};
///
/// assert_eq!(EdwardsPoint::from_bytes(&[2; 32]), Err(Error::NotOnCurve));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// No point of the curve has this coordinate.
    NotOnCurve,
    /// The bytes are not a canonical encoding. On the curve, y is at least p, or x is 0 with its sign
    /// bit set. In ristretto255, the number is odd or at least p.
    NotCanonical,
    /// The slice was not 32 bytes long.
    Length(LengthError),
    /// No element of ristretto255 has this encoding.
    NotInGroup,
    /// The bytes of a scalar are ℓ or more.
    ScalarTooLarge,
    /// A domain separation tag is empty, which RFC 9380 forbids.
    EmptyTag,
    /// There is not one scalar for each point.
    UnequalLengths {
        /// How many scalars there are.
        scalars: usize,
        /// How many points there are.
        points: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotOnCurve => f.write_str("the point is not on the curve"),
            Self::NotCanonical => f.write_str("the point's encoding is not canonical"),
            Self::Length(error) => write!(f, "wrong length for a point or a scalar: {error}"),
            Self::NotInGroup => f.write_str("the bytes encode no element of ristretto255"),
            Self::ScalarTooLarge => f.write_str("the scalar is not below the group's order"),
            Self::EmptyTag => f.write_str("the domain separation tag is empty"),
            Self::UnequalLengths { scalars, points } => {
                write!(f, "there are {scalars} scalars for {points} points")
            }
        }
    }
}

impl core::error::Error for Error {}
