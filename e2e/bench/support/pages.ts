/** The folder of pages that a benchmark is given. */

import fs from "node:fs";

import { refuse } from "./report.ts";

export const VIEWPORT = { width: 1280, height: 800 };

export function pagesIn(folder: string | undefined, usage: string): { folder: string; files: string[] } {
  if (!folder) refuse("no folder of pages was named", usage);
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) refuse(`${folder} is not a folder`, usage);
  const files = fs.readdirSync(folder).filter((file) => /\.html?$/i.test(file));
  if (files.length === 0) refuse(`${folder} holds no .html file`, usage);
  return { folder, files: files.sort() };
}

/** Run in a page: the browser has drawn it, so its layout is no part of what is timed next. */
export const SETTLE = `document.fonts.ready.then(() =>
  new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 100)))))`;

/** Run in a page: a change that nobody sees and that alters the raw tree, so that no cache may answer. */
export const DISTURB = `document.documentElement.setAttribute("name", String(performance.now()))`;
