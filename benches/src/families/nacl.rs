//! Secretboxes and their parts. Every library works in place, with the tag apart.
#![allow(unsafe_code, reason = "libsodium is a C library")]

use dryoc::classic::{
    crypto_box as dryoc_box, crypto_onetimeauth as dryoc_auth, crypto_secretbox as dryoc_secretbox,
};
use libsodium_sys as sodium;
use saltflat::nacl::{Poly1305, Salsa20, SecretBox, Tag};

use super::Family;
use crate::inputs::{bytes, pick};
use crate::row::Row;

const SIZES: [(usize, &str); 3] = [(64, "64 B"), (1536, "1,536 B"), (65536, "64 KiB")];

pub const FAMILY: Family = Family {
    name: "nacl",
    by_default: true,
    rows: || {
        // SAFETY: it takes no arguments, and may be called any number of times.
        assert!(unsafe { sodium::sodium_init() } >= 0);
        let boxes = SIZES.map(seal).into_iter().chain(SIZES.map(open));
        boxes.chain([open_into_vec(SIZES[2]), salsa20(SIZES[2]), poly1305(SIZES[2])]).collect()
    },
};

struct Case {
    key: [u8; 32],
    nonce: [u8; 24],
    message: Vec<u8>,
    ciphertext: Vec<u8>,
    tag: [u8; 16],
}

/// Works on the buffer, and gives a tag or says that it failed.
type Operation = fn(&Case, &mut [u8]) -> Option<[u8; 16]>;

/// One message under four keys.
fn cases(size: usize) -> &'static [Case] {
    let case = |i| {
        let (key, nonce, message) =
            (bytes("key", i), bytes("nonce", i), bytes::<64>("message", 0).repeat(size / 64));
        let mut ciphertext = message.clone();
        let tag =
            SecretBox::new(&key).encrypt_in_place_detached(&nonce, &mut ciphertext).to_bytes();
        Case { key, nonce, message, ciphertext, tag }
    };
    (0..4).map(case).collect::<Vec<_>>().leak()
}

/// A row whose calls go on changing one buffer. After eight, each key's stream has been applied
/// twice or not at all, so saltflat's first eight results say what every contender must give for ever.
fn row(name: String, size: usize, ours: Operation, peers: &[(&'static str, Operation)]) -> Row {
    let cases = cases(size);
    let start = || cases[0].message.clone();
    // Comparing 64 KiB would blur the ratio. A tag covers it all, and else the ends stand for it.
    let digest = move |operation: Operation, call, buffer: &mut [u8]| {
        let tag = operation(pick(cases, call), buffer)?;
        Some([tag, *buffer.first_chunk()?, *buffer.last_chunk()?])
    };
    let mut buffer = start();
    let expected: [_; 8] = std::array::from_fn(|call| digest(ours, call, &mut buffer).unwrap());
    let contender = |operation| {
        let (mut buffer, mut calls) = (start(), 0..);
        move |_| {
            let call = calls.next().unwrap();
            digest(operation, call, &mut buffer) == Some(expected[call % 8])
        }
    };
    let row = Row::new(name, 1, contender(ours));
    peers.iter().fold(row, |row, &(name, operation)| row.peer(name, contender(operation)))
}

fn seal((size, name): (usize, &str)) -> Row {
    let ours: Operation = |case, buffer| {
        Some(SecretBox::new(&case.key).encrypt_in_place_detached(&case.nonce, buffer).to_bytes())
    };
    let libsodium: Operation = |Case { key, nonce, .. }, buffer| {
        let (data, length, mut tag) = (buffer.as_mut_ptr(), buffer.len() as u64, [0; 16]);
        // SAFETY: the sizes are the documented ones, and input and output may coincide.
        let status = unsafe {
            sodium::crypto_secretbox_detached(
                data,
                tag.as_mut_ptr(),
                data,
                length,
                nonce.as_ptr(),
                key.as_ptr(),
            )
        };
        (status == 0).then_some(tag)
    };
    let dryoc: Operation = |case, buffer| {
        // dryoc's in-place secretbox goes by this name.
        let mut tag = [0; 16];
        dryoc_box::crypto_box_detached_afternm_inplace(buffer, &mut tag, &case.nonce, &case.key);
        Some(tag)
    };
    row(format!("Secretbox, {name}"), size, ours, &[("libsodium", libsodium), ("dryoc", dryoc)])
}

/// Every contender allocates the message.
fn open_into_vec((size, name): (usize, &str)) -> Row {
    type Open = fn(&Case, &[u8]) -> Option<Vec<u8>>;
    let ours: Open = |case, boxed| SecretBox::new(&case.key).decrypt(&case.nonce, boxed).ok();
    let libsodium: Open = |Case { key, nonce, .. }, boxed| {
        let mut message = vec![0; boxed.len() - 16];
        let (to, from, length) = (message.as_mut_ptr(), boxed.as_ptr(), boxed.len() as u64);
        // SAFETY: the message has room for the box less its tag, and the sizes are the documented ones.
        let status = unsafe {
            sodium::crypto_secretbox_open_easy(to, from, length, nonce.as_ptr(), key.as_ptr())
        };
        (status == 0).then_some(message)
    };
    let dryoc: Open = |Case { key, nonce, .. }, boxed| {
        let mut message = vec![0; boxed.len() - 16];
        dryoc_secretbox::crypto_secretbox_open_easy(&mut message, boxed, nonce, key).ok()?;
        Some(message)
    };
    let boxes = cases(size).iter().map(|case| (case, [&case.tag[..], &case.ciphertext].concat()));
    let boxes: &[_] = Vec::from_iter(boxes).leak();
    let contender = |open: Open| {
        move |call| {
            let (case, boxed) = pick(boxes, call);
            open(case, boxed)
                .is_some_and(|message| message[size - 64..] == case.message[size - 64..])
        }
    };
    Row::new(format!("Opening into a new Vec, {name}"), 1, contender(ours))
        .peer("libsodium", contender(libsodium))
        .peer("dryoc", contender(dryoc))
}

/// Opening needs an intact box each time, so every contender first copies one in.
fn open((size, name): (usize, &str)) -> Row {
    let ours: Operation = |case, buffer| {
        buffer.copy_from_slice(&case.ciphertext);
        let opened = SecretBox::new(&case.key).decrypt_in_place_detached(
            &case.nonce,
            buffer,
            &Tag::from(case.tag),
        );
        opened.is_ok().then_some(case.tag)
    };
    let libsodium: Operation = |Case { key, nonce, ciphertext, tag, .. }, buffer| {
        buffer.copy_from_slice(ciphertext);
        let (data, length) = (buffer.as_mut_ptr(), buffer.len() as u64);
        // SAFETY: as for sealing.
        let status = unsafe {
            sodium::crypto_secretbox_open_detached(
                data,
                data,
                tag.as_ptr(),
                length,
                nonce.as_ptr(),
                key.as_ptr(),
            )
        };
        (status == 0).then_some(*tag)
    };
    let dryoc: Operation = |Case { key, nonce, ciphertext, tag, .. }, buffer| {
        buffer.copy_from_slice(ciphertext);
        dryoc_box::crypto_box_open_detached_afternm_inplace(buffer, tag, nonce, key)
            .is_ok()
            .then_some(*tag)
    };
    row(
        format!("Opening a secretbox, {name}"),
        size,
        ours,
        &[("libsodium", libsodium), ("dryoc", dryoc)],
    )
}

/// dryoc does not offer Salsa20 alone.
fn salsa20((size, name): (usize, &str)) -> Row {
    let ours: Operation = |case, buffer| {
        Salsa20::new(&case.key, case.nonce.first_chunk()?)
            .apply_keystream(buffer)
            .is_ok()
            .then_some([0; 16])
    };
    let libsodium: Operation = |Case { key, nonce, .. }, buffer| {
        let (data, length) = (buffer.as_mut_ptr(), buffer.len() as u64);
        // SAFETY: as for sealing.
        let status = unsafe {
            sodium::crypto_stream_salsa20_xor(data, data, length, nonce.as_ptr(), key.as_ptr())
        };
        (status == 0).then_some([0; 16])
    };
    row(format!("Salsa20, {name}"), size, ours, &[("libsodium", libsodium)])
}

fn poly1305((size, name): (usize, &str)) -> Row {
    let ours: Operation = |case, buffer| Some(Poly1305::compute(&case.key, buffer).to_bytes());
    let libsodium: Operation = |case, buffer| {
        let (data, length, mut tag) = (buffer.as_ptr(), buffer.len() as u64, [0; 16]);
        // SAFETY: the sizes are the documented ones.
        let status = unsafe {
            sodium::crypto_onetimeauth(tag.as_mut_ptr(), data, length, case.key.as_ptr())
        };
        (status == 0).then_some(tag)
    };
    let dryoc: Operation = |case, buffer| {
        let mut tag = [0; 16];
        dryoc_auth::crypto_onetimeauth(&mut tag, buffer, &case.key);
        Some(tag)
    };
    row(format!("Poly1305, {name}"), size, ours, &[("libsodium", libsodium), ("dryoc", dryoc)])
}
