//! A box in one pass, on AVX2 with ADX. While the cipher's rounds keep the vector units busy with one group,
//! Poly1305 reads the ciphertext of the group before on the integer multiplier.

use core::slice;

use saltflat_base::internal::{Adx, Avx2, outline, unroll, wipe};

use crate::{
    authenticator::{Tag, finish},
    keystream::{
        Block, Kernel, Keystream, Rounds,
        words::{Words, feed_forward, input, step},
        xor,
    },
    poly1305::{Accumulator, mulx::Mulx},
};

/// The bytes of key stream in a group.
const GROUP: usize = 512;
/// What Poly1305 reads during one group's twenty rounds: three blocks in each two rounds. It is also
/// what the Poly1305 key leaves of the first group.
const LAG: usize = GROUP - 32;

/// XORs a cipher of twenty rounds into `buffer`, and gives the ciphertext's tag. To decrypt, give a
/// copy of the buffer as `original`. `room` must be one zeroed group.
#[inline(never)]
pub fn xor_and_tag<R: Rounds>(
    adx: Adx,
    stream: &Keystream<R>,
    room: &mut [u8],
    original: Option<&[u8]>,
    buffer: &mut [u8],
) -> Tag {
    // The original from the place that has so many bytes left.
    let original = |left: usize| original.map(|bytes| &bytes[bytes.len() - left..]);
    let (w, spare) = (adx.avx2(), &mut room.as_chunks_mut().0.as_chunks_mut().0[0]);
    w.xor_groups(stream, 0, slice::from_mut(spare));
    let halves = spare[0].as_chunks().0;
    let (mut state, mut pad) = (Accumulator::new(&halves[0]), halves[1]);
    let unread = outline!(w, {
        xor(buffer, &spare.as_flattened()[32..]);
        let (mut rest, mut first, mut mac) = (buffer, 8, Mulx::new(adx, &state));
        // `rest` starts with `LAG` bytes that the cipher has done and Poly1305 has not.
        while let Some((behind, ahead)) = rest.split_first_chunk_mut::<LAG>() {
            let behind =
                original(LAG + ahead.len()).map_or(&*behind, |bytes| &bytes.as_chunks().0[0]);
            let more_follows = ahead.len() > GROUP;
            let blocks = match ahead.as_chunks_mut().0.first_chunk_mut() {
                Some(blocks) if more_follows => blocks,
                // The last group may be short, so it goes through the spare one.
                _ => {
                    *spare = [[0; 64]; 8];
                    &mut *spare
                }
            };
            group(w, stream, first, blocks, &mut mac, behind);
            rest = &mut rest[LAG..];
            if !more_follows {
                xor(rest, spare.as_flattened());
                break;
            }
            // A group is 32 bytes longer than what Poly1305 read meanwhile.
            for block in original(rest.len()).unwrap_or(rest)[..GROUP - LAG].as_chunks().0 {
                mac.absorb(block);
            }
            (rest, first) = (&mut rest[GROUP - LAG..], first + 8);
        }
        mac.finish(&mut state);
        rest
    });
    let tag = finish(&mut state, original(unread.len()).unwrap_or(unread), &pad);
    wipe(&mut pad);
    tag
}

/// XORs the group from block `first` on into `blocks`, while `mac` reads `behind`.
#[inline(always)]
fn group<R: Rounds>(
    w: Avx2,
    stream: &Keystream<R>,
    first: u64,
    blocks: &mut [Block; 8],
    mac: &mut Mulx,
    behind: &[u8; LAG],
) {
    let input = input(w, stream, first);
    let mut x = input;
    let threes = behind.as_chunks().0.as_chunks::<3>().0;
    debug_assert_eq!(2 * threes.len() as u32, stream.rounds.count());
    // Only the block number differs between groups. With the first two rounds apart
    // from the others, the compiler computes most of them once for all groups.
    unroll!(part in [0, 1] {
        for three in [&threes[..1], &threes[1..]][part] {
            unroll!(number in [0, 1, 2, 3, 4, 5, 6, 7] {
                step::<R, _>(w, &mut x, number);
                if number.is_multiple_of(3) {
                    mac.absorb(&three[number / 3]);
                }
            });
        }
    });
    w.xor_into(&feed_forward(w, x, &input), blocks);
}
