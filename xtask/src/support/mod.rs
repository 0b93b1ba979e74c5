//! What the jobs share: running programs, installing them, and the machines that are emulated.

pub mod api;
pub mod boards;
pub mod cpu;
pub mod emulated;
pub mod install;
pub mod published;
pub mod scratch;
pub mod shell;
mod toolchain;

/// The code of each fenced block in this language.
pub fn code_blocks<'a>(markdown: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let blocks = markdown.split("```").skip(1).step_by(2);
    blocks.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}
