//! The same bytes as libsodium and dalek.
#![no_main]

use std::ffi::c_int;

use arbitrary::Arbitrary;
use ed25519_dalek::Signer;
use saltflat::ed25519::{SigningKey, VerifyingKey};
use saltflat::nacl::{Poly1305, SecretBox, XSalsa20};
use saltflat::x25519::{StaticSecret, x25519, x25519_many};

type Key = [u8; 32];
type Nonce = [u8; 24];

#[link(name = "sodium")]
unsafe extern "C" {
    safe fn sodium_init() -> c_int;
    safe fn crypto_scalarmult(out: &mut Key, scalar: &Key, point: &Key) -> c_int;
    safe fn crypto_scalarmult_base(out: &mut Key, scalar: &Key) -> c_int;
    safe fn crypto_sign_ed25519_pk_to_curve25519(out: &mut Key, key: &Key) -> c_int;
    fn crypto_onetimeauth(out: &mut [u8; 16], input: *const u8, length: u64, key: &Key) -> c_int;
    fn crypto_secretbox_easy(
        out: *mut u8,
        input: *const u8,
        length: u64,
        nonce: &Nonce,
        key: &Key,
    ) -> c_int;
}

#[derive(Arbitrary, Debug)]
enum Case<'a> {
    Sign(Key, u8, &'a [u8]),
    Exchange([Key; 4], [Key; 4]),
    Convert(Key),
    Authenticate(Key, u16, &'a [u8]),
    Seal(Key, Nonce, u16, &'a [u8]),
}

/// Long messages from short inputs.
fn stretched(pattern: &[u8], length: u16) -> Vec<u8> {
    pattern.iter().copied().cycle().take(usize::from(length) % 4096).collect()
}

libfuzzer_sys::fuzz_target!(init: assert!(sodium_init() >= 0), |case: Case<'_>| match case {
    Case::Sign(seed, count, bytes) => {
        let (ours, theirs) = (SigningKey::from_bytes(&seed), ed25519_dalek::SigningKey::from_bytes(&seed));
        assert_eq!(ours.to_keypair_bytes(), theirs.to_keypair_bytes());
        assert_eq!(ours.sign(bytes).to_bytes(), theirs.sign(bytes).to_bytes());
        let messages: Vec<_> = bytes.chunks(usize::from(count) + 1).take(6).collect();
        for (message, signature) in messages.iter().zip(ours.sign_many(&messages)) {
            assert_eq!(signature.to_bytes(), theirs.sign(message).to_bytes());
        }
    }
    Case::Exchange(scalars, points) => {
        let (mut ours, mut theirs) = ([[0; 32]; 4], [[0; 32]; 5]);
        x25519_many(&scalars, &points, &mut ours).unwrap();
        for i in 0..4 {
            // It refuses a point of low order, and leaves the zeros that we give.
            crypto_scalarmult(&mut theirs[i], &scalars[i], &points[i]);
        }
        assert_eq!((&ours[..], x25519(scalars[0], points[0])), (&theirs[..4], theirs[0]));
        crypto_scalarmult_base(&mut theirs[4], &scalars[0]);
        assert_eq!(StaticSecret::from_bytes(&scalars[0]).public_key().to_bytes(), theirs[4]);
    }
    Case::Convert(key) => {
        let mut theirs = [0; 32];
        let accepted = crypto_sign_ed25519_pk_to_curve25519(&mut theirs, &key) == 0;
        let ours = VerifyingKey::from_bytes(&key).and_then(|key| key.to_x25519());
        assert_eq!(ours.ok(), accepted.then_some(theirs));
    }
    Case::Authenticate(key, length, pattern) => {
        let (message, mut theirs) = (stretched(pattern, length), [0; 16]);
        // SAFETY: the pointer and the length are the message's.
        unsafe { crypto_onetimeauth(&mut theirs, message.as_ptr(), message.len() as u64, &key) };
        assert_eq!(Poly1305::compute(&key, &message).to_bytes(), theirs);
    }
    Case::Seal(key, nonce, length, pattern) => {
        let (mut message, secretbox) = (stretched(pattern, length), SecretBox::new(&key));
        let mut theirs = vec![0; 16 + message.len()];
        // SAFETY: the output has room for the tag and the message.
        unsafe { crypto_secretbox_easy(theirs.as_mut_ptr(), message.as_ptr(), message.len() as u64, &nonce, &key) };
        assert_eq!(secretbox.encrypt(&nonce, &message), theirs);
        assert_eq!(secretbox.decrypt(&nonce, &theirs).unwrap(), message);

        let mut cipher = XSalsa20::new(&key, &nonce);
        cipher.apply_keystream(&mut [0; 32]).unwrap();
        message.chunks_mut(pattern.len() + 1).for_each(|part| cipher.apply_keystream(part).unwrap());
        assert_eq!(message, theirs[16..]);

        let place = usize::from(length) * 31 % theirs.len();
        theirs[place] ^= 1;
        assert!(secretbox.decrypt(&nonce, &theirs).is_err());
    }
});
