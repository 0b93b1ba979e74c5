//! What the runs of one row come to, as a line of Markdown or as data.

use std::fmt;

use serde_json::{Value, json};

use crate::measure::quantile;
use crate::row::Row;

/// Times are medians, in microseconds per item.
pub struct Summary<'a> {
    row: &'a Row,
    micros: f64,
    /// Fastest first.
    peers: Vec<(&'static str, f64)>,
    /// The fastest peer's time over ours.
    ratio: Spread,
    /// The release's time over ours.
    gain: Option<Spread>,
}

impl<'a> Summary<'a> {
    pub const HEADER: &'static str = "\
        | Row | saltflat | Fastest peer | Its time | Ratio | Range | Other peers | Gain | Range |\n\
        | --- | ---: | --- | ---: | ---: | --- | --- | ---: | --- |";

    /// Each of `runs` is a result of [`crate::measure::run`].
    pub fn of(row: &'a Row, runs: &[Vec<f64>]) -> Self {
        let micros = |index: usize| 1e6 * quantile(runs.iter().map(|run| run[index]), 0.5);
        let end = row.contenders.len();
        let mut peers: Vec<_> = (1..end).map(|i| (row.contenders[i].name, micros(i))).collect();
        peers.sort_by(|(_, a), (_, b)| a.total_cmp(b));

        // Only times from the same run are comparable, and each run has its own fastest peer.
        let ratio = Spread::of(runs, |run| quantile(run[1..end].iter().copied(), 0.0) / run[0]);
        let gain = row.release.as_ref().map(|_| Spread::of(runs, |run| run[end] / run[0]));
        Self { row, micros: micros(0), peers, ratio, gain }
    }

    pub fn to_json(&self) -> Value {
        let peer = |&(name, micros)| json!({ "name": name, "micros": rounded(micros) });
        json!({
            "name": self.row.name,
            "items": self.row.items,
            "micros": rounded(self.micros),
            "peers": Vec::from_iter(self.peers.iter().map(peer)),
            "ratio": self.ratio.to_json(),
            "gain": self.gain.as_ref().map(Spread::to_json),
        })
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { row, micros, peers, ratio, gain } = self;
        let ((fastest, its_time), others) = peers.split_first().expect("every row has a peer");
        let others: Vec<_> =
            others.iter().map(|(name, time)| format!("{name} {time:.2}")).collect();
        let (name, others) = (&row.name, others.join(", "));
        let gain = gain.as_ref().map_or("|".into(), Spread::to_string);
        write!(
            f,
            "| {name} | {micros:.2} | {fastest} | {its_time:.2} | {ratio} | {others} | {gain} |"
        )
    }
}

/// A ratio's least, median and greatest value over the runs.
struct Spread([f64; 3]);

impl Spread {
    fn of(runs: &[Vec<f64>], ratio: impl Fn(&Vec<f64>) -> f64) -> Self {
        Self([0.0, 0.5, 1.0].map(|fraction| quantile(runs.iter().map(&ratio), fraction)))
    }

    fn to_json(&self) -> Value {
        let [low, median, high] = self.0.map(rounded);
        json!({ "low": low, "median": median, "high": high })
    }
}

/// Two cells of the table.
impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, median, high] = self.0;
        write!(f, "{median:.2} | {low:.2}–{high:.2}")
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
