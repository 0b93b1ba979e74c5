//! Freedom from panics. The search must also find those of the harness.

use super::image::Board;
use crate::Result;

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
