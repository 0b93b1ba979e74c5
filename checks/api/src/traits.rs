//! Code that relies on a trait's definition.

use serde_json::Value;

use super::item;
use super::syntax::{HIDDEN, Printer, list, tagged, text};
use crate::Result;

/// A trait with the same methods, each of which calls the original's on any type that has it. Beside
/// it is an impl of the original with only the required members.
pub fn uses(print: &Printer<'_>, path: &str, definition: &Value) -> Result<Vec<String>> {
    let (mut calls, mut required) = (String::new(), String::new());
    for member in list(&definition["items"]).map(|id| item(print.json, id)) {
        let name = text(&member["name"]);
        let ("function", function) = tagged(&member["inner"]) else {
            required += &format!("type {name} = (); ");
            continue;
        };
        let (mut inputs, mut arguments) = (Vec::new(), Vec::new());
        for input in list(&function["sig"]["inputs"]) {
            inputs.push(format!("{}: {}", text(&input[0]), print.ty(&input[1])?));
            arguments.push(text(&input[0]));
        }
        let (declared, conditions) = print.generics(&[&function["generics"]])?;
        let (inputs, output) = (inputs.join(", "), print.output(&function["sig"]["output"])?);
        let signature = format!("fn {name}<{declared}>({inputs}){output}{conditions}");
        calls += &format!("{signature} {{ <Self as {path}>::{name}({}) }} ", arguments.join(", "));
        if function["has_body"] == false {
            required += &format!("{signature} {{ loop {{}} }} ");
        }
    }
    let mut checks = vec![format!("trait Same: {path} + Sized {{ {calls}}}")];
    let is_sealed = print.bounds(&definition["bounds"])?.contains(HIDDEN);
    checks.extend((!is_sealed).then(|| format!("struct Own; impl {path} for Own {{ {required}}}")));
    Ok(checks)
}
