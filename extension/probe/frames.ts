/**
 * Whatever can be pressed is drawn in a frame with no source. A press inside a shadow root still
 * reaches the page's capture listeners, takes its focus and closes its menus. A press inside a frame does not.
 */
namespace Frames {
  export interface Frame {
    /** What to place. */
    readonly holder: HTMLElement;
    /** What to draw in. */
    readonly content: HTMLElement;
    /** Absent on a sandboxed page, where our own frame is out of reach and nothing can be pressed. */
    readonly inner: Document | null;
  }

  /** `surface` must be in the page, or the frame has no document. */
  export function add(surface: HTMLElement, className: string): Frame {
    const frame = document.createElement("iframe");
    frame.className = `holder for-${className}`;
    frame.title = "Browser Guide";
    surface.append(frame);
    const inner = frame.contentDocument;
    const content = Layer.box(className);
    if (inner) {
      furnish(inner, content);
      return { holder: frame, content, inner };
    }
    const holder = Layer.box(frame.className);
    holder.append(content);
    frame.replaceWith(holder);
    return { holder, content, inner };
  }

  function furnish(inner: Document, content: HTMLElement): void {
    const view = inner.defaultView;
    if (!view) return;
    // A sheet can be adopted only by the document whose window made it.
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(Styles.CARD + Looks.WALKTHROUGH + Looks.CUE);
    inner.adoptedStyleSheets = [sheet];
    inner.addEventListener("mousedown", (press) => {
      press.preventDefault();
    });
    inner.body.append(content);
  }

  export function button(frame: Frame, parent: HTMLElement, className: string, pressed: () => void): HTMLElement {
    const element = frame.inner ? document.createElement("button") : Layer.box("");
    element.className = className;
    element.addEventListener("click", (press) => {
      if (press.isTrusted) pressed();
    });
    parent.append(element);
    return element;
  }

  /**
   * Only a secure page has a clipboard. `execCommand` is no way round that: Chrome refuses it in a frame
   * without the focus, and outside our frame the page would get a `copy` event.
   */
  export const CAN_COPY = isSecureContext;

  /** Says whether it was done. A page can forbid it with a permissions policy. */
  export async function copy(text: string): Promise<boolean> {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      return false;
    }
  }
}
