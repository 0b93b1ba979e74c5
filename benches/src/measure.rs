//! The timing method.
//!
//! Contenders take turns in short slices, so that a change of clock speed or a busy neighbour hits
//! all alike. Disturbances only add time, so a run keeps each contender's first quartile.

use std::hint::black_box;
use std::time::Instant;

use crate::row::{Contender, Row};

/// A slice is as many calls as fit in this time, and at least one.
const SLICE_SECONDS: f64 = 0.0005;
const ROUNDS: usize = 100;
/// Rows of long calls stop early, after this time, but not before `MIN_ROUNDS`.
const RUN_SECONDS: f64 = 2.0;
const MIN_ROUNDS: usize = 12;

/// Times one contender, and carries its place in the rotation of inputs.
struct Timer<'a> {
    contender: &'a mut Contender,
    calls_made: usize,
    calls_per_slice: usize,
    samples: Vec<f64>,
}

impl Timer<'_> {
    /// Seconds per call over one slice.
    fn slice(&mut self) -> Result<f64, String> {
        let calls = self.calls_made..self.calls_made + self.calls_per_slice;
        self.calls_made = calls.end;
        let start = Instant::now();
        for call in calls {
            if !(self.contender.call)(black_box(call)) {
                let name = self.contender.name;
                return Err(format!("{name} gave a wrong result on call {call}"));
            }
        }
        Ok(start.elapsed().as_secs_f64() / self.calls_per_slice as f64)
    }
}

/// One run of a row: the seconds per item of each contender and then of the release, or the first
/// wrong result.
pub fn run(row: &mut Row) -> Result<Vec<f64>, String> {
    let mut timers = Vec::new();
    for contender in row.contenders.iter_mut().chain(&mut row.release) {
        let mut timer = Timer { contender, calls_made: 0, calls_per_slice: 1, samples: Vec::new() };
        // The first slices find the caches cold, so the size is set more than once.
        for _ in 0..3 {
            timer.calls_per_slice = ((SLICE_SECONDS / timer.slice()?) as usize).clamp(1, 100_000);
        }
        timers.push(timer);
    }

    let start = Instant::now();
    for round in 0..ROUNDS {
        if round >= MIN_ROUNDS && start.elapsed().as_secs_f64() > RUN_SECONDS {
            break;
        }
        for timer in &mut timers {
            let seconds = timer.slice()?;
            timer.samples.push(seconds / row.items as f64);
        }
    }
    let first_quartile = |timer: Timer<'_>| quantile(timer.samples, 0.25);
    Ok(timers.into_iter().map(first_quartile).collect())
}

/// The value that this fraction of the others lies below, interpolated: 0.5 gives the median.
pub fn quantile(values: impl IntoIterator<Item = f64>, fraction: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    let place = (values.len() - 1) as f64 * fraction;
    let (below, above) = (values[place as usize], values[place.ceil() as usize]);
    below + (above - below) * place.fract()
}
