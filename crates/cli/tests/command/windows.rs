//! Windows' devices, folders and permissions.

use windows_permissions::constants::{SeObjectType::SE_FILE_OBJECT, SecurityInformation};
use windows_permissions::{utilities, wrappers};

use crate::key_commands::Folder;

#[test]
fn nul_discards_and_is_empty() {
    let folder = Folder::new();
    for out in ["NUL", "nul --force", r"\\.\NUL"] {
        folder.ok(&format!("sign --key ed --out {out} message"));
    }
    folder.ok("sign --key ed --out sig NUL");
    folder.ok("verify --key ed --signature sig -");
    assert_eq!(folder.count(), 4);
}

#[test]
fn a_folder_is_called_one() {
    Folder::new().run("inspect .").assert_ends(2, "is a directory, not a file");
}

#[test]
fn secrets_are_kept_to_their_owner() {
    let folder = Folder::new();
    folder.ok("seal --key x --out box message");
    folder.ok("open --key x --force --out message box");
    // Wine keeps only a Unix mode, and always lists the system's own account beside the owner.
    let owners = [utilities::current_process_sid().unwrap().to_string(), "S-1-5-18".into()];
    let is_private = |name| {
        let path = folder.0.path().join(name);
        let security =
            wrappers::GetNamedSecurityInfo(&path, SE_FILE_OBJECT, SecurityInformation::Dacl);
        let security = security.unwrap();
        let list = security.dacl().unwrap();
        let holder = |index| list.get_ace(index).unwrap().sid().unwrap().to_string();
        (0..list.len()).all(|index| owners.contains(&holder(index)))
    };
    assert!(is_private("ed") && is_private("message"));
}
