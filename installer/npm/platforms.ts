/** The systems that a release can be built for, by Node's names for them, with Rust's. */
export const TARGETS: Record<string, string | undefined> = {
  "linux-x64": "x86_64-unknown-linux-gnu",
  "linux-arm64": "aarch64-unknown-linux-gnu",
  "darwin-x64": "x86_64-apple-darwin",
  "darwin-arm64": "aarch64-apple-darwin",
  "win32-x64": "x86_64-pc-windows-msvc",
};

/** Each is the name of a crate and of its binary. */
export const PROGRAMS = ["browser-guide", "browser-guide-helper", "mcp-server"];
