//! Times each operation on one fixed secret and on changing ones, in random order, and compares the
//! two by Welch's t-test (Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?").

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use saltflat_ct::{LENGTH, Operation, PLANTED, Secret, plain, traced};

const TIME_EACH: Duration = Duration::from_secs(3);
/// The paper's threshold for a certain leak.
const LEAK: f64 = 10.0;

/// Nanoseconds, and whether the secret was the fixed one.
type Sample = (f64, bool);

fn samples(operation: fn(&Secret)) -> Vec<Sample> {
    let (start, mut samples, mut number) = (Instant::now(), Vec::new(), 1);
    let mut inputs: Vec<(Secret, bool)> = vec![([0; LENGTH], false); 16];
    while start.elapsed() < TIME_EACH {
        for (secret, fixed) in &mut inputs {
            *fixed = plain(number)[0] & 1 == 1;
            secret.as_chunks_mut().0.fill(plain(u64::from(!*fixed) * (number + 1)));
            number += 2;
        }
        let mut times = [Duration::ZERO; 16];
        for ((secret, _), time) in inputs.iter().zip(&mut times) {
            let start = Instant::now();
            black_box(operation)(secret);
            *time = start.elapsed();
        }
        samples.extend(times.iter().zip(&inputs).map(|(t, input)| (t.as_nanos() as f64, input.1)));
    }
    samples
}

fn welch(samples: &[Sample]) -> f64 {
    let [(a, a_error), (b, b_error)] = [false, true].map(|class| {
        let times = || samples.iter().filter(|sample| sample.1 == class).map(|sample| sample.0);
        let count = times().count() as f64;
        let mean = times().sum::<f64>() / count;
        (mean, times().map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0) / count)
    });
    (a - b).abs() / (a_error + b_error).sqrt()
}

fn main() -> ExitCode {
    println!("Timing on backend {}. A t above {LEAK} is a leak.", saltflat::backend());
    let mut right = true;
    for &Operation { name, run, .. } in traced().chain(&PLANTED[..1]) {
        let mut samples = samples(run);
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Interruptions make a long tail, so the test is also run on the faster samples alone.
        let cropped = [50, 75, 90, 99, 100].map(|part| &samples[..samples.len() * part / 100]);
        let t = cropped.into_iter().map(welch).fold(0.0, f64::max);
        println!("t = {t:6.1} in {:8} samples: {name}", samples.len());
        right &= (t > LEAK) == name.starts_with("planted");
    }
    if right { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
