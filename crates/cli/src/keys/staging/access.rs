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
    pub fn create_new(self, path: &Path) -> io::Result<File> {
        // While this handle is open, no other file can take the name.
        let created = (self == Self::Owner).then(|| create_for_user(path)).transpose()?;
        OpenOptions::new().write(true).create_new(created.is_none()).open(path)
    }
}

/// Creates an empty file whose DACL names only this process's user, and inherits nothing.
#[cfg(windows)]
fn create_for_user(path: &Path) -> io::Result<winsafe::guard::CloseHandleGuard<winsafe::HFILE>> {
    use windows_permissions::{LocalBox, SecurityDescriptor, utilities};
    use winsafe::{HFILE, SECURITY_ATTRIBUTES, co};

    let os_error = |error: co::ERROR| io::Error::from_raw_os_error(error.raw() as i32);
    let user = utilities::current_process_sid()?;
    // This owns the list that `descriptor` points at, so it must live until the file is created.
    let parsed: LocalBox<SecurityDescriptor> = format!("D:(A;;FA;;;{user})").parse()?;
    let mut descriptor = winsafe::InitializeSecurityDescriptor().map_err(os_error)?;
    descriptor.Control = co::SE::DACL_PRESENT | co::SE::DACL_PROTECTED;
    descriptor.Dacl = std::ptr::from_ref(parsed.dacl().expect("it has a DACL")).cast_mut().cast();
    let mut attributes = SECURITY_ATTRIBUTES::default();
    attributes.set_lpSecurityDescriptor(Some(&mut descriptor));

    // A canonical path may be longer than 260 characters.
    let name = path.file_name().ok_or(io::ErrorKind::InvalidFilename)?;
    let path = crate::identity::folder(path).canonicalize()?.join(name);
    let created = HFILE::CreateFile(
        path.to_str().ok_or(io::ErrorKind::InvalidFilename)?,
        co::GENERIC::WRITE,
        Some(co::FILE_SHARE::WRITE),
        Some(&attributes),
        co::DISPOSITION::CREATE_NEW,
        co::FILE_ATTRIBUTE::NORMAL,
        None,
        None,
        None,
    );
    created.map(|(handle, _)| handle).map_err(os_error)
}
