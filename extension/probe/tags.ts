/** What an element's tag alone says about how to read it. */
namespace Tags {
  const SKIPPED = new Set(["head", "link", "meta", "noscript", "script", "style", "template"]);
  const SEALED = new Set(["audio", "canvas", "datalist", "input", "select", "textarea", "video"]);
  const FIELDS = new Set(["input", "select", "textarea"]);
  const FRAMES = new Set(["embed", "fencedframe", "frame", "iframe", "object"]);
  const SHAPES = new Set(["circle", "ellipse", "line", "path", "polygon", "polyline", "rect"]);
  const NEVER_DRAWN = new Set(["datalist", "defs", "desc", "metadata", "symbol", "title"]);
  const SHADOW_HOSTS = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;
  const MOST_KEPT = 1000;

  export interface Kind {
    readonly isSkipped: boolean;
    /** What is inside was typed or chosen, or is a fallback that nobody sees. */
    readonly isSealed: boolean;
    /** A marker on it is about its value, so its own label is still read. */
    readonly isField: boolean;
    readonly isControl: boolean;
    readonly isFrame: boolean;
    readonly isShape: boolean;
    readonly isNeverDrawn: boolean;
    readonly mayHostShadow: boolean;
    readonly mayHaveEditContext: boolean;
  }

  const kinds = new Map<string, Kind>();

  export function kindOf(tag: string): Kind {
    return kinds.get(tag) ?? learn(tag);
  }

  function learn(tag: string): Kind {
    const mayHostShadow = SHADOW_HOSTS.test(tag);
    const kind = {
      isSkipped: SKIPPED.has(tag),
      isSealed: SEALED.has(tag),
      isField: FIELDS.has(tag),
      isControl: FIELDS.has(tag) || tag === "button",
      isFrame: FRAMES.has(tag),
      isShape: SHAPES.has(tag),
      isNeverDrawn: NEVER_DRAWN.has(tag),
      mayHostShadow,
      mayHaveEditContext: mayHostShadow || tag === "canvas",
    };
    if (kinds.size < MOST_KEPT) kinds.set(tag, kind);
    return kind;
  }
}
