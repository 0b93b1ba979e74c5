//! Rust source for rustdoc's types, bounds and generics.
//!
//! A form that no API of ours has yet comes out as `compile_error!`.

use std::collections::HashMap;

use rustdoc_types::*;

/// Stands for any of the crates' own items that has no public path.
pub const HIDDEN: &str = "$hidden";

/// An item's kind and the path where it is defined, on which all crates agree.
pub type Definition<'a> = (ItemKind, &'a [String]);

pub fn definition<'a>(krate: &'a Crate, id: &Id) -> Option<Definition<'a>> {
    krate.paths.get(id).map(|summary| (summary.kind, &summary.path[..]))
}

pub fn unknown(form: impl std::fmt::Debug) -> String {
    format!("compile_error!({:?})", format!("checks/api cannot yet write {form:?}"))
}

/// How the program reaches each item.
pub struct Names<'a> {
    /// The crates that it is about.
    pub own: &'a [&'a str],
    /// The public path of each of their definitions.
    pub public: &'a HashMap<Definition<'a>, String>,
    /// See [`program`](crate::uses::program).
    pub foreign: &'a [(&'a str, &'a str)],
}

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub krate: &'a Crate,
    names: &'a Names<'a>,
    /// What `Self` stands for.
    this: &'a str,
    /// What an elided lifetime stands for: `'_`, `'s` of `&self`, or `'i` of an impl's header.
    elided: &'a str,
}

impl<'a> Printer<'a> {
    pub fn new(krate: &'a Crate, names: &'a Names<'a>) -> Self {
        Self { krate, names, this: "Self", elided: "'_" }
    }

    pub fn within(self, this: &'a str) -> Self {
        Self { this, ..self }
    }

    pub fn eliding(self, elided: &'a str) -> Self {
        Self { elided, ..self }
    }

    pub fn ty(self, ty: &Type) -> String {
        match ty {
            Type::Generic(name) if name == "Self" => self.this.into(),
            Type::Generic(name) | Type::Primitive(name) => name.clone(),
            Type::ResolvedPath(path) => self.path(path, Vec::new()),
            Type::Slice(element) => format!("[{}]", self.ty(element)),
            Type::Array { type_, len } => format!("[{}; {len}]", self.ty(type_)),
            Type::Tuple(parts) => {
                format!("({})", String::from_iter(parts.iter().map(|part| self.ty(part) + ",")))
            }
            Type::ImplTrait(bounds) => format!("(impl {})", self.bounds(bounds)),
            Type::QualifiedPath { name, self_type, trait_, .. } => match trait_ {
                Some(path) if !path.path.is_empty() => {
                    format!("<{} as {}>::{name}", self.ty(self_type), self.path(path, Vec::new()))
                }
                _ => format!("{}::{name}", self.ty(self_type)),
            },
            Type::BorrowedRef { lifetime, is_mutable, type_ } => {
                let lifetime = self.lifetime(lifetime.as_deref().unwrap_or("'_"));
                format!("&{lifetime} {}{}", if *is_mutable { "mut " } else { "" }, self.ty(type_))
            }
            _ => unknown(ty),
        }
    }

    /// A result type with its arrow, if there is one.
    pub fn output(self, ty: &Option<Type>) -> String {
        ty.as_ref().map(|ty| format!(" -> {}", self.ty(ty))).unwrap_or_default()
    }

    fn lifetime(self, name: &str) -> String {
        if name == "'_" { self.elided } else { name }.into()
    }

    /// A type or a trait with its arguments, followed by `more` constraints on its associated types.
    pub fn path(self, path: &Path, more: Vec<String>) -> String {
        let (name, mut all) = (self.name(&path.id), Vec::new());
        match path.args.as_deref() {
            Some(GenericArgs::Parenthesized { inputs, output }) => {
                let inputs = Vec::from_iter(inputs.iter().map(|ty| self.ty(ty))).join(", ");
                return format!("{name}({inputs}){}", self.output(output));
            }
            Some(GenericArgs::AngleBracketed { args, constraints }) => {
                all.extend(args.iter().map(|argument| match argument {
                    GenericArg::Lifetime(name) => self.lifetime(name),
                    GenericArg::Const(constant) => constant.expr.clone(),
                    GenericArg::Type(ty) => self.ty(ty),
                    other => unknown(other),
                }));
                all.extend(constraints.iter().map(|each| match &each.binding {
                    AssocItemConstraintKind::Equality(Term::Type(ty)) => {
                        format!("{} = {}", each.name, self.ty(ty))
                    }
                    AssocItemConstraintKind::Constraint(bounds) => {
                        format!("{}: {}", each.name, self.bounds(bounds))
                    }
                    other => unknown(other),
                }));
            }
            other => all.extend(other.map(unknown)),
        }
        all.extend(more);
        if all.is_empty() { name } else { format!("{name}<{}>", all.join(", ")) }
    }

    /// A public path to an item. rustdoc gives the defining one, often through a private module.
    fn name(self, id: &Id) -> String {
        let Some(key @ (_, path)) = definition(self.krate, id) else { return unknown(id) };
        let whole = path.join("::");
        let foreign = self.names.foreign.iter().find(|(start, _)| whole.starts_with(start));
        match (self.names.public.get(&key), foreign, path) {
            (Some(public), ..) => public.clone(),
            (_, Some((_, module)), [.., name]) => format!("{module}::{name}"),
            (.., [package, module, .., name]) if ["core", "alloc", "std"].contains(&&**package) => {
                format!("std::{module}::{name}")
            }
            (.., [package, ..]) if self.names.own.contains(&&**package) => HIDDEN.into(),
            (.., [package, .., name]) => format!("{package}::{name}"),
            _ => whole,
        }
    }

    pub fn bounds(self, bounds: &[GenericBound]) -> String {
        let each = bounds.iter().map(|bound| match bound {
            GenericBound::Outlives(name) => self.lifetime(name),
            GenericBound::TraitBound { trait_, modifier, .. } => {
                let maybe = if *modifier == TraitBoundModifier::Maybe { "?" } else { "" };
                format!("{maybe}{}", self.path(trait_, Vec::new()))
            }
            other => unknown(other),
        });
        Vec::from_iter(each).join(" + ")
    }

    /// The parameters and the `where` clause that declare all of these.
    pub fn generics(self, all: &[&Generics]) -> (String, String) {
        let (mut lifetimes, mut others) = (vec!["'i, 's".into()], Vec::new());
        for GenericParamDef { name, kind } in all.iter().flat_map(|each| &each.params) {
            match kind {
                GenericParamDefKind::Lifetime { .. } => lifetimes.push(name.clone()),
                GenericParamDefKind::Const { type_, .. } => {
                    others.push(format!("const {name}: {}", self.ty(type_)));
                }
                // An `impl Trait` is written where it stands.
                GenericParamDefKind::Type { is_synthetic: true, .. } => {}
                GenericParamDefKind::Type { bounds, .. } => {
                    others.push(format!("{name}: {}", self.bounds(bounds)));
                }
            }
        }
        let conditions =
            all.iter().flat_map(|each| &each.where_predicates).map(|each| match each {
                WherePredicate::BoundPredicate { type_, bounds, .. } => {
                    format!("{}: {}", self.ty(type_), self.bounds(bounds))
                }
                other => unknown(other),
            });
        let conditions = Vec::from_iter(conditions).join(", ");
        let keyword = if conditions.is_empty() { "" } else { " where " };
        ([lifetimes, others].concat().join(", "), format!("{keyword}{conditions}"))
    }
}
