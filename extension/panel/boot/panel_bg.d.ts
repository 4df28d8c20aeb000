/** The build writes `panel_bg.js`: wasm-bindgen's glue, one function for each import. */
export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
