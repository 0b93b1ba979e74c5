//! Sealing a secretbox of a packet's size or more on AVX-512, where fixed costs weigh most.
//!
//! Poly1305's set-up runs between Salsa20's rounds. Opening cannot do that: it must check the tag
//! before it writes any plaintext.

use saltflat_field25519::internal::{Avx512, outline, wipe};

use crate::{
    Poly1305, Tag,
    keystream::{Keystream, xor},
    poly1305::{
        lanes::{Powers, Shares},
        radix44::Radix44,
    },
    rounds::{Block, State, Words, input, permute},
    secretbox::scrubbed_wide,
};

type Vectors = [<Avx512 as Words>::Vector; 16];

/// The bytes of key stream in a group, of which the first has 32 fewer for the message.
const GROUP: usize = 1024;
const MAC_GROUP: usize = Shares::<Radix44<Avx512>>::GROUP;

/// Encrypts `buffer`, unless it is too short to gain or the CPU lacks the instructions.
pub fn encrypt(key: &[u8; 32], nonce: &[u8; 24], buffer: &mut [u8]) -> Option<Tag> {
    let w = Avx512::detect().filter(|_| buffer.len() > GROUP - 32)?;
    Some(scrubbed_wide(|| {
        let keystream = Keystream::extended(key, nonce);
        outline!(w, seal(w, &keystream, buffer))
    }))
}

#[inline(always)]
fn seal(w: Avx512, keystream: &Keystream, buffer: &mut [u8]) -> Tag {
    let state = &keystream.state;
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
    let start: &mut [u8; 32] = &mut buffer.as_chunks_mut().0[0];
    *start = core::array::from_fn(|i| start[i] ^ stream[0][32 + i]);
    xor_blocks(&mut buffer[32..GROUP - 32], &stream[1..]);

    // The powers of r are a long chain on the integer unit, which the second group hides.
    let mut powers = Powers::new();
    let second = group(
        w,
        state,
        1,
        #[inline(always)]
        |x| {
            for lane in (0..8).rev() {
                permute(w, x, 2);
                powers.extend(lane, &mac.accumulator);
            }
            permute(w, x, 4);
        },
    );
    apply(w, &second, &mut buffer[GROUP - 32..], &mut stream);

    if let Some(rest) = buffer.get_mut(2 * GROUP - 32..) {
        keystream.xor(32, rest);
    }

    let (groups, rest) = buffer.split_at(buffer.len() / MAC_GROUP * MAC_GROUP);
    Shares::new(Radix44(w), &powers, &mac.accumulator).finish(
        &powers,
        &mut mac.accumulator,
        groups,
    );
    wipe(stream.as_flattened_mut());
    if !rest.is_empty() {
        mac.update(rest);
    }
    mac.finalize()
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
