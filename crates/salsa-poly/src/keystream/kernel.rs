//! Kernels, and how a buffer of any length is shared out among them.

use core::{mem, slice};

use saltflat_base::internal::{Token, outline, wipe};

use super::rounds::{Block, Keystream, Rounds};

/// A way to make a group of `BLOCKS` blocks at once.
pub trait Kernel<R: Rounds, const BLOCKS: usize>: Token {
    /// XORs the stream into `groups`, from block number `first` on.
    fn xor_groups(self, stream: &Keystream<R>, first: u64, groups: &mut [[Block; BLOCKS]]);
}

/// What is still to be encrypted. Kernels take their part from its front, the widest first.
pub struct Pending<'a, R> {
    pub stream: &'a Keystream<R>,
    /// The number of the block at which `data` starts.
    pub first: u64,
    pub data: &'a mut [u8],
}

impl<R: Rounds> Pending<'_, R> {
    /// Does as many whole groups as there are, but at most `most`.
    #[inline(always)]
    pub fn take_groups<const BLOCKS: usize>(
        &mut self,
        kernel: impl Kernel<R, BLOCKS>,
        most: usize,
    ) {
        let count = most.min(self.data.len() / (64 * BLOCKS));
        if count > 0 {
            let (now, later) = mem::take(&mut self.data).split_at_mut(64 * BLOCKS * count);
            kernel.xor_groups(self.stream, self.first, now.as_chunks_mut().0.as_chunks_mut().0);
            (self.first, self.data) = (self.first + (BLOCKS * count) as u64, later);
        }
    }

    /// Does all the whole groups. It also does what they leave, wasting some lanes, if that is more
    /// than `leave` blocks. Up to so many, a narrower kernel is done sooner.
    #[inline(always)]
    pub fn take<const BLOCKS: usize>(&mut self, kernel: impl Kernel<R, BLOCKS>, leave: usize) {
        self.take_groups(kernel, usize::MAX);
        if self.data.len() > 64 * leave {
            let (stream, first, rest) = (self.stream, self.first, mem::take(&mut self.data));
            outline!(kernel, {
                let mut group = [[0; 64]; BLOCKS];
                kernel.xor_groups(stream, first, slice::from_mut(&mut group));
                xor(rest, group.as_flattened());
                wipe(group.as_flattened_mut());
            });
        }
    }
}

/// XORs `stream` into `data`, as far as both go.
#[inline(always)]
pub fn xor(data: &mut [u8], stream: &[u8]) {
    data.iter_mut().zip(stream).for_each(|(byte, key)| *byte ^= key);
}
