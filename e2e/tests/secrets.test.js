import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";

import { ROOT } from "../harness/paths.ts";
import { useGuide } from "../support/fixture.js";

const source = fs.readFileSync(path.join(ROOT, "crates/page/tests/page/secret_pages.html"), "utf8");
// The other pages need no browser, and core's tests read them.
const pages = [...source.matchAll(/^<!-- (.*) \(layout\) -->\n([^]*?)(?=^<!-- |(?![^]))/gm)];
assert.ok(pages.length >= 10, "the pages that need a layout were not found");

const words = (text) => text.match(/[\p{L}\p{N}]{3,}/gu) ?? [];

describe("secrets that only the layout ties to their label", () => {
  const fixture = useGuide();

  for (const [, name, markup] of pages) {
    test(name, async () => {
      const { panel } = await fixture.share(markup.replace(/[«»]/g, ""));
      const snapshot = await panel.preview();
      const rest = markup.replace(/«.*?»/g, " ");
      const secrets = words(markup.match(/«.*?»/g)?.join(" ") ?? "");
      const leaked = secrets.filter((word) => snapshot.includes(word) && !rest.includes(word));
      const lost = words(rest.replace(/<style>.*?<\/style>|<[^>]*>/g, " ")).filter((word) => !snapshot.includes(word));
      assert.deepEqual({ leaked, lost }, { leaked: [], lost: [] });
    });
  }
});
