//! Who may read a new file.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Who may read a new file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readers {
    /// For a secret key or a plaintext.
    Owner,
    /// Whoever the umask allows, or on Windows the folder.
    Anyone,
}

#[cfg(unix)]
impl Readers {
    pub fn mode(self) -> u32 {
        if self == Self::Owner { 0o600 } else { 0o666 }
    }

    pub fn create_new(self, path: &Path) -> io::Result<File> {
        use std::os::unix::fs::OpenOptionsExt;
        OpenOptions::new().write(true).create_new(true).mode(self.mode()).open(path)
    }
}

#[cfg(windows)]
impl Readers {
    /// The file is shared with nobody while it is open, so no reader gets in before its DACL is set.
    pub fn create_new(self, path: &Path) -> io::Result<File> {
        use std::os::windows::fs::OpenOptionsExt;
        use windows_permissions::constants::AccessRights;

        let mut options = OpenOptions::new();
        options.write(true).create_new(true).share_mode(0);
        if self == Self::Anyone {
            return options.open(path);
        }
        let rights =
            AccessRights::GenericWrite | AccessRights::ReadControl | AccessRights::WriteDac;
        let mut file = options.access_mode(rights.bits()).open(path)?;
        if let Err(error) = keep_to_user(&mut file) {
            drop(file);
            std::fs::remove_file(path)?;
            return Err(io::Error::other(format!("it cannot be kept to its owner: {error}")));
        }
        Ok(file)
    }
}

/// Gives all access to this process's user, and takes nothing from the folder's DACL.
#[cfg(windows)]
fn keep_to_user(file: &mut File) -> io::Result<()> {
    use windows_permissions::constants::{SeObjectType::SE_FILE_OBJECT, SecurityInformation};
    use windows_permissions::{LocalBox, SecurityDescriptor, utilities, wrappers};

    let user = utilities::current_process_sid()?;
    let only: LocalBox<SecurityDescriptor> = format!("D:P(A;;FA;;;{user})").parse()?;
    let parts = SecurityInformation::Dacl | SecurityInformation::ProtectedDacl;
    wrappers::SetSecurityInfo(file, SE_FILE_OBJECT, parts, None, None, only.dacl(), None)
}
