//! `saltflat speed`: times each operation on this machine.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use saltflat::batch::{self, Item};
use saltflat::ed25519::{PreparedKey, Signature, SigningKey, VerifyingKey};
use saltflat::x25519::{self, PublicKey, StaticSecret};

use crate::Outcome;
use crate::output::{self, Pipe};

/// How many different inputs the calls rotate through; also the largest batch.
const INPUTS: usize = 1024;
const EXCHANGES: usize = 16;
const MESSAGE_BYTES: usize = 59;
const TIME_PER_ROW: Duration = Duration::from_millis(300);
const SLICE: Duration = Duration::from_micros(500);

/// Time each operation on this machine, on one thread
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<Outcome> {
    let inputs = Inputs::new();
    let header = format!(
        "backend {}, one thread, {MESSAGE_BYTES}-byte messages\n\n{:<32}{:>10}{:>14}\n",
        saltflat::backend(),
        "operation",
        "µs each",
        "per second",
    );
    let mut pipe = output::print(&header)?;
    for row in inputs.rows() {
        if pipe == Pipe::Closed {
            break;
        }
        let seconds = row.seconds_per_item()?;
        let (name, micros) = (row.name, seconds * 1e6);
        let rate = HumanCount(seconds.recip() as u64).to_string();
        pipe = output::print(&format!("{name:<32}{micros:>10.2}{rate:>14}\n"))?;
    }
    Ok(Outcome::Success)
}

struct Row<'a> {
    name: &'static str,
    /// How many inputs one call takes.
    items: usize,
    /// Runs on the inputs from this index on, and says whether the result is right.
    call: Box<dyn Fn(usize) -> bool + 'a>,
}

impl<'a> Row<'a> {
    fn new(name: &'static str, items: usize, call: impl Fn(usize) -> bool + 'a) -> Self {
        let call = Box::new(call);
        Self { name, items, call }
    }

    /// The first quartile of short slices, since other work on the machine only ever adds time.
    fn seconds_per_item(&self) -> Result<f64> {
        let mut samples = Vec::new();
        let mut done = 0;
        let start = Instant::now();
        while samples.is_empty() || start.elapsed() < TIME_PER_ROW {
            let (slice, before) = (Instant::now(), done);
            while done == before || slice.elapsed() < SLICE {
                let right = (self.call)(done % INPUTS);
                ensure!(right, "{} gave a wrong result", self.name);
                done += self.items;
            }
            samples.push(slice.elapsed().as_secs_f64() / (done - before) as f64);
        }
        samples.sort_by(f64::total_cmp);
        Ok(samples[samples.len() / 4])
    }
}

/// A signature with what made it. The seed doubles as an X25519 secret.
struct Case {
    seed: [u8; 32],
    key: SigningKey,
    public_key: [u8; 32],
    message: [u8; MESSAGE_BYTES],
    signature: [u8; 64],
    /// By the first case's key, which is the prepared one.
    first_key_signature: Signature,
}

struct Inputs {
    cases: Vec<Case>,
    secrets: Vec<[u8; 32]>,
    /// The X25519 public key of each secret.
    points: Vec<[u8; 32]>,
    /// What each secret shares with its own public key.
    shared: Vec<[u8; 32]>,
}

fn x25519_public_key(secret: &[u8; 32]) -> [u8; 32] {
    PublicKey::from(&StaticSecret::from_bytes(secret)).to_bytes()
}

impl Inputs {
    fn new() -> Self {
        let mut cases = Vec::<Case>::new();
        let mut seed = [0; 32];
        for index in 0..INPUTS {
            let key = SigningKey::from_bytes(&seed);
            let message = [index as u8; MESSAGE_BYTES];
            let public_key = key.verifying_key().to_bytes();
            cases.push(Case {
                seed,
                public_key,
                message,
                signature: key.sign(&message).to_bytes(),
                first_key_signature: cases.first().map_or(&key, |c| &c.key).sign(&message),
                key,
            });
            // Nothing here is secret; the seeds only have to differ and look random.
            seed = public_key;
        }
        let secrets: Vec<_> = cases.iter().map(|case| case.seed).collect();
        let points: Vec<_> = secrets.iter().map(x25519_public_key).collect();
        let pairs = secrets.iter().zip(&points);
        let shared = pairs.map(|(k, u)| x25519::x25519(*k, *u)).collect();
        Self { cases, secrets, points, shared }
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let cases = &self.cases;
        let prepared = PreparedKey::new(&cases[0].key.verifying_key());
        vec![
            Row::new("Ed25519 key from seed", 1, |i| {
                let key = SigningKey::from_bytes(&cases[i].seed);
                key.verifying_key().to_bytes() == cases[i].public_key
            }),
            Row::new("Ed25519 sign", 1, |i| {
                cases[i].key.sign(&cases[i].message).to_bytes() == cases[i].signature
            }),
            Row::new("Ed25519 verify", 1, |i| {
                let signature = Signature::from_bytes(&cases[i].signature);
                VerifyingKey::from_bytes(&cases[i].public_key)
                    .is_ok_and(|key| key.verify(&cases[i].message, &signature).is_ok())
            }),
            Row::new("Ed25519 verify, prepared key", 1, move |i| {
                let verdict = prepared.verify(&cases[i].message, &cases[i].first_key_signature);
                verdict.is_ok()
            }),
            self.batch_row("Ed25519 verify, batch of 8", 8),
            self.batch_row("Ed25519 verify, batch of 64", 64),
            self.batch_row("Ed25519 verify, batch of 1,024", 1024),
            Row::new("X25519 public key", 1, |i| {
                x25519_public_key(&self.secrets[i]) == self.points[i]
            }),
            Row::new("X25519", 1, |i| {
                x25519::x25519(self.secrets[i], self.points[i]) == self.shared[i]
            }),
            Row::new("X25519, 16 at once", EXCHANGES, |i| {
                let mut shared = [[0; 32]; EXCHANGES];
                let secrets = &self.secrets[i..i + EXCHANGES];
                let points = &self.points[i..i + EXCHANGES];
                x25519::x25519_many(secrets, points, &mut shared).is_ok()
                    && shared == self.shared[i..i + EXCHANGES]
            }),
        ]
    }

    fn batch_row(&self, name: &'static str, size: usize) -> Row<'_> {
        Row::new(name, size, move |i| {
            let items: Vec<_> = self.cases[i..i + size]
                .iter()
                .map(|case| Item::new(&case.public_key, &case.message, &case.signature))
                .collect();
            batch::verify(&items).is_ok()
        })
    }
}
