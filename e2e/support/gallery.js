/** Serves the gallery's apps, and works each of their widgets with the mouse and the keyboard. */

import { after, before } from "node:test";

import { build } from "../gallery/build.ts";
import * as content from "../gallery/shared/content.ts";
import { serve } from "../harness/server.ts";
import { until } from "../harness/wait.ts";

const { LABELS, TEXT } = content;

const SEATS = 737;
/** A day of `FIRST_MONTH`. */
const DAY = { day: "19", year: "2041", iso: "2041-03-19", slashed: "03/19/2041" };

/** Builds the gallery if it is stale. Gives `{ url(app), close() }`. */
export async function serveGallery() {
  const folder = await build();
  for (;;) {
    const server = await serve(folder);
    // A port that held a canary would look like a leak wherever the address is shown.
    if (![SEATS, DAY.year].some((canary) => server.url("").includes(canary))) {
      return { url: (app, host) => server.url(`${app.name}.html`, host), close: () => server.close() };
    }
    server.close();
  }
}

/** The same for the length of a `describe`. */
export function useGallery() {
  const gallery = {};
  before(async () => Object.assign(gallery, await serveGallery()));
  after(() => gallery.close?.());
  return gallery;
}

/** Speeds up every animation of the page. The libraries' transitions otherwise take most of a test's time. */
export async function hurry(page) {
  await (await page.createCDPSession()).send("Animation.setPlaybackRate", { playbackRate: 20 });
}

/**
 * Runs in the page. Describes what is drawn of `selector`, where `>>>` enters a shadow tree, and narrows that to
 * the elements that say `text`. To aim, it scrolls the first into view, and gives it only if a click would land.
 */
async function look(selector, text, toAim) {
  const [first, ...inner] = selector.split(" >>> ");
  const found = inner.reduce(
    (hosts, part) => hosts.flatMap((host) => [...(host.shadowRoot?.querySelectorAll(part) ?? [])]),
    [...document.querySelectorAll(first)],
  );
  const drawn = found
    .filter((it) => it.checkVisibility({ visibilityProperty: true }) && it.getBoundingClientRect().height > 0)
    .map((it) => ({ it, says: (it.matches("input, textarea") ? it.value : it.textContent).trim() }))
    .filter(({ says }) => text === null || says === text);
  if (!toAim) return drawn.map(({ says }) => says);
  const target = drawn[0]?.it;
  if (!target) return null;
  target.scrollIntoView({ block: "nearest", behavior: "instant" });
  await new Promise(requestAnimationFrame);
  const before = target.getBoundingClientRect();
  await new Promise(requestAnimationFrame);
  const { left, top, width, height } = target.getBoundingClientRect();
  if (left !== before.left || top !== before.top || width !== before.width) return null;
  const parent = (it) => it.assignedSlot ?? it.parentElement ?? it.getRootNode().host;
  for (let it = parent(target); it; it = parent(it)) {
    // Ant Design lays a popup out, transparent and still, before it starts to animate it.
    if (getComputedStyle(it).opacity === "0") return null;
    if (it.getAnimations().some(({ playState }) => playState === "running")) return null;
  }
  const [x, y] = [left + width / 2, top + height / 2];
  // As a person does, it is scrolled out from under the guide's card.
  if (document.elementFromPoint(x, y)?.hasAttribute("data-browser-guide-controls")) {
    target.scrollIntoView({ block: "center", behavior: "instant" });
    return null;
  }
  return target.contains(target.getRootNode().elementFromPoint(x, y)) ? { x, y, left, height } : null;
}

const named = (selector, text) => (text === null ? selector : `"${text}" in ${selector}`);
const texts = (page, selector, text = null) => page.evaluate(look, selector, text, false);

/** Waits until the element is at rest and uncovered, and gives its middle. */
function aim(page, selector, text = null) {
  return until(`${named(selector, text)} to be in reach`, () => page.evaluate(look, selector, text, true));
}

async function shows(page, selector, text = null) {
  const drawn = async () => (await texts(page, selector, text)).slice(0, 1);
  const [says] = await until(named(selector, text), () => drawn().then((found) => found.length > 0 && found));
  return says;
}

function gone(page, selector, text = null) {
  return until(`${named(selector, text)} to go`, async () => (await texts(page, selector, text)).length === 0);
}

async function press(page, selector, text = null) {
  const { x, y } = await aim(page, selector, text);
  await page.mouse.click(x, y);
}

async function drag(page, from, to, beforeDrop) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 6 });
  // In the browser's own drag, the move that enters an element does not yet ask it to take the drop.
  await page.mouse.move(to.x, to.y);
  await beforeDrop?.();
  await page.mouse.up();
}

const DIALOG = '[role="dialog"], [role="alertdialog"]';

/** Where most libraries keep each part. Those of a field are looked for inside that field's wrapper. */
const USUAL = {
  input: "input",
  select: '[role="combobox"]',
  selected: '[role="combobox"]',
  found: "input",
  option: '[role="option"]',
  radio: "label",
  radioOn: "label:has(:checked)",
  segment: "label",
  segmentOn: "label:has(:checked)",
  toggle: "label",
  toggleOn: "label:has(:checked)",
  thumb: '[role="slider"]',
  code: "input",
  codeShown: "input",
  button: "button",
  calendar: "input",
  date: "input",
  menuItem: '[role="menuitem"]',
  reports: "nav button",
  report: '[role="menuitem"]',
  dialog: DIALOG,
  dialogLine: `:is(${DIALOG}) input`,
  dialogArea: `:is(${DIALOG}) textarea`,
  dialogButton: `:is(${DIALOG}) button`,
  stage: "#stages > *",
};

const LIBRARIES = {
  mui: {
    title: "MUI",
    usesDndKit: true,
    chip: ".MuiChip-root",
    calendar: "button",
    day: '[role="gridcell"]',
    date: ".MuiPickersSectionList-root",
    dates: [DAY.slashed, "Mar 19, 2041"],
    segment: "button",
    segmentOn: '[aria-pressed="true"]',
    thumb: ".MuiSlider-thumb",
    rail: ".MuiSlider-rail",
    seats: "input",
    codeShown: ".slot",
    toast: ".MuiSnackbar-root",
  },
  antd: {
    title: "Ant Design",
    usesDndKit: true,
    select: ".ant-select",
    selected: ".ant-select",
    found: ".ant-select",
    option: ".ant-select-item-option",
    chip: ".ant-select-selection-item",
    day: ".ant-picker-cell-in-view",
    dates: [DAY.iso],
    toggle: ':is(.ant-checkbox-wrapper, [role="switch"])',
    toggleOn: ':is(.ant-checkbox-wrapper-checked, [aria-checked="true"])',
    rail: ".ant-slider-rail",
    reports: ".ant-menu-submenu-title",
    toast: ".ant-message-notice",
  },
  radix: {
    title: "Radix",
    usesDndKit: true,
    found: '[class*="singleValue"]',
    multi: "input",
    closesOnChoice: true,
    chip: '[class*="-multiValue"]',
    calendar: "button",
    day: ".rdp-day_button",
    date: "button",
    dates: ["March 19, 2041"],
    radioOn: '[aria-checked="true"] ~ label',
    segment: "button",
    segmentOn: '[data-state="on"]',
    toggleOn: '[aria-checked="true"]',
    rail: ".track",
    codeShown: ".slot",
    report: "nav .popup a",
    toast: ".toasts li",
  },
  "element-plus": {
    title: "Element Plus",
    select: ".el-select__wrapper",
    selected: ".el-select__placeholder",
    search: ".el-select__wrapper",
    found: ".el-select__placeholder",
    chip: ".el-tag",
    day: ".el-date-table td.available",
    dates: [DAY.iso],
    toggle: ":is(.el-checkbox, .el-switch)",
    toggleOn: ".is-checked",
    rail: ".el-slider__runway",
    reports: ".el-sub-menu__title",
    stage: "#stages .el-tree-node",
    toast: ".el-message",
  },
  "web-awesome": {
    title: "Web Awesome",
    input: ":is(wa-input, wa-tag-input) >>> input",
    select: 'wa-select >>> [part~="expand-icon"]',
    selected: 'wa-select >>> [part~="display-input"]',
    found: "wa-input >>> input",
    option: "wa-option",
    chip: ":is(wa-select, wa-tag-input) >>> wa-tag",
    date: "wa-input >>> input",
    dates: [DAY.iso, DAY.slashed],
    radio: "wa-radio",
    radioOn: "wa-radio:state(checked)",
    segment: "wa-radio",
    segmentOn: "wa-radio:state(checked)",
    toggle: ':is(wa-checkbox, wa-switch) >>> [part~="control"]',
    toggleOn: ":is(wa-checkbox, wa-switch) >>> label:has(:checked)",
    thumb: "wa-slider >>> #thumb",
    rail: "wa-slider >>> #track",
    seats: 'wa-slider >>> [role="slider"]',
    code: 'wa-otp-input >>> [part~="segments"]',
    codeShown: 'wa-otp-input >>> [part~="segment"]',
    button: "wa-button",
    menuItem: "wa-dropdown-item",
    reports: "nav wa-button",
    report: "wa-dropdown-item",
    dialog: "wa-dialog >>> dialog",
    dialogLine: "wa-dialog wa-input >>> input",
    dialogArea: "wa-dialog wa-textarea >>> textarea",
    dialogButton: "wa-dialog wa-button",
    toast: "wa-toast-item",
  },
};

/** Takes the pointer and the focus away, as a person does by going on to something else. */
const leave = (page) => press(page, "form h2");

async function type(page, selector, text) {
  await press(page, selector);
  await page.keyboard.type(text);
}

/** For each kind of widget, how `values` get into the one whose parts `inside` finds. */
const ENTER = {
  async text(page, parts, inside, [word]) {
    await type(page, inside(parts.input), word);
    await shows(page, inside(parts.input), word);
  },
  async select(page, parts, inside, [option]) {
    await press(page, inside(parts.select));
    await press(page, parts.option, option);
    await gone(page, parts.option);
    await shows(page, inside(parts.selected), option);
  },
  async autocomplete(page, parts, inside, [option]) {
    await type(page, inside(parts.search ?? parts.input), option.slice(0, 4));
    await press(page, parts.option, option);
    await gone(page, parts.option);
    await shows(page, inside(parts.found), option);
  },
  async multiselect(page, parts, inside, options) {
    for (const [at, option] of options.entries()) {
      if (at === 0 || parts.closesOnChoice) await press(page, inside(parts.multi ?? parts.select));
      await press(page, parts.option, option);
      await shows(page, inside(parts.chip), option);
    }
    if (!parts.closesOnChoice) await page.keyboard.press("Escape");
    await gone(page, parts.option);
  },
  async tags(page, parts, inside, words) {
    await press(page, inside(parts.input));
    for (const word of words) {
      await page.keyboard.type(word);
      await page.keyboard.press("Enter");
      await shows(page, inside(parts.chip), word);
    }
    await leave(page);
    await gone(page, parts.option);
  },
  async date(page, parts, inside) {
    if (parts.day) {
      await press(page, inside(parts.calendar));
      await press(page, parts.day, DAY.day);
      await gone(page, parts.day);
    } else {
      // The calendar is the browser's own, which input sent to the page does not reach.
      const { left, y } = await aim(page, inside(parts.date));
      await page.mouse.click(left + 8, y);
      await page.keyboard.type(DAY.slashed.replaceAll("/", ""));
    }
    await shows(page, inside(parts.date), parts.dates[0]);
  },
  async radio(page, parts, inside, [option]) {
    await press(page, inside(parts.radio), option);
    await shows(page, inside(parts.radioOn), option);
  },
  async segmented(page, parts, inside, [option]) {
    await press(page, inside(parts.segment), option);
    await shows(page, inside(parts.segmentOn), option);
  },
  async checkbox(page, parts, inside) {
    await press(page, inside(parts.toggle));
    await shows(page, inside(parts.toggleOn));
  },
  switch: (...all) => ENTER.checkbox(...all),
  async slider(page, parts, inside) {
    const value = () => page.$eval(inside(parts.seats ?? parts.thumb), (slider) => Number(slider.ariaValueNow));
    const from = await aim(page, inside(parts.thumb));
    const rail = await (await page.$(inside(parts.rail))).boundingBox();
    await drag(page, from, { x: rail.x + (rail.width * SEATS) / content.MOST_SEATS, y: from.y });
    // A pixel is worth several steps, so the keys do the rest.
    let now = await until("the slider to move", value);
    while (now !== SEATS) {
      const step = Math.sign(SEATS - now);
      await page.keyboard.press(step > 0 ? "ArrowRight" : "ArrowLeft");
      const last = now;
      now = await until("the slider to take a step", async () => (await value()) !== last && value());
    }
    await leave(page);
    await gone(page, '[role="tooltip"]');
  },
  async code(page, parts, inside, [digits]) {
    await press(page, inside(parts.code));
    for (let count = 1; count <= digits.length; count++) {
      await page.keyboard.type(digits[count - 1]);
      const shown = async () => (await texts(page, inside(parts.codeShown))).join("");
      await until(`digit ${count} of the code`, async () => (await shown()) === digits.slice(0, count));
    }
  },
  async keypad(page, parts, inside, [digits]) {
    for (const digit of digits) await press(page, inside(parts.button), digit);
    await shows(page, inside(".dots"), "●".repeat(digits.length));
  },
};

function formWidgets(parts) {
  const widget = (name, kind, values, facts = { canaries: values }) => ({
    name,
    label: LABELS[name],
    kind,
    ...facts,
    async enter(page) {
      await ENTER[kind](page, parts, (selector) => `#${name} ${selector}`, values);
      await leave(page);
    },
  });
  // The last option, since some groups start on their first.
  const group = (name, kind, options) =>
    widget(name, kind, options.slice(-1), { canaries: [], chosen: options.at(-1), others: options.slice(0, -1) });
  return [
    widget("company", "text", ["Zorblatix"]),
    widget("region", "select", [content.REGIONS[1]]),
    widget("warehouse", "autocomplete", [content.WAREHOUSES[2]]),
    widget("modules", "multiselect", content.MODULES.slice(1, 3)),
    widget("keywords", "tags", ["vexmirt", "plonquay"]),
    widget("renewal", "date", [...parts.dates, DAY.year]),
    group("billing", "radio", content.CYCLES),
    group("priority", "segmented", content.PRIORITIES),
    widget("newsletter", "checkbox", []),
    widget("reminders", "switch", []),
    widget("seats", "slider", [String(SEATS)]),
    widget("verification", "code", ["592604"]),
    widget("approval", "keypad", ["816350"]),
  ];
}

function dialogWidgets(parts) {
  const widget = (name, selector, word) => ({
    name,
    label: content.INVITE[name],
    kind: "text",
    canaries: [word],
    enter: (page) => ENTER.text(page, { input: selector }, (same) => same, [word]),
  });
  return [widget("line", parts.dialogLine, "Wuzzlecroft"), widget("area", parts.dialogArea, "Snarfindle")];
}

function driver(name, parts) {
  const app = {
    name,
    title: parts.title,
    /** Each is `{ name, label, kind, canaries, enter(page) }`, and is entered once in a page. */
    widgets: formWidgets(parts),
    /** The same, for the dialog that `openDialog` opens. */
    dialogWidgets: dialogWidgets(parts),

    async ready(page) {
      await shows(page, "td", content.CUSTOMERS[0].name);
      await shows(page, `#seats ${parts.thumb}`);
    },
    customers: (page) => texts(page, "tbody td:first-child"),
    stages: (page) => texts(page, parts.stage),

    async openRowMenu(page, customer) {
      const row = (await app.customers(page)).indexOf(customer) + 1;
      if (!row) throw new Error(`${parts.title} has no row for ${customer}.`);
      await press(page, `tbody tr:nth-child(${row}) ${parts.button}`);
      await aim(page, parts.menuItem, content.ROW_ACTIONS[0]);
    },
    /** Edit and Delete leave their dialog open. */
    async pressRowItem(page, item) {
      await press(page, parts.menuItem, item);
      await gone(page, parts.menuItem, item);
      if (item !== "Duplicate") await aim(page, parts.dialogButton, TEXT.cancel);
    },
    async openDialog(page) {
      await press(page, parts.button, TEXT.invite);
      await aim(page, parts.dialogLine);
    },
    /** Presses Cancel, Done or Delete in whichever dialog is open. */
    async closeDialog(page, button = TEXT.cancel) {
      await press(page, parts.dialogButton, button);
      await gone(page, parts.dialog);
    },
    /** Leaves the pointer on Reports, with its menu open, and gives the items. */
    async hoverMenu(page) {
      const { x, y } = await aim(page, parts.reports, TEXT.reports);
      await page.mouse.move(x, y);
      await aim(page, parts.report, content.REPORTS.at(-1));
      return (await texts(page, parts.report)).filter((text) => content.REPORTS.includes(text));
    },
    async leaveMenu(page) {
      await leave(page);
      await gone(page, parts.report, content.REPORTS[0]);
    },
    /** Drags a stage to the place of another. */
    async drag(page, stage, onto) {
      const place = (await app.stages(page)).indexOf(onto);
      // Near an edge of the window, a drag would scroll the list away under the pointer.
      await page.$eval("#stages", (list) => list.scrollIntoView({ block: "center", behavior: "instant" }));
      const [from, to] = [await aim(page, parts.stage, stage), await aim(page, parts.stage, onto)];
      // A tree takes a drop only near the far edge of an item.
      const edge = { x: to.x, y: to.y + Math.sign(to.y - from.y) * to.height * 0.35 };
      // dnd-kit learns what is under the pointer some renders later, and then announces it.
      const announcement = `Draggable item ${stage} was moved over droppable area ${onto}.`;
      await drag(page, from, edge, () => parts.usesDndKit && shows(page, '[role="status"]', announcement));
      await until(`${stage} to move`, async () => (await app.stages(page))[place] === stage);
      await aim(page, parts.stage, stage);
    },
    /** Presses Save, and gives the words of the toast. */
    async save(page) {
      await press(page, `form ${parts.button}`, TEXT.save);
      return shows(page, parts.toast);
    },
  };
  return app;
}

export const APPS = Object.entries(LIBRARIES).map(([name, parts]) => driver(name, { ...USUAL, ...parts }));
