/**
 * Draws the card. It is given numbers and strings and never holds an element of the page.
 *
 * A press inside a shadow root still reaches the page's capture listeners, takes its focus and
 * closes its menus. A press inside a frame does not, so the card lives in a frame with no source.
 */
namespace Card {
  const WIDTH = 280;

  export interface Presses {
    reveal(rank: number): void;
    dismiss(): void;
  }

  export interface Card {
    /** False on a sandboxed page, where our own frame is out of reach. */
    readonly pressable: boolean;
    draw(rings: Beacons.Ring[], view: Measure.Box): void;
  }

  /** Replaces whatever `surface` held. It must be in the page, or the frame has no document. */
  export function create(surface: HTMLElement, words: Wire.Card, presses: Presses): Card {
    const frame = document.createElement("iframe");
    frame.className = "holder";
    frame.title = "Browser Guide";
    surface.replaceChildren(frame);
    const inner = frame.contentDocument;
    const holder = inner ? frame : Layer.box("holder");
    const card = Layer.box("card");
    if (inner) {
      furnish(inner, card);
    } else {
      holder.append(card);
      surface.replaceChildren(holder);
    }

    function add(parent: HTMLElement, className: string, text: string): void {
      const line = Layer.box(className);
      line.textContent = text;
      if (text) parent.append(line);
    }

    function button(className: string, label: string, pressed: () => void): HTMLElement {
      const element = inner ? document.createElement("button") : Layer.box("");
      element.className = className;
      element.title = label;
      element.addEventListener("click", (press) => {
        if (press.isTrusted) pressed();
      });
      card.append(element);
      return element;
    }

    add(card, "title", words.title);
    add(card, "body", words.body);
    const isChoice = words.choices.length > 0;
    const arrows = (isChoice ? words.choices : [words.revealLabel]).map((text, index) => {
      const element = button(isChoice ? "choice" : "reveal", words.revealLabel, () => {
        presses.reveal(index + 1);
      });
      element.dataset.rank = String(index + 1);
      add(element, "words", text);
      return element;
    });
    if (inner)
      button("dismiss", words.dismissLabel, () => {
        presses.dismiss();
      });

    function draw(rings: Beacons.Ring[], view: Measure.Box): void {
      arrows.forEach((arrow, index) => {
        const direction = rings.find((ring) => ring.rank === index + 1)?.sighting.direction;
        if (direction && (inner || isChoice)) arrow.dataset.direction = direction;
        else arrow.toggleAttribute("data-direction", false);
      });
      const width = Math.min(WIDTH, view.right - 16);
      card.style.width = `${String(width)}px`;
      Layer.place(holder, Placement.ofCard(width, card.offsetHeight, rings, view));
    }

    return { pressable: inner !== null, draw };
  }

  function furnish(inner: Document, card: HTMLElement): void {
    const view = inner.defaultView;
    if (!view) return;
    // A sheet can be adopted only by the document whose window made it.
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(Styles.CARD);
    inner.adoptedStyleSheets = [sheet];
    inner.addEventListener("mousedown", (press) => {
      press.preventDefault();
    });
    inner.body.append(card);
  }
}
