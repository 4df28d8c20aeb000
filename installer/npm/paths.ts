/** Where the repository and its build are. */

import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const EXTENSION = path.join(ROOT, "dist/extension");
export const BIN = path.join(ROOT, "dist/bin");
