//! Both directions against the system's libsodium. `cargo xtask backends` installs it and runs this.
#![cfg(all(target_os = "linux", feature = "alloc", feature = "box", feature = "getrandom"))]

mod chacha;

use saltflat_salsa_poly::{
    ChaCha20, Poly1305, Salsa8, Salsa12, Salsa20, SalsaBox, SecretBox, XChaCha20, XSalsa20,
    key_pair_from_seed, sealed,
};
use sodium::sodium;
use testkit::Seeded;

/// Calls a function that takes an output, an input and its length, then fixed-size inputs.
macro_rules! call {
    ($name:literal, $growth:expr, $input:expr $(, $fixed:expr)*) => {{
        let input: &[u8] = $input;
        let mut out = vec![0u8; input.len().checked_add_signed($growth).unwrap()];
        sodium!($name, out.as_mut_ptr(), input.as_ptr(), input.len() as u64 $(, $fixed.as_ptr())*);
        out
    }};
}

/// The secret and the public key that the function derives.
fn seed_keypair(function: &str, seed: &[u8; 32]) -> ([u8; 32], [u8; 32]) {
    let (mut secret, mut public) = ([0; 32], [0; 32]);
    sodium!(function, &mut public, &mut secret, seed);
    (secret, public)
}

/// Calls `check` with messages of every short length and some long ones, at odd addresses.
fn for_each_message(mut check: impl FnMut(&mut Seeded, &mut [u8])) {
    let mut seeded = Seeded(1);
    // Groups of blocks end 32, 64 or 128 bytes before a multiple of 512, or a block after that.
    let extras = [0, 1, 64, 65, 96, 97, 128, 129, 159, 160, 161];
    let edges = (5..=10).flat_map(|n| extras.map(|extra| 512 * n - 128 + extra));
    for length in (0..=2100).chain(edges).chain([4095, 16_384, 65_537, 1_000_003]) {
        let offset = seeded.below(64);
        let mut buffer = seeded.bytes(offset + length);
        check(&mut seeded, &mut buffer[offset..]);
    }
}

/// Hands `use_piece` the buffer in up to four random pieces.
fn in_pieces(seeded: &mut Seeded, mut buffer: &mut [u8], mut use_piece: impl FnMut(&mut [u8])) {
    for _ in 0..seeded.below(4) {
        use_piece(buffer.split_off_mut(..seeded.below(buffer.len() + 1)).unwrap());
    }
    use_piece(buffer);
}

#[test]
#[ignore = "needs libsodium"]
fn streams_and_tags() {
    for_each_message(|seeded, buffer| {
        let key = seeded.array();
        macro_rules! check {
            ($Cipher:ident, $name:literal) => {
                let nonce = seeded.array();
                let mut cipher = $Cipher::new(&key, &nonce);
                let expected = call!($name, 0, buffer, nonce, key);
                in_pieces(seeded, buffer, |piece| cipher.apply_keystream(piece).unwrap());
                assert!(*buffer == expected, "{} at {} bytes", $name, buffer.len());
            };
        }
        check!(Salsa20, "crypto_stream_salsa20_xor");
        check!(Salsa12, "crypto_stream_salsa2012_xor");
        check!(Salsa8, "crypto_stream_salsa208_xor");
        check!(XSalsa20, "crypto_stream_xsalsa20_xor");
        check!(ChaCha20, "crypto_stream_chacha20_ietf_xor");
        check!(XChaCha20, "crypto_stream_xchacha20_xor");

        let mut mac = Poly1305::new(&key);
        in_pieces(seeded, buffer, |piece| mac.update(piece));
        let expected = call!("crypto_onetimeauth", 16 - buffer.len() as isize, buffer, key);
        assert_eq!(mac.finalize().as_ref(), expected);
    });
}

#[test]
#[ignore = "needs libsodium"]
fn secretboxes() {
    for_each_message(|seeded, message| {
        let (key, nonce) = (seeded.array(), seeded.array());
        let (secretbox, theirs) =
            (SecretBox::new(&key), call!("crypto_secretbox_easy", 16, message, nonce, key));
        assert!(secretbox.decrypt(&nonce, &theirs).unwrap() == message);

        let ours = secretbox.encrypt_nonce_prefixed(message).unwrap();
        assert!(call!("crypto_secretbox_open_easy", -16, &ours[24..], ours[..24], key) == message);

        let original = message.to_vec();
        let tag = secretbox.encrypt_in_place_detached(&nonce, message);
        assert!([tag.as_ref(), message].concat() == theirs);
        secretbox.decrypt_in_place_detached(&nonce, message, &tag).unwrap();
        assert!(original == message);
    });
}

#[test]
#[ignore = "needs libsodium"]
fn boxes_and_sealed_boxes() {
    for_each_message(|seeded, message| {
        let (our_seed, nonce) = (seeded.array(), seeded.array());
        let (secret, public) = key_pair_from_seed(&our_seed);
        assert_eq!(
            (secret.to_bytes(), public.to_bytes()),
            seed_keypair("crypto_box_seed_keypair", &our_seed)
        );
        let (their_secret, their_public) = seed_keypair("crypto_box_seed_keypair", &seeded.array());
        let (salsa_box, public) =
            (SalsaBox::new(&their_public.into(), &secret).unwrap(), public.to_bytes());

        let theirs = call!("crypto_box_easy", 16, message, nonce, public, their_secret);
        assert!(salsa_box.decrypt(&nonce, &theirs).unwrap() == message);
        let ours = salsa_box.encrypt(&nonce, message);
        assert!(call!("crypto_box_open_easy", -16, &ours, nonce, public, their_secret) == message);

        let theirs = call!("crypto_box_seal", 48, message, public);
        assert!(sealed::open(&secret, &theirs).unwrap() == message);
        let ours = sealed::seal(&their_public.into(), message).unwrap();
        assert!(call!("crypto_box_seal_open", -48, &ours, their_public, their_secret) == message);
    });
}
