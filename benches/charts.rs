//! The two charts in `docs`: the benchmark's ratios as bars, and the batch methods as lines.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::backends::forced;
use crate::shell::{downstream_cargo, root, target_dir};
use crate::{Job, Result, Run};

pub const JOB: Job = Job {
    name: "charts",
    summary: "draw what `bench --data FILE` wrote, or time and draw the batch methods: ratios FILE|methods",
    run: Run::WithArgs(|args| match args {
        [name, file] if name == "ratios" => ratios(file.as_ref()),
        [name] if name == "methods" => methods(),
        _ => Err("expected `ratios FILE` or `methods`".into()),
    }),
};

const HEADLINES: [&str; 11] = [
    "Key from seed",
    "Sign",
    "Sign 64 at once",
    "Verify, from bytes",
    "Verify, prepared key",
    "Batch of 8",
    "Batch of 64",
    "Batch of 1,024",
    "Batch of 1,024, 1% forged",
    "X25519",
    "16 X25519 at once",
];
const METHODS: [(&str, &str); 3] =
    [("Bos–Coster", "#c2410c"), ("Straus", "#15803d"), ("Pippenger", "#1d4ed8")];

/// The rows in one of the benchmark's data files.
fn rows(file: &Path) -> Result<Vec<Value>> {
    let data = fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()))?;
    Ok(serde_json::from_value(data.parse::<Value>()?["rows"].take())?)
}

struct Svg(String);

impl Svg {
    fn new(width: u32, height: u32) -> Self {
        Self(format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' \
             font-family='sans-serif' font-size='13'>\n<rect width='100%' height='100%' fill='#fff'/>\n"
        ))
    }

    fn text(&mut self, (x, y): (f64, f64), anchor: &str, colour: &str, text: &str) -> Result {
        Ok(writeln!(
            self.0,
            "<text x='{x:.0}' y='{y:.0}' text-anchor='{anchor}' fill='{colour}'>{text}</text>"
        )?)
    }

    fn line(&mut self, points: &[(f64, f64)], colour: &str, width: u32) -> Result {
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.0},{y:.0}")).collect();
        let points = points.join(" ");
        Ok(writeln!(
            self.0,
            "<polyline points='{points}' fill='none' stroke='{colour}' stroke-width='{width}'/>"
        )?)
    }

    fn save(self, name: &str) -> Result {
        Ok(fs::write(root().join("docs").join(name), self.0 + "</svg>\n")?)
    }
}

fn ratios(file: &Path) -> Result {
    let rows = rows(file)?;
    let (mut svg, x) = (Svg::new(760, 330), |ratio: f64| 170.0 + 75.0 * ratio);
    svg.text((x(0.0), 20.0), "start", "#111", "The fastest peer's time over saltflat's")?;
    for (i, name) in HEADLINES.into_iter().enumerate() {
        let row = rows.iter().find(|row| row["name"] == name).ok_or(format!("no row {name:?}"))?;
        let ratio = row["ratio"]["median"].as_f64().ok_or(format!("{name:?} has no ratio"))?;
        let (y, end) = (45.0 + 24.0 * i as f64, x(ratio));
        svg.text((x(0.0) - 8.0, y + 5.0), "end", "#111", name)?;
        svg.line(&[(x(0.0), y), (end, y)], "#1d4ed8", 16)?;
        let peer = row["peers"][0]["name"].as_str().and_then(|name| name.split(',').next());
        let peer = peer.ok_or(format!("{name:?} has no peer"))?;
        svg.text((end + 6.0, y + 5.0), "start", "#444", &format!("{ratio:.2}× {peer}"))?;
    }
    svg.line(&[(x(1.0), 32.0), (x(1.0), 302.0)], "#c2410c", 2)?;
    svg.text((x(1.0), 318.0), "middle", "#c2410c", "equal speed")?;
    svg.save("ratios.svg")
}

fn methods() -> Result {
    let mut svg = Svg::new(1310, 360);
    // Only the methods of one size take turns, so only their ratios are free of the machine's drift.
    let y = |ratio: f64| 385.0 - 85.0 * ratio;
    for (left, backend) in [(50.0, "avx512"), (480.0, "avx2"), (910.0, "u64")] {
        let bench = downstream_cargo("run --release --no-default-features -- --runs 1 methods");
        let file = target_dir().join("methods.json");
        forced(bench, backend).arg("--data").arg(&file).run()?;
        let rows = rows(&file)?;
        let x = |size: f64| left + 30.0 * (size.log2() - 2.0);
        svg.text(
            (x(4.0), 20.0),
            "start",
            "#111",
            &format!("Time over the fastest method's, on {backend}"),
        )?;
        for ratio in [1.0, 2.0, 3.0, 4.0] {
            svg.line(&[(x(4.0), y(ratio)), (x(16384.0), y(ratio))], "#ddd", 1)?;
            svg.text((x(4.0) - 6.0, y(ratio) + 4.0), "end", "#444", &ratio.to_string())?;
        }
        for size in [4.0, 16.0, 64.0, 256.0, 1024.0, 4096.0, 16384.0] {
            svg.text((x(size), 328.0), "middle", "#444", &size.to_string())?;
        }
        svg.text((x(256.0), 350.0), "middle", "#444", "signatures in the batch")?;
        for (i, (method, colour)) in METHODS.into_iter().enumerate() {
            let point = |row: &Value| {
                let (size, peers) = (row["items"].as_f64()?, row["peers"].as_array()?);
                let own = peers.iter().find(|peer| peer["name"] == method)?;
                let ratio = own["micros"].as_f64()? / peers[0]["micros"].as_f64()?;
                (size >= 4.0).then_some((x(size), y(ratio)))
            };
            svg.line(&rows.iter().filter_map(point).collect::<Vec<_>>(), colour, 2)?;
            svg.text((x(256.0), 68.0 + 17.0 * i as f64), "middle", colour, method)?;
        }
    }
    svg.save("methods.svg")
}
