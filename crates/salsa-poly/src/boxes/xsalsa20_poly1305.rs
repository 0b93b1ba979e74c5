//! XSalsa20-Poly1305, the construction of NaCl's boxes. Its tag covers the ciphertext alone.

use super::construction::Construction;
use crate::{keystream::Keystream, plan, poly1305::Accumulator, salsa20::Salsa};

/// A key and a nonce.
pub struct XSalsa20Poly1305<'a>(pub &'a [u8; 32], pub &'a [u8; 24]);

impl Construction for XSalsa20Poly1305<'_> {
    type Cipher = Salsa;
    type Clearing = plan::AtOnce;
    const RESERVED: usize = 32;

    #[inline(always)]
    fn stream(&self) -> Keystream<Salsa> {
        Salsa::extended_stream(self.0, self.1)
    }

    #[inline(always)]
    fn end(&self, mac: &mut Accumulator, tail: &[u8], _: usize, pad: &[u8; 16]) -> [u8; 16] {
        mac.finish(tail, pad)
    }
}
