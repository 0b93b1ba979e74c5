//! The traits of `aead` 0.6, in libsodium's layouts. NaCl's boxes have no associated data, and refuse any.

use aead::{
    AeadCore, AeadInOut, Key, KeyInit, KeySizeUser, Nonce, TagPosition,
    common::InvalidLength,
    consts::{U12, U16, U24, U32},
    inout::InOutBuf,
};
use saltflat_base::internal::{WRAPPER_STACK, scrubbed};

use super::{
    ChaCha20Poly1305, SecretBox, XChaCha20Poly1305,
    construction::{Buffer, Construction, decrypt, encrypt},
};
use crate::authenticator::Tag;

macro_rules! key_init {
    ($($Box:ty),+) => {$(
        impl KeySizeUser for $Box {
            type KeySize = U32;
        }

        impl KeyInit for $Box {
            fn new(key: &Key<Self>) -> Self {
                Self::new(key.as_ref())
            }

            // The provided method leaves a copy of the key on the stack.
            fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
                scrubbed::<WRAPPER_STACK, _>(|| Self::try_from(key).or(Err(InvalidLength)))
            }
        }
    )+};
}

key_init!(SecretBox, ChaCha20Poly1305, XChaCha20Poly1305);

/// `$construction` gives a message's [`Construction`], or `None` to refuse the associated data.
macro_rules! aead {
    ($Box:ty, $NonceSize:ty, $position:ident, |$this:ident, $nonce:ident, $associated:ident| $construction:expr) => {
        impl AeadCore for $Box {
            type NonceSize = $NonceSize;
            type TagSize = U16;
            const TAG_POSITION: TagPosition = TagPosition::$position;
        }

        impl AeadInOut for $Box {
            fn encrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                $associated: &[u8],
                buffer: InOutBuf<'_, '_, u8>,
            ) -> aead::Result<aead::Tag<Self>> {
                let ($this, $nonce) = (self, nonce.as_ref());
                encrypt_if_it_fits(&$construction.ok_or(aead::Error)?, buffer).map(Into::into)
            }

            fn decrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                $associated: &[u8],
                buffer: InOutBuf<'_, '_, u8>,
                tag: &aead::Tag<Self>,
            ) -> aead::Result<()> {
                let ($this, $nonce, tag) = (self, nonce.as_ref(), Tag::from_bytes(tag.as_ref()));
                decrypt(&$construction.ok_or(aead::Error)?, buffer, &tag).or(Err(aead::Error))
            }
        }
    };
}

aead!(SecretBox, U24, Prefix, |this, nonce, data| data.is_empty().then(|| this.with(nonce)));
#[cfg(feature = "box")]
aead!(super::SalsaBox, U24, Prefix, |this, nonce, data| data.is_empty().then(|| this.with(nonce)));
aead!(ChaCha20Poly1305, U12, Postfix, |this, nonce, data| Some(this.with(nonce, data)));
aead!(XChaCha20Poly1305, U24, Postfix, |this, nonce, data| Some(this.with(nonce, data)));

fn encrypt_if_it_fits<C: Construction>(
    construction: &C,
    buffer: InOutBuf<'_, '_, u8>,
) -> aead::Result<[u8; 16]> {
    if !C::fits(buffer.len()) {
        return Err(aead::Error);
    }
    Ok(encrypt(construction, buffer.into_out_with_copied_in()).to_bytes())
}

impl Buffer for InOutBuf<'_, '_, u8> {
    fn input(&self) -> &[u8] {
        self.get_in()
    }

    fn overwrite(self, decrypt: impl FnOnce(&mut [u8])) {
        decrypt(self.into_out_with_copied_in());
    }
}
