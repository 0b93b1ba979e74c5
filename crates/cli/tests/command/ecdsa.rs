//! ECDSA records, alone and among Ed25519 ones.

use serde_json::{Value, json};

use crate::{forged, saltflat, valid, verify_batch};

/// The example file has one valid record for each curve, made by OpenSSL. The third has a high s.
pub fn examples() -> Vec<Value> {
    let text = include_str!("../../../../examples/ecdsa.jsonl");
    text.lines().map(|line| line.parse().unwrap()).collect()
}

const GENERATOR_X: &str = "79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798";

fn secp256k1(key: &str, signature: String) -> Value {
    json!({
        "curve": "secp256k1", "hash": "SHA-256", "message": "",
        "public_key": key, "signature": signature,
    })
}

fn with(mut record: Value, field: &str, value: Value) -> String {
    record[field] = value;
    record.to_string()
}

#[test]
fn curves_mix_with_ed25519() {
    let mut lines = vec![forged(), with(valid(1).parse().unwrap(), "curve", json!("Ed25519"))];
    for record in examples() {
        lines.extend([record.to_string(), with(record, "message", json!("00")), valid(2)]);
    }
    let run = verify_batch(lines.join("\n"));
    run.assert_ends(1, "17 records: 11 valid, 6 invalid, 0 malformed");
    assert_eq!(run.bad_lines(), [1, 4, 7, 10, 13, 16]);
}

#[test]
fn other_spellings_and_wrong_hints_change_no_verdict() {
    let changes = json!([
        ["curve", "prime256v1"],
        ["curve", "p256"],
        ["hash", "sha256"],
        ["recovery_id", 0],
        ["recovery_id", 1],
        ["recovery_id", 2709],
        ["recovery_id", -1],
        ["recovery_id", null],
    ]);
    let changes: Vec<(String, Value)> = serde_json::from_value(changes).unwrap();
    let lines = changes.into_iter().map(|(field, value)| with(examples().remove(0), &field, value));
    verify_batch(Vec::from_iter(lines).join("\n")).assert_ends(0, "8 records: 8 valid");
}

#[test]
fn a_bad_field_is_named() {
    for (field, value, complaint) in [
        ("curve", json!("P-384"), "curve is not Ed25519, P-256, P-521, secp256k1, K-283 or K-571"),
        ("hash", json!(null), "hash is missing"),
        ("hash", json!(256), "hash is not SHA-256, SHA-384 or SHA-512"),
        ("recovery_id", json!("1"), "recovery_id is not a number"),
        ("signature", json!("11".repeat(63)), "signature has 63 bytes, not 64"),
        ("signature", json!("3000"), "the signature has the wrong length or is not strict DER"),
        (
            "public_key",
            json!("04"),
            "the public key is not a SEC1 point of this curve's size, bare or in an SPKI",
        ),
    ] {
        let run = verify_batch(with(examples().remove(0), field, value));
        run.assert_ends(1, "0 invalid, 1 malformed");
        assert_eq!(run.stdout, format!("1: malformed: {complaint}\n"));
    }
}

#[test]
fn a_key_may_be_an_spki_for_the_records_curve() {
    let record = examples().remove(0);
    let point = record["public_key"].as_str().unwrap();
    let in_spki = |algorithm: &str| {
        let (algorithm_len, bits_len) = (algorithm.len() / 2, 1 + point.len() / 2);
        let whole = 4 + algorithm_len + bits_len;
        let der = format!("30{whole:02x}30{algorithm_len:02x}{algorithm}03{bits_len:02x}00{point}");
        with(record.clone(), "public_key", json!(der))
    };
    let p256 = in_spki("06072a8648ce3d020106082a8648ce3d030107");
    let secp256k1 = in_spki("06072a8648ce3d020106052b8104000a");
    let run = verify_batch(format!("{p256}\n{secp256k1}"));
    run.assert_ends(1, "1 valid, 0 invalid, 1 malformed");
    assert_eq!(
        run.stdout,
        "2: malformed: the public key is an SPKI that does not name this curve\n"
    );
}

#[test]
fn a_signature_may_end_in_v_and_a_key_may_lack_its_prefix() {
    // R is the generator and s = 1, under the key that makes them valid.
    let record = secp256k1(
        "04ca81af2c407f4ab7f8ae356ee4e0d3c05a516cfbe5644f4b0533ef908f0aaabd\
         79404a5e2f6397de897b5b8f4b4a258fd06ea3f30024df3a600d3e4e7eed2838",
        format!("{GENERATOR_X}{:064x}", 1),
    );
    let [key, signature] = ["public_key", "signature"].map(|field| record[field].as_str().unwrap());
    let with_v = |v| with(record.clone(), "signature", json!(format!("{signature}{v:02x}")));
    let mut lines = Vec::from([0, 1, 27, 28, 2].map(with_v));
    lines.push(with(record.clone(), "public_key", json!(key[2..])));
    lines.push(with(with_v(27).parse().unwrap(), "message", json!("00")));
    assert_eq!(
        verify_batch(lines.join("\n")).stdout,
        "5: malformed: signature is not DER, nor r, s and a v of 0, 1, 27 or 28\n\
         7: invalid: the signature is not valid\n"
    );
}

#[test]
fn der_that_could_end_in_v_is_still_der() {
    // As above, with s = 2^208.
    let record = secp256k1(
        "0253da565bfb27a321f067f056a4b5c54618600f28408737868b5342fab9d48bf5",
        format!("303f0220{GENERATOR_X}021b01{}", "00".repeat(26)),
    );
    let lines = [record.to_string(), with(record, "message", json!("00"))];
    assert_eq!(verify_batch(lines.join("\n")).bad_lines(), [2]);
}

#[test]
fn a_high_s_is_refused_on_request() {
    let run = saltflat(&["verify-batch", "--reject-high-s", "-"], examples()[2].to_string());
    assert_eq!((run.code, run.stdout.as_str()), (1, "1: invalid: the signature has a high s\n"));
}

#[testkit::vector_test]
fn the_edge_vectors_get_their_verdicts() {
    let text = testkit::vectors::text("edge/ecdsa.jsonl");
    let cases = (1..).zip(testkit::vectors::cases("edge/ecdsa.jsonl"));
    let expected = cases.filter(|(_, case)| !case.flag("valid")).map(|(number, _)| number);
    assert_eq!(verify_batch(text).bad_lines(), Vec::from_iter(expected));
}

#[test]
fn der_as_long_as_r_and_s_is_still_der() {
    // R is the generator and s = 2^200, under the key that makes them valid.
    let r = "6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296";
    let record = json!({
        "curve": "P-256",
        "hash": "SHA-256",
        "public_key": "02e385ff07a58e192acb5a695ada6bc63996773bc175c7ed811e9ef08f438b4c2f",
        "message": "",
        "signature": format!("303e0220{r}021a01{}", "00".repeat(25)),
    });
    let lines = [record.to_string(), with(record, "message", json!("00"))];
    assert_eq!(verify_batch(lines.join("\n")).bad_lines(), [2]);
}
