//! Sealing a secretbox of a packet's size or more on AVX-512, where fixed costs weigh most.
//!
//! Poly1305 runs between Salsa20's rounds, or after them where a second group fills that time.
//! Opening can do neither: it must check the tag before it writes any plaintext.

use core::ops::Range;

use saltflat_field25519::internal::{self, Avx512, Half, outline, scrubbed, wipe};

use crate::{
    Poly1305, Tag,
    kernels::{Double, xor_some},
    keystream::{Keystream, xor},
    poly1305::{
        lanes::{Powers, SERIAL_LANES, Shares},
        radix44::{Radix44, eight_lanes_from},
    },
    rounds::{Block, Words, input, permute},
};

type Vectors = [<Avx512 as Words>::Vector; 16];

/// One of these aligns the whole frame, and then no spilled vector straddles two cache lines.
#[repr(align(64))]
struct Aligned(Block);

/// The bytes of key stream in a group, of which the first has 32 fewer for the message.
const GROUP: usize = 1024;

/// The lengths that gain, and whose block numbers fit one word.
const LENGTHS: Range<usize> = GROUP - 31..u32::MAX as usize;

/// Encrypts `buffer`, unless its length is another or the CPU lacks the instructions.
pub fn encrypt(key: &[u8; 32], nonce: &[u8; 24], buffer: &mut [u8]) -> Option<Tag> {
    let w = Avx512::detect().filter(|_| LENGTHS.contains(&buffer.len()))?;
    if let Some(double) = Double::for_length(buffer.len() + 32) {
        return Some(scrubbed::<3840, _>(|| in_turn(double, key, nonce, buffer)));
    }
    let short = buffer.len() <= 2 * GROUP - 32;
    let work = || {
        let keystream = Keystream::extended(key, nonce);
        if buffer.len() < eight_lanes_from() {
            outline!(w, interleaved(w, Half(w), &keystream, buffer))
        } else {
            outline!(w, interleaved(w, w, &keystream, buffer))
        }
    };
    Some(if short { scrubbed::<5120, _>(work) } else { scrubbed::<7680, _>(work) })
}

fn in_turn(double: Double, key: &[u8; 32], nonce: &[u8; 24], buffer: &mut [u8]) -> Tag {
    let (keystream, mut first) = (Keystream::extended(key, nonce), [0; 64]);
    let (next, rest) = double.xor(&keystream.state, 20, 0, &mut first, &mut buffer[32..]);
    if !rest.is_empty() {
        keystream.xor(next, rest);
    }
    xor_start(buffer, &first);
    let tag = Poly1305::compute(&first.as_chunks().0[0], buffer);
    wipe(&mut first);
    tag
}

#[inline(always)]
fn interleaved<L: internal::Ifma>(
    w: Avx512,
    lanes: L,
    keystream: &Keystream,
    buffer: &mut [u8],
) -> Tag {
    let (start, mac_group) = (&input(w, &keystream.state, 0), Shares::<Radix44<L>>::GROUP);
    // The first group holds the Poly1305 key.
    let first = &mut Aligned([0; 64]).0;
    let x = group(
        w,
        start,
        0,
        #[inline(always)]
        |x| permute(w, x, 18),
    );
    xor_some(w, &x, &mut [&mut *first].into_iter().chain(buffer[32..GROUP - 32].as_chunks_mut().0));
    let mut mac = Poly1305::new(&first.as_chunks().0[0]);
    xor_start(buffer, first);

    // The powers of r are a long chain on the integer unit, which the second group hides.
    let mut powers = Powers::new();
    let second = group(
        w,
        start,
        1,
        #[inline(always)]
        |x| {
            for lane in (0..SERIAL_LANES).rev() {
                permute(w, x, 4);
                powers.extend(lane, &mac.accumulator);
            }
            permute(w, x, 2);
        },
    );
    let (blocks, tail) = buffer[GROUP - 32..].as_chunks_mut();
    if let Some(last) = xor_some(w, &second, &mut blocks.iter_mut()) {
        *first = last;
        xor(tail, first);
    }

    // From here on Poly1305 follows two groups behind, on the ports that the rounds leave idle.
    let (mut shares, mut number) = (Shares::new(Radix44(lanes), &powers, &mac.accumulator), 2);
    while let Some(window) = buffer.get_mut((number - 2) * GROUP..(number + 1) * GROUP - 32) {
        let (earlier, current) = window.split_at_mut(2 * GROUP - 32);
        let x = group(
            w,
            start,
            number,
            #[inline(always)]
            |x| {
                for ciphertext in earlier[..GROUP].chunks_exact(mac_group) {
                    shares.absorb(ciphertext);
                    permute(w, x, (16 * mac_group / GROUP) as u32);
                }
                permute(w, x, 2);
            },
        );
        w.xor_into(&x, current.as_chunks_mut().0);
        number += 1;
    }
    if let Some(rest) = buffer.get_mut(number * GROUP - 32..) {
        keystream.xor(16 * number as u64, rest);
    }

    let (groups, rest) = buffer.split_at(buffer.len() / mac_group * mac_group);
    shares.finish(&powers, &mut mac.accumulator, &groups[(number - 2) * GROUP..]);
    wipe(first);
    if !rest.is_empty() {
        mac.update(rest);
    }
    mac.finish()
}

/// The words of group `number`, given group 0's input, and the last eighteen `rounds` with whatever
/// runs between them.
#[inline(always)]
fn group(w: Avx512, start: &Vectors, number: usize, rounds: impl FnOnce(&mut Vectors)) -> Vectors {
    let mut input = *start;
    input[8] = w.add(input[8], w.splat(16 * number as u32));
    let mut x = input;
    // Only one word differs between groups, so they share two thirds of these two rounds.
    permute(w, &mut x, 2);
    rounds(&mut x);
    for i in 0..16 {
        x[i] = w.add(x[i], input[i]);
    }
    x
}

/// Encrypts the message's first 32 bytes, with what the Poly1305 key leaves of block 0.
#[inline(always)]
fn xor_start(buffer: &mut [u8], first: &Block) {
    let start: &mut [u8; 32] = &mut buffer.as_chunks_mut().0[0];
    *start = core::array::from_fn(|i| start[i] ^ first[32 + i]);
}
