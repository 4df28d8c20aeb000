/** The controls of the Web Awesome app. Model-labelled: see `labels.ts`. */

import { CYCLES, PAGES, PRIORITIES, TEXT } from "../shared/content.ts";
import * as shared from "./labels.ts";

const { WORDS, buttons, field, worded } = shared;

const SELECT = 'wa-select >>> [part~="combobox"]';
const REPORTS = "nav wa-dropdown > wa-button";
const ROW_MENU = "td wa-dropdown > wa-button";
const ROW_ITEMS = "td wa-dropdown-item";
const REMOVE = 'wa-tag >>> [part~="remove-button"]';
const DIALOG = {
  fields: "wa-dialog :is(wa-input, wa-textarea)",
  footer: "wa-dialog > wa-button",
  close: 'wa-dialog >>> [part~="close-button"]',
};

export const VIEWS: readonly shared.View[] = [
  {
    name: "first view",
    steps: [],
    labels: [
      worded("nav > wa-button", "link", PAGES),
      buttons(REPORTS, [TEXT.reports]),
      shared.toolbar("wa-button", WORDS.filter, WORDS.print),
      shared.rowMenus(ROW_MENU),
      shared.stages("#stages > li"),
      field("company", "wa-input", "textbox"),
      field("region", "wa-select", "combobox"),
      field("warehouse", "wa-input", "textbox combobox"),
      field("modules", "wa-select", "combobox"),
      buttons('#modules wa-select >>> [part~="clear-button"]', WORDS.clear),
      field("keywords", "wa-tag-input", "textbox combobox"),
      field("renewal", "wa-input", "textbox combobox"),
      worded("#billing wa-radio", "radio", CYCLES),
      worded("#priority wa-radio", "radio", PRIORITIES),
      field("newsletter", "wa-checkbox", "checkbox"),
      field("reminders", "wa-switch", "switch"),
      field("seats", "wa-slider", "slider"),
      field("verification", "wa-otp-input", "textbox"),
      shared.keypad("wa-button"),
      buttons("form > wa-button", [TEXT.save]),
    ],
  },
  shared.hoveredRow(".on-hover"),
  shared.reportsMenu(REPORTS, "nav wa-dropdown-item"),
  shared.rowMenu(ROW_MENU, ROW_ITEMS),
  shared.confirmation(ROW_MENU, ROW_ITEMS, DIALOG),
  shared.invitation("wa-button", DIALOG),
  shared.openList("region", SELECT, "#region wa-option"),
  shared.openList("modules", SELECT, "#modules wa-option"),
  shared.chosenModule(SELECT, "#modules wa-option", buttons(`#modules wa-select >>> ${REMOVE}`, WORDS.remove)),
  shared.typedKeyword("wa-tag-input >>> input", buttons(`#keywords wa-tag-input >>> ${REMOVE}`, WORDS.remove)),
  {
    name: "toast",
    // The pointer keeps it from timing out.
    steps: [{ press: "form > wa-button" }, { hover: "wa-toast-item" }],
    labels: [buttons('wa-toast-item >>> [part~="close-button"]', WORDS.close)],
    stays: true,
  },
];
