//! Sealing a secretbox of a packet's size or more on AVX-512, where fixed costs weigh most.
//!
//! Poly1305 runs between Salsa20's rounds, or after them where a second group fills that time.
//! Opening can do neither: it must check the tag before it writes any plaintext.

use core::ops::Range;

use saltflat_base::internal::{
    self, Avx2, Avx512, Avx512Half, Cpu, LARGE_FRAMES, outline, scrubbed, wipe,
};

use crate::{
    Poly1305, Tag,
    kernels::{Double, PlusOne, widen, xor_some},
    keystream::{Keystream, xor},
    poly1305::{
        lanes::{Powers, SERIAL_LANES, Shares},
        radix44::{Radix44, eight_lanes_from},
    },
    rounds::{Block, Words, input, permute},
};

type Vectors<W> = [<W as Words>::Vector; 16];

/// One of these aligns the whole frame, and then no spilled vector straddles two cache lines.
#[repr(align(64))]
struct Aligned(Block);

/// The bytes of key stream in a group. Group 0 starts at block 1, and so at byte 32 of the message.
const GROUP: usize = 1024;

/// The lengths that gain, and whose block numbers fit one word.
const LENGTHS: Range<usize> = GROUP - 31..u32::MAX as usize;

/// Encrypts `buffer`, unless its length is another or the CPU lacks the instructions.
pub fn encrypt(key: &[u8; 32], nonce: &[u8; 24], buffer: &mut [u8]) -> Option<Tag> {
    let w = Cpu::get().avx512.filter(|_| LENGTHS.contains(&buffer.len()))?;
    if let Some(double) = Double::for_length(buffer.len() + 32) {
        return Some(scrubbed::<3840, _>(|| in_turn(double, key, nonce, buffer)));
    }
    let (tokens, short) = ((w, Cpu::get().avx2?), buffer.len() <= 32 + 2 * GROUP);
    let work = || {
        let keystream = Keystream::extended(key, nonce);
        if buffer.len() < eight_lanes_from() {
            outline!(w, interleaved(tokens, Avx512Half(w), &keystream, buffer))
        } else {
            outline!(w, interleaved(tokens, w, &keystream, buffer))
        }
    };
    Some(match (LARGE_FRAMES, short) {
        // Optimised for size, every copy of a group gets its own kilobyte.
        (true, _) => scrubbed::<8960, _>(work),
        (false, true) => scrubbed::<3072, _>(work),
        (false, false) => scrubbed::<7680, _>(work),
    })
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
fn interleaved<L: internal::Multiplier52>(
    (w, half): (Avx512, Avx2),
    lanes: L,
    keystream: &Keystream,
    buffer: &mut [u8],
) -> Tag {
    let (state, spare) = (&keystream.state, &mut Aligned([0; 64]).0);
    // Block 0, which holds the Poly1305 key, goes beside the first group.
    let first = PlusOne(w).group(state, 20, 0, spare);
    let mut mac = Poly1305::new(&spare.as_chunks().0[0]);
    xor_start(buffer, spare);
    xor_part(w, &first, &mut buffer[32..], spare);

    let (start, mut powers) = (&input(w, state, 1), Powers::new());
    match buffer.get_mut(32 + GROUP..) {
        None | Some([]) => (0..SERIAL_LANES).rev().for_each(|i| powers.extend(i, &mac.accumulator)),
        Some(rest) => {
            // Zen 4 runs a 512-bit instruction in two halves, so half a group is done sooner.
            let x = if L::COUNT == 4 && rest.len() <= GROUP / 2 {
                widen(w, &second(half, &input(half, state, 1), &mut powers, &mac))
            } else {
                second(w, start, &mut powers, &mac)
            };
            xor_part(w, &x, rest, spare);
        }
    }

    // From here on Poly1305 follows two groups behind, on the ports that the rounds leave idle.
    let (mut shares, mut number) = (Shares::new(Radix44(lanes), &powers, &mac.accumulator), 2);
    let mac_group = Shares::<Radix44<L>>::GROUP;
    // Four lanes take no message that long.
    while L::COUNT == 8 && buffer.len() >= 32 + (number + 1) * GROUP {
        let window = &mut buffer[(number - 2) * GROUP..];
        let (earlier, current) = window.split_at_mut(32 + 2 * GROUP);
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
    if let Some(rest @ [_, ..]) = buffer.get_mut(32 + number * GROUP..) {
        keystream.xor(1 + 16 * number as u64, rest);
    }

    let (groups, rest) = buffer.split_at(buffer.len() / mac_group * mac_group);
    shares.finish(&powers, &mut mac.accumulator, &groups[(number - 2) * GROUP..]);
    wipe(spare);
    if !rest.is_empty() {
        mac.update(rest);
    }
    mac.finish()
}

/// The second group, or its first half. It hides the powers of r, a long chain on the integer unit.
#[inline(always)]
fn second<W: Words>(w: W, start: &Vectors<W>, powers: &mut Powers, mac: &Poly1305) -> Vectors<W> {
    group(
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
    )
}

/// The words of group `number`, given group 0's input, and the last eighteen `rounds` with whatever
/// runs between them.
#[inline(always)]
fn group<W: Words>(
    w: W,
    start: &Vectors<W>,
    number: usize,
    rounds: impl FnOnce(&mut Vectors<W>),
) -> Vectors<W> {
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

/// XORs a group into `data`, as far as both go. It may leave key stream in `spare`.
#[inline(always)]
fn xor_part(w: Avx512, x: &Vectors<Avx512>, data: &mut [u8], spare: &mut Block) {
    let (blocks, tail) = data.as_chunks_mut();
    if let Some(last) = xor_some(w, x, &mut blocks.iter_mut()) {
        *spare = last;
        xor(tail, spare);
    }
}

/// Encrypts the message's first 32 bytes, with what the Poly1305 key leaves of block 0.
#[inline(always)]
fn xor_start(buffer: &mut [u8], first: &Block) {
    let start: &mut [u8; 32] = &mut buffer.as_chunks_mut().0[0];
    *start = core::array::from_fn(|i| start[i] ^ first[32 + i]);
}
