#!/bin/sh
# Fits every weight of Find again from lab/questions/fit/. It needs the embedding model.
set -eu
cd "$(dirname "$0")/.."
# With the packages that ./dev names, so that no dependency is compiled again.
cargo build --locked --release --workspace --exclude xtask --exclude guide-panel --bin find-lab
weights=$("${CARGO_TARGET_DIR:-target}/release/find-lab" fit lab/questions/fit/*.txt)
echo "$weights" >crates/find/src/weights.tsv
