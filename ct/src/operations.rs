//! Every operation on a secret. Each takes the same way for all secrets: a box always opens, or
//! never does.

use core::hint::black_box;

use saltflat::{
    ed25519::{SigningKey, hazmat::ExpandedSigningKey},
    edwards::{EdwardsPoint, MontgomeryPoint, Scalar},
    nacl::{self, Poly1305, Salsa8, Salsa20, SalsaBox, SecretBox, Tag, XSalsa20, sealed},
    x25519::{EphemeralSecret, PublicKey, StaticSecret, x25519_many},
};

/// Long enough for every kernel to have whole groups and a remainder.
pub const LENGTH: usize = if cfg!(feature = "stepped") { 4320 } else { 1760 };
/// Keys come from its start, and messages are secret too.
pub type Secret = [u8; LENGTH];
pub type Operation = fn(&Secret);

/// Enough to fill each set of lanes, and one more.
const MANY: &[usize] = match () {
    () if cfg!(target_os = "none") => &[2],
    () if cfg!(feature = "stepped") => &[9, 4],
    () => &[5],
};
const PEER: PublicKey = PublicKey::from_bytes(&[9; 32]);
const MESSAGE_LENGTHS: &[usize] = if LENGTH > 1760 {
    &[7, 64, 300, 990, 1024, 1536, 1760, LENGTH]
} else {
    &[7, 64, 300, 990, LENGTH]
};

fn start<const N: usize>(secret: &Secret) -> &[u8; N] {
    secret.first_chunk().unwrap()
}

fn keep<T>(value: T) {
    black_box(&value);
}

pub const OPERATIONS: &[(&str, Operation)] = &[
    ("key generation and signing", |secret| {
        keep(SigningKey::from_bytes(start(secret)).sign(&secret[..200]));
    }),
    ("signing many messages", |secret| {
        let (key, messages) = (SigningKey::from_bytes(start(secret)), secret.as_chunks::<20>().0);
        MANY.iter().for_each(|&count| keep(key.sign_many(&messages[..count])));
    }),
    ("signing by Ed25519ctx and Ed25519ph", |secret| {
        let key = SigningKey::from_bytes(start(secret));
        keep((key.sign_ctx(b"message", b"context"), key.sign_prehashed(start(secret), b"")));
    }),
    ("signing a stream", |secret| {
        let key = SigningKey::from_bytes(start(secret));
        let mut first = key.sign_stream();
        first.update(&secret[..200]);
        let mut second = first.second_pass();
        second.update(&secret[..200]);
        keep(second.finish().unwrap());
    }),
    ("signing with an expanded key", |secret| {
        keep(ExpandedSigningKey::from_seed_hash(start(secret)).sign(b"message"));
        let mut odd = *start(secret);
        odd[0] = 1;
        keep(ExpandedSigningKey::from_bytes(&odd).unwrap());
    }),
    ("key pairs, comparison and conversion", |secret| {
        let key = SigningKey::from_bytes(start(secret));
        keep(SigningKey::from_keypair_bytes(&key.to_keypair_bytes()).unwrap() == key);
        keep(key.to_x25519());
    }),
    ("X25519", |secret| {
        let secret = StaticSecret::from_bytes(start(secret));
        keep((secret.public_key(), secret.diffie_hellman(&PEER).unwrap()));
    }),
    ("several X25519 at once", |secret| {
        for &count in MANY {
            let (inputs, mut out) = (&secret.as_chunks().0[..count], [[0; 32]; MANY[0]]);
            x25519_many(inputs, inputs, &mut out[..count]).unwrap();
            keep(out);
        }
    }),
    ("scalars and points", |secret| {
        let (a, b) = (
            Scalar::from_bytes_mod_order(start(secret)),
            Scalar::from_bytes_mod_order_wide(start(secret)),
        );
        keep((a.invert() * b - a, a == b, Scalar::from_canonical_bytes(start(secret))));
        let point = EdwardsPoint::mul_base(&a) * b;
        keep((point.double() - point == point, point.to_bytes(), point.to_montgomery()));
        keep(MontgomeryPoint::BASEPOINT * a);
    }),
    ("Salsa20", |secret| {
        let (key, mut buffer) = (start(secret), *secret);
        for &length in MESSAGE_LENGTHS {
            Salsa20::new(key, &[0; 8]).apply_keystream(&mut buffer[..length]).unwrap();
            Salsa8::new(key, &[0; 8]).apply_keystream(&mut buffer[..length]).unwrap();
            XSalsa20::new(key, &[0; 24]).apply_keystream(&mut buffer[..length]).unwrap();
        }
        nacl::curve25519_kdf(key, &mut buffer[..100]);
        keep(buffer);
    }),
    ("Poly1305 and tag comparison", |secret| {
        for &length in MESSAGE_LENGTHS {
            keep(
                Poly1305::compute(start(secret), &secret[..length])
                    == Tag::from_bytes(start(secret)),
            );
        }
    }),
    ("secretbox", |secret| {
        let (secretbox, mut buffer) = (SecretBox::new(start(secret)), *secret);
        for &length in MESSAGE_LENGTHS {
            let buffer = &mut buffer[..length];
            let tag = secretbox.encrypt_in_place_detached(&[0; 24], buffer);
            secretbox.decrypt_in_place_detached(&[1; 24], buffer, &tag).unwrap_err();
            secretbox.decrypt_in_place_detached(&[0; 24], buffer, &tag).unwrap();
        }
    }),
    ("box and sealed box", |secret| {
        let ((ours, public), mut buffer) =
            (nacl::key_pair_from_seed(start(secret)), *start::<100>(secret));
        keep(SalsaBox::new(&PEER, &ours).unwrap().encrypt_in_place_detached(&[0; 24], &mut buffer));
        let once = EphemeralSecret::generate_with(|bytes| {
            bytes.copy_from_slice(start::<32>(secret));
            Ok::<(), ()>(())
        });
        let header = sealed::seal_in_place_detached(once.unwrap(), &public, &mut buffer).unwrap();
        sealed::open_in_place_detached(&ours, &header, &mut buffer).unwrap();
    }),
    #[cfg(feature = "keys")]
    ("writing a secret key out", |secret| {
        use saltflat::keys::{Format::*, Key};

        let ed25519 = Key::Ed25519Secret(SigningKey::from_bytes(start(secret)));
        keep(ed25519.encode(OpenSshPrivate).unwrap());
        for key in [ed25519, Key::X25519Secret(StaticSecret::from_bytes(start(secret)))] {
            for format in [Pkcs8Pem, Pkcs8Der, Pkcs8V2Pem, Pkcs8V2Der, Jwk, JwkSet, Hex, Base64] {
                keep(key.encode(format).unwrap());
            }
        }
    }),
];
