# shellcheck shell=bash disable=SC2034
# Sourced by ./dev: finds or installs system packages, Rust and npm packages.

# Each entry is a Debian package, then the test that shows it is there on any system.
BUILD_NEEDS=(
  "build-essential has c++ && has make"
  "cmake has cmake"
  "pkg-config has pkg-config"
  "libclang-dev has_libclang"
  "libasound2-dev ! is_linux || pkg-config --exists alsa"
  "curl has curl"
  "ca-certificates ! has apt-get || test -s /etc/ssl/certs/ca-certificates.crt"
  "nodejs has node"
  "npm has npm"
)
DEMO_NEEDS=(
  "chromium has \"\${CHROME:-chromium}\" || has chromium-browser"
  "fonts-dejavu-core ! has apt-get || test -d /usr/share/fonts/truetype"
  "espeak-ng ! is_linux || has espeak-ng"
)
# For the virtual microphone. On a PipeWire desktop, `unpack_pulseaudio` provides the server.
AUDIO_NEEDS=(
  "pulseaudio has pulseaudio || uses_pipewire"
  "pulseaudio-utils has paplay"
)
# Natural voices, and a decoder for the recordings of human speech.
VOICE_BENCH_NEEDS=(
  "flite has flite"
  "ffmpeg has ffmpeg"
)
TEST_NEEDS=(
  "flite has flite"
  "qemu-user has qemu-x86_64 || [ \"\$(uname -m)\" != x86_64 ]"
  "xvfb has Xvfb"
  "xdotool has xdotool"
  "python3-venv python3 -c 'import ensurepip'"
)
SERVER_NEEDS=(
  "iproute2 has ip"
  "util-linux has nsenter"
  "openssl has openssl"
)
RUST_MINOR=95
# conda-forge has no Wasm target for 1.95.
CONDA_RUST=1.96.0
TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/browser-guide-dev"

has() { command -v "$1" >/dev/null; }
is_linux() { [ "$(uname)" = Linux ]; }
say() { echo "==> $*" >&2; }
fail() { printf 'error: %s\n\nhint: %s\n' "$1" "$2" >&2 && exit 1; }

has_libclang() {
  ! is_linux || [ -n "${LIBCLANG_PATH:-}" ] || compgen -G '/usr/lib/llvm-*/lib/libclang.so' >/dev/null ||
    compgen -G '/usr/lib*/libclang.so*' >/dev/null
}

uses_pipewire() { dpkg-query -W -f '${db:Status-Status}\n' pipewire-alsa pipewire-audio 2>/dev/null | grep -x installed >/dev/null; }

apt_get() {
  local as_root=()
  if [ "$(id -u)" != 0 ]; then
    has sudo || fail "system packages are missing" "as root, run: apt-get $*"
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update
  # Nothing of the user's is ever removed to make room.
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -y --no-remove --no-install-recommends "$@"
}

need_system() {
  local entry missing=()
  for entry in "$@"; do
    eval "${entry#* }" 2>/dev/null || missing+=("${entry%% *}")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  has apt-get || fail "these are missing (by their Debian names): ${missing[*]}" \
    "install them with your package manager and run this again; CHROME names a Chromium that is not on the PATH"
  say "Installing system packages: ${missing[*]}"
  apt_get install "${missing[@]}"
}

# Installing PulseAudio would remove a desktop's PipeWire, so its files are only unpacked.
unpack_pulseaudio() {
  local folder="$TOOLS/pulseaudio"
  if [ ! -x "$folder/pulseaudio" ]; then
    say "Unpacking PulseAudio in $folder, and installing the libraries that it needs"
    rm -rf "$folder" && mkdir -p "$folder"
    apt_get install pulseaudio-utils
    (cd "$folder" && apt-get download pulseaudio && dpkg-deb --extract ./*.deb files)
    apt_get satisfy "$(dpkg-deb --field "$folder"/*.deb Depends)"
    local modules core
    modules=$(dirname "$(find "$folder/files" -name module-null-sink.so)")
    core=$(dirname "$(find "$folder/files" -name 'libpulsecore-*.so')")
    printf '#!/bin/sh\nLD_LIBRARY_PATH="%s:%s" exec "%s" -p "%s" "$@"\n' \
      "$core" "$modules" "$folder/files/usr/bin/pulseaudio" "$modules" >"$folder/pulseaudio"
    chmod +x "$folder/pulseaudio"
  fi
  export PATH="$folder:$PATH"
}

need_virtual_audio() {
  need_system "${AUDIO_NEEDS[@]}"
  has pulseaudio || unpack_pulseaudio
}

rust_is_recent() { has rustc && [ "$(rustc --version 2>/dev/null | cut -d. -f2)" -ge $RUST_MINOR ] 2>/dev/null; }

rust_is_ready() {
  rust_is_recent && [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ] &&
    cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1
}

rust_from_rustup() {
  if ! has rustup; then
    say "Installing rustup in ~/.cargo, leaving your shell's settings alone"
    curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none || return
  fi
  if ! rust_is_recent; then
    export RUSTUP_TOOLCHAIN=1.$RUST_MINOR.0
    rust_is_ready && return
    say "Installing Rust $RUSTUP_TOOLCHAIN with rustup"
    rustup toolchain install --profile minimal "$RUSTUP_TOOLCHAIN" || return
  fi
  say "Installing the Wasm target, clippy and rustfmt with rustup"
  rustup target add wasm32-unknown-unknown && rustup component add clippy rustfmt
}

rust_from_conda() {
  has micromamba || return
  say "Installing Rust $CONDA_RUST with its Wasm target from conda-forge in $TOOLS/rust"
  micromamba create -y -p "$TOOLS/rust" -c conda-forge "rust=$CONDA_RUST" "rust-std-wasm32-unknown-unknown=$CONDA_RUST"
}

use_conda_rust() {
  # Only Rust's own commands: the C compiler that comes with them must not replace the system's.
  mkdir -p "$TOOLS/bin"
  ln -sf "$TOOLS"/rust/bin/{cargo,cargo-clippy,cargo-fmt,clippy-driver,rustc,rustdoc,rustfmt} "$TOOLS/bin"
  export PATH="$TOOLS/bin:$PATH"
}

need_rust() {
  # Otherwise a mere look at the version would download a toolchain, unannounced.
  export RUSTUP_AUTO_INSTALL=0
  export PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
  rust_is_ready && return
  if [ ! -x "$TOOLS/rust/bin/rustc" ]; then
    rust_from_rustup && rust_is_ready && return
    rust_from_conda || fail "could not install Rust 1.$RUST_MINOR or later with the wasm32-unknown-unknown target" \
      "install it from https://rustup.rs and run this again"
  fi
  use_conda_rust
  rust_is_ready || fail "the Rust in $TOOLS/rust does not work" "delete that folder and run this again"
}

need_npm_packages() {
  local stamp="$1/node_modules/.installed-lock.json"
  cmp -s "$1/package-lock.json" "$stamp" && return
  node -e 'const [major, minor] = process.versions.node.split("."); process.exit(major * 100 + +minor >= 1819 ? 0 : 1)' ||
    fail "Node.js $(node --version) is too old" "install 18.19 or later"
  say "Installing npm packages in $1/node_modules/"
  (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund)
  cp "$1/package-lock.json" "$stamp"
}

# The component libraries of the gallery. The lints read their types, and the tests run them.
need_gallery_packages() { need_npm_packages "$1/e2e/gallery"; }

need_python_folder() {
  local wanted=$1 folder=$2
  cmp -s "$wanted" "$folder/installed.txt" && return
  say "Installing Python packages for the tests in $folder"
  python3 -m venv --clear "$folder"
  "$folder/bin/pip" install --disable-pip-version-check --progress-bar off --no-deps --requirement "$wanted"
  cp "$wanted" "$folder/installed.txt"
}

# The far end of the WebRTC tests, and the vendors' SDKs that check our stand-ins.
need_python_packages() { need_python_folder "$1/e2e/standins/requirements.txt" "$1/target/python"; }

need_speech_to_speech() { need_python_folder "$1/e2e/servers/requirements.txt" "$1/target/speech-to-speech"; }

# A real text server, and a model that is just large enough to call a tool.
need_llama() {
  local folder="$1/target/llama"
  local model=HuggingFaceTB/SmolLM2-135M-Instruct/resolve/12fd25f77366fa6b3b4b768ec3050bf629380bac
  [ -f "$folder/model.gguf" ] && return
  say "Installing llama.cpp and a small model for the tests in target/llama/"
  has micromamba || fail "the tests get llama.cpp from conda-forge" "install micromamba, and run this again"
  micromamba create -q -y -p "$folder" -c conda-forge 'llama.cpp=9222=cpu*'
  curl -fsSL --retry 4 --output-dir "$folder" --remote-name-all \
    "${HF_ENDPOINT:-https://huggingface.co}/$model/{config.json,tokenizer.json,tokenizer_config.json,model.safetensors}"
  "$1/target/python/bin/python" "$1/e2e/support/to_gguf.py" "$folder" "$folder/partial.gguf"
  mv "$folder/partial.gguf" "$folder/model.gguf"
}
