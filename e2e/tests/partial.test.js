import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { changeAndCompare, compareAfter } from "../bench/support/partial.ts";
import { useGuide } from "../support/fixture.js";
import { APPS, useGallery } from "../support/gallery.js";

const many = (count, make) => Array.from({ length: count }, (_, number) => make(number)).join("");

/** Large enough for elements to share their styles, with each kind of rule that tells alike ones apart. */
const CATALOGUE = `<style>
  table { border-collapse: collapse } td { border: 1px solid } tr:nth-child(7n) a { visibility: hidden }
  tr:hover i { opacity: 1 } i { opacity: 0 } a[href$="5"] { color: white } #part-40 { cursor: pointer }
  h2 + p { text-transform: uppercase } section:has(> :checked) p { display: none } aside { float: right; width: 30% }
  li { &:last-child b::after { content: " and last" } } [data-state=open] { font-size: 0 }
  </style><aside>Beside</aside>
  ${many(
    12,
    (n) => `<section><input type=checkbox><h2>Group ${n}</h2><p>Words <a href=#${n}>here</a></p><p>More</p>
    <ul>${many(3, (item) => `<li><b>Item ${item}</b>`)}</ul></section>`,
  )}
  <table>${many(700, (n) => `<tr id=part-${n}><td>Part ${n}<td><a href=/p/${n}>Open</a><td><i title=Edit>e</i>`)}</table>`;

/** Each changes `#a`, and by that the look or the place of something else. */
const FAR_EFFECTS = [
  [
    `<style>b:dir(rtl) { visibility: hidden }</style><div dir=auto><i id=a>abc</i><p><b>Note`,
    `a.firstChild.data = "שלום"`,
  ],
  [`<style>:default { visibility: hidden }</style><form><p><button id=a>A</button><p><button>B`, `a.remove()`],
  [
    `<style>button { opacity: 0 } div:has(.x:hover) button { opacity: 1 }</style><h1>T</h1><div><p id=a>Row<p><button>Edit`,
    `a.className = "x"`,
  ],
  [
    `<style>li { list-style: inside decimal } button { position: absolute; right: 0 } li { position: relative }</style>
    <ol id=a start=9><li><a href=/a>One</a><button>x</button></ol>`,
    `a.prepend(document.createElement("li"))`,
  ],
  [`<fieldset disabled><legend id=a>A</legend><legend><button>B`, `a.remove()`],
];

describe("a partial reading equals a full one", () => {
  const fixture = useGuide();
  const gallery = useGallery();

  async function compare(page, seed, length) {
    await fixture.guide.share(page);
    const steps = await changeAndCompare(fixture.guide, page, seed, length);
    assert.equal(steps.at(-1).difference, null, steps.at(-1).changes.join("\n"));
    return steps.filter(({ read, of }) => read < of / 3).length;
  }

  test("in each app of the gallery", async () => {
    let partial = 0;
    for (const [seed, app] of APPS.entries()) {
      const page = await fixture.open(gallery.url(app));
      await app.ready(page);
      partial += await compare(page, seed, 25);
    }
    // Counted together, since one library's style rules may reach everywhere.
    assert.ok(partial > 10 * APPS.length, `only ${partial} readings were partial`);
  });

  test("after a change that reaches other elements", async () => {
    for (const [html, change] of FAR_EFFECTS) {
      const { page } = await fixture.share(html);
      assert.equal((await compareAfter(fixture.guide, page, change)).difference, null, html);
    }
  });

  test("on a large page", async () => {
    assert.ok((await compare(await fixture.open(fixture.host(CATALOGUE)), 1, 12)) > 0, "no reading was partial");
  });
});
