//! Calls that must link no panic, whatever their input. It is inspected and never run.
#![no_std]
#![no_main]

use core::hint::black_box;

use firmware::{Memory, STEPS};
use measure as _;
use saltflat::ed25519::SigningKey;
use saltflat::x25519::{PublicKey, StaticSecret};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: Memory = Memory::new();

    loop {
        for (_, step) in const { [STEPS[0], STEPS[1], STEPS[2], STEPS[3]] } {
            black_box(step(MEMORY));
        }
        let (bytes, message): (&[u8; 32], &[u8]) = black_box((&[0; 32], &[]));
        let key = SigningKey::from_bytes(bytes);
        let _ = black_box(key.verifying_key().verify(message, black_box(&key.sign(message))));
        let secret = StaticSecret::from_bytes(bytes);
        let _ = black_box((secret.public_key(), secret.diffie_hellman(&PublicKey::from(*bytes))));
    }
}
