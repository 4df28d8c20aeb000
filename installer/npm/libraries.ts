/** Refuses a Linux binary that needs a library which a desktop may lack. */

import { execFileSync } from "node:child_process";

/** The C and C++ runtimes, and ALSA, which Chrome itself needs. */
const ON_EVERY_DESKTOP = /^(ld-linux-[\w-]+|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|asound))\.so\.\d+$/;
/** That of Ubuntu 22.04. A binary needs the glibc of the system that it was built on, or an older one. */
const OLDEST_GLIBC_MINOR = 35;

/** Gives a warning for a binary that is sound but only fit for systems as new as this one. */
export function checkLibraries(binary: string): string | undefined {
  const env = { ...process.env, LC_ALL: "C" };
  const report = execFileSync("readelf", ["--dynamic", "--version-info", binary], { env, encoding: "utf8" });
  const all = (pattern: RegExp): string[] => [...report.matchAll(pattern)].map(([, found = ""]) => found);
  const rare = all(/\(NEEDED\).*\[(.+)\]/g).filter((library) => !ON_EVERY_DESKTOP.test(library));
  if (rare.length > 0) throw new Error(`${binary} needs ${rare.join(", ")}, which a desktop may lack. Link it in.`);
  const minor = Math.max(...all(/Name: GLIBC_2\.(\d+)/g).map(Number));
  if (minor <= OLDEST_GLIBC_MINOR) return undefined;
  return `${binary} needs glibc 2.${String(minor)}. Build a release on Debian 12, so that older systems can run it.`;
}
