//! A box in one pass, on AVX2 with ADX. While the cipher's rounds keep the vector units busy with one group,
//! Poly1305 reads the ciphertext of the group before on the integer multiplier.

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
/// copy of the buffer as `original`. `room` must be one zeroed group, and the stream longer than that.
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
        // It reads three blocks in each two rounds, or fewer in the first two if the first group
        // gave fewer than thirty.
        let during = 16 * (done / 16).clamp(27, 30);
        // With fewer than 27, the cipher goes another group ahead.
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
            let first = (C::RESERVED + done) as u64 / 64;
            group(w, &stream, first, blocks, &mut mac, unread[..during].as_chunks().0);
            read += during;
            if !whole {
                xor(ahead, spare.as_flattened());
                break;
            }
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

/// XORs the group from block `first` on into `blocks`, while `mac` reads `during`.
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
        if number.is_multiple_of(3) && let Some(block) = blocks.get(number / 3) {
            mac.absorb(block);
        }
    });
}
