//! Sealing a secretbox of a packet's size or more on AVX-512, where fixed costs weigh most.
//!
//! Poly1305 runs between Salsa20's rounds, or after them where a second group fills that time.
//! Opening can do neither: it must check the tag before it writes any plaintext.

use saltflat_field25519::internal::{self, Avx512, Half, outline, scrubbed, wipe};

use crate::{
    Poly1305, Tag,
    kernels::Double,
    keystream::{Keystream, xor},
    poly1305::{
        lanes::{Powers, SERIAL_LANES, Shares},
        radix44::{Radix44, eight_lanes_from},
    },
    rounds::{Block, State, Words, input, permute},
};

type Vectors = [<Avx512 as Words>::Vector; 16];

/// The bytes of key stream in a group, of which the first has 32 fewer for the message.
const GROUP: usize = 1024;

/// Encrypts `buffer`, unless it is too short to gain or the CPU lacks the instructions.
pub fn encrypt(key: &[u8; 32], nonce: &[u8; 24], buffer: &mut [u8]) -> Option<Tag> {
    let w = Avx512::detect().filter(|_| buffer.len() > GROUP - 32)?;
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
    let (state, mac_group) = (&keystream.state, Shares::<Radix44<L>>::GROUP);
    // The first group holds the Poly1305 key.
    let mut stream = [[0; 64]; 16];
    w.xor_into(
        &group(
            w,
            state,
            0,
            #[inline(always)]
            |x| permute(w, x, 20),
        ),
        &mut stream,
    );
    let mut mac = Poly1305::new(&stream[0].as_chunks().0[0]);
    xor_start(buffer, &stream[0]);
    xor_blocks(&mut buffer[32..GROUP - 32], &stream[1..]);

    // The powers of r are a long chain on the integer unit, which the second group hides.
    let mut powers = Powers::new();
    let second = group(
        w,
        state,
        1,
        #[inline(always)]
        |x| {
            for lane in (0..SERIAL_LANES).rev() {
                permute(w, x, 4);
                powers.extend(lane, &mac.accumulator);
            }
            permute(w, x, 4);
        },
    );
    apply(w, &second, &mut buffer[GROUP - 32..], &mut stream);

    // From here on Poly1305 follows two groups behind, on the ports that the rounds leave idle.
    let (mut shares, mut number) = (Shares::new(Radix44(lanes), &powers, &mac.accumulator), 2);
    while let Some(window) = buffer.get_mut((number - 2) * GROUP..(number + 1) * GROUP - 32) {
        let (earlier, current) = window.split_at_mut(2 * GROUP - 32);
        let x = group(
            w,
            state,
            number,
            #[inline(always)]
            |x| {
                permute(w, x, 2);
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
    wipe(stream.as_flattened_mut());
    if !rest.is_empty() {
        mac.update(rest);
    }
    mac.finish()
}

/// The words of group `number`, given the twenty `rounds` and whatever runs between them.
#[inline(always)]
fn group(w: Avx512, state: &State, number: usize, rounds: impl FnOnce(&mut Vectors)) -> Vectors {
    let input = input(w, state, 16 * number as u64);
    let mut x = input;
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

/// XORs a group into the start of `data`, through `scratch` if `data` is shorter.
#[inline(always)]
fn apply(w: Avx512, x: &Vectors, data: &mut [u8], scratch: &mut [Block; 16]) {
    if let Some(blocks) = data.as_chunks_mut().0.get_mut(..16) {
        return w.xor_into(x, blocks);
    }
    *scratch = [[0; 64]; 16];
    w.xor_into(x, scratch);
    xor_blocks(data, scratch);
}

/// [`xor`] by whole blocks, each of which is then one instruction, for a `stream` no shorter.
#[inline(always)]
fn xor_blocks(data: &mut [u8], stream: &[Block]) {
    let (blocks, rest) = data.as_chunks_mut::<64>();
    for (block, stream) in blocks.iter_mut().zip(stream) {
        *block = core::array::from_fn(|i| block[i] ^ stream[i]);
    }
    xor(rest, &stream.as_flattened()[64 * blocks.len()..]);
}
