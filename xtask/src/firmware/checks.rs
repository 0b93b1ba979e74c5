//! Constant time and freedom from panics. Each check must also find the fault planted for it.

use super::image::Board;
use crate::Result;

/// Every secret must lead through the same instructions and the same addresses.
pub fn equal_traces(board: Board, plugin: &str) -> Result {
    let runs = board.measure("secrets", plugin)?;
    let mut leaks = Vec::new();
    for runs in runs.chunk_by(|a, b| a.name == b.name) {
        // Whether that one shows in a trace depends on the core.
        if runs[0].name != "planted product" && runs.iter().any(|run| run.trace != runs[0].trace) {
            leaks.push(&runs[0].name);
        }
    }
    if leaks != ["planted branch", "planted index"] {
        let core = board.core;
        return Err(format!("on the {core}, just two plants should leak, not {leaks:?}").into());
    }
    Ok(())
}

/// A trace cannot see an instruction that ends early, so code for secrets must hold none.
pub fn no_long_products(board: Board) -> Result {
    let instructions = ["\tumull", "\tumlal", "\tsmull", "\tsmlal", "\tudiv", "\tsdiv"];
    let calls = ["<__aeabi_lmul>", "div>", "divmod>"];
    let mut users = board.functions_with("secrets", &[&instructions[..], &calls].concat())?;
    // The harness prints numbers, and the helpers call each other.
    users.retain(|name| !["core::fmt", "compiler_builtins", "__"].iter().any(|s| name.contains(s)));
    if users != ["secrets::planted_product"] {
        let core = board.core;
        return Err(
            format!("on the {core}, just a plant should multiply long, not {users:?}").into()
        );
    }
    Ok(())
}

/// After link-time optimisation, no path may lead to a panic.
pub fn no_panics(board: Board) -> Result {
    let callers = |image| board.functions_with(image, &["<core::panicking::"]);
    if callers("empty")?.is_empty() {
        return Err("the search for panics missed the harness's assertions".into());
    }
    match &callers("panic_free")?[..] {
        [] => Ok(()),
        callers => Err(format!("on the {}, these can panic: {callers:?}", board.core).into()),
    }
}
