//! NaCl's boxes. All are XSalsa20-Poly1305, and differ in where the key comes from.

#[cfg(feature = "aead_0_6")]
mod aead_traits;
#[cfg(kernel = "avx2")]
mod interleaved;
#[macro_use]
mod methods;
#[cfg(feature = "box")]
mod salsa_box;
#[cfg(feature = "box")]
pub mod sealed;
mod secretbox;
mod xsalsa20_poly1305;

#[cfg(feature = "box")]
pub use salsa_box::{SalsaBox, key_pair_from_seed};
pub use secretbox::SecretBox;
