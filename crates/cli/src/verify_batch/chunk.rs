//! A run of consecutive records, bounded in count and in bytes, that is verified at once.

use std::{fmt, io};

use saltflat::ecdsa_batch::{self, Cause};
use saltflat::{batch, ed25519};
use saltflat_cli::lines::{Line, Lines, MAX_LINE};
use saltflat_cli::record::{Malformed, Record};

use super::shape;
use super::threads::Threads;

/// The most lines in a chunk. The threads divide one chunk among them.
const MAX_RECORDS: usize = 8192;
/// A chunk ends with the record that brings its messages and ECDSA fields to this size.
const MAX_MESSAGE_BYTES: usize = 1 << 20;

/// The verifier for each kind of record, and the threads that they run on.
#[derive(Debug)]
pub struct Verifiers {
    pub ed25519: batch::Verifier,
    pub ecdsa: ecdsa_batch::Verifier,
    pub threads: Threads,
}

/// Records with their line numbers.
#[derive(Debug)]
pub struct Chunk {
    records: Vec<(u64, Record)>,
    messages: Vec<u8>,
    malformed: Vec<(u64, Malformed)>,
}

/// Why a line is reported.
#[derive(Debug)]
pub enum Problem<'a> {
    Malformed(&'a Malformed),
    Ed25519(ed25519::Error),
    Ecdsa(Cause),
}

impl Problem<'_> {
    /// Whether the line could not be parsed, as against failing verification.
    pub fn is_malformed(&self) -> bool {
        matches!(
            self,
            Self::Malformed(_)
                | Self::Ecdsa(Cause::KeyEncoding | Cause::KeyCurve | Cause::SignatureEncoding)
        )
    }
}

impl fmt::Display for Problem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause: &dyn fmt::Display = match self {
            Self::Malformed(cause) => cause,
            Self::Ed25519(cause) => cause,
            Self::Ecdsa(cause) => cause,
        };
        write!(f, "{}: {cause}", if self.is_malformed() { "malformed" } else { "invalid" })
    }
}

impl Chunk {
    /// An empty chunk. Growing its buffer step by step would leave holes in the heap, while
    /// capacity that is never touched costs no memory.
    pub fn new() -> Self {
        let messages = Vec::with_capacity(MAX_MESSAGE_BYTES + MAX_LINE / 2);
        Self { records: Vec::new(), messages, malformed: Vec::new() }
    }

    /// The number of lines held, malformed ones included.
    pub fn len(&self) -> usize {
        self.records.len() + self.malformed.len()
    }

    /// Replaces the contents with the next lines, and says whether more may follow.
    /// What was read before an error stays in the chunk.
    pub fn refill(&mut self, lines: &mut Lines) -> io::Result<bool> {
        self.records.clear();
        self.messages.clear();
        self.malformed.clear();
        while self.len() < MAX_RECORDS && self.messages.len() < MAX_MESSAGE_BYTES {
            let Some((number, line)) = lines.next_line()? else {
                return Ok(false);
            };
            if matches!(line, Line::Text(text) if text.trim_ascii().is_empty()) {
                continue;
            }
            match shape::check(&line).and_then(|()| Record::parse(&line, &mut self.messages)) {
                Ok(record) => self.records.push((number, record)),
                Err(cause) => self.malformed.push((number, cause)),
            }
        }
        Ok(true)
    }

    /// Verifies the records, and returns every bad line in order.
    pub fn problems(&self, verifiers: &Verifiers) -> Vec<(u64, Problem<'_>)> {
        let (mut ed25519, mut ecdsa) = (Vec::new(), Vec::new());
        let (mut ed25519_lines, mut ecdsa_lines) = (Vec::new(), Vec::new());
        for (number, record) in &self.records {
            match record {
                Record::Ed25519(record) => {
                    let message = &self.messages[record.message.clone()];
                    ed25519.push(batch::Item::new(&record.public_key, message, &record.signature));
                    ed25519_lines.push(*number);
                }
                Record::Ecdsa(record) => {
                    ecdsa.push(record.item(&self.messages));
                    ecdsa_lines.push((*number, record));
                }
            }
        }
        let mut problems = Vec::new();
        if let Err(error) = verifiers.ed25519.verify(&ed25519) {
            for (index, cause) in error.failures() {
                problems.push((ed25519_lines[index], Problem::Ed25519(cause)));
            }
        }
        verifiers.threads.for_ecdsa(|| {
            let Err(error) = verifiers.ecdsa.verify(&ecdsa) else { return };
            for (index, cause) in error.failures() {
                let (number, record) = ecdsa_lines[index];
                // A signature that could be r‖s or DER is valid if either reading is.
                let as_der = record.other_reading(&self.messages);
                if as_der.is_none_or(|item| !verifiers.ecdsa.all_valid(&[item])) {
                    problems.push((number, Problem::Ecdsa(cause)));
                }
            }
        });
        for (number, cause) in &self.malformed {
            problems.push((*number, Problem::Malformed(cause)));
        }
        problems.sort_by_key(|(number, _)| *number);
        problems
    }
}
