//! Calls that must link no panic, whatever their input. It is inspected and never run.
#![no_std]
#![no_main]

use core::hint::black_box;

use firmware::{Memory, STEPS};
use measure as _;
use saltflat::ed25519::SigningKey;
use saltflat::nacl::SecretBox;
use saltflat::x25519::{PublicKey, StaticSecret};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: Memory = Memory::new();

    loop {
        for (_, step) in STEPS {
            black_box(step(MEMORY));
        }
        let (bytes, message): (&[u8; 32], &[u8]) = black_box((&[0; 32], &[]));
        let key = SigningKey::from_bytes(bytes);
        let _ = black_box(key.verifying_key().verify(message, black_box(&key.sign(message))));
        let secret = StaticSecret::from_bytes(bytes);
        let _ = black_box((secret.public_key(), secret.diffie_hellman(&PublicKey::from(*bytes))));
        let (secretbox, buffer): (_, &mut [u8]) = (SecretBox::new(bytes), black_box(&mut []));
        let tag = secretbox.encrypt_in_place_detached(&[0; 24], buffer);
        let _ = black_box(secretbox.decrypt_in_place_detached(&[0; 24], buffer, black_box(&tag)));
    }
}
