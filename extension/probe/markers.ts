/** Whether a site asks that an element is not captured. */
namespace Markers {
  // The do-not-capture markers of session-replay tools: `.class`, `attribute` or `attribute=value`.
  // docs/privacy.md says whose each is.
  const BLOCK = setOf(`data-browser-guide-private .fs-exclude .fs-exclude-without-consent .fs-block .fs-hide .rr-block
    .sentry-block data-sentry-block .dd-privacy-hidden data-dd-privacy=hidden .ph-no-capture data-private .amp-block
    .mp-block .nr-block data-nr-block .highlight-block data-openreplay-hidden .mf-excluded .smartlook-hide
    data-sl=exclude`);
  const MASK = setOf(`.fs-mask .fs-mask-without-consent .data-hj-suppress data-hj-suppress data-hj-masked .rr-mask
    .sentry-mask data-sentry-mask .dd-privacy-mask data-dd-privacy=mask .ph-mask data-clarity-mask=true .amp-mask
    .mp-mask .nr-mask data-nr-mask .highlight-mask data-openreplay-obscured .mf-masked data-sl=mask data-cs-mask
    data-heap-redact-text data-matomo-mask .inspectlet-sensitive`);
  const UNMASK = setOf(`.fs-unmask .sentry-unmask data-sentry-unmask .dd-privacy-allow data-dd-privacy=allow
    data-clarity-unmask=true .amp-unmask .nr-unmask data-nr-unmask data-sl=unmask`);

  function setOf(words: string): Set<string> {
    return new Set(words.split(/\s+/));
  }

  /** Its classes and data attributes, written as in the lists of markers. One long selector would be slower. */
  function marksOf(element: Element): string[] {
    const marks: string[] = [];
    for (const name of Dom.attributeNames(element)) {
      if (name === "class") {
        for (const word of (Dom.attribute(element, name) ?? "").split(/\s+/)) marks.push(`.${word}`);
      } else if (name.startsWith("data-")) {
        marks.push(name, `${name}=${(Dom.attribute(element, name) ?? "").slice(0, 10).toLowerCase()}`);
      }
    }
    return marks;
  }

  /** What the site's own marker on this element asks for. The strictest one wins. */
  export function privacy(element: Element): "block" | "mask" | "unmask" | undefined {
    const marks = marksOf(element);
    if (marks.some((mark) => BLOCK.has(mark))) return "block";
    if (marks.some((mark) => MASK.has(mark))) return "mask";
    return marks.some((mark) => UNMASK.has(mark)) ? "unmask" : undefined;
  }
}
