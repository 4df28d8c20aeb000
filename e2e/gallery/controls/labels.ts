/**
 * What the labels of every app have in common.
 *
 * The labels are model-labelled, from the apps' source, their markup and screenshots, and never from a snapshot.
 * A control is labelled once, in the view that brings it up. A field is one control with its caret and its boxes.
 */

import * as content from "../shared/content.ts";

const { INVITE, LABELS, TEXT } = content;

/** The phrases that a person would use for one control. Any of them will do. */
export type Names = readonly string[];

export interface Label {
  /** The whole of what is drawn for the control. ` >>> ` enters a shadow root. */
  readonly selector: string;
  readonly roles: readonly string[];
  /** One entry for each element that the selector finds drawn, in order. */
  readonly each: readonly Names[];
}

/** A press or a hover goes to the first element that the selector finds drawn. */
export type Step = { press: string } | { hover: string } | { type: string } | { key: "Escape" };

export interface View {
  readonly name: string;
  readonly steps: readonly Step[];
  readonly labels: readonly Label[];
  /** Controls whose only words are a value, which `docs/privacy.md` keeps from the snapshot. They are not scored. */
  readonly withheld?: string;
  /** Escape does not undo it. */
  readonly stays?: boolean;
}

export const WORDS = {
  refresh: ["refresh", "reload", "arrow clockwise"],
  download: ["download", "export"],
  settings: ["settings", "setting", "gear", "cog", "preferences"],
  filter: ["filter", "funnel"],
  print: ["print", "printer"],
  more: ["more", "menu", "actions", "options", "ellipsis", "dots"],
  mail: ["mail", "email", "envelope", "message"],
  star: ["star", "favourite", "favorite"],
  backspace: ["backspace", "delete", "erase", "back", "arrow left", "left arrow"],
  close: ["close", "dismiss", "x", "cross"],
  remove: ["remove", "delete", "close", "cancel", "x", "cross"],
  clear: ["clear", "remove", "reset", "close", "x", "cross"],
  calendar: ["calendar", "choose date", "pick date"],
  previousMonth: ["previous month", "last month", "chevron left", "arrow left"],
  nextMonth: ["next month", "chevron right", "arrow right"],
  previousYear: ["previous year", "last year"],
  nextYear: ["next year"],
} as const;

export const label = (selector: string, roles: string, ...each: Names[]): Label => ({
  selector,
  roles: roles.split(" "),
  each,
});

export const buttons = (selector: string, ...each: Names[]): Label => label(selector, "button", ...each);

/** Controls that are named by the words on them. */
export const worded = (selector: string, roles: string, texts: readonly string[]): Label =>
  label(selector, roles, ...texts.map((text) => [text]));

export const field = (name: content.Field, shell: string, roles: string): Label =>
  worded(`#${name} ${shell}`, roles, [LABELS[name]]);

export const toolbar = (button: string, ...more: Names[]): Label =>
  buttons(`section > .row > ${button}`, WORDS.refresh, WORDS.download, WORDS.settings, ...more, [TEXT.invite]);

export const rowMenus = (selector: string): Label => buttons(selector, ...content.CUSTOMERS.map(() => WORDS.more));

/** ARIA has no role for a thing to drag. */
export const stages = (selector: string): Label => worded(selector, "button listitem option treeitem", content.STAGES);

export const keypad = (button: string): Label =>
  buttons(`.keys > ${button}`, ...content.DIGITS.map((digit) => [digit]), WORDS.backspace);

export const hoveredRow = (actions: string): View => ({
  name: "hovered row",
  steps: [{ hover: "tbody td" }],
  labels: [buttons(actions, WORDS.mail, WORDS.star)],
});

export const reportsMenu = (trigger: string, items: string, roles = "menuitem"): View => ({
  name: "reports menu",
  steps: [{ hover: trigger }],
  labels: [worded(items, roles, content.REPORTS)],
});

export const rowMenu = (trigger: string, items: string): View => ({
  name: "row menu",
  steps: [{ press: trigger }],
  labels: [worded(items, "menuitem", content.ROW_ACTIONS)],
});

export interface DialogParts {
  readonly fields: string;
  readonly footer: string;
  readonly close?: string;
}

const closer = ({ close }: DialogParts): Label[] => (close ? [buttons(close, WORDS.close)] : []);

export const invitation = (button: string, parts: DialogParts): View => ({
  name: "invitation",
  steps: [{ press: `section > .row > ${button}:last-child` }],
  labels: [
    worded(parts.fields, "textbox", [INVITE.line, INVITE.area]),
    buttons(parts.footer, [TEXT.cancel], [TEXT.done]),
    ...closer(parts),
  ],
});

export const confirmation = (trigger: string, items: string, parts: DialogParts): View => ({
  name: "confirmation",
  steps: [{ press: trigger }, { press: `${items}:last-of-type` }],
  labels: [buttons(parts.footer, [TEXT.cancel], [TEXT.delete]), ...closer(parts)],
});

export const openList = (name: "region" | "modules", shell: string, options: string): View => ({
  name: `${name} list`,
  steps: [{ press: `#${name} ${shell}` }],
  labels: [worded(options, "option", name === "region" ? content.REGIONS : content.MODULES)],
});

export const chosenModule = (shell: string, options: string, ...labels: Label[]): View => ({
  name: "chosen module",
  steps: [{ press: `#modules ${shell}` }, { press: options }, { key: "Escape" }, { hover: `#modules ${shell}` }],
  labels,
  stays: true,
});

export const typedKeyword = (shell: string, ...labels: Label[]): View => ({
  name: "typed keyword",
  steps: [{ press: `#keywords ${shell}` }, { type: "vexmirt\n" }, { key: "Escape" }],
  labels,
  stays: true,
});
