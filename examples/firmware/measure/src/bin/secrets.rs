//! Everything that handles a secret, once for each of several. Their traces must be equal.
#![no_std]
#![no_main]

use core::hint::black_box;

use measure::measure;
use saltflat::ed25519::SigningKey;
use saltflat::edwards::{EdwardsPoint, Scalar};
use saltflat::nacl::SecretBox;
use saltflat::x25519::{StaticSecret, x25519};

type Operation = fn(&[u8; 32]);

/// An operation whose result the compiler must compute.
macro_rules! operation {
    ($name:literal, |$secret:ident| $result:expr) => {
        ($name, |$secret| {
            black_box(&$result);
        })
    };
}

const OPERATIONS: [(&str, Operation); 8] = [
    operation!("signing", |secret| SigningKey::from_bytes(secret).sign(b"message")),
    operation!("X25519", |secret| x25519(*secret, *secret)),
    operation!("X25519 public key", |secret| StaticSecret::from_bytes(secret).public_key()),
    operation!("scalars and points", |secret| {
        let scalar = Scalar::from_bytes_mod_order(secret);
        (EdwardsPoint::BASEPOINT * (scalar * scalar - scalar)).to_bytes()
    }),
    operation!("secretbox", |secret| {
        SecretBox::new(secret).encrypt_in_place_detached(&[1; 24], [*secret; 5].as_flattened_mut())
    }),
    // These leak, to show that the checks would notice.
    operation!("planted product", |secret| planted_product(secret[0].into())),
    operation!("planted branch", |secret| (0..secret[0] & 3).for_each(|i| _ = black_box(i))),
    operation!("planted index", |secret| !black_box(&[0u8; 256])[usize::from(secret[0])]),
];

#[inline(never)]
fn planted_product(secret: u64) -> u64 {
    black_box(secret) * black_box(secret)
}

#[cortex_m_rt::entry]
fn main() -> ! {
    for (name, operation) in OPERATIONS {
        // All zeros, all ones, a lone bit and two mixtures, each at the same address.
        for (first, factor, step) in [(0, 0, 0), (255, 1, 0), (1, 0, 0), (86, 5, 59), (171, 13, 7)]
        {
            let (mut secret, mut byte) = ([0; 32], first);
            for slot in &mut secret {
                (*slot, byte) = (byte, u8::wrapping_mul(byte, factor).wrapping_add(step));
            }
            measure(name, &mut || {
                operation(black_box(&secret));
                true
            });
        }
    }
    measure::exit()
}
