//! Known-answer files, which live outside the project in the folder that `SALTFLAT_VECTORS` names.

use std::{env, fs, path::Path};

use serde_json::Value;

/// The text of a vector file, for a [`vector_test`](crate::vector_test). It must exist, so that a typo
/// cannot skip a test.
pub fn text(name: &str) -> String {
    let folder =
        env::var_os("SALTFLAT_VECTORS").expect("SALTFLAT_VECTORS names the vectors' folder");
    let path = Path::new(&folder).join(name);
    let text = fs::read_to_string(&path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    assert!(!text.trim().is_empty(), "{} is empty", path.display());
    text
}

/// The cases of a JSON Lines vector file.
pub fn cases(name: &str) -> Vec<Case> {
    let parse = |line| Case(serde_json::from_str(line).expect("one JSON object a line"));
    text(name).lines().map(parse).collect()
}

/// One line of a vector file. Each accessor panics when its field is absent.
#[derive(Debug)]
pub struct Case(pub Value);

impl Case {
    /// A text field.
    pub fn text(&self, field: &str) -> &str {
        let text = self.0[field].as_str();
        text.unwrap_or_else(|| panic!("no text {field} in {}", self.0))
    }

    /// A hex field.
    pub fn bytes(&self, field: &str) -> Vec<u8> {
        hex::decode(self.text(field)).expect("hex")
    }

    /// A hex field of a known length.
    pub fn array<const N: usize>(&self, field: &str) -> [u8; N] {
        crate::unhex(self.text(field))
    }

    /// A boolean field.
    pub fn flag(&self, field: &str) -> bool {
        let flag = self.0[field].as_bool();
        flag.unwrap_or_else(|| panic!("no flag {field} in {}", self.0))
    }

    /// An integer field.
    pub fn number(&self, field: &str) -> u64 {
        let number = self.0[field].as_u64();
        number.unwrap_or_else(|| panic!("no number {field} in {}", self.0))
    }
}
