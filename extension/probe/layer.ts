/** A host of ours in the page: a closed shadow root that holds one popover in the top layer. */
namespace Layer {
  export interface Layer {
    readonly host: Element;
    readonly surface: HTMLElement;
    /** Puts the host in `parent`, and says whether it had to move. */
    mount(parent: Element): boolean;
    /** Comes back above whatever has entered the top layer since. */
    raise(): void;
    unmount(): void;
  }

  const HTML = "http://www.w3.org/1999/xhtml";

  export function box(className: string): HTMLElement {
    const element = document.createElementNS(HTML, "div");
    element.className = className;
    return element;
  }

  export function part(parent: HTMLElement, className: string): HTMLElement {
    const element = box(className);
    parent.append(element);
    return element;
  }

  /** An element with no words is hidden. */
  export function write(element: HTMLElement, text: string): void {
    if (element.textContent !== text) element.textContent = text;
    element.hidden = text === "";
  }

  /** Gives the scale. */
  export function letter(element: HTMLElement, lettering: Wire.Lettering | null): number {
    const scale = (lettering?.percent ?? 100) / 100;
    element.lang = lettering?.language ?? "en";
    element.style.setProperty("--scale", String(scale));
    return scale;
  }

  export function discard(element: HTMLElement): void {
    element.remove();
  }

  export function create(marker: "data-browser-guide" | "data-browser-guide-controls", css: string): Layer {
    const host = document.createElementNS(HTML, "div");
    host.toggleAttribute(marker, true);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(Styles.LAYER + css);
    const root = host.attachShadow({ mode: "closed" });
    root.adoptedStyleSheets = [sheet];
    const surface = box("layer");
    surface.popover = "manual";
    root.append(surface);

    function raise(): void {
      if (!host.isConnected) return;
      surface.togglePopover(false);
      surface.togglePopover(true);
    }

    function mount(parent: Element): boolean {
      const hasToMove = host.parentNode !== parent;
      if (hasToMove) {
        Element.prototype.append.call(parent, host);
        raise();
      }
      // Boxes are measured in viewport pixels, so CSS zoom on an ancestor must not apply again.
      surface.style.zoom = String(1 / host.currentCSSZoom);
      return hasToMove;
    }

    return {
      host,
      surface,
      mount,
      raise,
      unmount: () => {
        host.remove();
      },
    };
  }

  export function place(element: HTMLElement, box: Measure.Box): void {
    element.style.translate = `${String(box.left)}px ${String(box.top)}px`;
    element.style.width = `${String(box.right - box.left)}px`;
    element.style.height = `${String(box.bottom - box.top)}px`;
  }
}
