//! What the commands leave behind when they are killed, and when a shell makes two files one.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::{fs, io, thread};

use rustix::process::{Pid, Signal, kill_process};
use signal_hook::consts::{SIGINT, SIGKILL, SIGTERM, SIGXFSZ};

use crate::key_commands::Folder;
use crate::{Run, command};

/// A shell in the folder, which runs `before` and then becomes `saltflat {line}`.
fn shell(folder: &Folder, before: &str, line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{before} exec \"$0\" {line}"), env!("CARGO_BIN_EXE_saltflat")]);
    shell.current_dir(&folder.0).stdin(Stdio::piped());
    shell.stdout(Stdio::piped()).stderr(Stdio::piped());
    shell
}

pub fn redirected(folder: &Folder, line: &str) -> Run {
    Run::finish(shell(folder, "", line).spawn().unwrap(), b"")
}

// A limit on file size kills the command at an exact point: when it writes past the limit.
#[test]
fn a_command_killed_as_it_writes_leaves_no_file() {
    let folder = Folder::new();
    folder.ok("seal --key x --out box message");
    folder.write("old", "mine");
    let files = folder.count();
    for (blocks, line) in [
        (8, "open --key x box"),
        (8, "seal --key x message"),
        (0, "convert ed"),
        (0, "keygen"),
        (0, "pubkey ed"),
        (0, "sign --key ed message"),
    ] {
        for out in ["new", "old --force"] {
            let limits = format!("ulimit -c 0; ulimit -f {blocks};");
            let run = shell(&folder, &limits, &format!("{line} --out {out}")).output().unwrap();
            assert_eq!(run.status.signal(), Some(SIGXFSZ), "{line}");
            assert_eq!((folder.count(), folder.read("old")), (files, b"mine".into()), "{line}");
        }
    }
}

#[test]
fn a_signal_leaves_the_whole_plaintext_under_its_name_or_nothing() {
    let folder = Folder::new();
    folder.write("message", vec![7; 16 << 20]);
    folder.ok("seal --key x --out box message");
    for signal in [SIGINT, SIGTERM, SIGKILL] {
        let out = folder.0.path().canonicalize().unwrap().join(signal.to_string());
        fs::create_dir(&out).unwrap();
        let line = format!("open --key x --out {signal}/plain box");
        let mut child = shell(&folder, "", &line).spawn().unwrap();
        // Started in advance, so that it acts as soon as its input closes.
        let mut killer = Command::new("sh");
        killer.args(["-c", &format!("read go; kill -{signal} {}", child.id())]);
        let mut killer = killer.stdin(Stdio::piped()).spawn().unwrap();

        let process = format!("/proc/{}", child.id());
        let is_writing = || {
            let open = fs::read_dir(format!("{process}/fd")).into_iter().flatten().flatten();
            open.flat_map(|fd| fs::read_link(fd.path())).any(|file| file.starts_with(&out))
        };
        // Until it is waited for, an ended child keeps its process id.
        let has_ended = || fs::read_to_string(format!("{process}/stat")).unwrap().contains(") Z");
        while !is_writing() && !has_ended() {
            thread::yield_now();
        }
        killer.wait().unwrap();
        let status = child.wait().unwrap();
        assert!(status.success() || status.signal() == Some(signal), "{status}");
        for left in fs::read_dir(&out).unwrap().map(Result::unwrap) {
            assert_eq!(left.file_name(), "plain");
            assert_eq!(left.metadata().unwrap().len(), 16 << 20);
        }
    }
}

#[test]
fn no_input_is_lost_however_it_arrives() {
    let folder = Folder::new();
    folder.ok("seal --key x --out box message");
    folder.ok("sign --key ed --out sig message");
    folder.write("pass", "secret");
    folder.write("records", crate::forged());
    fs::hard_link(folder.0.path().join("ed"), folder.0.path().join("hard")).unwrap();
    std::os::unix::fs::symlink("ed", folder.0.path().join("soft")).unwrap();
    let contents =
        || ["ed", "x", "message", "box", "sig", "pass", "records"].map(|f| folder.read(f));
    let before = contents();
    for line in [
        "pubkey --force --out ed - < ed",
        "pubkey --force --out ed /dev/stdin < ed",
        "pubkey --force --out /dev/stdin - < ed",
        "pubkey --force --out soft - < hard",
        "pubkey --force --out hard ed",
        "sign --key ed --force --out message - < message",
        "sign --key - --force --out ed message < ed",
        "seal --key - --force --out x message < x",
        "open --key - --force --out x box < x",
        "convert --passphrase-file - --force --out pass ed < pass",
        "pubkey ed 1<> ed",
        "pubkey --out /dev/stdout - < ed >> hard",
        "convert --out - ed >> ed",
        "inspect soft 1<> ed",
        "sign --key ed --out - message >> message",
        "verify --key ed --signature sig message >> sig",
        "seal --key x --out - message >> message",
        "open --key x --out - - < box 1<> box",
        "verify-batch records >> records",
        // Standard input is a pipe here, and nobody else would read the key from it.
        "sign --key ed --out /dev/stdin -",
    ] {
        let run = redirected(&folder, line);
        assert!(run.code == 2 && run.stderr.contains("also an input"), "{line}: {run:?}");
        assert!(contents() == before, "{line}");
    }
}

#[test]
fn harmless_sharing_is_allowed() {
    let folder = Folder::new();
    let message = folder.read("message");
    for line in [
        "convert --format jwk --force --out ed - < ed",
        "seal --key x --force --out message - < message",
        "open --key x --force --out message message",
        "sign --key ed --out sig message >> message",
        "sign --key ed --out - - < /dev/null > /dev/null",
    ] {
        redirected(&folder, line).assert_ends(0, "");
    }
    assert!(folder.read("message") == message && folder.read("ed").starts_with(b"{"));
}

#[test]
fn a_drained_pipe_does_not_pass_for_an_empty_message() {
    let folder = Folder::new();
    for (key, message) in [("/dev/stdin", "-"), ("-", "/dev/fd/0"), ("/dev/stdin", "/dev/stdin")] {
        let run = folder.pipe(&format!("sign --key {key} --out sig {message}"), &folder.read("ed"));
        run.assert_ends(2, "same pipe");
    }
}

#[test]
fn a_secret_or_a_box_that_nobody_reads_is_an_error() {
    let folder = Folder::new();
    folder.ok("seal --key x --out box message");
    for (line, code) in [
        ("keygen", 2),
        ("convert ed", 2),
        ("open --key x box", 2),
        ("seal --key x ed", 2),
        ("pubkey ed", 0),
    ] {
        for out in ["-", "/dev/stdout"] {
            let (reader, mut writer) = io::pipe().unwrap();
            drop(reader);
            // Another test's child may share the read end until it has started its program.
            while io::Write::write(&mut writer, b" ").is_ok() {}
            let args: Vec<_> = line.split(' ').chain(["--out", out]).collect();
            let child = command(&args).current_dir(&folder.0).stdout(writer).spawn().unwrap();
            Run::finish(child, b"").assert_ends(code, if code == 0 { "" } else { "Broken pipe" });
        }
    }
}

#[test]
fn a_crash_dumps_no_core() {
    let folder = Folder::new();
    let allowed = "ulimit -c $(ulimit -H -c);";
    let mut child = shell(&folder, allowed, "sign --key ed --out sig -").spawn().unwrap();
    // This is more than a pipe holds, so the command has read its key by the end of it.
    let mut stdin = child.stdin.take().unwrap();
    io::Write::write_all(&mut stdin, &vec![0; 2 << 20]).unwrap();
    let limits = fs::read_to_string(format!("/proc/{}/limits", child.id())).unwrap();
    let core = limits.lines().find_map(|line| line.strip_prefix("Max core file size")).unwrap();
    assert_eq!(Vec::from_iter(core.split_whitespace()), ["0", "0", "bytes"]);
    kill_process(Pid::from_child(&child), Signal::ABORT).unwrap();
    let status = child.wait().unwrap();
    assert!(status.signal().is_some() && !status.core_dumped(), "{status}");
}

#[test]
#[ignore = "needs strace"]
fn strace_sees_a_sync_after_the_naming_and_dumps_turned_off() {
    let folder = Folder::new();
    for out in ["new", "ed"] {
        let mut strace = Command::new("strace");
        strace.args(["-qq", "-e", "trace=prctl,fsync,linkat,/rename"]);
        strace.args([env!("CARGO_BIN_EXE_saltflat"), "keygen", "--force", "--out", out]);
        let calls = strace.current_dir(&folder.0).output().unwrap().stderr;
        let calls = String::from_utf8(calls).unwrap();
        let last = calls.lines().last().unwrap();
        assert!(last.starts_with("fsync(") && last.ends_with("= 0"), "{calls}");
        assert!(calls.contains("PR_SET_DUMPABLE"), "{calls}");
    }
}
