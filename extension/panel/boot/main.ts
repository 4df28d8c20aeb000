/** Starts the panel's Wasm, in place of wasm-bindgen's own loader. */

import * as bridge from "./bridge.js";
import { harden } from "./harden.js";
import * as glue from "./panel_bg.js";

const module = fetch("/panel/panel_bg.wasm");
harden();
const imports = { "./panel_bg.js": glue, "./bridge.js": bridge };
const { instance } = await WebAssembly.instantiateStreaming(module, imports);
glue.__wbg_set_wasm(instance.exports);
(instance.exports.__wbindgen_start as () => void)();
