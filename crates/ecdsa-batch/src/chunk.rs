//! Items on one curve, decoded, and their route to a verdict.
//!
//! A valid signature has R = uG + vQ, where u = e/s, v = r/s and x(R) = r modulo the order n.
//! With randomizers ξ, a batch equation says that Σ ξR = Σ ξ(uG + vQ). It can only accept: every
//! rejection comes from decoding or from `individual`.

use alloc::vec::Vec;

use crate::math::{Affine, Field, Group, Term, Uint, invert_all};
use crate::randomizers::Seed;
use crate::{Cause, Item, Method, Verifier, curve::Faults, encoding, individual, signed, unsigned};

/// A well-formed item.
pub struct Entry<G: Group> {
    /// Its position among the chunk's items.
    pub place: usize,
    /// An index into the chunk's keys.
    pub key: usize,
    pub r: Uint,
    pub u: G::Scalar,
    pub v: G::Scalar,
    pub hint: Option<u8>,
    pub randomizer: Uint,
}

impl<G: Group> Entry<G> {
    /// r + jn as a field element. It must not wrap: R would then belong to another r.
    pub fn abscissa(&self, j: u8) -> Option<G::F> {
        let mut x = self.r;
        for _ in 0..j {
            x = Some(x.wrapping_add(&G::ORDER)).filter(|sum| *sum > x)?;
        }
        G::F::from_uint(&x)
    }
}

pub struct Chunk<G: Group> {
    pub group: G,
    pub keys: Vec<Affine<G::F>>,
    pub entries: Vec<Entry<G>>,
}

impl<G: Group> Chunk<G> {
    /// Decodes the items, and reports the malformed ones. Equal keys merge if they are adjacent.
    pub fn decode(options: &Verifier, items: &[Item<'_>], faults: &mut Faults) -> Self {
        let group = G::new();
        let (mut keys, mut entries, mut inverses) = (Vec::new(), Vec::new(), Vec::new());
        let mut seed = Seed::new(options, &G::ORDER, G::WIDTH, items.len());
        let mut place = 0;
        for run in items.chunk_by(|a, b| a.public_key == b.public_key) {
            let key = encoding::public_key(&group, run[0].public_key).map(|point| {
                keys.push(point);
                keys.len() - 1
            });
            for item in run {
                match key.and_then(|key| Ok((key, Self::numbers(options, item)?))) {
                    Ok((key, [e, r, s])) => {
                        seed.absorb(item, [&e, &r, &s]);
                        let (u, v, hint) = (G::scalar(&e), G::scalar(&r), item.recovery_id);
                        entries.push(Entry { place, key, r, u, v, hint, randomizer: Uint::ZERO });
                        inverses.push(G::scalar(&s));
                    }
                    Err(cause) => faults.push((place, cause)),
                }
                place += 1;
            }
        }
        invert_all(&mut inverses);
        for ((entry, inverse), value) in entries.iter_mut().zip(inverses).zip(seed.expand()) {
            (entry.u, entry.v, entry.randomizer) = (entry.u * inverse, entry.v * inverse, value);
        }
        Self { group, keys, entries }
    }

    fn numbers(options: &Verifier, item: &Item<'_>) -> Result<[Uint; 3], Cause> {
        let [r, s] = encoding::signature(item.signature, &G::ORDER, G::WIDTH)?;
        if options.reject_high_s && s > G::ORDER.shr_vartime(1) {
            return Err(Cause::HighS);
        }
        Ok([encoding::digest(item.message, &G::ORDER)?, r, s])
    }

    /// The terms of Σ ξ(uG + vQ), with one for each run of equal keys.
    pub fn right_side<'a>(&self, entries: impl Iterator<Item = &'a Entry<G>>) -> Vec<Term<G::F>> {
        let mut base = G::Scalar::ZERO;
        let mut by_key: Vec<(usize, G::Scalar)> = Vec::new();
        for entry in entries {
            let randomizer = G::scalar(&entry.randomizer);
            base = base + randomizer * entry.u;
            match by_key.last_mut() {
                Some((key, sum)) if *key == entry.key => *sum = *sum + randomizer * entry.v,
                _ => by_key.push((entry.key, randomizer * entry.v)),
            }
        }
        let keys = by_key.iter().map(|(key, sum)| (sum.to_uint(), self.keys[*key]));
        keys.chain([(base.to_uint(), G::generator())]).collect()
    }

    /// The entries that the method's batch equations do not accept.
    pub fn doubtful(&self, method: Method) -> Vec<&Entry<G>> {
        let mut doubtful = match method {
            Method::Individual => self.entries.iter().collect(),
            Method::Auto if !signed::is_promising(self) => self.entries.iter().collect(),
            Method::Auto | Method::NPrime => signed::doubtful(self),
            Method::N(how) => unsigned::doubtful(self, how, unsigned::n),
            Method::S2Prime(how) => unsigned::doubtful(self, how, unsigned::s2_prime),
        };
        doubtful.sort_unstable_by_key(|entry| entry.place);
        doubtful
    }
}

pub fn faults<G: Group>(options: &Verifier, items: &[Item<'_>]) -> Faults {
    let mut faults = Vec::new();
    let chunk = Chunk::<G>::decode(options, items, &mut faults);
    let doubtful = chunk.doubtful(options.method);
    let with_tables = options.method == Method::Auto;
    individual::verify(&chunk, &doubtful, with_tables, &mut |entry, point| {
        if point.is_none() {
            faults.push((entry.place, Cause::Invalid));
        }
    });
    faults
}

pub fn recovery_id<G: Group>(item: &Item<'_>) -> Result<u8, Cause> {
    let mut faults = Vec::new();
    let chunk = Chunk::<G>::decode(&Verifier::new(), &[*item], &mut faults);
    match faults.first() {
        Some(&(_, cause)) => Err(cause),
        None => individual::recovery_id(&chunk, &chunk.entries[0]).ok_or(Cause::Invalid),
    }
}

#[cfg(any(test, feature = "bench-internals"))]
pub fn holds_unrandomized<G: Group>(options: &Verifier, items: &[Item<'_>]) -> bool {
    let mut faults = Vec::new();
    let mut chunk = Chunk::<G>::decode(options, items, &mut faults);
    for entry in &mut chunk.entries {
        entry.randomizer = Uint::ONE;
    }
    faults.is_empty() && chunk.doubtful(options.method).is_empty()
}
