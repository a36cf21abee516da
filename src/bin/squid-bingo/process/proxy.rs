//! Keeps a program away from the puzzle's site, so that no test game's answer is submitted.
//!
//! The check listens on loopback, and names itself as the program's HTTP proxy. A request for the
//! site is refused and noted. Any other is passed on, so a build can still download its packages.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, thread};

const SITE: &str = "adventofcode.com";
const LONGEST_HEAD: u64 = 64 << 10;
const REFUSAL: &[u8] = b"HTTP/1.1 403 Blocked by squid-bingo\r\nContent-Length: 0\r\n\r\n";

pub struct Proxy {
    port: u16,
    /// The script that Node.js runs before the program.
    node_prelude: PathBuf,
    site_was_tried: Arc<AtomicBool>,
}

impl Proxy {
    pub fn start(scratch: &Path) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let (port, node_prelude) = (listener.local_addr()?.port(), scratch.join("prelude.cjs"));
        let script = include_str!("prelude.cjs").replace("<site>", SITE);
        std::fs::write(&node_prelude, script.replace("<port>", &port.to_string()))?;
        let proxy = Self { port, node_prelude, site_was_tried: Arc::default() };
        let flag = proxy.site_was_tried.clone();
        thread::Builder::new().spawn(move || {
            for client in listener.incoming().flatten() {
                let flag = flag.clone();
                // If serving fails, the program sees its connection close and reports that itself.
                _ = thread::Builder::new().spawn(move || serve(client, &flag));
            }
        })?;
        Ok(proxy)
    }

    pub fn site_was_tried(&self) -> bool {
        self.site_was_tried.load(Ordering::SeqCst)
    }

    /// Has a program's HTTP clients use this proxy.
    pub fn steer(&self, command: &mut Command) {
        let port = self.port;
        for name in ["http_proxy", "https_proxy", "all_proxy"] {
            // The client then logs in as it would at the user's own proxy, and that is passed on.
            let login = OwnProxy::named(name).map(|own| own.login).unwrap_or_default();
            set_in_both_cases(command, name, &format!("http://{login}127.0.0.1:{port}"));
        }
        let own = variable("no_proxy").unwrap_or_default();
        let mut exempt: Vec<_> =
            own.split(',').map(str::trim).filter(|host| !exempts_the_site(host)).collect();
        exempt.extend(["localhost", "127.0.0.1"]);
        set_in_both_cases(command, "no_proxy", &exempt.join(","));

        // Java ignores those variables.
        let mut options = env::var("JAVA_TOOL_OPTIONS").unwrap_or_default();
        for scheme in ["http", "https"] {
            options += &format!(" -D{scheme}.proxyHost=127.0.0.1 -D{scheme}.proxyPort={port}");
        }
        command.env("JAVA_TOOL_OPTIONS", options);

        // So does Node.js.
        let options = env::var("NODE_OPTIONS").unwrap_or_default();
        let prelude =
            self.node_prelude.to_string_lossy().replace('\\', r"\\").replace('"', r#"\""#);
        command.env("NODE_OPTIONS", format!(r#"{options} --require "{prelude}""#));
    }
}

/// Java announces the options that it was given. That is our doing, and no error of the program's.
pub fn without_javas_notice(stderr: &str) -> String {
    let lines = stderr.split_inclusive('\n');
    lines.filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS")).collect()
}

fn variable(name: &str) -> Option<String> {
    let values = [name.to_owned(), name.to_uppercase()].map(env::var);
    values.into_iter().flatten().find(|value| !value.is_empty())
}

fn set_in_both_cases(command: &mut Command, name: &str, value: &str) {
    command.env(name, value).env(name.to_uppercase(), value);
}

/// An entry of `no_proxy` covers every host whose name ends in it, and `*` covers all.
fn exempts_the_site(entry: &str) -> bool {
    let name = without_port(entry).trim_start_matches(['*', '.']).to_lowercase();
    SITE.ends_with(&name) || is_the_site(&name)
}

fn is_the_site(host: &str) -> bool {
    format!(".{}", host.trim_end_matches('.').to_lowercase()).ends_with(&format!(".{SITE}"))
}

fn without_port(address: &str) -> &str {
    address.rsplit_once(':').map_or(address, |(host, _)| host)
}

/// The login, with its `@`, and the `host:port` of a URL. Its scheme may be left out.
fn login_and_address(url: &str) -> (&str, String) {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    let authority = rest.split(['/', '?']).next().unwrap_or_default();
    let (login, address) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
    (login, if address.contains(':') { address.into() } else { format!("{address}:80") })
}

/// A proxy that the user's own environment names.
struct OwnProxy {
    login: String,
    address: String,
    speaks_http: bool,
}

impl OwnProxy {
    fn named(name: &str) -> Option<Self> {
        if variable("no_proxy").is_some_and(|hosts| hosts.trim() == "*") {
            return None;
        }
        let url = variable(name).or_else(|| variable("all_proxy"))?;
        let (login, address) = login_and_address(&url);
        let speaks_http = url.starts_with("http://") || !url.contains("://");
        Some(Self { login: login.into(), address, speaks_http })
    }
}

/// A client asks for `CONNECT host:443` to speak HTTPS, or else for `GET http://host/path`.
fn serve(mut client: TcpStream, site_was_tried: &AtomicBool) -> io::Result<()> {
    let mut from_client = BufReader::new(client.try_clone()?);
    let head = read_head(&mut from_client)?;
    let is_tunnel = head.starts_with("CONNECT ");
    let target = head.split(' ').nth(1).unwrap_or_default();
    let (_, address) = login_and_address(target);
    if is_the_site(without_port(&address)) {
        site_was_tried.store(true, Ordering::SeqCst);
        return client.write_all(REFUSAL);
    }
    let own = OwnProxy::named(if is_tunnel { "https_proxy" } else { "http_proxy" });
    // This proxy speaks neither TLS nor SOCKS, and must not send such traffic in the clear.
    if own.as_ref().map_or(target.starts_with("https://"), |own| !own.speaks_http) {
        return client.write_all(REFUSAL);
    }
    let mut server = TcpStream::connect(own.as_ref().map_or(&address, |own| &own.address))?;
    // Only a connection's first request is looked at, so a plain request must also be its last.
    match (is_tunnel, own) {
        (true, Some(_)) => write!(server, "{head}\r\n")?,
        (true, None) => client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?,
        (false, Some(_)) => write!(server, "{head}Connection: close\r\n\r\n")?,
        (false, None) => {
            let path = format!("/{}", target.splitn(4, '/').nth(3).unwrap_or_default());
            write!(server, "{}Connection: close\r\n\r\n", head.replacen(target, &path, 1))?
        }
    }
    let from_server = server.try_clone()?;
    thread::Builder::new().spawn(move || relay(from_server, client))?;
    relay(from_client, server)
}

/// The request's lines, without the blank line that ends them and any wish to keep the connection.
fn read_head(client: impl BufRead) -> io::Result<String> {
    let mut head = String::new();
    for line in client.take(LONGEST_HEAD).lines() {
        let line = line?;
        if line.is_empty() {
            return Ok(head);
        } else if !line.to_lowercase().starts_with("connection:") {
            head += &format!("{line}\r\n");
        }
    }
    Err(io::ErrorKind::UnexpectedEof.into())
}

fn relay(mut from: impl Read, mut to: TcpStream) -> io::Result<()> {
    _ = io::copy(&mut from, &mut to);
    to.shutdown(Shutdown::Write)
}
