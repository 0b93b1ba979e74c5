//! A box in one pass, on AVX2 with ADX. While the cipher's rounds keep the vector units busy with one
//! group, Poly1305 reads earlier ciphertext on the integer multiplier.
//!
//! # The schedule
//!
//! A group is 512 bytes of key stream, as long as 32 of Poly1305's blocks. So a pass of the loop makes
//! one group and reads 32 blocks. Twenty rounds are ten pairs, and a pair has eight steps. A block
//! follows steps 0, 3 and 6, so a pair has places for three, and a group for 30. The last nine pairs
//! fill all 27 of theirs. The first takes the rest of `during`, and what is left of the 32 is read
//! after the group.
//!
//! The message starts `RESERVED` bytes into the stream. Group 0 holds the Poly1305 key, so it is made
//! before the loop, and covers 512 − `RESERVED` bytes of the message. That *lead* of the cipher over
//! Poly1305 limits `during`:
//!
//! | | `RESERVED` | Group 0 gives | Lead | `during`: first pair + nine | After | Sum |
//! | --- | ---: | ---: | ---: | ---: | ---: | ---: |
//! | XSalsa20-Poly1305 | 32 | 30 blocks | 30 | 3 + 27 = 30 | 2 | 32 |
//! | RFC 8439 | 64 | 28 blocks | 28 | 1 + 27 = 28 | 4 | 32 |
//! | secretstream | 128 | 24 blocks | 56 | 0 + 27 = 27 | 5 | 32 |
//!
//! 24 blocks cannot fill nine pairs, so a secretstream also makes group 1 before the loop: 24 + 32.
//!
//! Pass n, from 0, makes group n + 1, or n + 2 for a secretstream. It starts with Poly1305 at block
//! 32n of the message, and the cipher at block 32n + lead. For XSalsa20-Poly1305:
//!
//! ```text
//! the cipher                            Poly1305's blocks
//! rounds 1 and 2                        32n        to 32n + 2
//! rounds 2k + 1 and 2k + 2, k = 1…9     32n + 3k   to 32n + 3k + 2
//! writes blocks 32n + 30 to 32n + 61
//!                                       32n + 30   and 32n + 31
//! ```
//!
//! # Why Poly1305 reads only ciphertext
//!
//! The tables count Poly1305's blocks of 16 bytes. The code's `read`, `done` and `during` count bytes.
//!
//! *Sealing.* The buffer is ciphertext below `done`. A whole pass adds 512 to both `read` and `done`,
//! so each pass starts with `done` − `read` = lead. Beside the rounds Poly1305 reads up to `read` +
//! `during`, which is at most `done`, since `during` ≤ lead in each row. It reads from `behind`, which
//! ends at `done`, so a wrong count would panic. After the group it reads up to the pass's first
//! `read` + 512, and by then the cipher has written up to `done` + 512.
//!
//! *Opening.* The cipher turns the buffer into plaintext, so Poly1305 reads `original`, which nothing
//! writes. It is as long as the buffer, and is read at the same places.
//!
//! *The end.* The loop stops when no byte lies past `done`, or after a short group, which leaves the
//! table's "After" blocks to `finish`. Either way the cipher has done the whole buffer, and Poly1305 has
//! read each block below `read` once, in order. `read` is a multiple of 16, so `finish` goes on
//! from there.

use core::{arch::x86_64::__m256i, slice};

use saltflat_base::internal::{Adx, Avx2, outline, unroll, wipe};

use super::construction::{Construction, finish};
use crate::{
    authenticator::Tag,
    keystream::{
        Block, Kernel, Keystream, Rounds,
        words::{Words, feed_forward, input, step},
        xor,
    },
    plan,
    poly1305::{Accumulator, mulx::Mulx},
};

/// The bytes of key stream in a group.
const GROUP: usize = 512;

/// XORs a cipher of twenty rounds into `buffer`, and gives the ciphertext's tag. To decrypt, give a
/// copy of the buffer as `original`. `room` must be one zeroed group, and `RESERVED + buffer.len()`
/// more than that.
#[inline(never)]
pub fn xor_and_tag<C: Construction>(
    adx: Adx,
    construction: &C,
    room: &mut [u8],
    original: Option<&[u8]>,
    buffer: &mut [u8],
) -> Tag {
    let (w, stream) = (adx.avx2(), construction.stream());
    let spare = &mut room.as_chunks_mut().0.as_chunks_mut().0[0];
    w.xor_groups(&stream, 0, slice::from_mut(spare));
    let halves = spare[0].as_chunks().0;
    let (mut state, mut pad) = (Accumulator::new(&halves[0]), halves[1]);
    construction.begin(&mut state, spare.as_flattened());
    let read = outline!(w, {
        xor(buffer, &spare.as_flattened()[C::RESERVED..]);
        let mut mac = Mulx::new(adx, &state);
        // Poly1305 has read so many bytes, and the cipher has done so many.
        let (mut read, mut done) = (0, GROUP - C::RESERVED);
        // The bytes that it reads beside the rounds: what group 0 gave, within 9 · 3 and 10 · 3 blocks.
        let during = 16 * (done / 16).clamp(27, 30);
        // If that was fewer than 27, the cipher takes group 1, from its 64-byte block 8, as a further lead.
        if done < during {
            let end = buffer.len().min(done + GROUP);
            plan::xor(&stream, 8, &mut buffer[done..end]);
            done += GROUP;
        }
        while let Some((behind, ahead @ [_, ..])) = buffer.split_at_mut_checked(done) {
            let (unread, whole) = (&original.unwrap_or(behind)[read..], ahead.len() >= GROUP);
            let blocks = match ahead.as_chunks_mut().0.first_chunk_mut() {
                Some(blocks) => blocks,
                // A last, short group goes through the spare one.
                None => {
                    *spare = [[0; 64]; 8];
                    &mut *spare
                }
            };
            // `RESERVED + done` is the place in the stream, a multiple of 512.
            let first = (C::RESERVED + done) as u64 / 64;
            group(w, &stream, first, blocks, &mut mac, unread[..during].as_chunks().0);
            read += during;
            if !whole {
                xor(ahead, spare.as_flattened());
                break;
            }
            // The rest of this pass's 32 blocks, which may lie in the group just written.
            for block in original.unwrap_or(buffer)[read..][..GROUP - during].as_chunks().0 {
                mac.absorb(block);
            }
            (read, done) = (read + GROUP - during, done + GROUP);
        }
        mac.finish(&mut state);
        read
    });
    let unread = &original.unwrap_or(buffer)[read..];
    let tag = finish(construction, &mut state, unread, buffer.len(), &pad);
    wipe(&mut pad);
    tag
}

/// XORs the group from the cipher's block `first` on into `blocks`, while `mac` reads `during`.
#[inline(always)]
fn group<R: Rounds>(
    w: Avx2,
    stream: &Keystream<R>,
    first: u64,
    blocks: &mut [Block; 8],
    mac: &mut Mulx,
    during: &[[u8; 16]],
) {
    debug_assert!(stream.rounds.count() == 20 && (27..=30).contains(&during.len()));
    let input = input(w, stream, first);
    let (mut x, (few, threes)) = (input, during.split_at(during.len() - 27));
    // Only the block number differs between groups. With the first two rounds apart
    // from the others, the compiler computes most of them once for all groups.
    two_rounds::<R>(w, &mut x, mac, few);
    for three in threes.as_chunks::<3>().0 {
        two_rounds::<R>(w, &mut x, mac, three);
    }
    w.xor_into(&feed_forward(w, x, &input), blocks);
}

/// Two rounds, while `mac` reads up to three blocks.
#[inline(always)]
fn two_rounds<R: Rounds>(w: Avx2, x: &mut [__m256i; 16], mac: &mut Mulx, blocks: &[[u8; 16]]) {
    unroll!(number in [0, 1, 2, 3, 4, 5, 6, 7] {
        step::<R, _>(w, x, number);
        // Blocks 0, 1 and 2 follow steps 0, 3 and 6.
        if number.is_multiple_of(3) && let Some(block) = blocks.get(number / 3) {
            mac.absorb(block);
        }
    });
}
