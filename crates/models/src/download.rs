//! One file from the Hugging Face Hub, with resume and an integrity check.

use std::fs::{self, OpenOptions};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use reqwest::StatusCode;
use reqwest::blocking::{Client, RequestBuilder, Response};
use reqwest::header::{RANGE, RETRY_AFTER};

use crate::{Artifact, Error};

const STALL_SECONDS: u64 = 30;
const RETRIES: u32 = 4;
/// If the Hub asks for a longer one, the download stops and says so.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub struct Hub {
    endpoint: String,
    client: Client,
}

impl Hub {
    /// Honours the variables of the Hub's own clients: `HF_ENDPOINT` and `HF_HUB_DOWNLOAD_TIMEOUT`.
    pub fn from_environment() -> Result<Self, Error> {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let stall = variable("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|seconds| seconds.parse().ok());
        let endpoint = variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned());
        Self::new(&endpoint, Duration::from_secs(stall.unwrap_or(STALL_SECONDS)))
    }

    /// `stall` is how long the server may say nothing.
    pub fn new(endpoint: &str, stall: Duration) -> Result<Self, Error> {
        let builder = Client::builder().user_agent(concat!("browser-guide/", env!("CARGO_PKG_VERSION"))).timeout(stall);
        let client = builder.build().map_err(|error| network(endpoint, &error))?;
        Ok(Self { endpoint: endpoint.trim_end_matches('/').to_owned(), client })
    }

    /// A broken connection is taken up again for as long as each attempt gets further.
    pub fn fetch(&self, path: &str, artifact: &Artifact, to: &Path, report: &mut dyn FnMut(u64)) -> Result<(), Error> {
        let url = format!("{}/{path}", self.endpoint);
        let length = || to.metadata().map_or(0, |metadata| metadata.len());
        while length() < artifact.size {
            let before = length();
            let attempt = self.append(&url, before, artifact.size, to, report);
            if length() <= before {
                attempt?;
                return Err(Error::Network { url, cause: "the file ended early".to_owned() });
            }
        }
        report(artifact.size);
        if artifact.is_at(to) {
            return Ok(());
        }
        fs::remove_file(to).map_err(Error::disk(to))?;
        Err(Error::Checksum { name: artifact.name })
    }

    fn append(&self, url: &str, have: u64, size: u64, to: &Path, report: &mut dyn FnMut(u64)) -> Result<(), Error> {
        let request = || {
            let request = self.client.get(url);
            if have > 0 { request.header(RANGE, format!("bytes={have}-")) } else { request }
        };
        let response = send_patiently(request).map_err(|error| network(url, &error))?;
        let mut written = match response.status() {
            StatusCode::PARTIAL_CONTENT => have,
            // A server may ignore the range and start from the top.
            StatusCode::OK => 0,
            status => {
                return Err(Error::Network { url: url.to_owned(), cause: format!("the server answered {status}") });
            }
        };
        // Windows cannot cut short a file that is open for appending.
        let mut file = OpenOptions::new().create(true).write(true).truncate(false).open(to).map_err(Error::disk(to))?;
        file.set_len(written).and_then(|()| file.seek(SeekFrom::End(0))).map_err(Error::disk(to))?;
        let mut body = response.take(size - written);
        let mut buffer = vec![0; 1 << 16];
        loop {
            let count = body.read(&mut buffer).map_err(|error| network(url, &error))?;
            if count == 0 {
                return Ok(());
            }
            file.write_all(&buffer[..count]).map_err(Error::disk(to))?;
            written += count as u64;
            report(written);
        }
    }
}

/// The Hub answers 429 and 5xx in normal use.
fn send_patiently(request: impl Fn() -> RequestBuilder) -> reqwest::Result<Response> {
    for attempt in 0..RETRIES {
        let response = request().send()?;
        let is_busy = response.status() == StatusCode::TOO_MANY_REQUESTS || response.status().is_server_error();
        let asked = response.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok());
        match Duration::from_secs(asked.unwrap_or(1 << attempt)) {
            pause if is_busy && pause <= LONGEST_PAUSE => std::thread::sleep(pause),
            _ => return Ok(response),
        }
    }
    request().send()
}

/// The innermost cause is the one that says what happened, such as "connection refused".
fn network(url: &str, error: &(dyn std::error::Error + 'static)) -> Error {
    let root = std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
    Error::Network { url: url.to_owned(), cause: root.to_string() }
}
