/** What an element's tag alone says about how to read it. */
namespace Tags {
  const SKIPPED = new Set(["head", "link", "meta", "noscript", "script", "style", "template"]);
  const SEALED = new Set(["audio", "canvas", "datalist", "input", "select", "textarea", "video"]);
  const FIELDS = new Set(["input", "select", "textarea"]);
  const FRAMES = new Set(["embed", "fencedframe", "frame", "iframe", "object"]);
  const SHAPES = new Set(["circle", "ellipse", "line", "path", "polygon", "polyline", "rect"]);
  const NEVER_DRAWN = new Set(["datalist", "defs", "desc", "metadata", "symbol", "title"]);
  const SHADOW_HOSTS = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;
  const PRESSABLE = new Set(["a", "button", "label", "summary"]);
  const NOTABLE = new Set(["input", "label", "output", "select", "table", "textarea"]);
  const PLAIN = new Set(["div", "li", "span"]);
  /** The browser's own styles tell these apart by more than their markup. */
  const WITHOUT_COUSINS = /^(bdi|body|dialog|html|option|summary)$/;
  const PROSE = /^(h[1-6]|p|span)$/;
  const SELF_SIZED = new Set(["img", "input", "select", "textarea", "video"]);
  const RESTLESS = /^(animate.*|area|dialog|html|marquee|set)$/;
  const MOST_KEPT = 1000;

  export interface Kind {
    readonly tag: string;
    readonly isSkipped: boolean;
    /** What is inside was typed or chosen, or is a fallback that nobody sees. */
    readonly isSealed: boolean;
    /** A marker on it is about its value, so its own label is still read. */
    readonly isField: boolean;
    readonly isControl: boolean;
    readonly isFrame: boolean;
    readonly isShape: boolean;
    readonly isNeverDrawn: boolean;
    readonly isPressable: boolean;
    /** It may be a part of a field. */
    readonly isNotable: boolean;
    /** It says nothing of itself, and may be made a button by a script. */
    readonly isPlain: boolean;
    readonly isProse: boolean;
    readonly isCustom: boolean;
    readonly hasCousins: boolean;
    /** Its size can change with no change to the page's markup or styles. */
    readonly isSelfSized: boolean;
    /** So can more than its size. */
    readonly isRestless: boolean;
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
      tag,
      isSkipped: SKIPPED.has(tag),
      isSealed: SEALED.has(tag),
      isField: FIELDS.has(tag),
      isControl: FIELDS.has(tag) || tag === "button",
      isFrame: FRAMES.has(tag),
      isShape: SHAPES.has(tag),
      isNeverDrawn: NEVER_DRAWN.has(tag),
      isPressable: PRESSABLE.has(tag),
      isNotable: NOTABLE.has(tag),
      isPlain: PLAIN.has(tag) || tag.includes("-"),
      isProse: PROSE.test(tag),
      isCustom: tag.includes("-"),
      hasCousins: !WITHOUT_COUSINS.test(tag) && !SEALED.has(tag) && !FRAMES.has(tag),
      isSelfSized: SELF_SIZED.has(tag),
      isRestless: FRAMES.has(tag) || RESTLESS.test(tag),
      mayHostShadow,
      mayHaveEditContext: mayHostShadow || tag === "canvas",
    };
    if (kinds.size < MOST_KEPT) kinds.set(tag, kind);
    return kind;
  }
}
