//! The same records as different tools save them, and files that hold no records.

use base64ct::{Base64, Base64UrlUnpadded, Encoding};

use crate::key_commands::Folder;
use crate::{changed, forged, record, saltflat, valid, verify_batch};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn the_way_a_file_was_saved_changes_no_verdict() {
    let plain = format!("{}\n\n{}\n{}\n", valid(0), forged(), changed("note", "é🔑"));
    let windows = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
    let upper = plain
        .to_uppercase()
        .replace("PUBLIC_KEY", "public_key")
        .replace("MESSAGE", "message")
        .replace("SIGNATURE", "signature");
    let latin1 = plain.chars().map(|c| u8::try_from(c).unwrap_or(b'?'));
    let forms: [(&str, Vec<u8>); 11] = [
        ("no final newline", plain.trim_end().into()),
        ("padded", plain.replace('\n', " \t\n ").into()),
        ("upper-case hex", upper.into()),
        ("escapes", plain.replace("6c6c", "\\u0036c6c").into()),
        ("Latin-1 in another field", latin1.collect()),
        ("BOM and CRLF", windows.clone().into()),
        ("joined files", windows.replace('\n', "\n\u{feff}").into()),
        ("UTF-16LE", utf16(&windows, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&windows, u16::to_be_bytes)),
        ("UTF-16LE, no BOM", utf16(&plain, u16::to_le_bytes)),
        ("UTF-16BE, no BOM", utf16(&plain, u16::to_be_bytes)),
    ];
    for (name, bytes) in forms {
        let run = verify_batch(bytes);
        assert_eq!(run.bad_lines(), [3], "{name}: {run:?}");
        run.assert_ends(1, "3 records: 2 valid, 1 invalid, 0 malformed");
    }
}

#[test]
fn a_file_of_another_kind_is_refused_by_name() {
    let array = serde_json::json!([record(0, b""), record(1, b"")]);
    let cases: [(Vec<u8>, &str); 10] = [
        ("".into(), "it is empty"),
        ("\u{feff}\r\n \n".into(), "it is empty"),
        (format!("{array}").into(), "a JSON array"),
        (format!("{array:#}").into(), "a JSON array"),
        (format!("{:#}", array[0]).into(), "over several lines"),
        ("key,message\nab,cd\n".into(), "not a JSON object"),
        (b"\x1f\x8b\x08\0".into(), "gzip"),
        (b"\x28\xb5\x2f\xfd\0".into(), "zstd"),
        (b"PK\x03\x04".into(), "ZIP"),
        (b"\xff\xfe\0\0{\0\0\0".into(), "UTF-32"),
    ];
    for (bytes, reason) in cases {
        verify_batch(bytes).assert_ends(2, reason);
    }
}

#[test]
fn a_lone_broken_record_is_malformed_rather_than_absent() {
    verify_batch(&valid(0)[..50]).assert_ends(1, "1 record: 0 valid, 0 invalid, 1 malformed");
}

#[test]
fn a_box_opens_from_base64_or_hex() {
    let folder = Folder::new();
    folder.pipe("seal --key x --out box -", b"hello").assert_ends(0, "");
    let sealed = folder.read("box");
    let base64 = Base64::encode_string(&sealed);
    let wrapped = format!("\u{feff}{}\r\n{}\r\n", &base64[..64], &base64[64..]);
    let texts =
        [base64, Base64UrlUnpadded::encode_string(&sealed), const_hex::encode(sealed) + "\n"];
    for text in texts.map(String::into_bytes).into_iter().chain([utf16(&wrapped, u16::to_le_bytes)])
    {
        assert_eq!(folder.pipe("open --key x --out - -", &text).stdout, "hello");
        folder.pipe("open --key ed --out - -", &text).assert_ends(1, "for another key");
    }
}

#[test]
fn errors_about_arguments_escape_them() {
    let bad = "a\x07\r\u{9b}2J\nb";
    for args in [&[bad][..], &["keygen", "--type", bad], &["keygen", &format!("--{bad}")]] {
        let run = saltflat(args, "");
        run.assert_ends(2, "a\\u{7}\\r\\u{9b}2J\\nb");
        assert!(!run.stderr.contains(|c: char| c.is_control() && c != '\n'), "{run:?}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let lines = [
        changed("message", "\x1b[2J"),
        changed("message", "\u{9b}2J"),
        "{\"message\":\"\x1b[2J\"}".into(),
        "\x1b[2J".into(),
    ];
    let records = verify_batch(lines.join("\n"));
    assert_eq!(records.bad_lines(), [1, 2, 3, 4]);
    let file_name = saltflat(&["verify-batch", "a\x1b[2J"], "");
    file_name.assert_ends(2, "a\\u{1b}[2J");
    let all = [records.stdout, records.stderr, file_name.stderr].concat();
    assert!(!all.contains(|c: char| c.is_control() && c != '\n'));
}
