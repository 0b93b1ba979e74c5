//! A threaded service that verifies requests as they come, one at a time.
//!
//! A signer who is seen often gets a prepared key, which the request's own thread uses. All other
//! requests queue for a thread that verifies whatever is waiting as one batch. It never waits for
//! more: a lone request is answered at once, and batches grow by themselves under load.
//!
//! Run it with `cargo run --release --example service`.

use std::{
    collections::HashMap,
    iter,
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    thread,
};

use saltflat::{
    batch::{Item, Verifier},
    ed25519::{Error, PreparedKey, Rules, Signature, SigningKey, VerifyingKey},
};

/// Both routes use the same rules, so a verdict does not depend on the route.
const RULES: Rules = Rules::Standard;
/// The longest batch, and the longest queue: past it, callers block.
const MAX_BATCH: usize = 256;
/// Each prepared key holds 48 KiB. A real service might keep a thousand.
const MAX_PREPARED: usize = 4;
/// The most signers whose signatures are being counted.
const MAX_COUNTED: usize = 4096;
/// Valid signatures that earn a table. Forgeries do not count, so they cannot evict a key.
const PREPARE_AFTER: u32 = 32;

/// Fields as they came off the wire, of any length.
struct Request {
    public_key: Vec<u8>,
    message: Vec<u8>,
    signature: Vec<u8>,
}

type Verdict = Result<(), Error>;
/// A request, and where to send its verdict.
type Job = (Arc<Request>, SyncSender<Verdict>);

/// Which signers are hot, in bounded memory.
#[derive(Default)]
struct Signers {
    /// Each key with the value of `hits` at its last use.
    prepared: HashMap<[u8; 32], (Arc<PreparedKey>, u64)>,
    counts: HashMap<[u8; 32], u32>,
    hits: u64,
}

impl Signers {
    fn get(&mut self, public_key: &[u8]) -> Option<Arc<PreparedKey>> {
        let (key, last_use) = self.prepared.get_mut(public_key)?;
        self.hits += 1;
        *last_use = self.hits;
        Some(key.clone())
    }

    /// Counts a valid signature, and says whether its signer has just earned a table.
    fn count(&mut self, public_key: &[u8; 32]) -> bool {
        if self.counts.len() == MAX_COUNTED {
            self.counts.clear();
        }
        let count = self.counts.entry(*public_key).or_default();
        *count = (*count + 1) % PREPARE_AFTER;
        *count == 0 && !self.prepared.contains_key(public_key)
    }

    /// Keeps a key, in place of the least recently used if there is no room.
    fn insert(&mut self, key: Arc<PreparedKey>) {
        if self.prepared.len() == MAX_PREPARED {
            let oldest = self.prepared.iter().min_by_key(|(_, (_, last_use))| *last_use);
            let oldest = *oldest.expect("the map is full").0;
            self.prepared.remove(&oldest);
        }
        self.prepared.insert(key.verifying_key().to_bytes(), (key, self.hits));
    }
}

struct Service {
    signers: Mutex<Signers>,
    queue: SyncSender<Job>,
}

impl Service {
    /// Blocks until the verdict is known. The lock is never held during curve arithmetic.
    fn verify(&self, request: &Arc<Request>) -> Verdict {
        let prepared = self.signers.lock().unwrap().get(&request.public_key);
        if let Some(key) = prepared {
            let signature = Signature::try_from(&request.signature[..])?;
            return key.verify_with(RULES, &request.message, &signature);
        }

        let (reply, verdict) = sync_channel(1);
        self.queue.send((request.clone(), reply)).expect("the batch thread outlives the service");
        verdict.recv().expect("every job is answered")?;

        let public_key = request.public_key[..].try_into().expect("a valid key has 32 bytes");
        let earned = self.signers.lock().unwrap().count(public_key);
        if earned {
            let key = PreparedKey::boxed(&VerifyingKey::from_bytes(public_key)?).into();
            self.signers.lock().unwrap().insert(key);
        }
        Ok(())
    }
}

/// Answers jobs until the service is dropped. Returns the number of jobs and of batches.
fn verify_batches(queue: Receiver<Job>) -> (usize, usize) {
    let (mut answered, mut batches) = (0, 0);
    while let Ok(first) = queue.recv() {
        let jobs: Vec<_> = iter::once(first).chain(queue.try_iter()).take(MAX_BATCH).collect();
        let items: Vec<_> = jobs
            .iter()
            .map(|(job, _)| Item::from_slices(&job.public_key, &job.message, &job.signature))
            .collect();
        let mut verdicts = vec![Ok(()); jobs.len()];
        if let Err(error) = Verifier::new().rules(RULES).verify(&items) {
            error.failures().for_each(|(index, cause)| verdicts[index] = Err(cause));
        }
        for ((_, reply), verdict) in jobs.iter().zip(verdicts) {
            // A caller who has gone needs no answer.
            reply.send(verdict).ok();
        }
        (answered, batches) = (answered + jobs.len(), batches + 1);
    }
    (answered, batches)
}

/// A client's request number `n`, and the verdict that it must get.
fn traffic(client: u8, n: u8) -> (Request, Verdict) {
    // Half come from strangers. The rest come from one busy signer after another, five in all.
    let mut seed = [0; 32];
    let signer = if n.is_multiple_of(2) { [0, client, n] } else { [1, 0, n / 40] };
    seed[..3].copy_from_slice(&signer);
    let (key, message) = (SigningKey::from_bytes(&seed), vec![client, n]);
    let mut request = Request {
        public_key: key.verifying_key().to_bytes().into(),
        signature: key.sign(&message).to_bytes().into(),
        message,
    };
    let verdict = match n % 23 {
        0 => {
            request.message.push(0);
            Err(Error::InvalidSignature)
        }
        1 => {
            request.signature.pop();
            Err(Signature::try_from(&request.signature[..]).unwrap_err().into())
        }
        2 => {
            request.public_key.fill(0);
            Err(Error::KeySmallOrder)
        }
        _ => Ok(()),
    };
    (request, verdict)
}

fn main() {
    const CLIENTS: u8 = 16;
    const REQUESTS: u8 = 200;

    let (queue, jobs) = sync_channel(MAX_BATCH);
    let batcher = thread::spawn(|| verify_batches(jobs));
    let service = Service { signers: Mutex::default(), queue };
    let run_client = &|client| {
        for n in 0..REQUESTS {
            let (request, expected) = traffic(client, n);
            assert_eq!(
                service.verify(&Arc::new(request)),
                expected,
                "client {client}, request {n}"
            );
        }
    };
    thread::scope(|scope| {
        for client in 0..CLIENTS {
            scope.spawn(move || run_client(client));
        }
    });

    let Service { signers, queue } = service;
    drop(queue);
    let (batched, batches) = batcher.join().unwrap();
    let Signers { prepared, hits, .. } = signers.into_inner().unwrap();
    assert_eq!(hits as usize + batched, usize::from(CLIENTS) * usize::from(REQUESTS));
    assert!(hits > 0 && prepared.len() <= MAX_PREPARED);
    println!("all verdicts right: {hits} by prepared keys, {batched} in {batches} batches");
}
