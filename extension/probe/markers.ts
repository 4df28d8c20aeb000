/** Whether a site asks that an element is not captured. */
namespace Markers {
  // The do-not-capture markers of session-replay tools: `.class`, `attribute` or `attribute=value`.
  // docs/site-authors.md says whose each is.
  const BLOCK = `data-browser-guide-private .fs-exclude .fs-exclude-without-consent .fs-block .fs-hide .rr-block
    .sentry-block data-sentry-block .dd-privacy-hidden data-dd-privacy=hidden .ph-no-capture data-private .amp-block
    .mp-block .nr-block data-nr-block .highlight-block data-openreplay-hidden .mf-excluded .smartlook-hide
    data-sl=exclude`;
  const MASK = `.fs-mask .fs-mask-without-consent .data-hj-suppress data-hj-suppress data-hj-masked .rr-mask
    .sentry-mask data-sentry-mask .dd-privacy-mask data-dd-privacy=mask .dd-privacy-mask-unless-allowlisted
    data-dd-privacy=mask-unless-allowlisted .ph-mask data-clarity-mask .amp-mask
    .mp-mask .nr-mask data-nr-mask .highlight-mask data-openreplay-obscured .mf-masked data-sl=mask data-cs-mask
    data-heap-redact-text data-matomo-mask .inspectlet-sensitive`;
  const UNMASK = `.fs-unmask .sentry-unmask data-sentry-unmask .dd-privacy-allow data-dd-privacy=allow
    data-clarity-unmask=true .amp-unmask .nr-unmask data-nr-unmask data-sl=unmask`;

  export type Request = "block" | "mask" | "unmask";

  const OF_CLASS = new Map<string, Request>();
  const OF_ATTRIBUTE = new Map<string, Request>();
  /** The attributes that are markers only with some values. No other attribute's value is read. */
  const VALUED = new Set<string>();

  function learn(marks: string, request: Request): void {
    for (const mark of marks.split(/\s+/)) {
      if (mark.startsWith(".")) OF_CLASS.set(mark.slice(1), request);
      else OF_ATTRIBUTE.set(mark, request);
      if (mark.includes("=")) VALUED.add(mark.slice(0, mark.indexOf("=")));
    }
  }
  learn(BLOCK, "block");
  learn(MASK, "mask");
  learn(UNMASK, "unmask");

  /** Most elements have no class with a marker in it, and one search tells that sooner than a split. */
  const ANY_CLASS = new RegExp(Array.from(OF_CLASS.keys()).join("|"));

  function stricter(one: Request | undefined, other: Request | undefined): Request | undefined {
    if (one === "block" || other === "block") return "block";
    return one === "mask" || other === "mask" ? "mask" : (one ?? other);
  }

  /** What the site's own markers on this element ask for. The strictest one wins. */
  export function privacy(element: Element, names: string[], classes: string): Request | undefined {
    let request: Request | undefined;
    if (classes !== "" && ANY_CLASS.test(classes)) {
      for (const word of classes.split(/\s+/)) request = stricter(request, OF_CLASS.get(word));
    }
    for (const name of names) {
      const mark = VALUED.has(name) ? `${name}=${(Dom.attribute(element, name) ?? "").toLowerCase()}` : name;
      request = stricter(request, OF_ATTRIBUTE.get(mark));
    }
    return request;
  }
}
