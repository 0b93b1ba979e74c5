//! Buckets that each hold one point across the lanes, so that nothing is packed between additions.

use alloc::{vec, vec::Vec};

use saltflat_field25519::internal::{Four, Quad, outline};

use super::{Buckets, Term};
use crate::{across::Across, chain::Chain, point::Point};

/// One window.
pub struct AcrossLanes<'a, Q: Quad> {
    chain: Across<Q>,
    terms: &'a [&'a Term],
    addends: Vec<Four<Q>>,
    sums: Vec<Option<Four<Q>>>,
}

impl<'a, Q: Quad> Buckets<'a> for AcrossLanes<'a, Q> {
    type Token = Q;
    const WINDOWS: usize = 1;

    fn new(quad: Q, terms: &'a [&'a Term], per_window: usize) -> Self {
        let chain = Across(quad);
        let addend = |term: &&Term| outline!(quad, chain.addend(&chain.start(&term.point)));
        Self {
            chain,
            terms,
            addends: terms.iter().map(addend).collect(),
            sums: vec![None; per_window],
        }
    }

    #[inline(always)]
    fn add(&mut self, slot: usize, term: usize, negative: u32) {
        let (chain, addend) = (self.chain, &self.addends[term]);
        match &mut self.sums[slot] {
            Some(sum) => outline!(chain, chain.add_signed(sum, addend, negative)),
            empty => outline!(
                chain,
                *empty = Some(chain.start_signed(&self.terms[term].point, negative))
            ),
        }
    }

    /// A running sum from the top, summed again.
    fn weigh(&mut self, sums: &mut [Point]) {
        let chain = self.chain;
        outline!(chain, {
            let (mut total, mut running) = (chain.start(&Point::IDENTITY), None);
            for bucket in self.sums.iter_mut().rev() {
                if let Some(sum) = bucket {
                    if let Some(running) = &running {
                        chain.add(sum, running);
                    }
                    (running, *bucket) = (Some(chain.addend(sum)), None);
                }
                if let Some(running) = &running {
                    chain.add(&mut total, running);
                }
            }
            sums[0] = chain.finish(&total);
        });
    }
}
