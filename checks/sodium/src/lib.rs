//! The system's libsodium, loaded at run time.

use std::{ffi::c_int, ptr, sync::LazyLock};

use libloading::Library;

pub static SODIUM: LazyLock<Library> = LazyLock::new(|| {
    // SAFETY: loading libsodium runs nothing unsound, and `sodium_init` takes no arguments.
    unsafe {
        let names = ["libsodium.so", "libsodium.so.26", "libsodium.so.23"];
        let library = names.into_iter().find_map(|name| Library::new(name).ok());
        let library = library.expect("no libsodium");
        assert!(library.get::<extern "C" fn() -> c_int>("sodium_init").unwrap()() >= 0);
        library
    }
});

/// Calls a function that must succeed. Give its documented arguments, in their types and sizes.
#[macro_export]
macro_rules! sodium {
    (@call $name:expr $(, $argument:expr)*) => {{
        // SAFETY: as the macro's description says.
        let function = unsafe { $crate::SODIUM.get::<extern "C" fn($($crate::sodium!(@type $argument)),*) -> _>($name) };
        function.unwrap()($($argument),*)
    }};
    (@type $argument:expr) => { _ };
    ($name:expr $(, $argument:expr)*) => {{
        let status: core::ffi::c_int = $crate::sodium!(@call $name $(, $argument)*);
        assert_eq!(status, 0, "{}", $name);
    }};
}

/// The state of a secretstream, as libsodium's header declares it.
#[derive(Default)]
#[repr(C)]
pub struct Stream {
    key: [u8; 32],
    pub count: [u8; 4],
    rest: [u8; 16],
}

macro_rules! name {
    ($end:literal) => {
        concat!("crypto_secretstream_xchacha20poly1305_", $end)
    };
}

impl Stream {
    pub fn for_push(key: &[u8; 32]) -> (Self, [u8; 24]) {
        let (mut stream, mut header) = (Self::default(), [0; 24]);
        sodium!(name!("init_push"), &mut stream, &mut header, key);
        (stream, header)
    }

    pub fn for_pull(key: &[u8; 32], header: &[u8; 24]) -> Self {
        let mut stream = Self::default();
        sodium!(name!("init_pull"), &mut stream, header, key);
        stream
    }

    pub fn push(&mut self, data: &[u8], message: &[u8], tag: u8) -> Vec<u8> {
        let (mut chunk, no_length) = (vec![0u8; message.len() + 17], ptr::null_mut::<u64>());
        let (to, from, length) = (chunk.as_mut_ptr(), message.as_ptr(), message.len() as u64);
        sodium!(
            name!("push"),
            self,
            to,
            no_length,
            from,
            length,
            data.as_ptr(),
            data.len() as u64,
            tag
        );
        chunk
    }

    pub fn pull(&mut self, data: &[u8], chunk: &[u8]) -> (Vec<u8>, u8) {
        let (mut message, mut tag, mut size) = (vec![0u8; chunk.len() - 17], 0u8, 0u64);
        let (to, from, length) = (message.as_mut_ptr(), chunk.as_ptr(), chunk.len() as u64);
        sodium!(
            name!("pull"),
            self,
            to,
            &mut size,
            &mut tag,
            from,
            length,
            data.as_ptr(),
            data.len() as u64
        );
        (message, tag)
    }

    pub fn rekey(&mut self) {
        sodium!(@call name!("rekey"), self)
    }
}
