/** Draws notes, drawings and cue buttons. It is given numbers and strings and never holds an element of the page. */
namespace Marks {
  const SVG = "http://www.w3.org/2000/svg";
  const GAP = 8;
  const ARROW_HEAD = 15;

  export type Point = [number, number];

  export interface Painter {
    /** One for each mark, in order. Null where it has no element, or that is out of view. */
    draw(spots: (Wire.Spot | null)[], view: Measure.Box): void;
    remove(): void;
  }

  interface Drawn {
    readonly mark: Wire.Mark;
    /** The outline or the stroke. */
    readonly figure: HTMLElement;
    readonly path: Element;
    readonly label: HTMLElement;
    /** What gives the label its size. */
    readonly words: HTMLElement;
  }

  /** Cue buttons go on `controls`, and all else on `surface`, which lets every press through. */
  export function create(
    surface: HTMLElement,
    controls: HTMLElement,
    scene: Pick<Wire.Scene, "marks" | "lettering">,
    cued: (note: Wire.ItemId) => void,
  ): Painter {
    function make(mark: Wire.Mark): Drawn {
      const { figure: look } = mark;
      const colour = look.type === "stroke" ? look.colour : "";
      const figure = Layer.part(surface, `mark as-${look.type} ${colour}`);
      const path = addPath(figure);
      const frame = look.type === "cue" ? Frames.add(controls, "cue") : undefined;
      const label = frame?.holder ?? Layer.part(surface, `note for-${look.type} ${colour}`);
      const words =
        frame && look.type === "cue"
          ? Frames.button(frame, frame.content, "cue-button", () => {
              cued(look.note);
            })
          : Layer.part(label, "note-words");
      Layer.letter(words, scene.lettering);
      Layer.write(words, mark.text);
      return { mark, figure, path, label, words };
    }
    const drawn = scene.marks.map(make);

    function draw(spots: (Wire.Spot | null)[], view: Measure.Box): void {
      const taken: Measure.Box[] = [];
      drawn.forEach(({ mark, figure, path, label, words }, index) => {
        const found = spots.at(index);
        const spot = found?.shown && { whole: found.whole, shown: found.shown };
        const isFixed = mark.element === null;
        figure.hidden = !spot;
        label.hidden = mark.text === "" || (!spot && !isFixed);
        let whole = spot?.shown;
        // The words go by the pin's head or the arrow's tail, and cover no part of the figure.
        let beside = whole && mark.figure.type === "pin" ? around([[whole.right, whole.top]]) : whole;
        if (spot && mark.figure.type === "stroke") {
          const { left, top, right, bottom } = spot.whole;
          const points = mark.figure.points.map(([x, y]): Point => [
            left + x * (right - left),
            top + y * (bottom - top),
          ]);
          trace(path, mark.figure.shape, points);
          whole = around(points);
          beside = mark.figure.shape === "arrow" ? around(points.slice(0, 1)) : whole;
        } else if (spot) {
          Layer.place(figure, spot.shown);
        }
        if (label.hidden) return;
        const size = { width: words.offsetWidth, height: words.offsetHeight };
        const box = Placement.ofLabel(
          size,
          beside ?? mark.figure.type === "notice",
          taken.concat(whole ?? []),
          view,
          GAP,
        );
        taken.push(box);
        Layer.place(label, box);
      });
    }

    function remove(): void {
      for (const { figure, label } of drawn) {
        Layer.discard(figure);
        Layer.discard(label);
      }
    }

    return { draw, remove };
  }

  export function addPath(figure: HTMLElement): Element {
    const picture = document.createElementNS(SVG, "svg");
    const path = document.createElementNS(SVG, "path");
    picture.append(path);
    figure.append(picture);
    return path;
  }

  export function around(points: Point[]): Measure.Box {
    const xs = points.map(([x]) => x);
    const ys = points.map(([, y]) => y);
    return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
  }

  export function trace(path: Element, shape: Wire.Shape, points: Point[]): void {
    path.setAttribute("d", outline(shape, points).flat().join(" "));
  }

  function outline(shape: Wire.Shape, points: Point[]): (string | number)[][] {
    const [x0, y0] = points.at(0) ?? [0, 0];
    const [x1, y1] = points.at(-1) ?? [0, 0];
    const half = (x: number): (string | number)[] => [
      "A",
      Math.abs(x1 - x0) / 2,
      Math.abs(y1 - y0) / 2,
      0,
      0,
      0,
      x,
      (y0 + y1) / 2,
    ];
    const barb = (turn: number): number[] => {
      const angle = Math.atan2(y0 - y1, x0 - x1) + turn;
      return [x1 + ARROW_HEAD * Math.cos(angle), y1 + ARROW_HEAD * Math.sin(angle)];
    };
    switch (shape) {
      case "circle":
        return [["M", x0, (y0 + y1) / 2], half(x1), half(x0)];
      case "box":
        return [["M", x0, y0, "H", x1, "V", y1, "H", x0, "Z"]];
      case "arrow":
        return [["M", x0, y0, x1, y1, "M"], barb(0.5), [x1, y1], barb(-0.5)];
      case "pen":
        return [["M", x0, y0], ...points];
    }
  }
}
