//! The ciphers with associated data, secretstream and `crypto_kx`.

use std::ptr::null;

use saltflat_salsa_poly::{
    ChaCha20Poly1305, Error, XChaCha20Poly1305, kx,
    secretstream::{Decryptor, Encryptor, Tag},
};
use sodium::{Stream, sodium};
use testkit::Seeded;

use crate::{for_each_message, seed_keypair};

/// Mostly a header's length, and sometimes enough for Poly1305's lanes.
fn associated_data(seeded: &mut Seeded) -> Vec<u8> {
    let bound = [1, 40, 40, 1400][seeded.below(4)];
    let length = seeded.below(bound);
    seeded.bytes(length)
}

macro_rules! aead_test {
    ($test:ident, $Aead:ident, $prefix:literal) => {
        #[test]
        #[ignore = "needs libsodium"]
        fn $test() {
            for_each_message(|seeded, message| {
                let (key, nonce, data) = (seeded.array(), seeded.array(), associated_data(seeded));
                let (cipher, length, mut size) = ($Aead::new(&key), message.len() as u64, 0u64);
                let (none, data_length) = (null::<u8>(), data.len() as u64);

                let mut theirs = vec![0u8; message.len() + 16];
                let (to, from) = (theirs.as_mut_ptr(), message.as_ptr());
                sodium!(
                    concat!($prefix, "_encrypt"),
                    to,
                    &mut size,
                    from,
                    length,
                    data.as_ptr(),
                    data_length,
                    none,
                    &nonce,
                    &key
                );
                assert!(cipher.decrypt(&nonce, &data, &theirs).unwrap() == message);

                let (ours, mut opened) =
                    (cipher.encrypt(&nonce, &data, message), vec![0u8; message.len()]);
                let (to, from) = (opened.as_mut_ptr(), ours.as_ptr());
                sodium!(
                    concat!($prefix, "_decrypt"),
                    to,
                    &mut size,
                    none,
                    from,
                    length + 16,
                    data.as_ptr(),
                    data_length,
                    &nonce,
                    &key
                );
                assert!(opened == message);

                let tag = cipher.encrypt_in_place_detached(&nonce, &data, message);
                assert!([message, tag.as_ref()].concat() == theirs);
                cipher.decrypt_in_place_detached(&nonce, &data, message, &tag).unwrap();
                assert!(opened == message);
            });
        }
    };
}

aead_test!(chacha20_poly1305, ChaCha20Poly1305, "crypto_aead_chacha20poly1305_ietf");
aead_test!(xchacha20_poly1305, XChaCha20Poly1305, "crypto_aead_xchacha20poly1305_ietf");

/// One stream each way, with every length of chunk, every tag and both kinds of rekeying.
#[test]
#[ignore = "needs libsodium"]
fn secretstreams() {
    let key = Seeded(2).array();
    let (mut ours_out, header) = Encryptor::new(&key).unwrap();
    let mut theirs_in = Stream::for_pull(&key, &header);
    let (mut theirs_out, header) = Stream::for_push(&key);
    let mut ours_in = Decryptor::new(&key, &header);

    let mut exchange = |seeded: &mut Seeded, message: &[u8], tag: Tag| {
        if seeded.below(10) == 0 {
            ours_out.rekey();
            theirs_in.rekey();
            theirs_out.rekey();
            ours_in.rekey();
        }
        let data = associated_data(seeded);
        let chunk = ours_out.push(&data, message, tag).unwrap();
        assert!(theirs_in.pull(&data, &chunk) == (message.into(), tag as u8));

        let mut chunk = theirs_out.push(&data, message, tag as u8);
        if seeded.below(2) == 0 {
            assert!(ours_in.pull(&data, &chunk).unwrap() == (message.into(), tag));
        } else {
            let (pulled, pulled_tag) = ours_in.pull_in_place(&data, &mut chunk).unwrap();
            assert!(pulled == message && pulled_tag == tag);
        }
    };
    for_each_message(|seeded, message| {
        let tag = [Tag::Message, Tag::Message, Tag::Push, Tag::Rekey][seeded.below(4)];
        exchange(seeded, message, tag);
    });
    exchange(&mut Seeded(3), b"the end", Tag::Final);
    assert_eq!(ours_in.finish(), Ok(()));
}

#[test]
#[ignore = "needs libsodium"]
fn a_fifth_tag_is_refused() {
    let (mut theirs, header) = Stream::for_push(&[7; 32]);
    let (mut ours, chunk) = (Decryptor::new(&[7; 32], &header), theirs.push(b"", &[1; 700], 4));
    assert_eq!(ours.pull(b"", &chunk), Err(Error::UnknownTag));
    let mut buffer = chunk.clone();
    assert_eq!(ours.pull_in_place(b"", &mut buffer), Err(Error::UnknownTag));
    assert_eq!(buffer, chunk);
}

#[test]
#[ignore = "needs libsodium"]
fn session_keys() {
    let mut seeded = Seeded(4);
    for _ in 0..50 {
        let seed = seeded.array();
        let (secret, public) = kx::key_pair_from_seed(&seed);
        let pair = |seed| seed_keypair("crypto_kx_seed_keypair", seed);
        assert_eq!((secret.to_bytes(), public.to_bytes()), pair(&seed));

        let other_seed = seeded.array();
        let (their_secret, their_public) = pair(&other_seed);
        for (ours, theirs) in [
            (
                kx::client_session_keys(&their_public.into(), &secret),
                "crypto_kx_server_session_keys",
            ),
            (
                kx::server_session_keys(&their_public.into(), &secret),
                "crypto_kx_client_session_keys",
            ),
        ] {
            let (ours, mut receive, mut transmit) = (ours.unwrap(), [0; 32], [0; 32]);
            sodium!(
                theirs,
                &mut receive,
                &mut transmit,
                &their_public,
                &their_secret,
                public.as_bytes()
            );
            assert_eq!((ours.transmit(), ours.receive()), (&receive, &transmit));
        }
    }
}
