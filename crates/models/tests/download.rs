//! Downloads from a stand-in for the Hub on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use guide_models::{Artifact, Error, Hub};

const BODY: &str = "hello world";
const FILE: Artifact =
    Artifact { name: "greeting", size: 11, sha256: "b94d27b9934d3e08a52e52d7da7dabfac484efe37a5380ee9088f7ace2efcde9" };

fn response(status: &str, promised: usize, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\ncontent-length: {promised}\r\nconnection: close\r\n\r\n{body}")
}

/// Gives each response in turn, then returns the `Range` header of each request.
fn hub(responses: Vec<String>) -> (Hub, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
    let endpoint = format!("http://{}", listener.local_addr().expect("an address"));
    let serve = move |response: String| {
        let (mut stream, _) = listener.accept().expect("a request");
        let head = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let range = head.filter_map(|line| line.strip_prefix("range: ").map(str::to_owned)).collect();
        stream.write_all(response.as_bytes()).expect("the client listens");
        range
    };
    let server = thread::spawn(move || responses.into_iter().map(serve).collect());
    (Hub::new(&endpoint, Duration::from_secs(10)).expect("a client"), server)
}

/// The result, what is then on disk, and the ranges that were asked for.
fn fetch(on_disk: &str, responses: Vec<String>) -> (Result<(), Error>, Option<String>, Vec<String>) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join(FILE.name);
    std::fs::write(&path, on_disk).expect("it is writable");
    let (hub, server) = hub(responses);
    let result = hub.fetch("org/model/resolve/abc/greeting", &FILE, &path, &mut |_| {});
    (result, std::fs::read_to_string(path).ok(), server.join().expect("the stand-in ends"))
}

#[test]
fn a_connection_that_breaks_is_taken_up_where_it_stopped() {
    let (result, file, ranges) =
        fetch("he", vec![response("206 Partial Content", 9, "llo"), response("206 Partial Content", 6, " world")]);
    result.unwrap();
    assert_eq!((file.as_deref(), ranges.join(" ")), (Some(BODY), "bytes=2- bytes=5-".to_owned()));
}

#[test]
fn a_server_that_ignores_the_range_starts_the_file_again() {
    let (result, file, _) = fetch("hello", vec![response("200 OK", 11, BODY)]);
    result.unwrap();
    assert_eq!(file.as_deref(), Some(BODY));
}

#[test]
fn a_file_with_the_wrong_checksum_is_discarded() {
    let (result, file, _) = fetch("", vec![response("200 OK", 11, "hello w0rld")]);
    assert!(matches!((result, file), (Err(Error::Checksum { .. }), None)));
}

fn busy(status: &str) -> String {
    response(&format!("{status}\r\nretry-after: 0"), 0, "")
}

#[test]
fn a_busy_hub_is_asked_again() {
    let responses = vec![busy("429 Too Many Requests"), busy("502 Bad Gateway"), response("200 OK", 11, BODY)];
    assert_eq!(fetch("", responses).1.as_deref(), Some(BODY));
}

#[test]
fn a_refusal_that_lasts_names_its_status_and_keeps_what_was_fetched() {
    let (result, file, _) = fetch("hello", vec![busy("503 Service Unavailable"); 5]);
    assert!(result.unwrap_err().to_string().ends_with("the server answered 503 Service Unavailable"));
    assert_eq!(file.as_deref(), Some("hello"));
}
