//! Work on a secret leaves nothing of it in the dead stack.
#![cfg(all(target_os = "linux", feature = "nacl", feature = "alloc"))]

use std::{
    hint::black_box,
    io::Read,
    os::{fd::AsRawFd, unix::net::UnixStream},
};

use saltflat::{
    ed25519::SigningKey,
    edwards::Scalar,
    nacl::{SalsaBox, SecretBox, XSalsa20, hsalsa20, sealed},
    x25519::{EphemeralSecret, PublicKey, StaticSecret, x25519_many},
};
use sha2::{Digest, Sha512};

const DEPTH: usize = 64 << 10;
/// The frames of the test's own closure, which may hold results.
const OWN_FRAMES: usize = 1024;
const PEER: PublicKey = PublicKey::from_bytes(&[9; 32]);
const NONCE: &[u8; 24] = &[5; 24];

/// The stack that `work` leaves behind, deepest byte first.
fn dead_stack(work: &mut dyn FnMut()) -> Vec<u8> {
    #[inline(never)]
    fn paint() {
        black_box(&mut [0xa5u8; DEPTH + 16384]);
    }

    /// Runs it low enough that reading the stack does not overwrite it.
    #[inline(never)]
    fn lower(work: &mut dyn FnMut()) -> usize {
        let room = black_box([0u8; 8192]);
        black_box(work)();
        black_box(&room).as_ptr().expose_provenance()
    }

    unsafe extern "C" {
        fn write(descriptor: i32, address: usize, length: usize) -> isize;
    }

    let ((sender, mut receiver), mut bytes) = (UnixStream::pair().unwrap(), vec![0; DEPTH]);
    sender.set_nonblocking(true).unwrap();
    paint();
    let top = lower(work);
    // SAFETY: the kernel reads the bytes, which Rust may not, and it checks the addresses.
    assert_eq!(unsafe { write(sender.as_raw_fd(), top - DEPTH, DEPTH) }, DEPTH as isize);
    receiver.read_exact(&mut bytes).unwrap();
    bytes
}

/// Checks what `work` leaves for two secrets: none of the bytes that `prepare` names, and below its
/// own frames no difference at all, which covers values in any form.
#[track_caller]
fn assert_clean<T>(prepare: impl Fn(&[u8; 32]) -> (T, Vec<Vec<u8>>), work: impl Fn(&mut T)) {
    let mut stacks = Vec::new();
    // The first run also settles CPU detection.
    for seed in 0..3 {
        let (mut state, secrets) = prepare(&testkit::Seeded(seed).array());
        let stack = dead_stack(&mut || work(&mut state));
        let used = stack.iter().position(|&byte| byte != 0xa5).expect("the work uses some stack");
        for (i, secret) in secrets.iter().enumerate() {
            let found = secret.chunks(8).any(|part| stack[used..].windows(8).any(|w| w == part));
            assert!(!found, "secret {i} is left in the dead stack, {} bytes deep", DEPTH - used);
        }
        stacks.push(stack);
    }
    let differs = (0..DEPTH - OWN_FRAMES).find(|&i| stacks[1][i] != stacks[2][i]);
    assert_eq!(differs.map(|i| DEPTH - i), None, "what is left this deep depends on the secret");
}

/// The key, and its seed, its scalar in both forms, its prefix and its nonce for an empty message.
fn signer(seed: &[u8; 32]) -> (Box<SigningKey>, Vec<Vec<u8>>) {
    let (key, digest) = (SigningKey::from_bytes(seed), Sha512::digest(seed));
    let scalar = Scalar::from_bytes_mod_order(&key.to_x25519()).to_bytes();
    let nonce = Scalar::from_bytes_mod_order_wide(&Sha512::digest(&digest[32..]).into());
    (Box::new(key), vec![seed.into(), scalar.into(), digest.to_vec(), nonce.to_bytes().into()])
}

/// The key, the subkey and the Poly1305 key.
fn box_secrets(key: &[u8; 32]) -> Vec<Vec<u8>> {
    let mut stream = vec![0; 32];
    XSalsa20::new(key, NONCE).apply_keystream(&mut stream).unwrap();
    vec![key.into(), hsalsa20(key, NONCE.first_chunk().unwrap()).to_vec(), stream]
}

/// The secret, and it, the shared secret and the box's keys as bytes.
fn exchanger(seed: &[u8; 32]) -> (Box<StaticSecret>, Vec<Vec<u8>>) {
    let secret = StaticSecret::from_bytes(seed);
    let shared = secret.diffie_hellman(&PEER).unwrap().to_bytes();
    let secrets = [vec![seed.into(), shared.into()], box_secrets(&hsalsa20(&shared, &[0; 16]))];
    (Box::new(secret), secrets.concat())
}

/// Borrows a result: moving it would make a copy, which would be the caller's to wipe.
fn keep<T>(result: &T) {
    black_box(result);
}

#[test]
fn signing() {
    assert_clean(signer, |key| keep(&SigningKey::from_bytes(key.as_bytes())));
    assert_clean(signer, |key| keep(&key.sign(b"")));
    assert_clean(signer, |key| keep(&key.sign_ctx(b"", b"context")));
    assert_clean(signer, |key| keep(&key.sign_many(&[b""; 13])));
    assert_clean(signer, |key| keep(&key.to_x25519()));
}

#[test]
fn key_exchange() {
    assert_clean(exchanger, |secret| keep(&secret.public_key()));
    assert_clean(exchanger, |secret| keep(&secret.diffie_hellman(&PEER)));
    assert_clean(exchanger, |secret| keep(&SalsaBox::new(&PEER, secret)));
    let many =
        |seed: &_| (Box::new([[*seed; 11], [[9; 32]; 11], [[0; 32]; 11]]), exchanger(seed).1);
    // A last group of one takes the serial ladder.
    for count in [9, 11] {
        assert_clean(many, |arrays| {
            let [scalars, points, out] = arrays.each_mut().map(|array| &mut array[..count]);
            x25519_many(scalars, points, out).unwrap();
        });
    }
}

#[test]
fn boxes() {
    for length in [5, 96, 300, 480, 700, 990, 1024, 1500, 2000, 2080, 2800, 3000, 4096, 5000] {
        let boxed = |key: &_| {
            let (secretbox, mut buffer) = (Box::new(SecretBox::new(key)), vec![0; length]);
            let tag = secretbox.encrypt_in_place_detached(NONCE, &mut buffer);
            ((secretbox, buffer, tag), box_secrets(key))
        };
        assert_clean(boxed, |(secretbox, buffer, tag)| {
            secretbox.decrypt_in_place_detached(NONCE, buffer, tag).unwrap();
        });
        assert_clean(boxed, |(secretbox, buffer, _)| {
            keep(&secretbox.encrypt_in_place_detached(NONCE, buffer));
        });
    }
}

#[test]
fn opening_a_sealed_box() {
    let sealed_to = |seed: &_| {
        let ((secret, secrets), mut buffer) = (exchanger(seed), vec![0; 300]);
        let once = EphemeralSecret::generate_with(|bytes| {
            bytes.fill(3);
            Ok::<_, ()>(())
        })
        .unwrap();
        let header = sealed::seal_in_place_detached(once, &secret.public_key(), &mut buffer);
        ((secret, header.unwrap(), buffer), secrets)
    };
    assert_clean(sealed_to, |(secret, header, buffer)| {
        sealed::open_in_place_detached(secret, header, buffer).unwrap();
    });
}

#[test]
#[should_panic(expected = "is left in the dead stack")]
fn a_copy_is_caught() {
    assert_clean(signer, |key| keep(&key.to_bytes()));
}

#[test]
#[should_panic(expected = "depends on the secret")]
fn a_derived_value_is_caught() {
    assert_clean(signer, |key| keep(&[!key.as_bytes()[0]; 4096]));
}
