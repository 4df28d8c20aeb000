#!/bin/sh
# Type-checks and lints all native Rust for macOS and Windows, from any system. Nothing is linked, so no C needs compiling:
# the build scripts get tools that only make empty files.
set -eu
cd "$(dirname "$0")/../.."
stubs=$PWD/tools/platforms
fail() { echo "error: $1" >&2 && exit 1; }
uses() { cargo tree --locked --quiet -p browser-guide-helper --target "$1" --edges features | grep -q "$2"; }

for target in aarch64-apple-darwin x86_64-pc-windows-msvc; do
  rustup target add "$target"
  name=$(echo "$target" | tr - _)
  env "CC_$name=$stubs/tool.sh" "CXX_$name=$stubs/tool.sh" "AR_$name=$stubs/tool.sh" "CMAKE_$name=true" \
    "BINDGEN_EXTRA_CLANG_ARGS_$name=-ffreestanding -I$stubs/include" SDKROOT="$stubs" DOCS_RS=1 AWS_LC_SYS_PREBUILT_NASM=1 \
    cargo clippy --locked --target "$target" --all-targets -p browser-guide -p browser-guide-helper -p mcp-server \
    -p guide-paths -p guide-speech -p guide-store -- -D warnings
  uses "$target" 'reqwest feature "system-proxy"' || fail "on $target, the system's proxy would be ignored"
done
uses aarch64-apple-darwin 'feature "metal"' || fail "Apple silicon would not use Metal"
! uses x86_64-apple-darwin 'feature "metal"' || fail "an Intel Mac would use Metal, which gives wrong results there"
echo "macOS and Windows pass."
