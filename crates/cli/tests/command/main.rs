//! Runs the built command as a user would.

#[cfg(target_os = "linux")]
mod descriptors;
mod ecdsa;
mod input_forms;
mod interop;
mod key_commands;
mod key_forms;
mod key_passphrases;
mod key_replacing;
mod limits;
#[cfg(target_os = "linux")]
mod outputs;
mod replacing;
mod speed;
mod verdicts;
#[cfg(windows)]
mod windows;

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::thread;

use saltflat::ed25519::SigningKey;
use serde_json::json;
use testkit::Seeded;

/// What a finished command left behind.
#[derive(Debug)]
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    /// Feeds `input` to a started command and waits for its end.
    fn finish(mut child: Child, input: &[u8]) -> Self {
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            // A command that refuses its input does not read it all.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        Self {
            code: output.status.code().expect("an exit, not a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The line numbers that standard output names.
    fn bad_lines(&self) -> Vec<usize> {
        let number = |line: &str| line.split_once(": ").unwrap().0.parse().unwrap();
        self.stdout.lines().map(number).collect()
    }

    #[track_caller]
    fn assert_ends(&self, code: i32, in_stderr: &str) {
        assert_eq!(self.code, code, "{}", self.stderr);
        assert!(self.stderr.contains(in_stderr), "{}", self.stderr);
    }
}

/// The command, with all three streams piped.
fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_saltflat"));
    command.args(args).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn saltflat(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    Run::finish(command(args).spawn().unwrap(), input.as_ref())
}

fn verify_batch(input: impl AsRef<[u8]>) -> Run {
    saltflat(&["verify-batch", "-"], input)
}

/// A valid record, signed by a key that `seed` determines.
fn record(seed: u64, message: &[u8]) -> serde_json::Value {
    let key = SigningKey::from_bytes(&Seeded(seed).array());
    json!({
        "public_key": const_hex::encode(key.verifying_key().to_bytes()),
        "message": const_hex::encode(message),
        "signature": const_hex::encode(key.sign(message).to_bytes()),
    })
}

/// A valid record as a line, without its ending.
fn valid(seed: u64) -> String {
    record(seed, b"hello").to_string()
}

/// A valid record with one field replaced.
fn changed(field: &str, value: impl Into<serde_json::Value>) -> String {
    let mut record = record(0, b"hello");
    record[field] = value.into();
    record.to_string()
}

fn forged() -> String {
    changed("message", "00")
}
