//! Writes down what some crates offer, for `cargo xtask released` and `cargo xtask stand-in`.
#![forbid(unsafe_code)]

mod names;
mod syntax;
mod traits;
mod uses;

use std::{env, fs};

use rustdoc_types::{Crate, FORMAT_VERSION, Item};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: api uses START=MODULE,... JSON...   a program that uses all that is public
       api docs JSON...                    the text of the reference
       api names COMMAND                   this workspace's features, flags and npm exports";

fn main() -> Result {
    let args = Vec::from_iter(env::args().skip(1));
    match &Vec::from_iter(args.iter().map(String::as_str))[..] {
        ["uses", foreign, files @ ..] => {
            let foreign = Vec::from_iter(foreign.split(',').filter_map(|it| it.split_once('=')));
            print!("{}", uses::program(&read(files)?, &foreign)?);
        }
        ["docs", files @ ..] => {
            let crates = read(files)?;
            let docs = crates.iter().flat_map(items).filter_map(|item| item.docs.as_ref());
            docs.for_each(|text| println!("{text}"));
        }
        ["names", command] => names::all(command)?.iter().for_each(|name| println!("{name}")),
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

/// Reads rustdoc's JSON.
fn read(files: &[&str]) -> Result<Vec<Crate>> {
    let read = |file: &&str| {
        let json: serde_json::Value = fs::read_to_string(file)?.parse()?;
        if json["format_version"] != FORMAT_VERSION {
            return Err(
                format!("this reads rustdoc's format {FORMAT_VERSION}, of Rust 1.95").into()
            );
        }
        Ok(serde_json::from_value(json)?)
    };
    files.iter().map(read).collect()
}

/// The items that a crate itself defines.
fn items(krate: &Crate) -> impl Iterator<Item = &Item> {
    krate.index.values().filter(|item| item.crate_id == 0)
}

fn name(item: &Item) -> &str {
    item.name.as_deref().unwrap_or_default()
}
