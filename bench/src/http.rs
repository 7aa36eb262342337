//! Just enough HTTP/1.1 on loopback, so that the client costs next to nothing.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use plimsoll_e2e::process::eventually;

/// One kept-alive connection.
pub struct Connection(pub BufReader<TcpStream>);

impl Connection {
    /// Waits for the port to open.
    pub fn to(port: u16) -> Self {
        Self::new(eventually(|| TcpStream::connect(("127.0.0.1", port)), Result::is_ok).unwrap())
    }

    pub fn new(stream: TcpStream) -> Self {
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    /// Sends a request, and returns the body of its successful response.
    pub fn call(&mut self, method: &str, path: &str, body: &str) -> String {
        self.attempt(method, path, body).unwrap_or_else(|refusal| panic!("{method} {path}: {refusal}"))
    }

    /// The same for a request that may be refused.
    pub fn attempt(&mut self, method: &str, path: &str, body: &str) -> Result<String, String> {
        let media = if method == "PATCH" { "merge-patch+json" } else { "json" };
        self.send(&format!("{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/{media}"), body);
        let (status, body) = self.receive().expect("the server hung up");
        if status.starts_with("HTTP/1.1 2") { Ok(body) } else { Err(status + &body) }
    }

    pub fn send(&mut self, head: &str, body: &str) {
        self.0
            .get_mut()
            .write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
            .unwrap();
    }

    /// The first line and the body of the next message.
    pub fn receive(&mut self) -> Option<(String, String)> {
        let first = self.line()?;
        let headers: String =
            std::iter::from_fn(|| self.line().filter(|line| line != "\r\n")).collect::<String>().to_lowercase();
        let length = headers
            .split_once("content-length:")
            .map(|(_, rest)| rest.split_whitespace().next().unwrap().parse().unwrap());
        let mut body = Vec::new();
        self.0.by_ref().take(length.unwrap_or(0)).read_to_end(&mut body).ok()?;
        let mut is_chunked = headers.contains("transfer-encoding: chunked");
        while is_chunked {
            let length = u64::from_str_radix(self.line()?.trim(), 16).ok()?;
            self.0.by_ref().take(length).read_to_end(&mut body).ok()?;
            is_chunked = self.line().is_some() && length > 0;
        }
        Some((first, String::from_utf8(body).ok()?))
    }

    fn line(&mut self) -> Option<String> {
        let mut line = String::new();
        (self.0.read_line(&mut line).ok()? > 0).then_some(line)
    }
}
