/** The controls of the Ant Design app. Model-labelled: see `labels.ts`. */

import { CYCLES, PAGES, PRIORITIES, TEXT } from "../shared/content.ts";
import * as shared from "./labels.ts";

const { WORDS, buttons, field, worded } = shared;

const SELECT = ".ant-select";
const OPTIONS = ".ant-select-item-option";
const REPORTS = "header .ant-menu-submenu-title";
const ROW_MENU = "td > .ant-dropdown-trigger";
const ROW_ITEMS = ".ant-dropdown-menu-item";
const DIALOG = { fields: ".ant-modal .ant-input", footer: ".ant-modal-footer button", close: ".ant-modal-close" };

export const VIEWS: readonly shared.View[] = [
  {
    name: "first view",
    steps: [],
    labels: [
      worded("header .ant-menu-item", "link menuitem", PAGES),
      worded(REPORTS, "menuitem button", [TEXT.reports]),
      shared.toolbar("button"),
      shared.rowMenus(ROW_MENU),
      shared.stages("#stages > .ant-card"),
      field("company", "input", "textbox"),
      field("region", SELECT, "combobox"),
      field("warehouse", SELECT, "combobox"),
      field("modules", SELECT, "combobox"),
      field("keywords", SELECT, "combobox textbox"),
      field("renewal", ".ant-picker", "textbox combobox"),
      worded("#billing .ant-radio-wrapper", "radio", CYCLES),
      worded("#priority .ant-segmented-item", "radio", PRIORITIES),
      field("newsletter", "label", "checkbox"),
      field("reminders", "button", "switch"),
      field("seats", ".ant-slider", "slider"),
      field("verification", ".ant-otp", "textbox group"),
      shared.keypad("button"),
      buttons("form > button", [TEXT.save]),
    ],
  },
  shared.hoveredRow(".on-hover"),
  shared.reportsMenu(REPORTS, ".ant-menu-submenu-popup .ant-menu-item"),
  shared.rowMenu(ROW_MENU, ROW_ITEMS),
  shared.confirmation(ROW_MENU, ROW_ITEMS, DIALOG),
  shared.invitation("button", DIALOG),
  // The other lists hang under a field that is typed in, so they are suggestions, whose words are withheld.
  shared.openList("region", SELECT, OPTIONS),
  {
    name: "calendar",
    steps: [{ press: "#renewal .ant-picker" }],
    labels: [
      buttons(".ant-picker-header > button", WORDS.previousYear, WORDS.previousMonth, WORDS.nextMonth, WORDS.nextYear),
      buttons(".ant-picker-header-view button", ["month"], ["year"]),
      worded(".ant-picker-footer button", "button link", ["Today"]),
    ],
    withheld: ".ant-picker-cell",
  },
  shared.chosenModule(
    SELECT,
    OPTIONS,
    buttons("#modules .ant-select-selection-item-remove", WORDS.remove),
    buttons("#modules .ant-select-clear", WORDS.clear),
  ),
  shared.typedKeyword(SELECT, buttons("#keywords .ant-select-selection-item-remove", WORDS.remove)),
];
