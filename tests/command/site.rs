//! The block on the puzzle's site.
//!
//! Each client is also pointed at a listener of the test's own, by a proxy variable or by a false
//! address for the site's name. So even a broken block would let nothing out.

use crate::{Folder, Ran};
use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex};

/// Stands for the world outside. It answers everything, and keeps the first line of each request.
struct Outside {
    address: SocketAddr,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Outside {
    fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let outside = Self { address: listener.local_addr().unwrap(), requests: Arc::default() };
        let requests = outside.requests.clone();
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let mut lines = BufReader::new(&client).lines().map_while(Result::ok);
                requests.lock().unwrap().push(lines.next().unwrap_or_default());
                lines.find(String::is_empty);
                _ = write!(&client, "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\na package");
                // Closing with bytes unread would reset the connection, and could lose the reply.
                lines.for_each(drop);
            }
        });
        outside
    }

    /// A project whose user has this as their own proxy.
    fn as_proxy(&self) -> Folder {
        let url = format!("http://{}", self.address);
        let names = ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"];
        let project =
            names.iter().fold(Folder::project(), |project, name| project.with(name, &url));
        project.with("no_proxy", "").with("NO_PROXY", "")
    }

    fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }

    #[track_caller]
    fn assert_blocked(&self, ran: Ran) {
        assert_eq!(ran.json()["reason"], "submits", "{ran:?}");
        assert_eq!((ran.code, self.requests()), (1, vec![]));
    }
}

#[test]
fn a_request_for_the_site_ends_the_check() {
    let outside = Outside::new();
    for (flags, host) in [("", "adventofcode.com"), ("--input-file in", "WWW.AdventOfCode.com.")] {
        let check = format!("squid-bingo check --json {flags} -- solver file=in fetch={host}:443");
        let ran = outside.as_proxy().run(&check);
        assert_eq!(ran.json()["runs"], 1);
        outside.assert_blocked(ran);
    }
}

#[test]
fn a_check_that_goes_on_still_blocks_the_site() {
    let outside = Outside::new();
    let check = "squid-bingo check --never-submits -- solver fetch=adventofcode.com:443";
    outside.as_proxy().run(check).exits(0);
    assert_eq!(outside.requests(), [""; 0]);
}

#[test]
fn other_hosts_are_reached_directly_or_through_the_users_proxy() {
    let outside = Outside::new();
    let check = |host: &str| format!("squid-bingo check -- solver act=nothing fetch={host} {{}}");
    outside.as_proxy().run(&check("not-adventofcode.com.test:443")).says("a package");
    assert_eq!(outside.requests()[0], "CONNECT not-adventofcode.com.test:443 HTTP/1.1");

    let names = ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];
    let direct = names.iter().fold(Folder::project(), |project, name| project.with(name, ""));
    direct.run(&check(&outside.address.to_string())).says("a package");
    assert_eq!(outside.requests().last().unwrap(), "ping");
}

#[test]
fn a_source_that_only_speaks_of_submitting_is_checked() {
    let project = Folder::project();
    project.write("day4.py", "def submit(answer): post(f'{URL}/answer')");
    project.run("squid-bingo check -- solver file=in day4.py").exits(0);
}

/// Real clients. `cargo test` passes over one that is not installed, and `.ci/run` installs all.
#[cfg(unix)]
mod clients {
    use super::Outside;
    use crate::Folder;

    const URL: &str = "https://adventofcode.com/2021/day/4/answer";

    fn is_blocked(outside: &Outside, probe: &str, file: &str, source: &str, command: &str) {
        let project = outside.as_proxy();
        if project.sh(probe).code != 0 {
            return assert!(std::env::var_os("ALL_CLIENTS").is_none(), "`{probe}` fails");
        }
        project.write(file, source).write("hosts", "127.0.0.1 adventofcode.com\n");
        outside.assert_blocked(project.run(&format!("squid-bingo check --json -- {command}")));
    }

    #[test]
    fn pythons_urllib_and_requests() {
        // Debian's `requests` is installed for Debian's Python, which need not be first on the PATH.
        let python = if cfg!(target_os = "linux") { "/usr/bin/python3" } else { "python3" };
        for (module, call) in [("urllib.request", "urlopen"), ("requests", "post")] {
            let (probe, command) =
                (format!("{python} -c 'import {module}'"), format!("{python} a.py"));
            let source = format!("import {module}\n{module}.{call}('{URL}', b'answer=1')");
            is_blocked(&Outside::new(), &probe, "a.py", &source, &command);
        }
    }

    #[test]
    fn curl_with_and_without_tls() {
        for url in [URL, &URL.replace("https", "http")] {
            is_blocked(
                &Outside::new(),
                "curl -V",
                "a.sh",
                &format!("curl -d answer=1 {url}"),
                "sh a.sh",
            );
        }
    }

    #[test]
    fn curl_where_the_user_has_exempted_the_site() {
        for exempt in ["*", ".com", "example.test, adventofcode.com"] {
            let outside = Outside::new();
            let port = outside.address.port();
            let project = outside.as_proxy().with("no_proxy", exempt).with("NO_PROXY", exempt);
            if project.sh("curl -V").code == 0 {
                let curl = format!(
                    "curl --resolve adventofcode.com:{port}:127.0.0.1 http://adventofcode.com:{port}"
                );
                outside.assert_blocked(project.run(&format!("squid-bingo check --json -- {curl}")));
            }
        }
    }

    #[test]
    fn plain_http_reaches_another_server_as_the_client_would_send_it() {
        let outside = Outside::new();
        let project = Folder::project().with("no_proxy", "*");
        if project.sh("curl -V").code == 0 {
            let curl = format!("curl -s --noproxy '' http://{}/a/b?c", outside.address);
            project.run(&format!("squid-bingo check -- {curl}")).says("a package");
            assert_eq!(outside.requests()[0], "GET /a/b?c HTTP/1.1");
        }
    }

    #[test]
    fn nodes_https_and_fetch() {
        for call in [
            "require('https').get(url)",
            "require('http').get(url.replace('https', 'http'))",
            "fetch(url)",
        ] {
            let outside = Outside::new();
            let source = format!(
                "const dns = require('dns'), lookup = dns.lookup;
                dns.lookup = (_, ...rest) => lookup('127.0.0.1', ...rest);
                const url = 'https://adventofcode.com:{}/';\n{call}",
                outside.address.port()
            );
            is_blocked(&outside, "node -e fetch", "a.js", &source, "node a.js");
        }
    }

    #[test]
    fn javas_two_clients() {
        let client = "java.net.http.HttpClient.newHttpClient().send(java.net.http.HttpRequest.newBuilder(uri).build(), java.net.http.HttpResponse.BodyHandlers.discarding())";
        for call in ["uri.toURL().openStream()", client] {
            let outside = Outside::new();
            let source = format!(
                "class A {{ public static void main(String[] words) throws Exception {{
                var uri = java.net.URI.create(\"https://adventofcode.com:{}/\"); {call}; }} }}",
                outside.address.port()
            );
            is_blocked(
                &outside,
                "javac -version",
                "A.java",
                &source,
                "java -Djdk.net.hosts.file=hosts A.java",
            );
        }
    }
}
