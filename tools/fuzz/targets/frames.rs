#![no_main]

#[path = "../bodies/frames.rs"]
mod body;
#[expect(dead_code, reason = "standard input is not fuzzed")]
#[path = "../../../helper/src/frames.rs"]
mod frames;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| body::check(bytes));
