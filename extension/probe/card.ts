/** Draws the card. It is given numbers and strings and never holds an element of the page. */
namespace Card {
  const WIDTH = 280;
  const WALKTHROUGH_WIDTH = 320;
  const MOST_CHOICES = 3;

  export interface Presses {
    reveal(rank: number): void;
    proceed(): void;
    dismiss(): void;
  }

  export interface Card {
    /** False on a sandboxed page. */
    readonly pressable: boolean;
    /** The parts stay as they are, so a screen reader hears the change and the focus stays on Next. */
    write(next: Wire.Card, lettering: Wire.Lettering | null): void;
    draw(rings: Beacons.Ring[], view: Measure.Box): void;
    remove(): void;
  }

  export function create(surface: HTMLElement, presses: Presses): Card {
    const frame = Frames.add(surface, "card");
    const card = frame.content;
    const pressable = frame.inner !== null;
    let words: Wire.Card | undefined;
    let scale = 1;
    let isMoved = false;

    const needle = Layer.part(Layer.part(card, "compass"), "needle");
    const said = Layer.part(card, "said");
    said.role = "status";
    const progress = Layer.part(said, "progress");
    const title = Layer.part(said, "title");
    const body = Layer.part(said, "body");
    const choices = Array.from({ length: MOST_CHOICES }, (_, index) =>
      Frames.button(frame, card, "choice", () => {
        presses.reveal(index + 1);
      }),
    );
    const actions = Layer.part(card, "actions");
    const reveal = Frames.button(frame, actions, "reveal", () => {
      if (words?.manner === "recording") isMoved = !isMoved;
      presses.reveal(1);
    });
    const copy = Frames.button(frame, actions, "copy", () => {
      void Frames.copy(words?.copy?.text ?? "").then(confirmCopy);
    });
    const proceed = Frames.button(frame, actions, "proceed", () => {
      presses.proceed();
    });
    const dismiss = Frames.button(frame, card, "dismiss", () => {
      presses.dismiss();
    });
    const bar = Layer.part(card, "bar");

    function confirmCopy(isCopied: boolean): void {
      copy.classList.toggle("copied", isCopied);
      if (!isCopied) Layer.write(copy, words?.copy?.refusal ?? "");
    }

    function write(next: Wire.Card, lettering: Wire.Lettering | null): void {
      words = next;
      scale = Layer.letter(card, lettering);
      card.dataset.manner = next.manner;
      Layer.write(progress, next.progress?.[0] ?? "");
      Layer.write(title, next.title);
      Layer.write(body, next.body);
      choices.forEach((choice, index) => {
        Layer.write(choice, next.choices.at(index) ?? "");
        choice.dataset.rank = String(index + 1);
        choice.title = next.revealLabel;
      });
      Layer.write(reveal, pressable && next.choices.length === 0 ? next.revealLabel : "");
      Layer.write(copy, pressable && Frames.CAN_COPY ? (next.copy?.label ?? "") : "");
      Layer.write(proceed, pressable ? next.proceedLabel : "");
      copy.classList.toggle("copied", false);
      dismiss.title = next.dismissLabel;
      dismiss.hidden = !pressable || next.dismissLabel === "";
      bar.style.width = `${String(next.progress?.[1] ?? 0)}%`;
    }

    function point(arrow: HTMLElement, ring: Beacons.Ring | undefined): void {
      const direction = ring?.visible.direction;
      if (direction) arrow.dataset.direction = direction;
      else arrow.toggleAttribute("data-direction", false);
    }

    function draw(rings: Beacons.Ring[], view: Measure.Box): void {
      const ranked = (rank: number): Beacons.Ring | undefined => rings.find((ring) => ring.rank === rank);
      point(reveal, ranked(1));
      choices.forEach((choice, index) => {
        point(choice, ranked(index + 1));
      });
      const usual = words?.manner === "walkthrough" ? WALKTHROUGH_WIDTH : WIDTH;
      const width = Math.min(usual * scale, view.right - 16);
      card.style.width = `${String(width)}px`;
      const wish = isMoved && words?.manner === "recording" ? "left" : words?.keepsClearBelow ? "aside" : "below";
      const box = Placement.ofCard(width, card.offsetHeight, rings, view, wish);
      Layer.place(frame.holder, box);
      needle.style.rotate = `${String(Placement.bearing(box, rings))}rad`;
    }

    function remove(): void {
      Layer.discard(frame.holder);
    }

    return { pressable, write, draw, remove };
  }
}
