//! ChaCha20, its boxes and `kx` on their own: against the RFC's definitions, and their refusals.
#![cfg(all(feature = "alloc", feature = "box"))]

use proptest::{collection::vec, prelude::*};
use saltflat_salsa_poly::{
    ChaCha20, ChaCha20Poly1305, Error, Poly1305, Tag, XChaCha20, XChaCha20Poly1305, hchacha20, kx,
};

const END: u64 = 1 << 38;

/// RFC 8439, section 2.3.
fn model_block(key: &[u8; 32], number: u32, nonce: &[u8; 12]) -> Vec<u8> {
    let bytes = [&b"expand 32-byte k"[..], key, &number.to_le_bytes(), nonce].concat();
    let input: [u32; 16] = std::array::from_fn(|i| u32::from_le_bytes(bytes.as_chunks().0[i]));
    let mut x = input;
    for (round, column) in (0..20).flat_map(|round| (0..4).map(move |column| (round, column))) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|row| 4 * row + (column + row * (round % 2)) % 4);
        for (a, b, d, count) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
            x[a] = x[a].wrapping_add(x[b]);
            x[d] = (x[d] ^ x[a]).rotate_left(count);
        }
    }
    x.iter().zip(input).flat_map(|(x, input)| x.wrapping_add(input).to_le_bytes()).collect()
}

fn model_xor(key: &[u8; 32], nonce: &[u8; 12], start: u64, bytes: &[u8]) -> Vec<u8> {
    let stream = ((start / 64) as u32..=u32::MAX).flat_map(|n| model_block(key, n, nonce));
    bytes.iter().zip(stream.skip(start as usize % 64)).map(|(byte, key)| byte ^ key).collect()
}

/// Section 2.8.
fn model_box(key: &[u8; 32], nonce: &[u8; 12], data: &[u8], message: &[u8]) -> Vec<u8> {
    let (ciphertext, mut covered) = (model_xor(key, nonce, 64, message), Vec::new());
    for part in [data, &ciphertext] {
        covered.extend(part);
        covered.resize(covered.len().next_multiple_of(16), 0);
    }
    covered.extend([data, message].map(|part| (part.len() as u64).to_le_bytes()).as_flattened());
    let tag = Poly1305::compute(model_block(key, 0, nonce).first_chunk().unwrap(), &covered);
    [&ciphertext, tag.as_ref()].concat()
}

fn message() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![0..130usize, 0..4400usize].prop_map(|length| testkit::Seeded(1).bytes(length))
}

proptest! {
    #![proptest_config(testkit::seeded(100))]

    #[test]
    fn the_stream_matches_the_model(key: [u8; 32], nonce: [u8; 12], mut bytes in message(), at_end: bool) {
        let start = if at_end { END - bytes.len() as u64 } else { key[0].into() };
        let (mut cipher, expected) = (ChaCha20::new(&key, &nonce), model_xor(&key, &nonce, start, &bytes));
        cipher.seek(start);
        cipher.apply_keystream(&mut bytes).unwrap();
        prop_assert_eq!(bytes, expected);
    }

    #[test]
    fn boxes_match_the_model(key: [u8; 32], nonce: [u8; 24], data in vec(any::<u8>(), 0..50), message in message()) {
        let short = [&[0; 4], &nonce[16..]].concat().try_into().unwrap();
        let subkey = hchacha20(&key, nonce.first_chunk().unwrap());
        let (cipher, boxed) = (XChaCha20Poly1305::new(&key), model_box(&subkey, &short, &data, &message));
        prop_assert_eq!(&ChaCha20Poly1305::new(&subkey).encrypt(&short, &data, &message), &boxed);

        let fill = |bytes: &mut [u8]| {
            bytes.copy_from_slice(&nonce);
            Ok::<_, ()>(())
        };
        let prefixed = cipher.encrypt_nonce_prefixed_with(fill, &data, &message).unwrap();
        prop_assert_eq!(&prefixed, &[&nonce[..], &boxed].concat());
        prop_assert_eq!(cipher.decrypt_nonce_prefixed(&data, &prefixed), Ok(message));
    }

    #[test]
    fn a_changed_bit_is_refused_and_changes_nothing(message in message(), place: usize) {
        let cipher = ChaCha20Poly1305::new(&[7; 32]);
        let mut all = [&[1; 12][..], b"header", &cipher.encrypt(&[1; 12], b"header", &message)].concat();
        let bit = place % (8 * all.len());
        all[bit / 8] ^= 1 << (bit % 8);
        let (nonce, data, boxed) = (all.first_chunk().unwrap(), &all[12..18], &all[18..]);
        prop_assert_eq!(cipher.decrypt(nonce, data, boxed), Err(Error::Decryption));

        let (ciphertext, tag) = boxed.split_last_chunk().unwrap();
        let mut buffer = ciphertext.to_vec();
        let result = cipher.decrypt_in_place_detached(nonce, data, &mut buffer, &Tag::from(*tag));
        prop_assert_eq!((result, &buffer[..]), (Err(Error::Decryption), ciphertext));
    }
}

#[test]
fn short_boxes_are_refused() {
    let cipher = XChaCha20Poly1305::new(&[7; 32]);
    let boxed = [&[1; 24][..], &cipher.encrypt(&[1; 24], b"", b"")].concat();
    assert_eq!(cipher.decrypt_nonce_prefixed(b"", &boxed), Ok(vec![]));
    for length in 0..boxed.len() {
        assert_eq!(cipher.decrypt_nonce_prefixed(b"", &boxed[..length]), Err(Error::Decryption));
    }
}

#[test]
fn the_counter_never_wraps() {
    macro_rules! check {
        ($cipher:expr) => {
            let (mut cipher, mut buffer, mut last) = ($cipher, [0; 101], [0; 100]);
            cipher.seek(END - 100);
            cipher.clone().apply_keystream(&mut last).unwrap();
            assert_eq!(cipher.apply_keystream(&mut buffer), Err(Error::EndOfStream));
            assert_eq!(buffer, [0; 101]);
            cipher.apply_keystream(&mut buffer[..100]).unwrap();
            assert_eq!(buffer[..100], last, "the refusal did not move it");
            assert_eq!(cipher.apply_keystream(&mut [0]), Err(Error::EndOfStream));
            cipher.seek(u64::MAX);
            assert_eq!(cipher.apply_keystream(&mut [0]), Err(Error::EndOfStream));
        };
    }
    check!(ChaCha20::new(&[7; 32], &[1; 12]));
    check!(XChaCha20::new(&[7; 32], &[1; 24]));
}

#[test]
fn session_keys_agree_and_refuse_low_order() {
    let [(client, client_public), (server, server_public)] =
        [1, 2].map(|seed| kx::key_pair_from_seed(&[seed; 32]));
    let at_client = kx::client_session_keys(&server_public, &client).unwrap();
    let at_server = kx::server_session_keys(&client_public, &server).unwrap();
    assert_eq!(at_client.receive(), at_server.transmit());
    assert_eq!(at_client.transmit(), at_server.receive());
    assert_ne!(at_client.receive(), at_client.transmit());
    assert_eq!(format!("{at_client:?}"), "SessionKeys { .. }");
    for keys in [kx::client_session_keys, kx::server_session_keys] {
        assert_eq!(keys(&[0; 32].into(), &client).unwrap_err(), Error::LowOrder);
    }
}

#[test]
#[cfg(all(feature = "aead_0_6", feature = "alloc"))]
fn the_aead_traits_use_libsodium_s_layout() {
    use aead::{Aead, KeyInit, Payload};

    macro_rules! check {
        ($Aead:ty, $nonce:expr) => {
            let (cipher, nonce) = (<$Aead as KeyInit>::new(&[1; 32].into()), $nonce.into());
            let boxed =
                Aead::encrypt(&cipher, &nonce, Payload { msg: b"hello", aad: b"x" }).unwrap();
            assert_eq!(boxed, cipher.encrypt(&$nonce, b"x", b"hello"));
            let open = |aad| Aead::decrypt(&cipher, &nonce, Payload { msg: &boxed, aad });
            assert_eq!(open(b"x").unwrap(), b"hello");
            assert!(open(b"y").is_err());
        };
    }
    check!(ChaCha20Poly1305, [2; 12]);
    check!(XChaCha20Poly1305, [2; 24]);
}
