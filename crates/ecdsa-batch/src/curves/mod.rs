//! The two families of curves. Each implements [`Group`](crate::math::Group) once, and a curve is
//! a set of constants for its family.

#[cfg(any(feature = "k283", feature = "k571"))]
mod koblitz;
#[cfg(any(feature = "p256", feature = "p521", feature = "secp256k1"))]
mod prime;

#[cfg(any(feature = "k283", feature = "k571"))]
pub use koblitz::*;
#[cfg(any(feature = "p256", feature = "p521", feature = "secp256k1"))]
pub use prime::*;
