#!/bin/sh
# Fits everything in Find, Ask and journeys again: the adapter, the word vectors, and then the weights of the signals.
# With --signals it fits only the last, in five minutes. It needs Debian, micromamba and the embedding model.
set -eu
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}
lab=$target/release/find-lab
work=$target/train

# With the packages that ./dev names, so that no dependency is compiled again.
build() { cargo build --locked --release --workspace --exclude xtask --exclude guide-panel --bin find-lab; }

# A failed fit must leave the old table.
write() { file=$1 && shift && table=$("$lab" "$@") && echo "$table" >"$file"; }

if [ "${1:-}" != --signals ]; then
  [ -f "$work/words.txt" ] || lab/train/fetch.sh "$work"
  "$work/python/bin/python" -B lab/train/adapter.py "$work"
  build
  "$work/python/bin/python" -B lab/train/words.py "$work" "$lab"
fi
[ -d "$target/ask/trees" ] || ./dev bench ask --save-only
build
write crates/find/src/weights.tsv fit lab/questions/fit/*.txt
write crates/find/src/explain/weights.tsv fit-ask lab/ask/fit/real.txt "$target/ask/trees"
# A journey weighs Find's own judgement, so that must be the new one.
build
write crates/find/src/journey/weights.tsv fit-legs lab/goals/fit/*.txt
