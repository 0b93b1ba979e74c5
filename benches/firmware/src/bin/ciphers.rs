//! Sealing 1,024 zeros in place, by saltflat or by RustCrypto's crates. The tags are libsodium's.
#![no_std]
#![no_main]

use core::hint::black_box;

use hex_literal::hex;

const KEY: [u8; 32] = [7; 32];

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut message = [0; 1024];
    firmware_figures::measure("ChaCha20-Poly1305", &mut || {
        chacha(black_box(&KEY), black_box(&[9; 12]), black_box(&mut message))
            == hex!("c3e4350ec3ff010c83184264b23c0ff8")
    });
    message.fill(0);
    firmware_figures::measure("secretbox", &mut || {
        secretbox(black_box(&KEY), black_box(&[9; 24]), black_box(&mut message))
            == hex!("1935c54f344a44f94895a24121ab92df")
    });
    firmware_figures::exit()
}

#[cfg(not(feature = "rustcrypto"))]
fn chacha(key: &[u8; 32], nonce: &[u8; 12], message: &mut [u8]) -> [u8; 16] {
    saltflat::nacl::ChaCha20Poly1305::new(key)
        .encrypt_in_place_detached(nonce, &[], message)
        .to_bytes()
}

#[cfg(not(feature = "rustcrypto"))]
fn secretbox(key: &[u8; 32], nonce: &[u8; 24], message: &mut [u8]) -> [u8; 16] {
    saltflat::nacl::SecretBox::new(key).encrypt_in_place_detached(nonce, message).to_bytes()
}

#[cfg(feature = "rustcrypto")]
fn chacha(key: &[u8; 32], nonce: &[u8; 12], message: &mut [u8]) -> [u8; 16] {
    use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit};

    let cipher = ChaCha20Poly1305::new(key.into());
    cipher.encrypt_inout_detached(nonce.into(), &[], message.into()).unwrap().into()
}

#[cfg(feature = "rustcrypto")]
fn secretbox(key: &[u8; 32], nonce: &[u8; 24], message: &mut [u8]) -> [u8; 16] {
    use crypto_secretbox::{AeadInPlace, KeyInit, XSalsa20Poly1305};

    let cipher = XSalsa20Poly1305::new(key.into());
    cipher.encrypt_in_place_detached(nonce.into(), &[], message).unwrap().into()
}
