//! The boxes and streams on their own: NaCl's example, round trips and refusals.
#![cfg(all(feature = "alloc", feature = "box"))]

use proptest::{collection::vec, prelude::*};
use saltflat_salsa_poly::{
    Error, Poly1305, Salsa8, Salsa20, SalsaBox, SecretBox, Tag, XSalsa20, curve25519_kdf,
    key_pair_from_seed, sealed,
};
use saltflat_x25519::{EphemeralSecret, PublicKey, StaticSecret};
use testkit::{Seeded, unhex};

fn fill(bytes: &mut [u8]) -> Result<(), ()> {
    bytes.fill(9);
    Ok(())
}

fn ephemeral() -> EphemeralSecret {
    EphemeralSecret::generate_with(fill).unwrap()
}

/// Salsa20's hash function, straight from its specification.
fn model_hash(input: [u32; 16], rounds: usize) -> Vec<u8> {
    let mut x = input;
    for _ in 0..rounds {
        for column in 0..4 {
            let at = |row: usize| (5 * column + 4 * row) % 16;
            for (row, count) in [(1, 7), (2, 9), (3, 13), (4, 18)] {
                x[at(row)] ^= x[at(row + 3)].wrapping_add(x[at(row + 2)]).rotate_left(count);
            }
        }
        x = std::array::from_fn(|i| x[i % 4 * 4 + i / 4]);
    }
    x.iter().zip(input).flat_map(|(x, input)| x.wrapping_add(input).to_le_bytes()).collect()
}

fn words(parts: &[&[u8]]) -> [u32; 16] {
    let bytes = parts.concat();
    std::array::from_fn(|i| u32::from_le_bytes(bytes.as_chunks().0[i]))
}

fn model_stream(
    k: &[u8; 32],
    nonce: &[u8; 8],
    rounds: usize,
    start: u64,
    length: usize,
) -> Vec<u8> {
    let block = |n: u64| {
        words(&[b"expa", &k[..16], b"nd 3", nonce, &n.to_le_bytes(), b"2-by", &k[16..], b"te k"])
    };
    let stream = (start / 64..).flat_map(|n| model_hash(block(n), rounds));
    stream.skip(start as usize % 64).take(length).collect()
}

proptest! {
    #![proptest_config(testkit::seeded(100))]

    #[test]
    fn streams_match_the_model_in_any_pieces(
        key: [u8; 32],
        nonce: [u8; 8],
        start in prop_oneof![0..200u64, (1u64 << 38) - 2000..1 << 38, any::<u64>().prop_map(|n| n >> 1)],
        pieces in vec(prop_oneof![0..70usize, 0..2200usize], 0..5),
    ) {
        let (mut full, mut reduced) = (Salsa20::new(&key, &nonce), Salsa8::new(&key, &nonce));
        full.apply_keystream(&mut [0; 5]).unwrap();
        full.seek(start);
        reduced.seek(start);
        let length = pieces.iter().sum();
        let (mut first, mut second) = (vec![0; length], vec![0; length]);
        let mut rest = &mut first[..];
        for piece in pieces {
            full.apply_keystream(rest.split_off_mut(..piece).unwrap()).unwrap();
        }
        reduced.apply_keystream(&mut second).unwrap();
        prop_assert_eq!(first, model_stream(&key, &nonce, 20, start, length));
        prop_assert_eq!(second, model_stream(&key, &nonce, 8, start, length));
    }

    #[test]
    fn a_secretbox_is_its_parts(key: [u8; 32], nonce: [u8; 24], length in prop_oneof![0..100usize, 0..5000usize]) {
        let message = Seeded(length as u64).bytes(length);
        let mut stream = [&[0; 32], &message[..]].concat();
        XSalsa20::new(&key, &nonce).apply_keystream(&mut stream).unwrap();
        let (mac_key, ciphertext) = stream.split_first_chunk().unwrap();
        let expected = [Poly1305::compute(mac_key, ciphertext).as_bytes(), ciphertext].concat();
        prop_assert_eq!(&SecretBox::new(&key).encrypt(&nonce, &message), &expected);
        prop_assert_eq!(SecretBox::new(&key).decrypt(&nonce, &expected), Ok(message));
    }

    #[test]
    fn the_papers_kdf_matches_the_model(x: [u8; 32], length in 0..200usize) {
        let (zero, mut out) = ([0; 4], vec![1; length]);
        curve25519_kdf(&x, &mut out);
        let block = |n: u32| words(&[
            b"Curv", &x[..4], &n.to_le_bytes(), &x[4..12], b"e255", &x[12..16], &zero,
            &zero, &x[16..20], b"19ou", &x[20..28], &zero, &x[28..], b"tput",
        ]);
        prop_assert_eq!(out, (0..).flat_map(|n| model_hash(block(n), 20)).take(length).collect::<Vec<_>>());
    }
}

#[test]
fn the_counter_carries_in_every_lane() {
    for length in [128, 512, 1024, 1088, 1600, 2048] {
        for lane in 0..length / 64 {
            let (mut cipher, mut buffer) = (Salsa8::new(&[1; 32], &[2; 8]), vec![0; length]);
            let start = (1 << 38) - 64 * lane as u64;
            cipher.seek(start);
            cipher.apply_keystream(&mut buffer).unwrap();
            assert_eq!(buffer, model_stream(&[1; 32], &[2; 8], 8, start, length));
        }
    }
}

#[test]
fn the_stream_ends_at_byte_two_to_the_64() {
    for length in [1, 64, 1500] {
        let (mut cipher, start) = (Salsa20::new(&[1; 32], &[2; 8]), u64::MAX - (length as u64 - 1));
        cipher.seek(start);
        let mut buffer = vec![0; length + 1];
        assert_eq!(cipher.apply_keystream(&mut buffer), Err(Error::EndOfStream));
        assert_eq!(buffer, vec![0; length + 1]);
        assert_eq!(cipher.apply_keystream(&mut buffer[1..]), Ok(()));
        assert_eq!(buffer[1..], model_stream(&[1; 32], &[2; 8], 20, start, length));
        assert_eq!(cipher.apply_keystream(&mut []), Ok(()));
        assert_eq!(cipher.apply_keystream(&mut [0]), Err(Error::EndOfStream));
    }
}

#[test]
fn a_peer_on_the_twist_gives_libsodium_s_box() {
    let mut peer = [0; 32];
    peer[0] = 2;
    let salsa_box = SalsaBox::new(&peer.into(), &StaticSecret::from([2; 32])).unwrap();
    assert_eq!(
        salsa_box.encrypt(&[0; 24], b"hello"),
        unhex::<21>("cffd5451ac183fd36d7eafe47d07261426ed44a02c")
    );
}

#[test]
fn damaged_boxes_do_not_open() {
    let ((secret, public), message) = (key_pair_from_seed(&[1; 32]), b"twenty bytes of text");
    let salsa_box = SalsaBox::new(&public, &secret).unwrap();
    type Open<'a> = &'a dyn Fn(&[u8]) -> Result<Vec<u8>, Error>;
    let forms: [(Vec<u8>, Open<'_>); 3] = [
        (salsa_box.encrypt(&[9; 24], message), &|boxed| salsa_box.decrypt(&[9; 24], boxed)),
        (salsa_box.encrypt_nonce_prefixed_with(fill, message).unwrap(), &|boxed| {
            salsa_box.decrypt_nonce_prefixed(boxed)
        }),
        (sealed::seal_with(ephemeral(), &public, message).unwrap(), &|boxed| {
            sealed::open(&secret, boxed)
        }),
    ];
    assert_eq!(forms[1].0, [&[9; 24], &forms[0].0[..]].concat());
    for (boxed, open) in forms {
        assert_eq!(open(&boxed), Ok(message.to_vec()));
        for i in 0..boxed.len() {
            let mut changed = boxed.clone();
            changed[i] ^= 0x80;
            assert_eq!(
                (open(&changed), open(&boxed[..i])),
                (Err(Error::Decryption), Err(Error::Decryption))
            );
        }
    }
}

/// Long boxes may open in one pass, whose groups start at these lengths.
#[test]
fn no_byte_of_a_long_box_escapes_the_tag() {
    let secretbox = SecretBox::new(&[1; 32]);
    for length in [480, 481, 992, 993, 1504, 1505, 2000] {
        let message = Seeded(2).bytes(length);
        let mut boxed = secretbox.encrypt(&[9; 24], &message);
        assert_eq!(secretbox.decrypt(&[9; 24], &boxed), Ok(message));
        for i in 0..boxed.len() {
            boxed[i] ^= 1;
            assert_eq!(secretbox.decrypt(&[9; 24], &boxed), Err(Error::Decryption));
            boxed[i] ^= 1;
        }
    }
}

#[test]
fn failures_leave_the_buffer_alone() {
    let ((secret, public), original) = (key_pair_from_seed(&[1; 32]), Seeded(1).bytes(3000));
    let (mut buffer, low_order) = (original.clone(), PublicKey::from([0; 32]));
    let forged = SecretBox::new(&[1; 32]).decrypt_in_place_detached(
        &[0; 24],
        &mut buffer,
        &Tag::from([0; 16]),
    );
    assert_eq!(forged, Err(Error::Decryption));
    for header in [[0; 48], [9; 48]] {
        assert_eq!(
            sealed::open_in_place_detached(&secret, &header, &mut buffer),
            Err(Error::Decryption)
        );
    }
    assert_eq!(
        sealed::seal_in_place_detached(ephemeral(), &low_order, &mut buffer),
        Err(Error::LowOrder)
    );
    assert_eq!(SalsaBox::new(&low_order, &secret).unwrap_err(), Error::LowOrder);
    assert_eq!(buffer, original);

    let header = sealed::seal_in_place_detached(ephemeral(), &public, &mut buffer).unwrap();
    assert_eq!(sealed::open(&secret, &[&header, &buffer[..]].concat()), Ok(original));
}

#[test]
#[cfg(all(feature = "getrandom", any(unix, windows)))]
fn nonces_and_one_time_keys_are_fresh() {
    let (secretbox, (_, public)) = (SecretBox::random().unwrap(), key_pair_from_seed(&[1; 32]));
    assert_ne!(secretbox.encrypt_nonce_prefixed(b""), secretbox.encrypt_nonce_prefixed(b""));
    assert_ne!(sealed::seal(&public, b""), sealed::seal(&public, b""));
}

#[test]
fn keys_are_not_printed() {
    let (secretbox, cipher, mac) =
        (SecretBox::new(&[1; 32]), Salsa20::new(&[1; 32], &[0; 8]), Poly1305::new(&[1; 32]));
    assert_eq!(
        format!("{secretbox:?} {cipher:?} {mac:?}"),
        "SecretBox { .. } Salsa20 { .. } Poly1305 { .. }"
    );
}

#[test]
#[cfg(feature = "aead_0_6")]
fn the_aead_traits_use_libsodium_s_layout() {
    use aead::{Aead, AeadInOut, KeyInit, Payload, inout::InOutBuf};

    let (secretbox, nonce) = (<SecretBox as KeyInit>::new(&[1; 32].into()), [2; 24].into());
    let boxed = Aead::encrypt(&secretbox, &nonce, &b"hello"[..]).unwrap();
    assert_eq!(boxed, secretbox.encrypt(&[2; 24], b"hello"));
    assert_eq!(Aead::decrypt(&secretbox, &nonce, &boxed[..]).unwrap(), b"hello");
    assert!(Aead::encrypt(&secretbox, &nonce, Payload { msg: b"hello", aad: b"x" }).is_err());
    assert!(Aead::decrypt(&secretbox, &nonce, Payload { msg: &boxed, aad: b"x" }).is_err());

    let mut out = [7; 5];
    let buffer = InOutBuf::new(&boxed[16..], &mut out).unwrap();
    assert!(secretbox.decrypt_inout_detached(&nonce, b"", buffer, &[0; 16].into()).is_err());
    assert_eq!(out, [7; 5]);
}
