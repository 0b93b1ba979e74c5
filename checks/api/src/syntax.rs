//! Rust source for the types, bounds and generics in rustdoc's JSON.

use std::collections::HashMap;

use serde_json::Value;

use crate::Result;

/// Stands for any of the crates' own items that has no public path.
pub const HIDDEN: &str = "$hidden";

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// The name and the contents of an enum's variant.
pub fn tagged(value: &Value) -> (&str, &Value) {
    let variant = value.as_object().and_then(|object| object.iter().next());
    variant.map_or((text(value), &Value::Null), |(name, contents)| (name, contents))
}

/// An item's kind and the path where it is defined, on which all crates agree.
pub fn definition(json: &Value, id: &Value) -> Option<String> {
    let summary = json["paths"].get(id.to_string())?;
    let path: Vec<_> = list(&summary["path"]).map(text).collect();
    Some(format!("{} {}", text(&summary["kind"]), path.join("::")))
}

fn joined(values: &Value, glue: &str, print: impl Fn(&Value) -> Result<String>) -> Result<String> {
    Ok(list(values).map(print).collect::<Result<Vec<_>>>()?.join(glue))
}

/// How the program reaches each item.
pub struct Names<'a> {
    /// The crates that it is about.
    pub own: &'a [&'a str],
    /// The public path of each of their definitions.
    pub public: &'a HashMap<String, String>,
    /// See [`super::program`].
    pub foreign: &'a [(&'a str, &'a str)],
}

#[derive(Clone)]
pub struct Printer<'a> {
    pub json: &'a Value,
    names: &'a Names<'a>,
    /// What `Self` stands for.
    this: &'a str,
    /// What an elided lifetime stands for: `'_`, `'s` of `&self`, or `'i` of an impl's header.
    elided: &'a str,
}

impl<'a> Printer<'a> {
    pub fn new(json: &'a Value, names: &'a Names<'a>) -> Self {
        Self { json, names, this: "Self", elided: "'_" }
    }

    pub fn within(&self, this: &'a str) -> Self {
        Self { this, ..*self }
    }

    pub fn eliding(&self, elided: &'a str) -> Self {
        Self { elided, ..*self }
    }

    pub fn ty(&self, ty: &Value) -> Result<String> {
        Ok(match tagged(ty) {
            ("generic", name) if name == "Self" => self.this.into(),
            ("generic" | "primitive", name) => text(name).into(),
            ("resolved_path", path) => self.path(path, Vec::new())?,
            ("slice", element) => format!("[{}]", self.ty(element)?),
            ("array", array) => format!("[{}; {}]", self.ty(&array["type"])?, text(&array["len"])),
            ("tuple", parts) => format!("({})", joined(parts, "", |ty| Ok(self.ty(ty)? + ","))?),
            ("impl_trait", bounds) => format!("(impl {})", self.bounds(bounds)?),
            ("qualified_path", of) if text(&of["trait"]["path"]).is_empty() => {
                format!("{}::{}", self.ty(&of["self_type"])?, text(&of["name"]))
            }
            ("qualified_path", of) => {
                let (ty, as_trait) = (self.ty(&of["self_type"])?, self.path(&of["trait"], vec![])?);
                format!("<{ty} as {as_trait}>::{}", text(&of["name"]))
            }
            ("borrowed_ref", to) => {
                let mutable = if to["is_mutable"] == true { "mut " } else { "" };
                format!("&{} {mutable}{}", self.lifetime(&to["lifetime"]), self.ty(&to["type"])?)
            }
            _ => return Err(format!("the type {ty} cannot yet be printed").into()),
        })
    }

    /// A result type with its arrow, if there is one.
    pub fn output(&self, ty: &Value) -> Result<String> {
        Ok(if ty.is_null() { String::new() } else { format!(" -> {}", self.ty(ty)?) })
    }

    fn lifetime<'v>(&'v self, lifetime: &'v Value) -> &'v str {
        lifetime.as_str().filter(|&name| name != "'_").unwrap_or(self.elided)
    }

    /// A type or a trait with its arguments, followed by `constraints` on its associated types.
    pub fn path(&self, path: &Value, constraints: Vec<String>) -> Result<String> {
        let name = self.name(&path["id"])?;
        let (style, arguments) = tagged(&path["args"]);
        if style == "parenthesized" {
            let inputs = joined(&arguments["inputs"], ", ", |ty| self.ty(ty))?;
            return Ok(format!("{name}({inputs}){}", self.output(&arguments["output"])?));
        }
        let mut all = Vec::new();
        for argument in list(&arguments["args"]) {
            all.push(match tagged(argument) {
                ("lifetime", lifetime) => self.lifetime(lifetime).into(),
                ("const", constant) => text(&constant["expr"]).into(),
                (_, ty) => self.ty(ty)?,
            });
        }
        for constraint in list(&arguments["constraints"]) {
            let name = text(&constraint["name"]);
            all.push(match tagged(&constraint["binding"]) {
                ("equality", to) => format!("{name} = {}", self.ty(&to["type"])?),
                (_, bounds) => format!("{name}: {}", self.bounds(bounds)?),
            });
        }
        all.extend(constraints);
        Ok(if all.is_empty() { name } else { format!("{name}<{}>", all.join(", ")) })
    }

    /// A public path to an item. rustdoc gives the defining one, often through a private module.
    fn name(&self, id: &Value) -> Result<String> {
        let key = definition(self.json, id).ok_or(format!("rustdoc gives no path for {id}"))?;
        if let Some(path) = self.names.public.get(&key) {
            return Ok(path.clone());
        }
        let (_, path) = key.split_once(' ').unwrap_or_default();
        if let Some((_, module)) = self.names.foreign.iter().find(|each| path.starts_with(each.0)) {
            return Ok(format!("{module}::{}", path.rsplit("::").next().unwrap_or_default()));
        }
        Ok(match path.split("::").collect::<Vec<_>>()[..] {
            ["core" | "alloc" | "std", module, .., name] => format!("std::{module}::{name}"),
            [package, ..] if self.names.own.contains(&package) => HIDDEN.into(),
            [package, .., name] => format!("{package}::{name}"),
            _ => path.into(),
        })
    }

    pub fn bounds(&self, bounds: &Value) -> Result<String> {
        joined(bounds, " + ", |bound| match tagged(bound) {
            ("outlives", lifetime) => Ok(self.lifetime(lifetime).into()),
            (_, bound) => {
                let maybe = if bound["modifier"] == "maybe" { "?" } else { "" };
                Ok(format!("{maybe}{}", self.path(&bound["trait"], Vec::new())?))
            }
        })
    }

    /// The type and const parameters that a caller may spell out, which `impl Trait` is not.
    pub fn explicit(generics: &Value) -> Vec<&str> {
        let params = list(&generics["params"]).filter(|param| {
            let (kind, contents) = tagged(&param["kind"]);
            kind != "lifetime" && contents["is_synthetic"] != true
        });
        params.map(|param| text(&param["name"])).collect()
    }

    /// The parameters and the `where` clause that declare all of these.
    pub fn generics(&self, all: &[&Value]) -> Result<(String, String)> {
        let (mut lifetimes, mut others, mut conditions) = (vec!["'i, 's".into()], vec![], vec![]);
        for generics in all {
            for param in list(&generics["params"]) {
                let name = text(&param["name"]);
                match tagged(&param["kind"]) {
                    ("lifetime", _) => lifetimes.push(name.to_owned()),
                    ("const", of) => {
                        others.push(format!("const {name}: {}", self.ty(&of["type"])?))
                    }
                    (_, ty) if ty["is_synthetic"] == true => {}
                    (_, ty) => others.push(format!("{name}: {}", self.bounds(&ty["bounds"])?)),
                }
            }
            for predicate in list(&generics["where_predicates"]).map(|each| tagged(each).1) {
                let (ty, bounds) =
                    (self.ty(&predicate["type"])?, self.bounds(&predicate["bounds"])?);
                conditions.push(format!("{ty}: {bounds}"));
            }
        }
        let keyword = if conditions.is_empty() { "" } else { " where " };
        Ok(([lifetimes, others].concat().join(", "), keyword.to_owned() + &conditions.join(", ")))
    }
}
