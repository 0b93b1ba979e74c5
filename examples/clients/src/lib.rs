//! What the examples share: two parties that talk over loopback.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Runs a server and a client on the two ends of one connection.
pub fn connect(
    server: impl FnOnce(TcpStream) -> Result + Send,
    client: impl FnOnce(TcpStream) -> Result,
) -> Result {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let outgoing = TcpStream::connect(listener.local_addr()?)?;
    let (incoming, _) = listener.accept()?;
    for end in [&outgoing, &incoming] {
        end.set_read_timeout(Some(Duration::from_secs(60)))?;
    }
    thread::scope(|scope| {
        let server = scope.spawn(|| server(incoming));
        client(outgoing).and(server.join().expect("the server panicked"))
    })
}

/// Sends a message behind its two-byte length.
pub fn send(socket: &mut TcpStream, message: &[u8]) -> Result {
    socket.write_all(&u16::try_from(message.len())?.to_be_bytes())?;
    Ok(socket.write_all(message)?)
}

/// Receives what [`send`] sent.
pub fn receive(socket: &mut TcpStream) -> Result<Vec<u8>> {
    let mut length = [0; 2];
    socket.read_exact(&mut length)?;
    let mut message = vec![0; u16::from_be_bytes(length).into()];
    socket.read_exact(&mut message)?;
    Ok(message)
}
