//! TLS 1.3's records (RFC 8446, section 5.2) under saltflat's ChaCha20-Poly1305.

use std::sync::LazyLock;

use rustls::crypto::cipher::{
    AeadKey, InboundOpaqueMessage, InboundPlainMessage, Iv, MessageDecrypter, MessageEncrypter,
    Nonce, OutboundOpaqueMessage, OutboundPlainMessage, PrefixedPayload, Tls13AeadAlgorithm,
    UnsupportedOperationError, make_tls13_aad,
};
use rustls::crypto::{CipherSuiteCommon, aws_lc_rs::cipher_suite::TLS13_CHACHA20_POLY1305_SHA256};
use rustls::{
    ConnectionTrafficSecrets, ContentType, Error, ProtocolVersion, SupportedCipherSuite,
    Tls13CipherSuite,
};
use saltflat::nacl::ChaCha20Poly1305;

/// The stock suite, with our cipher in it.
pub fn suite() -> SupportedCipherSuite {
    static SUITE: LazyLock<Tls13CipherSuite> = LazyLock::new(|| {
        let stock = TLS13_CHACHA20_POLY1305_SHA256.tls13().expect("it is a suite of TLS 1.3");
        let common = CipherSuiteCommon { ..stock.common };
        Tls13CipherSuite { common, aead_alg: &Algorithm, quic: None, ..*stock }
    });
    SupportedCipherSuite::Tls13(&SUITE)
}

struct Algorithm;

impl Tls13AeadAlgorithm for Algorithm {
    fn encrypter(&self, key: AeadKey, iv: Iv) -> Box<dyn MessageEncrypter> {
        Records::boxed(&key, iv)
    }

    fn decrypter(&self, key: AeadKey, iv: Iv) -> Box<dyn MessageDecrypter> {
        Records::boxed(&key, iv)
    }

    fn key_len(&self) -> usize {
        32
    }

    fn extract_keys(
        &self,
        key: AeadKey,
        iv: Iv,
    ) -> Result<ConnectionTrafficSecrets, UnsupportedOperationError> {
        Ok(ConnectionTrafficSecrets::Chacha20Poly1305 { key, iv })
    }
}

/// One direction of a connection.
struct Records {
    cipher: ChaCha20Poly1305,
    iv: Iv,
}

impl Records {
    fn boxed(key: &AeadKey, iv: Iv) -> Box<Self> {
        Box::new(Self { cipher: key.as_ref().try_into().expect("a key of `key_len` bytes"), iv })
    }
}

impl MessageEncrypter for Records {
    fn encrypt(
        &mut self,
        message: OutboundPlainMessage<'_>,
        number: u64,
    ) -> Result<OutboundOpaqueMessage, Error> {
        let length = self.encrypted_payload_len(message.payload.len());
        let mut payload = PrefixedPayload::with_capacity(length);
        payload.extend_from_chunks(&message.payload);
        payload.extend_from_slice(&[message.typ.into()]);
        let (Nonce(nonce), header) = (Nonce::new(&self.iv, number), make_tls13_aad(length));
        let tag = self.cipher.encrypt_in_place_detached(&nonce, &header, payload.as_mut());
        payload.extend_from_slice(tag.as_bytes());
        Ok(OutboundOpaqueMessage::new(
            ContentType::ApplicationData,
            ProtocolVersion::TLSv1_2,
            payload,
        ))
    }

    /// A byte for the real content type, and the tag.
    fn encrypted_payload_len(&self, length: usize) -> usize {
        length + 1 + 16
    }
}

impl MessageDecrypter for Records {
    fn decrypt<'a>(
        &mut self,
        mut message: InboundOpaqueMessage<'a>,
        number: u64,
    ) -> Result<InboundPlainMessage<'a>, Error> {
        let length = message.payload.len();
        let (Nonce(nonce), header) = (Nonce::new(&self.iv, number), make_tls13_aad(length));
        let (buffer, &mut tag) =
            message.payload.split_last_chunk_mut().ok_or(Error::DecryptError)?;
        let opened = self.cipher.decrypt_in_place_detached(&nonce, &header, buffer, &tag.into());
        opened.or(Err(Error::DecryptError))?;
        message.payload.truncate(length - 16);
        message.into_tls13_unpadded_message()
    }
}
