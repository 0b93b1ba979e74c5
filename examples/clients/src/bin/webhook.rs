//! A webhook signed over its timestamp and then its body. Neither side joins the two, and the
//! receiver verifies the body as it arrives.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::SystemTime;

use saltflat::ed25519::{Signature, SigningKey, VerifyingKey};
use saltflat_clients::{Result, connect, receive, send};
use signature::MultipartSigner;

const MAX_AGE_SECONDS: u64 = 300;
const MAX_BODY: u64 = 1 << 20;

fn now() -> Result<u64> {
    Ok(SystemTime::UNIX_EPOCH.elapsed()?.as_secs())
}

/// The two messages before the body stand for HTTP's headers. Act on a body only after this passes.
fn check(sender: &VerifyingKey, socket: &mut TcpStream) -> Result<bool> {
    let (timestamp, signature) = (receive(socket)?, receive(socket)?);
    let mut verifier = sender.verify_stream(&Signature::try_from(&signature[..])?);
    verifier.update(&timestamp);
    let length = io::copy(&mut socket.take(MAX_BODY + 1), &mut verifier)?;
    // A fixed width keeps digits from moving between the timestamp and the body.
    let sent: u64 = str::from_utf8(&timestamp)?.parse()?;
    let fresh = timestamp.len() == 10 && now()?.abs_diff(sent) <= MAX_AGE_SECONDS;
    Ok(verifier.finish().is_ok() && fresh && length <= MAX_BODY)
}

fn main() -> Result {
    let key = SigningKey::random()?;
    let (body, changed) = (br#"{"paid": 5}"#, br#"{"paid": 9}"#);
    let (now, long_ago) = (now()?, now()? - 3600);
    for (signed_at, claimed, delivered, accepted) in [
        (now, now, body, true),
        (now, now, changed, false),
        (long_ago, long_ago, body, false),
        (long_ago, now, body, false),
    ] {
        let signature: Signature = key.multipart_sign(&[signed_at.to_string().as_bytes(), body]);
        connect(
            |mut socket| {
                assert_eq!(check(&key.verifying_key(), &mut socket)?, accepted);
                Ok(())
            },
            |mut socket| {
                send(&mut socket, claimed.to_string().as_bytes())?;
                send(&mut socket, signature.as_bytes())?;
                socket.write_all(delivered)?;
                Ok(socket.shutdown(Shutdown::Write)?)
            },
        )?;
    }
    println!("webhook: accepted a delivery; refused a changed, a stale and a redated one");
    Ok(())
}
