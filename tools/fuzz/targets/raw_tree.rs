#![no_main]

#[path = "../bodies/raw_tree.rs"]
mod body;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| body::check(bytes));
