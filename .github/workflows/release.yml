# Builds the packages for every platform, and tries each on its own system. A tag then also drafts a release with them. Nothing is published to npm.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binaries:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12's glibc is old enough for the desktops that are still supported.
          - { platform: linux-x64, runner: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: win32-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - name: Keep the line endings of the text that is compiled in
        if: runner.os == 'Windows'
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install the system packages
        if: runner.os == 'Linux'
        run: apt-get update && apt-get install -y --no-install-recommends cmake espeak-ng flite libasound2-dev libclang-dev
      - name: Install Rust
        if: runner.os != 'Linux'
        run: rustup toolchain install --profile minimal 1.95.0 && rustup default 1.95.0
      - name: Link the C runtime in, which a new PC lacks, and install the assembler for aws-lc
        if: runner.os == 'Windows'
        run: |
          choco install --no-progress nasm
          printf '%s\n' 'C:\Program Files\NASM' >>"$GITHUB_PATH"
          {
            echo 'RUSTFLAGS=-C target-feature=+crt-static'
            echo 'CMAKE_MSVC_RUNTIME_LIBRARY=MultiThreaded'
            echo 'CMAKE_POLICY_DEFAULT_CMP0091=NEW'
          } >>"$GITHUB_ENV"
      - name: Build
        run: |
          cargo build --locked --profile dist --workspace --exclude xtask --exclude guide-panel \
            --bin browser-guide --bin browser-guide-helper --bin mcp-server
          mkdir binaries
          suffix=
          if [ "$RUNNER_OS" = Windows ]; then suffix=.exe; fi
          cp target/dist/{browser-guide,browser-guide-helper,mcp-server}"$suffix" binaries
      - name: Sign, and see that the helper says why it wants the microphone
        if: runner.os == 'macOS'
        run: |
          codesign --force --sign - binaries/*
          otool -P binaries/browser-guide-helper | grep NSMicrophoneUsageDescription
      - name: See that the programs start
        run: binaries/browser-guide --version && binaries/mcp-server --version && binaries/browser-guide-helper </dev/null
      - name: See that whisper.cpp was optimised
        if: runner.os == 'Windows'
        run: grep -q '[-/]O2' target/dist/build/whisper-rs-sys-*/out/build/build.ninja
      - name: Run the native tests
        run: |
          binaries/browser-guide models pull
          cargo test --locked --release --workspace --exclude xtask --exclude guide-panel
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.platform }}
          path: binaries
          if-no-files-found: error

  packages:
    needs: binaries
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          pattern: "*-*"
          path: ${{ runner.temp }}/binaries
      - name: Let Chromium start its sandbox, for the test of the packages
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: ./dev package --binaries "$RUNNER_TEMP/binaries"
      - name: See that the tag names this version
        if: github.ref_type == 'tag'
        run: test -f "dist/packages/browser-guide-${GITHUB_REF_NAME#v}.tgz"
      - uses: actions/upload-artifact@v5
        with:
          name: packages
          path: dist/packages
          if-no-files-found: error

  installed:
    needs: packages
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: packages
          path: dist/packages
      - name: Run init, doctor and a question in the browser
        env:
          CHROME: ${{ runner.os == 'Windows' && 'C:/Program Files/Google/Chrome/Application/chrome.exe' || '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome' }}
        run: |
          npm ci --ignore-scripts
          node --import tsx --test --test-name-pattern 'installs with npx' e2e/package/package.test.js

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 0
      - run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          sudo apt-get update && sudo apt-get install -y --no-install-recommends espeak-ng pulseaudio pulseaudio-utils
          npm ci --ignore-scripts
      - run: CHROME=$(command -v google-chrome) node --import tsx --test e2e/package/source.test.js

  draft:
    needs: [installed, source]
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
