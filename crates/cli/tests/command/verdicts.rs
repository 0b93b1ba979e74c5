//! Verdicts, reasons and exit codes.

use saltflat::ed25519::VerifyingKey;

use crate::{changed, forged, saltflat, valid, verify_batch};

const RULES: [&str; 5] = ["standard", "rfc8032", "zip215", "libsodium", "ref10"];

#[test]
fn the_example_file_is_valid() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/signatures.jsonl");
    let run = saltflat(&["verify-batch", path], "");
    run.assert_ends(0, "48 records: 48 valid, 0 invalid, 0 malformed");
    assert_eq!(run.stdout, "");
    assert!(run.stderr.contains(" records/s"));
    let backend = format!("backend {}\n", saltflat::backend());
    assert!(run.stderr.ends_with(&backend), "{}", run.stderr);
}

#[test]
fn bad_records_are_named_in_order_with_their_reason() {
    let mut off_curve = [0; 32];
    off_curve[0] = 2;
    let reason = VerifyingKey::from_bytes(&off_curve).unwrap_err();
    let off_curve = changed("public_key", const_hex::encode(off_curve));
    let lines = [&valid(1), &forged(), "", "oops", &off_curve, &valid(2)];

    let run = verify_batch(lines.join("\n"));
    run.assert_ends(1, "5 records: 2 valid, 2 invalid, 1 malformed");
    assert_eq!(run.bad_lines(), [2, 4, 5]);
    assert!(run.stdout.starts_with("2: invalid: "));
    assert!(run.stdout.ends_with(&format!("5: invalid: {reason}\n")));
}

#[test]
fn a_malformed_record_names_its_fault_and_the_run_goes_on() {
    let good = valid(0);
    let twice = |value: &str| format!("{{\"message\":{value},{}", &good[1..]);
    let cases = [
        (changed("signature", ()), "signature is missing"),
        ("{}".into(), "public_key is missing"),
        (changed("message", 5), "message is not a string"),
        (changed("message", "0xab"), "message starts with 0x"),
        (changed("message", "aGk="), "not hex: it contains 'G'"),
        (changed("message", "é"), "not hex: it contains 'é'"),
        (changed("message", "ab\n"), "not hex: it contains '\\\\'"),
        (changed("message", "abc"), "odd number of hex digits (3)"),
        (changed("public_key", "ab"), "has 1 bytes, not 32"),
        (changed("signature", "ab".repeat(65)), "65 bytes, not 64"),
        (twice("\"00\""), "duplicate field `message`"),
        (twice("null"), "duplicate field `message`"),
        (good[..100].into(), "ends before its JSON object does"),
        (format!("{good}{good}"), "trailing characters at column"),
        (format!("{good}\r{good}"), "lone CR"),
        (format!("[{good}]"), "a JSON array"),
        (format!("{{\"a\":{}", "[".repeat(1 << 20)), "nested more than"),
    ];
    for (line, reason) in cases {
        let run = verify_batch(format!("{line}\n{good}\n"));
        run.assert_ends(1, "1 valid, 0 invalid, 1 malformed");
        assert!(run.stdout.starts_with("1: malformed: "), "{run:?}");
        assert!(run.stdout.contains(reason), "{reason}: {run:?}");
    }
}

/// Checks the verdicts of one set of rules against the expected ones, line by line.
fn assert_verdicts(rules: &str, input: &str, valid: impl Iterator<Item = bool>) {
    let bad = (1..).zip(valid).filter(|(_, valid)| !valid);
    let bad: Vec<usize> = bad.map(|(number, _)| number).collect();
    let run = saltflat(&["verify-batch", "--rules", rules, "-"], input);
    assert_eq!(run.bad_lines(), bad, "{rules}");
    assert_eq!(run.code, i32::from(!bad.is_empty()), "{rules}");
}

#[test]
fn each_name_selects_its_own_rules() {
    // With S = 0 and points of small order, the verdict depends on the rules alone.
    let identity = format!("01{}", "00".repeat(31));
    let non_canonical_identity = format!("ee{}7f", "ff".repeat(30));
    let order_two = format!("ec{}7f", "ff".repeat(30));
    let line = |a: &str, r: &str| {
        let s = "00".repeat(32);
        format!("{{\"public_key\":\"{a}\",\"message\":\"\",\"signature\":\"{r}{s}\"}}\n")
    };
    let input = line(&identity, &identity)
        + &line(&non_canonical_identity, &identity)
        + &line(&identity, &order_two);
    let verdicts = [
        [false, false, false],
        [true, false, true],
        [true, true, true],
        [false, false, false],
        [true, true, false],
    ];
    for (rules, valid) in RULES.into_iter().zip(verdicts) {
        assert_verdicts(rules, &input, valid.into_iter());
    }
}

#[testkit::vector_test]
fn edge_vectors_get_their_verdict_under_each_rule() {
    let name = "edge/ed25519.jsonl";
    let input = testkit::vectors::text(name);
    let cases = testkit::vectors::cases(name);
    for rules in RULES {
        assert_verdicts(rules, &input, cases.iter().map(|case| case.flag(rules)));
    }
}

#[test]
fn unusable_arguments_exit_with_2() {
    let cases: [(&[&str], &str); 5] = [
        (&["no-such-file"], "cannot open no-such-file"),
        (&["."], "directory"),
        (&["--threads", "0", "-"], "--threads"),
        (&["--rules", "lax", "-"], "zip215"),
        (&[], "<FILE>"),
    ];
    for (args, reason) in cases {
        saltflat(&[&["verify-batch"], args].concat(), valid(0)).assert_ends(2, reason);
    }
}
