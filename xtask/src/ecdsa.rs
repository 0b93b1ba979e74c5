//! ECDSA against signatures that the `openssl` command makes afresh, and without `std`.

use std::fmt::Write;
use std::fs;

use hex::encode as hex;

use crate::shell::{cargo, command_in, target_dir};
use crate::{Job, Result, Run, install};

/// Our name for each curve, OpenSSL's, and the bytes in a coordinate.
const CURVES: [(&str, &str, usize); 5] = [
    ("P-256", "prime256v1", 32),
    ("P-521", "secp521r1", 66),
    ("secp256k1", "secp256k1", 32),
    ("K-283", "sect283k1", 36),
    ("K-571", "sect571k1", 72),
];
/// Each form of a key, with the number of coordinates in it.
const FORMS: [(&str, usize); 2] = [("uncompressed", 2), ("compressed", 1)];

pub const JOB: Job = Job {
    name: "ecdsa",
    summary: "verify the openssl command's ECDSA signatures; check each curve on bare metal",
    run: Run::Plain(run),
};

fn run() -> Result {
    install::program("openssl", "openssl")?;
    let folder = target_dir().join("ecdsa");
    fs::create_dir_all(&folder)?;
    let openssl = |args: &str| -> Result<Vec<u8>> {
        Ok(command_in(&folder, "openssl").args(args.split(' ')).output()?.stdout)
    };

    let mut records = String::new();
    for (curve, openssl_name, width) in CURVES {
        for (form, coordinates) in FORMS {
            openssl(&format!("ecparam -name {openssl_name} -genkey -noout -out key.pem"))?;
            let info = openssl(&format!("ec -in key.pem -pubout -conv_form {form} -outform DER"))?;
            let point = &info[info.len() - 1 - coordinates * width..];
            // One key of each form stays inside its SPKI.
            for (bits, key) in [(256, point), (384, &info), (512, point)] {
                let key = hex(key);
                let message = format!("{curve} {form} {bits}");
                fs::write(folder.join("message"), &message)?;
                let signature = hex(openssl(&format!("dgst -sha{bits} -sign key.pem message"))?);
                for (suffix, valid) in [("", true), ("00", false)] {
                    let message = hex(&message) + suffix;
                    writeln!(
                        records,
                        r#"{{"curve":"{curve}","hash":"SHA-{bits}","public_key":"{key}","message":"{message}","signature":"{signature}","valid":{valid}}}"#
                    )?;
                }
            }
        }
    }
    let path = folder.join("records.jsonl");
    fs::write(&path, records)?;
    // With the selection of plain `cargo test`, its build is reused.
    let test = cargo("test --test ecdsa_vectors -- --ignored --skip needs_vectors");
    test.env("SALTFLAT_OPENSSL_RECORDS", &path).run()?;

    // It has neither a standard library nor atomics, and its words have 32 bits.
    let target = "thumbv6m-none-eabi";
    install::rust_target(target)?;
    for curve in ["p256", "p521", "secp256k1", "k283", "k571"] {
        let selection = format!("--no-default-features --features ecdsa_{curve} --target {target}");
        cargo(&format!("check --package saltflat {selection}")).run()?;
    }
    Ok(())
}
