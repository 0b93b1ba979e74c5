//! Standard streams that cannot be used, and outputs that name a descriptor.

use crate::key_commands::Folder;
use crate::outputs::redirected;

#[test]
fn unreadable_standard_input_is_not_an_empty_message() {
    let folder = Folder::new();
    folder.ok("sign --key ed --out empty.sig -");
    for line in [
        "sign --key ed --out new -",
        "sign --key ed --out new /dev/stdin",
        "seal --key x --out new -",
        "open --key x --out new -",
        "verify --key ed --signature empty.sig -",
        "inspect -",
        "verify-batch -",
    ] {
        for input in ["<&-", "0>> log", "0> /dev/null"] {
            redirected(&folder, &format!("{line} {input}")).assert_ends(2, "cannot read");
        }
    }
    redirected(&folder, "verify --key ed --signature empty.sig - < /dev/null").assert_ends(0, "");
    assert!(!folder.0.path().join("new").exists());
}

#[test]
fn a_result_is_not_lost_to_unwritable_standard_output() {
    let folder = Folder::new();
    for line in ["keygen --out -", "seal --key x --out /dev/stdout message", "pubkey ed"] {
        redirected(&folder, &format!("{line} >&-")).assert_ends(2, "standard output is closed");
        redirected(&folder, &format!("{line} > /dev/null")).assert_ends(0, "");
    }
    redirected(&folder, "inspect ed 1< x").assert_ends(2, "cannot write to standard output");
    for line in ["keygen --out /dev/null", "keygen --out new", "inspect ed"] {
        redirected(&folder, &format!("{line} 1<> /dev/null")).assert_ends(0, "");
    }
}

#[test]
fn a_descriptor_is_written_as_it_was_opened() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("/dev/fd/3", folder.0.path().join("link")).unwrap();
    let appended = format!("first\n{}", folder.ok("pubkey ed"));
    for out in ["/dev/fd/3 3", "/proc/self/fd/7 7", "/dev/stderr 2", "link 3"] {
        for force in ["--force", ""] {
            folder.write("list", "first\n");
            redirected(&folder, &format!("pubkey ed {force} --out {out}>> list"))
                .assert_ends(0, "");
            assert_eq!(folder.read("list"), appended.as_bytes(), "{out}");
        }
    }
    redirected(&folder, "pubkey ed --force --out /dev/fd/3 3< list").assert_ends(2, "cannot write");
    redirected(&folder, "pubkey ed --force --out /dev/fd/9 9>&-").assert_ends(2, "not open");
    redirected(&folder, "convert ed --out /dev/fd/3 3>> ed").assert_ends(2, "also an input");
    assert_eq!(folder.read("list"), appended.as_bytes());

    // A descriptor of this process, which the command does not inherit.
    folder.write("list", "first\n");
    let list = std::fs::File::options().append(true).open(folder.0.path().join("list")).unwrap();
    let number = std::os::fd::AsRawFd::as_raw_fd(&list);
    folder.ok(&format!("pubkey ed --force --out /proc/{}/fd/{number}", std::process::id()));
    assert_eq!(folder.read("list"), appended.as_bytes());
}
