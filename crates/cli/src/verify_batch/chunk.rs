//! A run of consecutive records, bounded in count and in bytes, that is verified at once.

use std::{fmt, io};

use saltflat::batch::{Item, Verifier};
use saltflat::ed25519;

use super::record::{Malformed, Record};
use crate::text::{Line, Lines, MAX_LINE};

/// The threads share one chunk, so this bounds memory however many there are.
const MAX_RECORDS: usize = 8192;
/// The message that crosses this mark is the chunk's last.
const MAX_MESSAGE_BYTES: usize = 2 << 20;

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
    Invalid(ed25519::Error),
}

impl fmt::Display for Problem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(cause) => write!(f, "malformed: {cause}"),
            Self::Invalid(cause) => write!(f, "invalid: {cause}"),
        }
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
            let Some((number, line)) = lines.next()? else {
                return Ok(false);
            };
            if matches!(line, Line::Text(text) if text.trim_ascii().is_empty()) {
                continue;
            }
            match Record::parse(&line, &mut self.messages) {
                Ok(record) => self.records.push((number, record)),
                Err(cause) => self.malformed.push((number, cause)),
            }
        }
        Ok(true)
    }

    /// Verifies the records, and returns every bad line in order.
    pub fn problems(&self, verifier: &Verifier) -> Vec<(u64, Problem<'_>)> {
        let mut items = Vec::with_capacity(self.records.len());
        for (_, record) in &self.records {
            let message = &self.messages[record.message.clone()];
            items.push(Item::new(&record.public_key, message, &record.signature));
        }
        let mut problems = Vec::new();
        if let Err(error) = verifier.verify(&items) {
            for (&index, &cause) in error.invalid().iter().zip(error.causes()) {
                problems.push((self.records[index].0, Problem::Invalid(cause)));
            }
        }
        for (number, cause) in &self.malformed {
            problems.push((*number, Problem::Malformed(cause)));
        }
        problems.sort_by_key(|(number, _)| *number);
        problems
    }
}
