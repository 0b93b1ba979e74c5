//! `charts OUT.svg DATA...` draws what the benchmark's `--data` wrote: one file as the README's bars,
//! and several as the batch methods' lines, side by side.
#![forbid(unsafe_code)]

use std::{env, fs};

use plotters::coord::Shift;
use plotters::prelude::*;
use serde_json::Value;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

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
const FONT: (&str, u32) = ("sans-serif", 16);
const ORANGE: RGBColor = RGBColor(0xc2, 0x41, 0x0c);
const NAVY: RGBColor = RGBColor(0x1d, 0x4e, 0xd8);
const METHODS: [(&str, RGBColor); 3] =
    [("Bos–Coster", ORANGE), ("Straus", RGBColor(0x15, 0x80, 0x3d)), ("Pippenger", NAVY)];

fn main() -> Result {
    let args = Vec::from_iter(env::args().skip(1));
    let (out, files) = args.split_first().ok_or("usage: charts OUT.svg DATA...")?;
    let size = if files.len() == 1 { (760, 360) } else { (430 * files.len() as u32, 360) };
    let whole = SVGBackend::new(out, size).into_drawing_area();
    whole.fill(&WHITE)?;
    for (area, file) in whole.split_evenly((1, files.len())).iter().zip(files) {
        let data: Value =
            fs::read_to_string(file).map_err(|it| format!("{file}: {it}"))?.parse()?;
        let rows = data["rows"].as_array().ok_or("the data has no rows")?;
        match files.len() {
            1 => ratios(area, rows)?,
            _ => methods(area, rows, data["backend"].as_str().unwrap_or_default())?,
        }
    }
    Ok(whole.present()?)
}

fn ratios(area: &Area<'_>, rows: &[Value]) -> Result {
    let top = HEADLINES.len() as f64 - 0.5;
    let shown = rows.iter().filter(|row| HEADLINES.iter().any(|name| row["name"] == *name));
    let longest = shown.filter_map(|row| row["ratio"]["median"].as_f64()).fold(1.0, f64::max);
    // The rest is room for the longest bar's label.
    let right = 1.45 * longest;
    let mut chart = ChartBuilder::on(area)
        .caption("The fastest peer's time over saltflat's. The line is equal speed.", FONT)
        .margin(8)
        .y_label_area_size(180)
        .build_cartesian_2d(0.0..right, -0.5..top)?;
    let name = |y: &f64| HEADLINES.iter().rev().nth(y.round() as usize).map_or("", |it| it).into();
    let mut mesh = chart.configure_mesh();
    mesh.disable_mesh()
        .y_labels(HEADLINES.len())
        .y_label_formatter(&name)
        .label_style(FONT)
        .draw()?;
    for (name, y) in HEADLINES.into_iter().rev().zip((0..).map(f64::from)) {
        let row = rows.iter().find(|row| row["name"] == name).ok_or(format!("no row {name:?}"))?;
        let ratio = row["ratio"]["median"].as_f64().ok_or(format!("{name:?} has no ratio"))?;
        let peer = row["peers"][0]["name"].as_str().and_then(|name| name.split(',').next());
        let label = format!("{ratio:.2}× {}", peer.ok_or(format!("{name:?} has no peer"))?);
        chart.draw_series([Rectangle::new([(0.0, y - 0.3), (ratio, y + 0.3)], NAVY.filled())])?;
        chart.draw_series([Text::new(label, (ratio + 0.08, y + 0.2), FONT)])?;
    }
    chart.draw_series(LineSeries::new([(1.0, -0.5), (1.0, top)], ORANGE.stroke_width(2)))?;
    Ok(())
}

/// Only the methods of one size take turns, so only their ratios are free of the machine's drift.
fn methods(area: &Area<'_>, rows: &[Value], backend: &str) -> Result {
    let mut chart = ChartBuilder::on(area)
        .caption(format!("Time over the fastest method's, on {backend}"), FONT)
        .margin(12)
        .x_label_area_size(45)
        .y_label_area_size(35)
        .build_cartesian_2d((4..16384).log_scale().base(4.0), 1.0..4.0)?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0)
        .y_labels(4)
        .x_desc("signatures in the batch")
        .label_style(FONT)
        .draw()?;
    for (method, colour) in METHODS {
        let point = |row: &Value| {
            let (size, peers) = (row["items"].as_i64()? as i32, row["peers"].as_array()?);
            let own = peers.iter().find(|peer| peer["name"] == method)?;
            (size >= 4).then_some((size, own["micros"].as_f64()? / peers[0]["micros"].as_f64()?))
        };
        let line = LineSeries::new(rows.iter().filter_map(point), colour.stroke_width(2));
        let key = move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2));
        chart.draw_series(line)?.label(method).legend(key);
    }
    let mut legend = chart.configure_series_labels();
    Ok(legend.position(SeriesLabelPosition::UpperMiddle).label_font(FONT).draw()?)
}
