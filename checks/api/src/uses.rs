//! A program that uses everything public in some crates, made from rustdoc's JSON.
//!
//! It names every path, calls every function with its signature, reads every field, matches every
//! variant, implements every trait and relies on every impl. The compiler is then the judge, so an item
//! may move to another crate if a re-export stays. cargo-semver-checks follows no re-export between
//! crates, and the facade is nothing else.

mod syntax;
mod traits;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use self::syntax::{HIDDEN, Names, Printer, definition, list, tagged, text};
use crate::Result;
use crate::shell::Cmd;

/// The version of rustdoc's JSON that Rust 1.95 writes.
const FORMAT: u64 = 57;

/// Traits that rustdoc lists, but that stable Rust cannot ask for or no program should.
const UNPROMISED: [&str; 5] =
    ["Drop", "Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"];

/// Makes `cargo doc` write JSON.
pub fn as_json(doc: Cmd, flags: &str) -> Cmd {
    let flags = format!("-Zunstable-options --output-format json {flags}");
    doc.env("RUSTC_BOOTSTRAP", "1").env("RUSTDOCFLAGS", flags)
}

/// The program for the crates whose JSON is in `files`. `foreign` has, for each start of a path where
/// another crate defines items, the module where the program finds them.
pub fn program(files: &[PathBuf], foreign: &[(&str, &str)]) -> Result<String> {
    let mut crates = BTreeMap::new();
    for file in files {
        let json: Value = fs::read_to_string(file)?.parse()?;
        if json["format_version"] != FORMAT {
            return Err(format!("this job reads rustdoc's format {FORMAT}, of Rust 1.95").into());
        }
        crates.insert(text(&item(&json, &json["root"])["name"]).to_owned(), json);
    }

    let mut api = Api::default();
    for json in crates.values() {
        for item in items(json) {
            api.defined.extend(definition(json, &item["id"]).map(|key| (key, (json, item))));
        }
    }
    // The facade sorts first, so its paths are the ones that signatures use.
    for (name, json) in &crates {
        api.visit(name.clone(), json, item(json, &json["root"]))?;
    }

    let own = Vec::from_iter(crates.keys().map(String::as_str));
    let (names, mut checks) = (Names { own: &own, public: &api.public, foreign }, BTreeSet::new());
    for (key, path) in &api.public {
        let (json, item) = api.defined[key];
        checks.extend(uses(&Printer::new(json, &names), path, item)?);
    }
    for json in crates.values() {
        checks.extend(impls(&Printer::new(json, &names))?);
    }
    // No program can spell a bound on a hidden trait.
    checks.retain(|check| !check.contains(HIDDEN));
    let paths = api.paths.iter().map(|path| format!("use {path} as _;\n"));
    let checks = checks.iter().map(|check| format!("const _: () = {{ {check} }};\n"));
    Ok(format!("#![allow(warnings)]\n{}", paths.chain(checks).collect::<String>()))
}

fn items(json: &Value) -> impl Iterator<Item = &Value> {
    let all = json["index"].as_object().into_iter().flat_map(|index| index.values());
    all.filter(|item| item["crate_id"] == 0)
}

fn item<'a>(json: &'a Value, id: &Value) -> &'a Value {
    &json["index"][id.to_string()]
}

/// Items are known across crates by their [`definition`].
#[derive(Default)]
struct Api<'a> {
    /// Each item, after the JSON of its crate.
    defined: HashMap<String, (&'a Value, &'a Value)>,
    /// The first public path of each item that has one.
    public: HashMap<String, String>,
    paths: BTreeSet<String>,
}

impl<'a> Api<'a> {
    fn visit(&mut self, path: String, json: &'a Value, this: &'a Value) -> Result {
        let key = definition(json, &this["id"]).ok_or(format!("{path} has no definition"))?;
        self.public.entry(key).or_insert(path.clone());
        self.visit_members(&path, json, this)?;
        self.paths.insert(path);
        Ok(())
    }

    fn visit_members(&mut self, path: &str, json: &'a Value, module: &'a Value) -> Result {
        for child in list(&module["inner"]["module"]["items"]).map(|id| item(json, id)) {
            let import = &child["inner"]["use"];
            let name = text(if import.is_null() { &child["name"] } else { &import["name"] });
            let inner = format!("{path}::{name}");
            if import["is_glob"] == true {
                self.visit_members(path, json, item(json, &import["id"]))?;
            } else if name.ends_with("_DOC_HIDDEN") {
                // Its name says that it is no part of the API.
            } else if import.is_null() {
                self.visit(inner, json, child)?;
            } else {
                match definition(json, &import["id"]).and_then(|key| self.defined.get(&key)) {
                    Some(&(json, target)) => self.visit(inner, json, target)?,
                    None => drop(self.paths.insert(inner)),
                }
            }
        }
        Ok(())
    }
}

/// Code that relies on an item's own shape. Its methods and traits are in [`impls`].
fn uses(print: &Printer<'_>, path: &str, this: &Value) -> Result<Vec<String>> {
    let (kind, inner) = tagged(&this["inner"]);
    match kind {
        "module" => Ok(vec![]),
        "function" => Ok(vec![call(print, path, inner, &Value::Null)?]),
        "constant" => Ok(vec![format!("const C: {} = {path};", print.ty(&inner["type"])?)]),
        "static" => Ok(vec![format!("static S: &{} = &{path};", print.ty(&inner["type"])?)]),
        "type_alias" => {
            Ok(vec![format!("fn f(x: {path}) -> {} {{ x }}", print.ty(&inner["type"])?)])
        }
        "struct" | "enum" => shape(print, path, this),
        "trait" => traits::uses(print, path, inner),
        _ => Err(format!("the {kind} {path} is of a kind that cannot yet be checked").into()),
    }
}

/// A match on a struct or an enum. It has no wildcard that the original did not require, so it also
/// fails when a field or a variant is added where that breaks users.
fn shape(print: &Printer<'_>, path: &str, this: &Value) -> Result<Vec<String>> {
    let is_open = |item: &Value| list(&item["attrs"]).any(|attr| attr == "non_exhaustive");
    let arm = |path: &str, item: &Value| -> Result<String> {
        let (_, body) = tagged(&tagged(&item["inner"]).1["kind"]);
        let ids = if body.is_array() { body } else { &body["fields"] };
        let hides =
            is_open(item) || body["has_stripped_fields"] == true || list(ids).any(Value::is_null);
        let (mut pattern, mut reads) = (String::new(), String::new());
        for (i, id) in list(ids).enumerate().filter(|(_, id)| !id.is_null()) {
            let field = self::item(print.json, id);
            pattern += &format!("{}: f{i}, ", text(&field["name"]));
            reads += &format!("let _: &{} = f{i}; ", print.ty(&field["inner"]["struct_field"])?);
        }
        Ok(format!("{path} {{ {pattern}{}}} => {{ {reads}}}", if hides { ".. " } else { "" }))
    };

    let (kind, inner) = tagged(&this["inner"]);
    let mut arms = Vec::new();
    if kind == "struct" {
        arms.push(arm(path, this)?);
    }
    for variant in list(&inner["variants"]).map(|id| item(print.json, id)) {
        arms.push(arm(&format!("{path}::{}", text(&variant["name"])), variant)?);
    }
    if kind == "enum" && (is_open(this) || inner["has_stripped_variants"] == true) {
        arms.push("_ => {}".into());
    }
    let generics = &inner["generics"];
    let (declared, conditions) = print.generics(&[generics])?;
    let names: Vec<_> = list(&generics["params"]).map(|param| text(&param["name"])).collect();
    let (names, arms) = (names.join(", "), arms.join(" "));
    Ok(vec![format!(
        "fn f<{declared}>(x: &{path}<{names}>){conditions} {{ match x {{ {arms} }} }}"
    )])
}

/// A function with the same signature as the one at `path`, which calls it. `outer` holds the generics
/// of its impl.
fn call(print: &Printer<'_>, path: &str, function: &Value, outer: &Value) -> Result<String> {
    let (mut inputs, mut arguments, mut output) = (Vec::new(), Vec::new(), print.clone());
    for (i, input) in list(&function["sig"]["inputs"]).enumerate() {
        // What a method's result borrows without saying so is `self`.
        let borrows_self = input[0] == "self" && tagged(&input[1]).0 == "borrowed_ref";
        if borrows_self {
            output = print.eliding("'s");
        }
        inputs.push(format!("a{i}: {}", if borrows_self { &output } else { print }.ty(&input[1])?));
        arguments.push(format!("a{i}"));
    }
    let (declared, conditions) = print.generics(&[outer, &function["generics"]])?;
    let output = output.output(&function["sig"]["output"])?;
    let is_const = if function["header"]["is_const"] == true { "const " } else { "" };
    let explicit = Printer::explicit(&function["generics"]).join(", ");
    let (inputs, arguments) = (inputs.join(", "), arguments.join(", "));
    Ok(format!(
        "{is_const}fn f<{declared}>({inputs}){output}{conditions} {{ {path}::<{explicit}>({arguments}) }}"
    ))
}

/// Code that relies on a crate's methods, associated constants and trait impls.
fn impls(print: &Printer<'_>) -> Result<Vec<String>> {
    let (mut checks, mut traits) = (Vec::new(), BTreeMap::<_, BTreeSet<_>>::new());
    for block in items(print.json).map(|item| &item["inner"]["impl"]) {
        let is_own = block["blanket_impl"].is_null() && block["is_negative"] == false;
        let name = text(&block["trait"]["path"]).rsplit("::").next().unwrap_or_default();
        if !is_own || UNPROMISED.contains(&name) {
            continue;
        }
        let this = print.eliding("'i").ty(&block["for"])?;
        let print = print.within(&this);
        if this.contains(HIDDEN) {
            continue;
        }
        let members = list(&block["items"]).map(|id| item(print.json, id));
        if block["trait"].is_null() {
            for member in members {
                let path = format!("<{this}>::{}", text(&member["name"]));
                checks.push(match tagged(&member["inner"]) {
                    ("function", function) => call(&print, &path, function, &block["generics"])?,
                    (_, constant) => {
                        let (declared, _) = print.generics(&[&block["generics"]])?;
                        let ty = print.ty(&constant["type"])?;
                        format!("const fn f<{declared}>() -> {ty} {{ {path} }}")
                    }
                });
            }
            continue;
        }
        let (print, mut types) = (print.eliding("'i"), Vec::new());
        for member in members.filter(|member| tagged(&member["inner"]).0 == "assoc_type") {
            let ty = print.ty(&member["inner"]["assoc_type"]["type"])?;
            types.push(format!("{} = {ty}", text(&member["name"])));
        }
        let bound = print.path(&block["trait"], types)?;
        if !bound.contains(HIDDEN) {
            let group = traits.entry((this.clone(), print.generics(&[&block["generics"]])?));
            group.or_default().insert(bound);
        }
    }
    for ((this, (declared, conditions)), bounds) in traits {
        let bounds = Vec::from_iter(bounds).join(" + ");
        checks.push(format!("fn f<{declared}>(x: {this}) -> impl {bounds}{conditions} {{ x }}"));
    }
    Ok(checks)
}
