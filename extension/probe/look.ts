/** What an element's styles say of it, whatever its box and its words. Its cousins may share it. */
namespace Look {
  export interface Look {
    /** For what is seldom asked. */
    readonly style: CSSStyleDeclaration;
    readonly display: string;
    readonly isInline: boolean;
    readonly isLaidOut: boolean;
    readonly isEditable: boolean;
    readonly isFloat: boolean;
    /** Its columns are set by more than itself. */
    readonly isRow: boolean;
    readonly isBlurred: boolean;
    readonly mayDrawWords: boolean;
    readonly facts: Nodes.FactSet;
    readonly clipPath: string;
    /** Its opacity and those of its ancestors, multiplied. */
    readonly strength: number;
    readonly ground: Ink.Ground;
    /** The looks of its children, by their keys as cousins. */
    readonly children: Map<string, Look> | undefined;
    /** It is read when it is first needed. */
    ofText: OfText | undefined;
    wouldObscure: boolean | undefined;
  }

  export interface OfText {
    /** Other hidden words may name a control. These are hidden from whoever looks over a shoulder. */
    readonly isObscured: boolean;
    readonly flaw: Wire.Fact | undefined;
    readonly letterCase: Wire.Fact | undefined;
    readonly hue: Wire.Fact | undefined;
  }

  /** What the root of the top document inherits. */
  export function ofPage(root: Element): Look {
    return {
      style: getComputedStyle(root),
      display: "block",
      isInline: false,
      isLaidOut: true,
      isEditable: false,
      isFloat: false,
      isRow: false,
      isBlurred: false,
      mayDrawWords: false,
      facts: Nodes.NO_FACTS,
      clipPath: "none",
      strength: 1,
      ground: Ink.pageGround(),
      children: undefined,
      ofText: undefined,
      wouldObscure: undefined,
    };
  }

  export const laysOut = ({ isLaidOut, facts }: Look): boolean => isLaidOut && !facts.has("folded");

  export function of(element: Element, kind: Tags.Kind, outer: Look, hints: Hints.Hints, isShared: boolean): Look {
    const style = getComputedStyle(element);
    // The browser draws no link of an image map, and a person still presses it.
    const display = kind.isNeverDrawn ? "none" : kind.tag === "area" ? "inline" : style.display;
    const isLaidOut = display !== "none" && laysOut(outer);
    const isInline = display === "inline" || display === "contents";
    const hasBox = isLaidOut && display !== "contents";
    const strength = isLaidOut ? outer.strength * Facts.strength(style) : 1;
    const ground = hasBox ? Ink.ground(element, style, outer.ground) : outer.ground;
    let facts = Nodes.NO_FACTS;
    if (display === "none") facts = facts.plus("unrendered");
    if (isInline) facts = facts.plus("inline");
    if (isLaidOut) facts = Facts.ofStyle(style, isInline, facts);
    if (strength < Facts.FAINT && outer.strength >= Facts.FAINT) facts = facts.plus("transparent");
    if (hasBox && ground.isOwn) facts = facts.plus("painted");
    const hue = hasBox && ground.isOwn ? Hues.of(ground.css) : undefined;
    if (hue) facts = facts.plus(hue);
    if (hasBox && ground.isPicture) facts = facts.plus("pictured");
    return {
      style,
      display,
      isInline,
      isLaidOut,
      // This covers `contenteditable` and design mode, unless the page's CSS overrides it.
      isEditable: !kind.isControl && style.getPropertyValue("-webkit-user-modify").startsWith("read-write"),
      isFloat: hasBox && !display.startsWith("inline") && style.cssFloat !== "none",
      // A grid in a grid may be a subgrid.
      isRow: display === "grid" ? outer.display === "grid" : display.startsWith("table-") && display !== "table-cell",
      isBlurred: outer.isBlurred || (strength === 0 && Facts.isBlurred(style)),
      mayDrawWords: Hints.fit(element, hints.words),
      facts,
      clipPath: hasBox ? style.clipPath : "none",
      strength,
      ground,
      children: isShared ? new Map() : undefined,
      ofText: undefined,
      wouldObscure: undefined,
    };
  }

  /** For text that is not laid out. Ask may quote that from a closed fold. */
  export function wouldObscure(look: Look): boolean {
    return (look.wouldObscure ??= Ink.isObscured(look.style, Ink.fillOf(look.style)) || Facts.isBlurred(look.style));
  }

  export function ofText(look: Look, tag: string): OfText {
    if (look.ofText) return look.ofText;
    const { style } = look;
    const fill = Ink.fillOf(style);
    const isObscured = look.isBlurred || Ink.isObscured(style, fill);
    const hue = look.ground.isOwn && Hues.of(look.ground.css) ? undefined : Hues.of(fill);
    return (look.ofText = {
      isObscured,
      flaw: Ink.ofText(tag, style, fill, look.ground),
      letterCase: Facts.ofCase(style),
      hue: hue === "black" ? undefined : hue,
    });
  }
}
