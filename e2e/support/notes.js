/** Makes notes and drawings with the mouse, and looks at where they are drawn. */

import { until } from "../harness/wait.ts";
import { cardPart, hasClass, locate } from "./overlay.js";

export const boxOf = (page, selector) => page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
const middle = ({ left, top, right, bottom }) => [(left + right) / 2, (top + bottom) / 2];

async function shieldIsUp(page) {
  await until("the shield", () => cardPart(page, "shield"));
  // A press is routed by the last frame that was drawn.
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export async function pick(page, panel, selector, button = "note-add") {
  await panel.press(button);
  await shieldIsUp(page);
  await page.mouse.click(...middle(await boxOf(page, selector)));
  await until("the shield to go", async () => !(await cardPart(page, "shield")));
}

export async function save(panel, words) {
  await panel.fill("draft-text", words);
  await panel.press("draft-save");
  await panel.lacks("draft");
}

/** Draws around the element, or for an arrow up to it. */
export async function draw(page, panel, selector, shape, colour = "red") {
  await panel.press("note-draw");
  await panel.press(`shape-${shape}`);
  await panel.press(`colour-${colour}`);
  await until("the tool", async () => {
    await panel.has(`colour-${colour}`, '[aria-pressed="true"]');
    return panel.page.$(`[data-testid="shape-${shape}"][aria-pressed="true"]`);
  });
  await shieldIsUp(page);
  const box = await boxOf(page, selector);
  const [left, top, right, bottom] = [box.left - 9, box.top - 9, box.right + 9, box.bottom + 9];
  const ways = {
    arrow: [[left - 50, top - 25], middle(box)],
    pen: [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
      [left, top + 4],
    ],
  };
  const [start, ...rest] = ways[shape] ?? [
    [left, top],
    [right, bottom],
  ];
  await page.mouse.move(...start);
  await page.mouse.down();
  for (const point of rest) await page.mouse.move(...point, { steps: 3 });
  await page.mouse.up();
  await panel.shows("draft-strokes", /1/);
}

/** Waits until the figure with this class, or the stroke in this colour, is centred on the element. */
export function markLandsOn(page, className, selector, shape) {
  const strokes = new Set();
  const isFigure = (node) => {
    if (shape && hasClass(node, "as-stroke") && hasClass(node, className)) strokes.add(node.children[0].children[0]);
    return shape ? strokes.has(node) : hasClass(node, className);
  };
  return until(`the ${className} mark on ${selector}`, async () => {
    const [mark, box] = [await locate(page, isFigure), await boxOf(page, selector).catch(() => undefined)];
    if (!mark || !box) return false;
    const [x, y] = middle(box);
    // An arrow's head reaches a little past its tip.
    return shape === "arrow"
      ? Math.hypot(mark.right - x, mark.bottom - y) < 12
      : Math.hypot(mark.x - x, mark.y - y) < 4;
  });
}
