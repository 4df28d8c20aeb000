/** Generated pages. Each shape stresses another part of the probe or the core. */

const times = (count: number, part: (n: string) => string): string =>
  Array.from({ length: count }, (_, index) => part(String(index))).join("");

/** Each gives the body of a page with about this many elements. */
export const SHAPES: Record<string, (elements: number) => string> = {
  table: (elements) =>
    `<table><tr><th>Name<th>Account number<th>Total<th>Actions</tr>${times(
      elements / 8,
      (n) =>
        `<tr><td><a href="/c/${n}">Customer ${n}</a><td>4400${n}12<td>${n}.50<td><button>Edit</button><input></tr>`,
    )}</table>`,
  form: (elements) =>
    `<form>${times(
      elements / 5,
      (n) => `<div><label for="f${n}">Field ${n}</label><input id="f${n}">
        <b id="b${n}">Option ${n}</b><input type="checkbox" aria-labelledby="b${n}"></div>`,
    )}</form>`,
  prose: (elements) =>
    times(
      elements / 5,
      (n) => `<h2>Part ${n}</h2><p>The <em>token</em> of step ${n} is kept by <code>keep_${n}()</code>,
        as <a href="#p${n}">the next part</a> explains at some length.</p>`,
    ),
  "one list of links": (elements) => `<nav>${times(elements, (n) => `<a href="/${n}">Link ${n}</a> `)}</nav>`,
  "closed menus": (elements) =>
    times(
      elements / 10,
      (n) => `<div><button aria-haspopup="menu">Menu ${n}</button>
        <div role="menu" hidden>${times(7, (item) => `<div role="menuitem">Item ${item}</div>`)}</div></div>`,
    ),
  "shadow roots": (elements) =>
    times(
      elements / 5,
      (
        n,
      ) => `<x-card><template shadowrootmode="closed" shadowrootclonable><h3><slot></slot></h3><button>Open ${n}</button></template>
        <span>Card ${n}</span></x-card>`,
    ),
  // The depth grows tenfold with the page, up to 400 levels.
  "deep nesting": (elements) => {
    const depth = Math.min(400, Math.round(elements / 75));
    return times(
      elements / depth / 2,
      () => times(depth, (n) => `<div><button>Level ${n}</button>`) + "</div>".repeat(depth),
    );
  },
};
