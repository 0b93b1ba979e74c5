//! Sealing a long secretbox on AVX2: Poly1305 runs on the integer multiplier, one group behind,
//! while Salsa20 keeps the vector units busy.
//!
//! Opening cannot do that: it must check the tag before it writes any plaintext.

use saltflat_base::internal::{Adx, Avx2, Cpu, outline, scrubbed, unroll, wipe};

use crate::{
    Poly1305, Tag,
    kernels::widest,
    keystream::{Keystream, xor},
    poly1305::mulx::Mulx,
    rounds::{Block, State, Words, input, step, xor_blocks},
};

/// The bytes of key stream in a group.
const GROUP: usize = 512;
/// What the first group has left for the message: three Poly1305 blocks for each double round.
const LAG: usize = GROUP - 32;

/// Encrypts `buffer`, unless it is too short to gain or the CPU has other instructions.
pub fn encrypt(key: &[u8; 32], nonce: &[u8; 24], buffer: &mut [u8]) -> Option<Tag> {
    let adx = Cpu::get().adx.filter(|_| buffer.len() > LAG && widest().is_none())?;
    let w = Cpu::get().avx2?;
    Some(scrubbed::<3584, _>(|| seal(w, adx, key, nonce, buffer)))
}

fn seal(w: Avx2, adx: Adx, key: &[u8; 32], nonce: &[u8; 24], buffer: &mut [u8]) -> Tag {
    let keystream = Keystream::extended(key, nonce);
    let mut stream = [[0; 64]; 8];
    xor_blocks(w, &keystream.state, 20, 0, &mut stream);
    let mut mac = Poly1305::new(&stream[0].as_chunks().0[0]);
    let rest = outline!(w, {
        xor(buffer, &stream.as_flattened()[32..]);
        let (mut rest, mut first, mut mulx) = (buffer, 8, Mulx::new(adx, &mac.accumulator));
        // `rest` starts with ciphertext that Poly1305 has yet to read, and goes on with plaintext.
        while let Some((behind, ahead)) = rest.split_first_chunk_mut::<LAG>() {
            let whole = ahead.len() > GROUP;
            let blocks = match ahead.as_chunks_mut().0.get_mut(..8) {
                Some(blocks) if whole => blocks,
                _ => {
                    stream = [[0; 64]; 8];
                    &mut stream
                }
            };
            group(w, &keystream.state, first, blocks, &mut mulx, behind);
            rest = &mut rest[LAG..];
            if !whole {
                xor(rest, stream.as_flattened());
                break;
            }
            let (next, later) = rest.split_at_mut(32);
            for block in next.as_chunks().0 {
                mulx.absorb(block);
            }
            (rest, first) = (later, first + 8);
        }
        mulx.finish(&mut mac.accumulator);
        rest
    });
    wipe(stream.as_flattened_mut());
    mac.update(rest);
    mac.finish()
}

/// XORs the group from block `first` on into `blocks`, while `mac` reads `behind`.
#[inline(always)]
fn group(
    w: Avx2,
    state: &State,
    first: u64,
    blocks: &mut [Block],
    mac: &mut Mulx,
    behind: &[u8; LAG],
) {
    let input = input(w, state, first);
    let mut x = input;
    let thirds = behind.as_chunks().0.as_chunks::<3>().0;
    // With two rounds unrolled, what does not depend on the counter is computed only once.
    unroll!(part in [0, 1] {
        for three in [&thirds[..1], &thirds[1..]][part] {
            unroll!(number in [0, 1, 2, 3, 4, 5, 6, 7] {
                step(w, &mut x, number);
                if number.is_multiple_of(3) {
                    mac.absorb(&three[number / 3]);
                }
            });
        }
    });
    for i in 0..16 {
        x[i] = w.add(x[i], input[i]);
    }
    w.xor_into(&x, blocks);
}
