//! Code that relies on a trait's definition.

use rustdoc_types::{ItemEnum, Trait};

use crate::name;
use crate::syntax::{HIDDEN, Printer};

/// A trait with the same methods, each of which calls the original's on any type that has it. Unless
/// the original is sealed, an impl of it with only the required members follows.
pub fn uses(print: Printer<'_>, path: &str, definition: &Trait) -> Vec<String> {
    let (mut calls, mut required) = (String::new(), String::new());
    for member in definition.items.iter().map(|id| &print.krate.index[id]) {
        let name = name(member);
        let ItemEnum::Function(function) = &member.inner else {
            required += &format!("type {name} = (); ");
            continue;
        };
        let (inputs, arguments): (Vec<_>, Vec<_>) = (function.sig.inputs.iter())
            .map(|(input, ty)| (format!("{input}: {}", print.ty(ty)), input.as_str()))
            .unzip();
        let (declared, conditions) = print.generics(&[&function.generics]);
        let (inputs, output) = (inputs.join(", "), print.output(&function.sig.output));
        let signature = format!("fn {name}<{declared}>({inputs}){output}{conditions}");
        calls += &format!("{signature} {{ <Self as {path}>::{name}({}) }} ", arguments.join(", "));
        if !function.has_body {
            required += &format!("{signature} {{ loop {{}} }} ");
        }
    }
    let mut checks = vec![format!("trait Same: {path} + Sized {{ {calls}}}")];
    let is_sealed = print.bounds(&definition.bounds).contains(HIDDEN);
    checks.extend((!is_sealed).then(|| format!("struct Own; impl {path} for Own {{ {required}}}")));
    checks
}
