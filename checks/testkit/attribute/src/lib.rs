//! A test cannot decide to be skipped once it runs, so this decides while it is compiled.
#![forbid(unsafe_code)]

use proc_macro::TokenStream;

/// Stands for `#[test]` on a function that reads vector files. Without `SALTFLAT_VECTORS`, it is listed as
/// `NAME::needs_vectors` and ignored. Cargo builds the tests again when the variable changes.
#[proc_macro_attribute]
pub fn vector_test(_: TokenStream, function: TokenStream) -> TokenStream {
    let words = function.clone().into_iter().map(|word| word.to_string());
    let name = words.skip_while(|word| word != "fn").nth(1).expect("a function");
    let before = match option_env!("SALTFLAT_VECTORS") {
        Some(_) => "#[test]".into(),
        None => format!(
            "mod {name} {{
                #[test]
                #[ignore = \"SALTFLAT_VECTORS is unset\"]
                fn needs_vectors() {{ super::{name}() }}
            }}"
        ),
    };
    [before.parse().expect("valid tokens"), function].into_iter().collect()
}
