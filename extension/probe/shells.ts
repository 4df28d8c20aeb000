/**
 * The box that a person would call a field. A widget strips its input bare and draws a shell around it, with the
 * chosen value, or a chip for each, beside the input and not in it.
 */
namespace Shells {
  const NOT_TYPED_IN = /^(button|checkbox|color|file|hidden|image|radio|range|reset|submit)$/i;
  const STRUCTURE = /^(article|aside|body|dialog|footer|form|h[1-6]|header|main|nav|table|td|th|tr)$/;
  const MOST_LEVELS = 7;
  export const MOST_NODES = 600;
  /** In pixels. Chips wrap, so a shell may be several lines high. */
  const TALLEST = 300;
  const PADDING = 20;
  export const ONE_LINE = 64;

  /** Something that a person types in. */
  export function isEntry(tree: Tree.Tree, at: number): boolean {
    const { tag, attributes, facts } = tree.node(at);
    if (tag === "input") return !NOT_TYPED_IN.test(attributes?.type ?? "");
    return tag === "textarea" || facts.has("editable");
  }

  /** An element that the page removed while it was read has no style. It counts as framed, which withholds more. */
  export function hasFrame(tree: Tree.Tree, at: number): boolean {
    const element = tree.element(at);
    if (!element) return false;
    const { borderBottomWidth, boxShadow } = getComputedStyle(element);
    return borderBottomWidth !== "0px" || boxShadow !== "none";
  }

  export const isDrawn = (tree: Tree.Tree, at: number): boolean => tree.has(at, "painted") || hasFrame(tree, at);

  /** The cursor is inherited, so the element where it changes is the one that invites the press. */
  function invitesEntry(tree: Tree.Tree, at: number): boolean {
    const [own, outer] = [at, Tree.parent(tree, at)].map((link) => {
      const element = tree.element(link);
      return element && getComputedStyle(element).cursor;
    });
    return (own === "text" || own === "pointer") && own !== outer;
  }

  /** Small, and with nothing in it that only a page has: a heading, a table or a link. */
  export function isWidget(tree: Tree.Tree, at: number): boolean {
    const isStructure = (inner: number): boolean =>
      STRUCTURE.test(tree.node(inner).tag ?? "") || Tree.isLink(tree, inner) || Tree.role(tree, inner) === "tab";
    return tree.end(at) - at <= MOST_NODES && !tree.branch(at).some(isStructure);
  }

  /** The widgets around a field that hold no field on another line, nearest first. */
  export function around(tree: Tree.Tree, field: number): number[] {
    const own = tree.box(field);
    const isOtherField = (at: number): boolean =>
      !tree.holds(field, at) &&
      isEntry(tree, at) &&
      Tree.isShown(tree, at) &&
      Math.abs(tree.box(at).top - own.top) > PADDING;
    const widgets: number[] = [];
    for (const at of tree.ancestors(field, MOST_LEVELS)) {
      if (!isWidget(tree, at) || tree.branch(at).some(isOtherField)) break;
      widgets.push(at);
    }
    return widgets;
  }

  /** A field with a frame of its own has a shell only if that fits it closely. `widgets` are those around it. */
  export function of(tree: Tree.Tree, field: number, widgets: number[]): number | undefined {
    const own = tree.box(field);
    const isBare = !hasFrame(tree, field) || !Tree.isShown(tree, field);
    const shell = widgets.find((at) => tree.bounds(at) && (isDrawn(tree, at) || invitesEntry(tree, at)));
    if (shell === undefined) return undefined;
    const { top, height } = tree.box(shell);
    const gap = Math.min(own.top - top, top + height - own.top - own.height);
    const fits = isBare ? gap <= PADDING && height <= TALLEST : gap <= PADDING / 2 && height <= ONE_LINE;
    return fits ? shell : undefined;
  }

  /** Words in a small box of their own, with something to press that takes them away. */
  export function isChip(tree: Tree.Tree, at: number): boolean {
    const height = tree.bounds(at)?.height ?? Infinity;
    const words = height <= ONE_LINE && tree.end(at) - at <= 40 ? Tree.texts(tree, at) : [];
    const first = words.at(0);
    if (first === undefined || tree.branch(at).some((inner) => isEntry(tree, inner))) return false;
    const removes = (inner: number): boolean =>
      inner > first &&
      (Tree.isButton(tree, inner) ||
        /^[×✕✖⨯]$/.test(tree.node(inner).text?.trim() ?? "") ||
        (tree.has(inner, "pointer") && !tree.has(at, "pointer")));
    const isCaption = tree.ancestors(first).some((up) => up >= at && tree.node(up).tag === "button");
    return !isCaption && tree.branch(at).some(removes) && isDrawn(tree, at);
  }
}
