//! ChaCha20-Poly1305 and what is built on it, with 13 bytes of associated data as in TLS. Every
//! library works in place where it can, with the tag apart and the key set up beforehand.
#![allow(unsafe_code, reason = "libsodium is a C library")]

use std::ptr::{null, null_mut};

use libsodium_sys as sodium;
use saltflat::nacl::{
    ChaCha20Poly1305, Tag, XChaCha20Poly1305,
    secretstream::{self, Encryptor},
};

use super::Family;
use crate::row::Row;

const SIZES: [(usize, &str); 3] = [(64, "64 B"), (1420, "1,420 B"), (16384, "16 KiB")];
const KEY: [u8; 32] = [7; 32];
const NONCE: [u8; 12] = [8; 12];
const LONG_NONCE: [u8; 24] = [9; 24];
const DATA: &[u8; 13] = b"record header";

pub const FAMILY: Family = Family {
    name: "chacha",
    by_default: true,
    rows: || {
        // SAFETY: it takes no arguments, and may be called any number of times.
        assert!(unsafe { sodium::sodium_init() } >= 0);
        let boxes = SIZES.map(seal).into_iter().chain(SIZES.map(open));
        boxes.chain([extended(SIZES[2]), stream(SIZES[2])]).collect()
    },
};

/// Encrypts in place, and gives the tag.
type Seal = Box<dyn Fn(&mut [u8]) -> Option<[u8; 16]>>;
/// Decrypts in place, and says whether the tag was right.
type Open = Box<dyn Fn(&mut [u8], &[u8; 16]) -> bool>;

/// aws-lc-rs has ring's interface, except for opening with the tag apart.
macro_rules! ring_like {
    ($library:ident, $key:ident, $nonce:ident, $data:ident => $body:expr) => {{
        use $library::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};
        let $key = LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, &KEY).unwrap());
        let ($nonce, $data) = (|| Nonce::assume_unique_for_key(NONCE), Aad::from(DATA));
        Box::new($body)
    }};
}

/// libsodium's `encrypt_detached` of either cipher.
macro_rules! sodium_seal {
    ($function:ident, $nonce:ident) => {
        Box::new(|buffer: &mut [u8]| {
            let (text, length, mut tag) = (buffer.as_mut_ptr(), buffer.len() as u64, [0; 16]);
            let (to, data, nonce, key) =
                (tag.as_mut_ptr(), DATA.as_ptr(), $nonce.as_ptr(), KEY.as_ptr());
            // SAFETY: the sizes are the documented ones, and input and output may coincide.
            let status = unsafe {
                sodium::$function(text, to, null_mut(), text, length, data, 13, null(), nonce, key)
            };
            (status == 0).then_some(tag)
        })
    };
}

/// Sealing twice restores the buffer, so saltflat's first two tags are everyone's for ever.
fn sealing_row(name: String, size: usize, ours: Seal, peers: Vec<(&'static str, Seal)>) -> Row {
    let mut buffer = vec![1; size];
    let tags = [ours(&mut buffer), ours(&mut buffer)];
    let contender = |seal: Seal| {
        let (mut buffer, mut tags) = (vec![1; size], tags.into_iter().cycle());
        move |_| Some(seal(&mut buffer)) == tags.next()
    };
    let row = Row::new(name, 1, contender(ours));
    peers.into_iter().fold(row, |row, (name, seal)| row.peer(name, contender(seal)))
}

fn seal((size, name): (usize, &str)) -> Row {
    macro_rules! sealer {
        ($library:ident) => {
            ring_like!($library, key, nonce, data => move |buffer: &mut [u8]| {
                let data = Aad::from(data.as_ref());
                key.seal_in_place_separate_tag(nonce(), data, buffer).ok()?.as_ref().try_into().ok()
            })
        };
    }
    let (ours, theirs) = (ChaCha20Poly1305::new(&KEY), graviola::aead::ChaCha20Poly1305::new(KEY));
    let graviola: Seal = Box::new(move |buffer| {
        let mut tag = [0; 16];
        theirs.encrypt(&NONCE, DATA, buffer, &mut tag);
        Some(tag)
    });
    let peers: Vec<(_, Seal)> = vec![
        ("aws-lc-rs", sealer!(aws_lc_rs)),
        ("ring", sealer!(ring)),
        ("graviola", graviola),
        ("libsodium", sodium_seal!(crypto_aead_chacha20poly1305_ietf_encrypt_detached, NONCE)),
    ];
    let ours: Seal = Box::new(move |buffer| {
        Some(ours.encrypt_in_place_detached(&NONCE, DATA, buffer).to_bytes())
    });
    sealing_row(format!("ChaCha20-Poly1305, {name}"), size, ours, peers)
}

fn extended((size, name): (usize, &str)) -> Row {
    let cipher = XChaCha20Poly1305::new(&KEY);
    let ours: Seal = Box::new(move |buffer| {
        Some(cipher.encrypt_in_place_detached(&LONG_NONCE, DATA, buffer).to_bytes())
    });
    let libsodium: Seal =
        sodium_seal!(crypto_aead_xchacha20poly1305_ietf_encrypt_detached, LONG_NONCE);
    sealing_row(format!("XChaCha20-Poly1305, {name}"), size, ours, vec![("libsodium", libsodium)])
}

/// Opening needs an intact box each time, so every contender first copies one in, tag and all.
fn open((size, name): (usize, &str)) -> Row {
    macro_rules! opener {
        ($library:ident) => {
            ring_like!($library, key, nonce, data => move |boxed: &mut [u8], _: &[u8; 16]| {
                key.open_in_place(nonce(), Aad::from(data.as_ref()), boxed).is_ok()
            })
        };
    }
    let (cipher, theirs) =
        (ChaCha20Poly1305::new(&KEY), graviola::aead::ChaCha20Poly1305::new(KEY));
    let boxed: &[u8] = cipher.encrypt(&NONCE, DATA, &vec![1; size]).leak();
    let ours: Open = Box::new(move |boxed, tag| {
        cipher.decrypt_in_place_detached(&NONCE, DATA, &mut boxed[..size], &Tag::from(*tag)).is_ok()
    });
    let graviola: Open =
        Box::new(move |boxed, tag| theirs.decrypt(&NONCE, DATA, &mut boxed[..size], tag).is_ok());
    let libsodium: Open = Box::new(move |boxed, tag| {
        let open = sodium::crypto_aead_chacha20poly1305_ietf_decrypt_detached;
        let (text, tag, data) = (boxed.as_mut_ptr(), tag.as_ptr(), DATA.as_ptr());
        let (nonce, key) = (NONCE.as_ptr(), KEY.as_ptr());
        // SAFETY: as for sealing.
        unsafe { open(text, null_mut(), text, size as u64, tag, data, 13, nonce, key) == 0 }
    });
    let contender = |open: Open| {
        let (mut buffer, tag) = (boxed.to_vec(), boxed.last_chunk().unwrap());
        move |_| {
            buffer.copy_from_slice(boxed);
            open(&mut buffer, tag) && buffer[size - 16..size] == [1; 16]
        }
    };
    Row::new(format!("Opening ChaCha20-Poly1305, {name}"), 1, contender(ours))
        .peer("aws-lc-rs", contender(opener!(aws_lc_rs)))
        .peer("ring", contender(opener!(ring)))
        .peer("graviola", contender(graviola))
        .peer("libsodium", contender(libsodium))
}

/// The first chunk of a stream. libsodium writes it apart from the message, so saltflat copies.
fn stream((size, name): (usize, &str)) -> Row {
    let message: &[u8] = vec![1; size].leak();
    let ours = move |chunk: &mut [u8]| {
        let header = |header: &mut [u8]| {
            header.copy_from_slice(&LONG_NONCE);
            Ok::<_, ()>(())
        };
        let (mut stream, _) = Encryptor::new_with(header, &KEY).unwrap();
        chunk[1..=size].copy_from_slice(message);
        stream.push_in_place(DATA, chunk, secretstream::Tag::Message).unwrap();
    };
    let libsodium = move |chunk: &mut [u8]| {
        let mut state = std::mem::MaybeUninit::uninit();
        let (state, to, from) = (state.as_mut_ptr(), chunk.as_mut_ptr(), message.as_ptr());
        let start = sodium::crypto_secretstream_xchacha20poly1305_init_pull;
        let push = sodium::crypto_secretstream_xchacha20poly1305_push;
        // SAFETY: the sizes are the documented ones. Both ends start from the same state.
        unsafe {
            start(state, LONG_NONCE.as_ptr(), KEY.as_ptr());
            push(state, to, null_mut(), from, size as u64, DATA.as_ptr(), 13, 0);
        }
    };
    let mut expected = vec![0; size + secretstream::OVERHEAD];
    ours(&mut expected);
    let tag: [u8; 16] = *expected.last_chunk().unwrap();
    type Push = Box<dyn Fn(&mut [u8])>;
    let contender = |push: Push| {
        let mut chunk = expected.clone();
        move |_| {
            chunk[size + 1..].fill(0);
            push(&mut chunk);
            chunk.ends_with(&tag)
        }
    };
    Row::new(format!("secretstream, {name}"), 1, contender(Box::new(ours)))
        .peer("libsodium", contender(Box::new(libsodium)))
}
