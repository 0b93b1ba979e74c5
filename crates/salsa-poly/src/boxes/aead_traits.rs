//! The traits of `aead` 0.6, in libsodium's layout. NaCl has no associated data, so any is refused.

use aead::{
    AeadCore, AeadInOut, Key, KeyInit, KeySizeUser, Nonce, TagPosition,
    common::InvalidLength,
    consts::{U16, U24, U32},
    inout::InOutBuf,
};
use saltflat_base::internal::{WRAPPER_STACK, scrubbed};

use super::{
    secretbox::SecretBox,
    xsalsa20_poly1305::{Buffer, decrypt, encrypt},
};
use crate::authenticator::Tag;

impl KeySizeUser for SecretBox {
    type KeySize = U32;
}

impl KeyInit for SecretBox {
    fn new(key: &Key<Self>) -> Self {
        Self::new(key.as_ref())
    }

    // The provided method leaves a copy of the key on the stack.
    fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
        scrubbed::<WRAPPER_STACK, _>(|| Self::try_from(key).or(Err(InvalidLength)))
    }
}

macro_rules! aead {
    ($Box:ty) => {
        impl AeadCore for $Box {
            type NonceSize = U24;
            type TagSize = U16;
            const TAG_POSITION: TagPosition = TagPosition::Prefix;
        }

        impl AeadInOut for $Box {
            fn encrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                buffer: InOutBuf<'_, '_, u8>,
            ) -> aead::Result<aead::Tag<Self>> {
                if !associated_data.is_empty() {
                    return Err(aead::Error);
                }
                let buffer = buffer.into_out_with_copied_in();
                Ok(encrypt(&self.key, nonce.as_ref(), buffer).to_bytes().into())
            }

            fn decrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                buffer: InOutBuf<'_, '_, u8>,
                tag: &aead::Tag<Self>,
            ) -> aead::Result<()> {
                if !associated_data.is_empty() {
                    return Err(aead::Error);
                }
                let tag = Tag::from_bytes(tag.as_ref());
                decrypt(&self.key, nonce.as_ref(), buffer, &tag).map_err(|_| aead::Error)
            }
        }
    };
}

aead!(SecretBox);
#[cfg(feature = "box")]
aead!(super::salsa_box::SalsaBox);

impl Buffer for InOutBuf<'_, '_, u8> {
    fn input(&self) -> &[u8] {
        self.get_in()
    }

    fn overwrite(self, decrypt: impl FnOnce(&mut [u8])) {
        decrypt(self.into_out_with_copied_in());
    }
}
