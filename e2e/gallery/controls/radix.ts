/** The controls of the Radix app. Model-labelled: see `labels.ts`. */

import { CYCLES, PAGES, PRIORITIES, TEXT } from "../shared/content.ts";
import * as shared from "./labels.ts";

const { WORDS, buttons, field, worded } = shared;

const SELECT = '[class*="-control"]';
const REMOVE = '[class*="-multiValue"] > [role="button"]';
const CLEAR = '[class*="-indicatorContainer"]:not(:last-child)';
const ROW_MENU = "td > button:first-child";
const ROW_ITEMS = '[role="menuitem"]';
const DIALOG = { fields: ".dialog label", footer: ".dialog button" };

export const VIEWS: readonly shared.View[] = [
  {
    name: "first view",
    steps: [],
    labels: [
      worded("header li > a", "link", PAGES),
      buttons("header button", [TEXT.reports]),
      shared.toolbar("button", WORDS.filter, WORDS.print),
      shared.rowMenus(ROW_MENU),
      shared.stages("#stages > li"),
      field("company", "input", "textbox"),
      field("region", "button", "combobox"),
      field("warehouse", SELECT, "combobox"),
      field("modules", SELECT, "combobox"),
      field("keywords", SELECT, "combobox textbox"),
      field("renewal", "button", "button combobox"),
      worded("#billing .row > .row", "radio", CYCLES),
      worded("#priority button", "radio button", PRIORITIES),
      field("newsletter", "button", "checkbox"),
      field("reminders", "button", "switch"),
      field("seats", ".slider", "slider"),
      field("verification", ".slots", "textbox"),
      shared.keypad("button"),
      buttons("form > button", [TEXT.save]),
    ],
  },
  shared.hoveredRow(".quick"),
  shared.reportsMenu("header button", "header .popup a", "link menuitem"),
  shared.rowMenu(ROW_MENU, ROW_ITEMS),
  shared.confirmation(ROW_MENU, ROW_ITEMS, DIALOG),
  shared.invitation("button", DIALOG),
  // The other lists hang under a field that is typed in, so they are suggestions, whose words are withheld.
  shared.openList("region", "button", '[role="option"]'),
  {
    name: "calendar",
    steps: [{ press: "#renewal button" }],
    labels: [buttons(".rdp-nav button", WORDS.previousMonth, WORDS.nextMonth)],
    withheld: ".rdp-day",
  },
  shared.chosenModule(
    SELECT,
    '[role="option"]',
    buttons(`#modules ${REMOVE}`, WORDS.remove),
    buttons(`#modules ${CLEAR}`, WORDS.clear),
  ),
  shared.typedKeyword(SELECT, buttons(`#keywords ${REMOVE}`, WORDS.remove), buttons(`#keywords ${CLEAR}`, WORDS.clear)),
];
