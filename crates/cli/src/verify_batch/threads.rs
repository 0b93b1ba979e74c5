//! The threads that verify, and how many the bound of 64 MiB has room for.
//!
//! An allocator keeps for each thread what that thread has freed, so the peaks of all the threads
//! add up even if they come at different times. Roughly, with the longest lines:
//!
//! | Holder | MiB |
//! | --- | ---: |
//! | The program, and the lists of two chunks' records | 9 |
//! | One line, and a field of it with its escapes resolved | 16 |
//! | The messages of two chunks | 10 |
//! | Ed25519's working memory, which each thread keeps | 1/3 a thread |
//! | ECDSA's tables and sums, which each thread has for itself | 1 a thread |

use std::num::NonZeroUsize;
use std::thread;

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// More threads than this would each get too few of a chunk's records to batch them well.
const MAX_THREADS: usize = 24;
/// What the table above leaves room for, with a margin for gaps in the heap.
const MAX_ECDSA_THREADS: usize = 8;

#[derive(Debug)]
pub struct Threads {
    /// The size of the global pool.
    pub count: usize,
    /// Only if the global pool is too large for ECDSA. Handing that pool fewer tasks would not do,
    /// since sooner or later each of its threads would take one.
    ecdsa: Option<ThreadPool>,
}

impl Threads {
    /// Starts `wanted` threads, or else one for each CPU.
    pub fn start(wanted: Option<NonZeroUsize>) -> Result<Self> {
        let wanted = wanted.or_else(|| thread::available_parallelism().ok());
        let count = wanted.map_or(1, NonZeroUsize::get).min(MAX_THREADS);
        let cannot_start = || format!("cannot start {count} threads");
        // The calling thread joins the pool and does all the reading. If the threads took turns
        // at that, each would keep the memory for a long line.
        let global = ThreadPoolBuilder::new().use_current_thread().num_threads(count);
        global.build_global().with_context(cannot_start)?;
        let smaller = || ThreadPoolBuilder::new().num_threads(MAX_ECDSA_THREADS).build();
        let ecdsa = (count > MAX_ECDSA_THREADS).then(smaller).transpose();
        Ok(Self { count, ecdsa: ecdsa.with_context(cannot_start)? })
    }

    /// Runs `work` on the threads that may verify ECDSA.
    pub fn for_ecdsa<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.ecdsa {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}
