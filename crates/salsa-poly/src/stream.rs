//! The public stream ciphers, and the two key derivations built on their core.

use core::fmt;

use saltflat_base::internal::wipe;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{
    Error,
    kernels::Portable,
    keystream::{Keystream, place, xor},
    rounds::{Block, permute},
};

/// A key stream, and a place in it.
#[derive(Clone)]
struct Cursor {
    keystream: Keystream,
    /// From 0 to 2^64.
    position: u128,
    /// The block that `position` is inside of, if `cached`.
    block: Block,
    cached: bool,
}

impl Cursor {
    fn new(keystream: Keystream) -> Self {
        Self { keystream, position: 0, block: [0; 64], cached: false }
    }

    fn apply(&mut self, data: &mut [u8]) -> Result<(), Error> {
        if self.position + data.len() as u128 > 1 << 64 {
            return Err(Error::EndOfStream);
        }
        let to_boundary = (self.position.wrapping_neg() % 64) as usize;
        let (head, rest) = data.split_at_mut(to_boundary.min(data.len()));
        let (whole, tail) = rest.split_at_mut(rest.len() / 64 * 64);
        self.apply_inside_block(head);
        self.keystream.xor((self.position / 64) as u64, whole);
        self.position += whole.len() as u128;
        self.apply_inside_block(tail);
        Ok(())
    }

    fn apply_inside_block(&mut self, data: &mut [u8]) {
        if data.is_empty() {
            return;
        }
        if !self.cached {
            self.block = [0; 64];
            self.keystream.xor((self.position / 64) as u64, &mut self.block);
        }
        xor(data, &self.block[(self.position % 64) as usize..]);
        self.position += data.len() as u128;
        self.cached = !self.position.is_multiple_of(64);
    }
}

impl Drop for Cursor {
    fn drop(&mut self) {
        wipe(&mut self.block);
    }
}

macro_rules! cipher {
    ($(#[$doc:meta])+ $Cipher:ident, $nonce:literal, |$key:ident, $n:ident| $keystream:expr) => {
        $(#[$doc])+
        ///
        /// ```
        #[doc = concat!("# use saltflat_salsa_poly::", stringify!($Cipher), ";")]
        #[doc = concat!("# let (key, nonce) = ([7; 32], [0; ", $nonce, "]);")]
        /// let mut buffer = *b"attack at dawn";
        #[doc = concat!("let mut cipher = ", stringify!($Cipher), "::new(&key, &nonce);")]
        /// cipher.apply_keystream(&mut buffer)?;
        /// cipher.seek(10);
        /// cipher.apply_keystream(&mut buffer[10..])?;
        /// assert_eq!(&buffer[10..], b"dawn");
        /// # Ok::<(), saltflat_salsa_poly::Error>(())
        /// ```
        ///
        /// It detects no tampering, and a nonce must never repeat under one key: prefer a
        /// [`SecretBox`](crate::SecretBox). It wipes itself when dropped.
        #[derive(Clone)]
        pub struct $Cipher(Cursor);

        impl $Cipher {
            /// The cipher, at the start of its stream.
            pub fn new($key: &[u8; 32], $n: &[u8; $nonce]) -> Self {
                Self(Cursor::new($keystream))
            }

            /// Moves to this byte of the stream.
            pub fn seek(&mut self, position: u64) {
                (self.0.position, self.0.cached) = (position.into(), false);
            }

            /// XORs the next bytes of the stream into `buffer`, which encrypts or decrypts it.
            ///
            /// # Errors
            ///
            /// [`Error::EndOfStream`] if that would pass byte 2^64. Nothing is changed.
            pub fn apply_keystream(&mut self, buffer: &mut [u8]) -> Result<(), Error> {
                self.0.apply(buffer)
            }
        }

        impl ZeroizeOnDrop for $Cipher {}

        impl fmt::Debug for $Cipher {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($Cipher)).finish_non_exhaustive()
            }
        }
    };
}

cipher! {
    /// The Salsa20 stream cipher. Its nonce is too short to choose at random.
    #[doc(alias = "crypto_stream_salsa20")]
    Salsa20, 8, |key, nonce| Keystream::new(key, nonce, 20)
}
cipher! {
    /// Salsa20 reduced to 12 rounds.
    #[doc(alias = "crypto_stream_salsa2012")]
    Salsa12, 8, |key, nonce| Keystream::new(key, nonce, 12)
}
cipher! {
    /// Salsa20 reduced to 8 rounds, which leaves almost no margin of safety.
    #[doc(alias = "crypto_stream_salsa208")]
    Salsa8, 8, |key, nonce| Keystream::new(key, nonce, 8)
}
cipher! {
    /// Salsa20 with a nonce long enough to choose at random.
    #[doc(alias = "crypto_stream", alias = "crypto_stream_xsalsa20")]
    XSalsa20, 24, |key, nonce| Keystream::extended(key, nonce)
}

/// Fills `out` from an X25519 shared secret, by the hash of the Curve25519 paper's section 3.
///
/// ```
/// # use saltflat_salsa_poly::curve25519_kdf;
/// # let shared_secret = [7; 32];
/// let mut keys = [0; 96];
/// curve25519_kdf(&shared_secret, &mut keys);
/// ```
///
/// Boxes use [`hsalsa20`](crate::hsalsa20) instead. The paper's block counter has 32 bits; after 256 GiB, this one
/// carries into the next word that the paper leaves zero.
#[doc(alias = "Curve25519output")]
pub fn curve25519_kdf(shared_secret: &[u8; 32], out: &mut [u8]) {
    let mut state = Zeroizing::new([0; 16]);
    place(&mut state, [0, 5, 10, 15], b"Curve25519output");
    place(&mut state, [1, 3, 4, 6, 9, 11, 12, 14], shared_secret);
    for (number, out) in (0u64..).zip(out.chunks_mut(64)) {
        place(&mut state, [2, 7], &number.to_le_bytes());
        let mut x = state.clone();
        permute(Portable, &mut x, 20);
        for ((out, x), input) in out.chunks_mut(4).zip(&*x).zip(&*state) {
            out.iter_mut().zip(x.wrapping_add(*input).to_le_bytes()).for_each(|(out, b)| *out = b);
        }
    }
}
