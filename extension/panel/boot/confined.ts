/**
 * Stands between the panel's Wasm and those of its imports that take a name as a string. Left open,
 * they would lead from `window` to `chrome`, or make a frame, a refresh or a link to anywhere.
 * The build points wasm-bindgen's glue here, and the guard checks that it does.
 */

declare const trustedTypes: {
  createPolicy(name: string, rules: { createHTML(html: string): string }): { createHTML(html: string): string };
};

/** Leptos keeps an element's handler for an event under `$$$` and the event's name. */
const READ = /^(\$\$\$\w+|checked|disabled|queueMicrotask|value)$/;
const WRITTEN = /^(\$\$\$\w+|checked|disabled|open|selected|value)$/;
const ELEMENTS = oneOf(`
  a br button code dd details div dl dt em fieldset footer form g h1 h2 h3 header hr img input kbd label legend li main mark nav
  ol optgroup option p path pre progress section select small span strong summary svg textarea ul`);
const ATTRIBUTES = oneOf(`
  aria-[a-z]+ data-[a-z-]+ accept alt autocomplete autofocus checked class d dir disabled for height hidden id label lang max
  maxlength min name open placeholder readonly rel required role rows selected spellcheck style tabindex target title
  type value viewBox width`);
/** The attributes that hold an address, and all that each may be. */
const ADDRESSES = new Map([
  ["download", /^[^/\\]+\.(json|md|txt|spec\.[jt]s)$/],
  ["src", /^((\.\.)?\/icons\/[\w.]+$|data:image\/(jpeg|png);base64,)/],
  [
    "href",
    /^(https:\/\/code\.claude\.com\/docs\/en\/legal-and-compliance$|(practice|welcome)\.html$|data:text\/plain;charset=utf-8,)/,
  ],
]);

/** The CSP allows this one Trusted Types policy, so no other code can parse markup. */
const markup = trustedTypes.createPolicy("confined", { createHTML: (html) => html });

function oneOf(names: string): RegExp {
  return new RegExp(`^(${names.trim().split(/\s+/).join("|")})$`);
}

function refuse(what: string): never {
  const error = new Error(`The panel may not use ${what}. confined.ts lists what it may.`);
  // Leptos drops most errors without a word.
  console.error(error.message);
  throw error;
}

/** Anything but a string could turn into another name once it has been checked. */
function permitted(names: RegExp, name: unknown): string {
  return typeof name === "string" && names.test(name) ? name : refuse(`"${String(name)}"`);
}

export function get(target: object, key: unknown): unknown {
  return Reflect.get(target, permitted(READ, key));
}

export function set(target: object, key: unknown, value: unknown): boolean {
  return Reflect.set(target, permitted(WRITTEN, key), value);
}

export function deleteProperty(target: object, key: unknown): boolean {
  return Reflect.deleteProperty(target, permitted(WRITTEN, key));
}

/** A template is not in `ELEMENTS`, since inside markup it would hide its content from the check. */
export function createElement(page: Document, tag: string): Element {
  return page.createElement(tag === "template" ? tag : permitted(ELEMENTS, tag));
}

export function createElementNS(page: Document, namespace: string | null, tag: string): Element {
  return page.createElementNS(namespace, permitted(ELEMENTS, tag));
}

function checkAttribute(name: string, value: string): void {
  const addresses = ADDRESSES.get(name);
  if (!addresses) permitted(ATTRIBUTES, name);
  else if (!addresses.test(value)) refuse(`that address in "${name}"`);
}

export function setAttribute(element: Element, name: string, value: string): void {
  checkAttribute(name, value);
  element.setAttribute(name, value);
}

/** It goes through prototypes, since a form's fields can shadow the form's own members. */
function checkMarkup(root: Element | DocumentFragment): void {
  for (const element of root.querySelectorAll("*")) {
    permitted(ELEMENTS, Reflect.get(Element.prototype, "localName", element));
    for (const name of Element.prototype.getAttributeNames.call(element)) {
      checkAttribute(name, Element.prototype.getAttribute.call(element, name) ?? "");
    }
  }
}

/** Markup is parsed outside the page, where it does nothing, and what the parser made is checked. */
export function setInnerHTML(element: Element, html: string): void {
  if (element.isConnected || element instanceof HTMLFormElement) refuse("markup there");
  element.innerHTML = markup.createHTML(html);
  const root = element instanceof HTMLTemplateElement ? element.content : element;
  try {
    checkMarkup(root);
  } catch (error) {
    root.replaceChildren();
    throw error;
  }
}
