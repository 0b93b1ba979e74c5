//! Long lines, long files, memory and closed pipes.

use crate::{Run, command, forged, saltflat, valid, verify_batch};

const MAX_LINE: usize = 8 << 20;
const CHUNK: usize = 8192;

#[test]
fn the_line_limit_is_exact_and_the_run_goes_on() {
    let padded = |length: usize| valid(0) + &" ".repeat(length - valid(0).len());
    let (fits, over, far_over) = (padded(MAX_LINE), padded(MAX_LINE + 1), padded(2 * MAX_LINE));
    let forged = forged();
    let run = verify_batch(format!("{fits}\r\n{over}\n{far_over}\n{forged}\n{over}"));
    run.assert_ends(1, "1 valid, 1 invalid, 3 malformed");
    assert_eq!(run.bad_lines(), [2, 3, 4, 5]);
    assert_eq!(run.stdout.matches("longer than 8 MiB").count(), 3);
}

#[test]
fn the_limits_on_nesting_and_names_are_exact() {
    const LIMIT: usize = 1 << 16;
    let with = |field: String| valid(0).replacen('{', &format!("{{{field},"), 1);
    // The record's own brace is the first level. The first string ends in a backslash.
    let nested =
        |n: usize| with(format!(r#""a":"\\","b":{}{}"#, "[".repeat(n - 1), "]".repeat(n - 1)));
    let named = |n: usize| with(format!(r#""a":[], "\"{}":0"#, "a".repeat(n - 2)));
    let in_a_string = with(format!(r#""a":"\"{}""#, "[".repeat(2 * LIMIT)));
    let side_by_side = with(format!(r#""a":[{}0]"#, "{},".repeat(LIMIT)));
    let lines = [
        nested(LIMIT),
        nested(LIMIT + 1),
        named(LIMIT),
        named(LIMIT + 1),
        in_a_string,
        side_by_side,
    ];
    let run = verify_batch(lines.join("\n"));
    run.assert_ends(1, "4 valid, 0 invalid, 2 malformed");
    let expected = "2: malformed: the JSON is nested more than 65536 deep\n\
                    4: malformed: a field's name is longer than 64 KiB\n";
    assert_eq!(run.stdout, expected);
}

#[test]
fn output_is_in_line_order_across_chunks_with_any_number_of_threads() {
    // Malformed lines fill a chunk as signatures do, and cost the test far less.
    let mut lines = vec!["{}".to_string(); 2 * CHUNK + 100];
    let mut bad: Vec<usize> = (1..=lines.len()).collect();
    for number in (1..100).chain(CHUNK - 50..CHUNK + 50).chain([2 * CHUNK]) {
        if number % 7 == 0 {
            lines[number - 1] = forged();
        } else {
            lines[number - 1] = valid(number as u64);
            bad.retain(|&other| other != number);
        }
    }
    let input = lines.join("\n");
    for (threads, used) in [("1", "1 thread,"), ("3", "3 threads"), ("999", "24 threads")] {
        let run = saltflat(&["verify-batch", "--threads", threads, "-"], &input);
        run.assert_ends(1, used);
        assert!(run.bad_lines() == bad, "{threads} threads");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command(&["verify-batch", "-"]).spawn().unwrap();
    drop(child.stdout.take());
    // More output than a pipe holds, in case another test's child briefly shares the read end.
    let run = Run::finish(child, "{}\n".repeat(CHUNK).as_bytes());
    assert_eq!((run.code, run.stderr.as_str()), (1, ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let child = command(&["verify-batch", "-"]).stdout(full).spawn();
    let run = Run::finish(child.unwrap(), forged().as_bytes());
    run.assert_ends(2, "cannot write to standard output");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_under_64_mib() {
    use std::io::Write;

    use crate::record;

    let args = ["verify-batch", "--threads", "999", "-"];
    // glibc gives each thread its own heap, as it would on a machine with many CPUs.
    let mut child = command(&args).env("MALLOC_ARENA_MAX", "64").spawn().unwrap();
    let mut send = |text: &str, times| {
        let stdin = child.stdin.as_mut().unwrap();
        (0..times).for_each(|_| stdin.write_all(text.as_bytes()).unwrap());
    };
    // The long messages and the endless line would each break the bound alone, were they held.
    // Escapes and deep nesting would make the parser allocate.
    let long = record(1, &vec![7; 4_000_000]).to_string();
    send(&format!("{}\n", valid(0)), CHUNK);
    send(&format!("{long}\n"), 18);
    // Both chunks fill to the brim: just under 1 MiB, and then a message of nearly 4.
    let (medium, escaped) =
        (record(2, &vec![7; 1_000_000]), long.replacen("0707", "\\u0030707", 1));
    let brimful = format!("{medium}\n{escaped}\n");
    send(&brimful, 2);
    // A signer who repeats without recovery ids makes every thread build tables.
    let mut p521 = crate::ecdsa::examples().into_iter().find(|r| r["curve"] == "P-521").unwrap();
    p521["recovery_id"].take();
    send(&format!("{p521}\n"), 6000);
    send(&brimful, 3);
    send(&format!("{{\"a\":{}\n", "[".repeat(MAX_LINE - 10)), 2);
    send(&format!("{{\"\\n{}\":0}}\n", "a".repeat(MAX_LINE - 10)), 2);
    send(&"x".repeat(1 << 20), 80);

    // The command is still waiting for the end of that line, so its peak can be read.
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let (_, peak) = status.split_once("VmHWM:").unwrap();
    let kib: usize = peak.split_whitespace().next().unwrap().parse().unwrap();
    // The peak varies from run to run, so it must keep well clear of the bound.
    assert!(kib < 60 << 10, "{kib} KiB");
    Run::finish(child, b"").assert_ends(1, "14220 valid, 0 invalid, 5 malformed");
}
