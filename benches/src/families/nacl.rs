//! Secretboxes and their parts. Each contender reads one buffer and writes another, which it owns.
#![allow(unsafe_code, reason = "libsodium is a C library")]

use dryoc::classic::{crypto_onetimeauth as dryoc_auth, crypto_secretbox as dryoc_box};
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
        boxes.chain([salsa20(SIZES[2]), poly1305(SIZES[2])]).collect()
    },
};

struct Case {
    key: [u8; 32],
    nonce: [u8; 24],
    input: Vec<u8>,
    output: Vec<u8>,
}

type Operation = fn(&Case, &mut [u8]) -> bool;

/// Cases whose input and output are `make(key, nonce, message)`.
fn cases(size: usize, make: fn(&[u8; 32], &[u8; 24], Vec<u8>) -> [Vec<u8>; 2]) -> &'static [Case] {
    let case = |i| {
        let (key, nonce) = (bytes("key", i), bytes("nonce", i));
        let [input, output] = make(&key, &nonce, bytes::<64>("message", i).repeat(size / 64));
        Case { key, nonce, input, output }
    };
    (0..4).map(case).collect::<Vec<_>>().leak()
}

fn row(name: String, cases: &'static [Case], ours: Operation, peers: &[(&'static str, Operation)]) -> Row {
    let contender = |operation: Operation| {
        let mut out = vec![0; cases[0].output.len()];
        for case in cases {
            assert!(operation(case, &mut out) && out == case.output, "{name}: wrong output");
        }
        // Comparing 64 KiB would blur the ratio, so timed calls check the two ends.
        move |call| {
            let case = pick(cases, call);
            operation(case, &mut out)
                && out.first_chunk::<16>() == case.output.first_chunk()
                && out.last_chunk::<16>() == case.output.last_chunk()
        }
    };
    let row = Row::new(&name, 1, contender(ours));
    peers.iter().fold(row, |row, &(name, operation)| row.peer(name, contender(operation)))
}

fn seal((size, name): (usize, &str)) -> Row {
    let cases = cases(size, |key, nonce, message| {
        let boxed = SecretBox::new(key).encrypt(nonce, &message);
        [message, boxed]
    });
    let ours: Operation = |case, out| {
        let (tag, buffer) = out.split_at_mut(16);
        buffer.copy_from_slice(&case.input);
        let computed = SecretBox::new(&case.key).encrypt_in_place_detached(&case.nonce, buffer);
        tag.copy_from_slice(computed.as_bytes());
        true
    };
    let libsodium: Operation = |Case { key, nonce, input, .. }, out| {
        let (from, length) = (input.as_ptr(), input.len() as u64);
        // SAFETY: `out` is 16 bytes longer than the input.
        0 == unsafe { sodium::crypto_secretbox_easy(out.as_mut_ptr(), from, length, nonce.as_ptr(), key.as_ptr()) }
    };
    let dryoc: Operation = |case, out| dryoc_box::crypto_secretbox_easy(out, &case.input, &case.nonce, &case.key).is_ok();
    row(format!("Secretbox, {name}"), cases, ours, &[("libsodium", libsodium), ("dryoc", dryoc)])
}

fn open((size, name): (usize, &str)) -> Row {
    let cases = cases(size, |key, nonce, message| [SecretBox::new(key).encrypt(nonce, &message), message]);
    let ours: Operation = |case, out| {
        let (tag, ciphertext) = case.input.split_first_chunk().unwrap();
        out.copy_from_slice(ciphertext);
        SecretBox::new(&case.key).decrypt_in_place_detached(&case.nonce, out, &Tag::from_bytes(tag)).is_ok()
    };
    let libsodium: Operation = |Case { key, nonce, input, .. }, out| {
        let (from, length) = (input.as_ptr(), input.len() as u64);
        // SAFETY: `out` is 16 bytes shorter than the input.
        0 == unsafe { sodium::crypto_secretbox_open_easy(out.as_mut_ptr(), from, length, nonce.as_ptr(), key.as_ptr()) }
    };
    let dryoc: Operation = |case, out| dryoc_box::crypto_secretbox_open_easy(out, &case.input, &case.nonce, &case.key).is_ok();
    row(format!("Opening a secretbox, {name}"), cases, ours, &[("libsodium", libsodium), ("dryoc", dryoc)])
}

/// dryoc does not offer Salsa20 alone.
fn salsa20((size, name): (usize, &str)) -> Row {
    let cases = cases(size, |key, nonce, message| {
        let mut encrypted = message.clone();
        Salsa20::new(key, nonce.first_chunk().unwrap()).apply_keystream(&mut encrypted).unwrap();
        [message, encrypted]
    });
    let ours: Operation = |case, out| {
        out.copy_from_slice(&case.input);
        Salsa20::new(&case.key, case.nonce.first_chunk().unwrap()).apply_keystream(out).is_ok()
    };
    let libsodium: Operation = |Case { key, nonce, input, .. }, out| {
        let (from, length) = (input.as_ptr(), input.len() as u64);
        // SAFETY: `out` is as long as the input.
        0 == unsafe { sodium::crypto_stream_salsa20_xor(out.as_mut_ptr(), from, length, nonce.as_ptr(), key.as_ptr()) }
    };
    row(format!("Salsa20, {name}"), cases, ours, &[("libsodium", libsodium)])
}

fn poly1305((size, name): (usize, &str)) -> Row {
    let cases = cases(size, |key, _, message| {
        let tag = Poly1305::compute(key, &message).to_bytes().to_vec();
        [message, tag]
    });
    let ours: Operation = |case, out| {
        out.copy_from_slice(Poly1305::compute(&case.key, &case.input).as_bytes());
        true
    };
    let libsodium: Operation = |Case { key, input, .. }, out| {
        // SAFETY: `out` has the tag's 16 bytes.
        0 == unsafe { sodium::crypto_onetimeauth(out.as_mut_ptr(), input.as_ptr(), input.len() as u64, key.as_ptr()) }
    };
    let dryoc: Operation = |case, out| {
        dryoc_auth::crypto_onetimeauth(out.try_into().unwrap(), &case.input, &case.key);
        true
    };
    row(format!("Poly1305, {name}"), cases, ours, &[("libsodium", libsodium), ("dryoc", dryoc)])
}
