//! Every choice that depends on the CPU or on a length: the kernels, a box's route, and how much
//! stack to clear afterwards.
//!
//! A special case is kept only if it saves at least 10% of the time on some CPU and length.

#[allow(unused_imports, reason = "each target has only some of the tokens")]
use saltflat_base::internal::{
    self as base, Cpu, LARGE_FRAMES, STACK_IS_CLEARED, Token, outline, scrubbed, wipe,
};

#[allow(unused_imports, reason = "each target has only some of the kernels")]
use crate::{
    keystream::{self, Keystream, Pending, Portable, Rounds},
    poly1305::{self, Accumulator, lanes, radix26::Radix26, radix44::Radix44},
};

/// XORs a key stream into `data`, from the start of block number `first`.
///
/// Each arm goes from its widest kernel to its narrowest. The number in `take` is the most blocks
/// that a kernel leaves to the next one. In `take_groups` it is the most groups that it does.
#[inline(never)]
pub fn xor<R: Rounds>(stream: &Keystream<R>, first: u64, data: &mut [u8]) {
    let mut pending = Pending { stream, first, data };
    match Cpu::get() {
        #[cfg(kernel = "avx512")]
        Cpu { avx512: Some(w), slow_vector_add, .. } => {
            if slow_vector_add {
                pending.take(keystream::two_groups::TwoGroups(w), 16);
            } else if one_block_over(pending.data.len()) {
                pending.take_groups(keystream::plus_one::PlusOne(w), 1);
            }
            pending.take(w, 8);
            pending.take(base::Avx512Half(w), 2);
            pending.take(keystream::diagonals::Diagonals(base::Avx512Half(w), w.avx2()), 1);
        }
        #[cfg(kernel = "avx2")]
        Cpu { avx2: Some(w), .. } => {
            pending.take(w, 2);
            pending.take(keystream::diagonals::Diagonals(keystream::diagonals::TwoShifts(w), w), 1);
        }
        #[cfg(kernel = "neon")]
        Cpu { neon: Some(w), in_order_core, .. } => {
            // An in-order core loses more to the spills than it gains from the second unit.
            if !in_order_core {
                pending.take_groups(keystream::both_units::BothUnits, usize::MAX);
            }
            pending.take_groups(w, usize::MAX);
        }
        #[cfg(kernel = "neon_v7")]
        Cpu { neon_v7: Some(w), .. } => R::take_on_armv7(w, &mut pending),
        #[cfg(kernel = "simd128")]
        Cpu { simd128: Some(w), .. } => pending.take(w, 2),
        _ => {}
    }
    pending.take(Portable, 0);
}

/// Whether so many bytes are more than sixteen blocks, and end one block past a multiple of eight.
#[cfg(kernel = "avx512")]
#[inline(always)]
fn one_block_over(length: usize) -> bool {
    length > 1024 && length.div_ceil(64) % 8 == 1
}

/// Reads whole blocks of a message into Poly1305's accumulator.
#[inline]
pub fn absorb(state: &mut Accumulator, blocks: &[[u8; 16]]) {
    let rest = match Cpu::get() {
        // Eight lanes take longer to start, and lower the clock of some Intel CPUs by an eighth.
        // Where a step waits for slow additions, they pay sooner.
        #[cfg(kernel = "avx512")]
        Cpu { avx512: Some(w), slow_vector_add, .. } => match 16 * blocks.len() {
            ..512 => blocks,
            length if length < if slow_vector_add { 1024 } else { 3072 } => {
                lanes::absorb(Radix44(base::Avx512Half(w)), state, blocks)
            }
            _ => lanes::absorb(Radix44(w), state, blocks),
        },
        #[cfg(kernel = "avx2")]
        Cpu { avx2: Some(w), .. } => lanes::absorb(Radix26(w), state, blocks),
        #[cfg(kernel = "neon")]
        Cpu { neon: Some(w), .. } => lanes::absorb(Radix26(w), state, blocks),
        #[cfg(kernel = "neon_v7")]
        Cpu { neon_v7: Some(w), .. } => poly1305::neon_v7::absorb(w, state, blocks),
        #[cfg(kernel = "simd128")]
        Cpu { simd128: Some(w), .. } => lanes::absorb(Radix26(w), state, blocks),
        _ => blocks,
    };
    state.absorb(rest, 1);
}

/// How a box is sealed, or opened into a vector that nobody else can see yet. In place it opens in
/// turn, since no plaintext may precede the tag's check.
pub enum Route {
    /// All of the cipher, and then all of Poly1305.
    InTurn,
    /// Poly1305 on the integer multiplier, between the cipher's rounds on the vector units.
    #[cfg(kernel = "avx2")]
    Interleaved(base::Adx),
}

/// The route for a box that takes `length` bytes of key stream.
#[inline(always)]
#[allow(unused_variables, reason = "only x86-64 has a choice")]
pub fn route(length: usize) -> Route {
    match Cpu::get() {
        // IFMA lanes are so much faster than the integer multiplier that overlapping gains nothing.
        #[cfg(kernel = "avx512")]
        Cpu { avx512: Some(_), .. } => Route::InTurn,
        #[cfg(kernel = "avx2")]
        Cpu { adx: Some(adx), .. } if length > 512 => Route::Interleaved(adx),
        _ => Route::InTurn,
    }
}

/// Runs `work`, which may call [`xor`] and [`absorb`] on `length` bytes, and clears its stack.
///
/// `work` is lent zeroed room for the stream's first blocks, on x86-64 one group of the kernel that
/// suits `length`. Clearing takes as long as a short message does, so the depth that is cleared
/// follows that kernel too.
#[inline(always)]
pub fn cleared<T>(length: usize, work: impl FnOnce(&mut [u8]) -> T) -> T {
    cleared_with_room(0, length, work)
}

/// [`cleared`], with room for at least `least` of the bytes, which is a constant of at most 128.
#[inline(always)]
pub fn cleared_with_room<T>(least: usize, length: usize, work: impl FnOnce(&mut [u8]) -> T) -> T {
    let blocks = length.div_ceil(64);
    match Cpu::get() {
        #[cfg(kernel = "avx2")]
        Cpu { avx2: Some(w), .. } if blocks <= 2 => lend::<1, 2, { stack(2) }, T>(w, blocks, work),
        #[cfg(kernel = "avx512")]
        Cpu { avx512: Some(w), slow_vector_add: true, .. } if blocks > 16 => match blocks {
            // So short a stream takes the room or a last part-filled group, never both.
            ..=32 if !LARGE_FRAMES => lend::<1, 32, { stack(32) - 2048 }, T>(w, 32, work),
            _ => lend::<1, 32, { stack(32) }, T>(w, 32, work),
        },
        #[cfg(kernel = "avx512")]
        Cpu { avx512: Some(w), .. } if blocks > 8 => {
            lend::<1, 17, { stack(17) }, T>(w, 16 + usize::from(one_block_over(length)), work)
        }
        #[cfg(kernel = "avx2")]
        Cpu { avx2: Some(w), .. } => lend::<1, 8, { stack(8) }, T>(w, 8, work),
        _ if least > 64 * FEW_BLOCKS => lend::<2, 2, 2560, T>(Portable, 2, work),
        // The other kernels have a few blocks or take whole groups only, so they need less than eight.
        _ => {
            let alone = if cfg!(kernel = "simd128") { 2 } else { 1 };
            let blocks = if blocks > alone { FEW_BLOCKS } else { blocks.max(1) };
            lend::<1, FEW_BLOCKS, 2560, T>(Portable, blocks, work)
        }
    }
}

const FEW_BLOCKS: usize = match () {
    () if cfg!(kernel = "simd128") => 4,
    () if cfg!(kernel = "neon_v7") => 3,
    () => 1,
};

/// The stack that work on groups of so many blocks can take, which the dead-stack test checks: plain
/// frames, the room, a last part-filled group, and what a kernel or Poly1305's lanes spill.
#[cfg(kernel = "avx2")]
const fn stack(blocks: usize) -> usize {
    let spills = if blocks <= 2 { 640 } else { 1792 };
    512 + 2 * 64 * blocks + spills
}

/// Lends `work` so many zeroed blocks, from `FEWEST` to `ROOM`, and then clears `STACK` bytes
/// of stack. The token lets its loops over bytes use vectors.
#[inline(always)]
fn lend<const FEWEST: usize, const ROOM: usize, const STACK: usize, T>(
    token: impl Token,
    blocks: usize,
    work: impl FnOnce(&mut [u8]) -> T,
) -> T {
    scrubbed::<STACK, T>(|| {
        outline!(token, {
            let mut room = [[0; 64]; ROOM];
            let room = room[..blocks.clamp(FEWEST, ROOM)].as_flattened_mut();
            let result = work(room);
            // Otherwise it is about to be cleared with the rest of the stack.
            if !STACK_IS_CLEARED || LARGE_FRAMES {
                wipe(room);
            }
            result
        })
    })
}
