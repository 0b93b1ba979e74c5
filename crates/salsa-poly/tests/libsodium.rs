//! Both directions against the system's libsodium. `cargo xtask backends` installs it and runs this.
#![cfg(all(target_os = "linux", feature = "alloc", feature = "box", feature = "getrandom"))]

use std::ffi::c_int;

use libloading::Library;
use saltflat_salsa_poly::{
    Poly1305, Salsa8, Salsa12, Salsa20, SalsaBox, SecretBox, XSalsa20, key_pair_from_seed, sealed,
};
use testkit::Seeded;

struct Sodium(Library);

/// Calls a function that takes an output, an input and its length, then fixed-size inputs.
macro_rules! call {
    ($sodium:expr, $name:literal, $growth:expr, $input:expr $(, $fixed:expr)*) => {{
        let input: &[u8] = $input;
        let mut out = vec![0u8; input.len().checked_add_signed($growth).unwrap()];
        // SAFETY: each use below gives the function's documented arguments and output size.
        let status = unsafe {
            let function = $sodium.0.get::<extern "C" fn(*mut u8, *const u8, u64 $(, call!(@pointer $fixed))*) -> c_int>($name);
            function.unwrap()(out.as_mut_ptr(), input.as_ptr(), input.len() as u64 $(, $fixed.as_ptr())*)
        };
        assert_eq!(status, 0, $name);
        out
    }};
    (@pointer $fixed:expr) => { *const u8 };
}

impl Sodium {
    fn load() -> Self {
        // SAFETY: loading libsodium runs nothing unsound, and `sodium_init` takes no arguments.
        unsafe {
            let names = ["libsodium.so", "libsodium.so.26", "libsodium.so.23"];
            let library =
                names.into_iter().find_map(|name| Library::new(name).ok()).expect("no libsodium");
            assert!(library.get::<extern "C" fn() -> c_int>("sodium_init").unwrap()() >= 0);
            Self(library)
        }
    }

    /// The secret and the public key.
    fn seed_keypair(&self, seed: &[u8; 32]) -> ([u8; 32], [u8; 32]) {
        let (mut secret, mut public) = ([0; 32], [0; 32]);
        // SAFETY: all three arguments have 32 bytes.
        let status = unsafe {
            let function = self.0.get::<extern "C" fn(*mut u8, *mut u8, *const u8) -> c_int>(
                "crypto_box_seed_keypair",
            );
            function.unwrap()(public.as_mut_ptr(), secret.as_mut_ptr(), seed.as_ptr())
        };
        assert_eq!(status, 0);
        (secret, public)
    }
}

/// Calls `check` with messages of every short length and some long ones, at odd addresses.
fn for_each_message(check: impl Fn(&Sodium, &mut Seeded, &mut [u8])) {
    let (sodium, mut seeded) = (Sodium::load(), Seeded(1));
    // Groups of blocks end 32 bytes before or after a multiple of 512.
    let edges = (5..=10).flat_map(|n| [0, 1, 32, 63, 64, 65].map(|extra| 512 * n - 32 + extra));
    for length in (0..=2100).chain(edges).chain([4095, 16_384, 65_537, 1_000_003]) {
        let offset = seeded.below(64);
        let mut buffer = seeded.bytes(offset + length);
        check(&sodium, &mut seeded, &mut buffer[offset..]);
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
    for_each_message(|sodium, seeded, buffer| {
        let key = seeded.array();
        macro_rules! check {
            ($Cipher:ident, $name:literal) => {
                let nonce = seeded.array();
                let mut cipher = $Cipher::new(&key, &nonce);
                let expected = call!(sodium, $name, 0, buffer, nonce, key);
                in_pieces(seeded, buffer, |piece| cipher.apply_keystream(piece).unwrap());
                assert!(*buffer == expected, "{} at {} bytes", $name, buffer.len());
            };
        }
        check!(Salsa20, "crypto_stream_salsa20_xor");
        check!(Salsa12, "crypto_stream_salsa2012_xor");
        check!(Salsa8, "crypto_stream_salsa208_xor");
        check!(XSalsa20, "crypto_stream_xsalsa20_xor");

        let mut mac = Poly1305::new(&key);
        in_pieces(seeded, buffer, |piece| mac.update(piece));
        let expected = call!(sodium, "crypto_onetimeauth", 16 - buffer.len() as isize, buffer, key);
        assert_eq!(mac.finalize().as_ref(), expected);
    });
}

#[test]
#[ignore = "needs libsodium"]
fn secretboxes() {
    for_each_message(|sodium, seeded, message| {
        let (key, nonce) = (seeded.array(), seeded.array());
        let (secretbox, theirs) =
            (SecretBox::new(&key), call!(sodium, "crypto_secretbox_easy", 16, message, nonce, key));
        assert!(secretbox.decrypt(&nonce, &theirs).unwrap() == message);

        let ours = secretbox.encrypt_nonce_prefixed(message).unwrap();
        assert!(
            call!(sodium, "crypto_secretbox_open_easy", -16, &ours[24..], ours[..24], key)
                == message
        );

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
    for_each_message(|sodium, seeded, message| {
        let (our_seed, nonce) = (seeded.array(), seeded.array());
        let (secret, public) = key_pair_from_seed(&our_seed);
        assert_eq!((secret.to_bytes(), public.to_bytes()), sodium.seed_keypair(&our_seed));
        let (their_secret, their_public) = sodium.seed_keypair(&seeded.array());
        let (salsa_box, public) =
            (SalsaBox::new(&their_public.into(), &secret).unwrap(), public.to_bytes());

        let theirs = call!(sodium, "crypto_box_easy", 16, message, nonce, public, their_secret);
        assert!(salsa_box.decrypt(&nonce, &theirs).unwrap() == message);
        let ours = salsa_box.encrypt(&nonce, message);
        assert!(
            call!(sodium, "crypto_box_open_easy", -16, &ours, nonce, public, their_secret)
                == message
        );

        let theirs = call!(sodium, "crypto_box_seal", 48, message, public);
        assert!(sealed::open(&secret, &theirs).unwrap() == message);
        let ours = sealed::seal(&their_public.into(), message).unwrap();
        assert!(
            call!(sodium, "crypto_box_seal_open", -48, &ours, their_public, their_secret)
                == message
        );
    });
}
