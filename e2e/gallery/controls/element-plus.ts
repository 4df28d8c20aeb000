/** The controls of the Element Plus app. Model-labelled: see `labels.ts`. */

import { CYCLES, PAGES, PRIORITIES, TEXT } from "../shared/content.ts";
import * as shared from "./labels.ts";

const { WORDS, buttons, field, worded } = shared;

const SELECT = ".el-select";
const OPTIONS = ".el-select-dropdown__item";
const ROW_MENU = "td .el-dropdown";
const ROW_ITEMS = ".el-dropdown-menu__item";
const DIALOG = {
  fields: ".el-dialog :is(.el-input, .el-textarea)",
  footer: ".el-dialog__footer button",
  close: ".el-dialog__headerbtn",
};

export const VIEWS: readonly shared.View[] = [
  {
    name: "first view",
    steps: [],
    labels: [
      worded("nav .el-menu-item", "menuitem link", [TEXT.product, ...PAGES]),
      worded("nav .el-sub-menu", "menuitem button", [TEXT.reports]),
      shared.toolbar("button"),
      shared.rowMenus(ROW_MENU),
      shared.stages("#stages .el-tree-node"),
      field("company", ".el-input", "textbox"),
      field("region", SELECT, "combobox"),
      field("warehouse", SELECT, "combobox"),
      field("modules", SELECT, "combobox"),
      field("keywords", ".el-input-tag", "textbox combobox"),
      field("renewal", ".el-input", "combobox textbox"),
      worded("#billing .el-radio", "radio", CYCLES),
      worded("#priority .el-segmented__item", "radio", PRIORITIES),
      field("newsletter", ".el-checkbox", "checkbox"),
      field("reminders", ".el-switch", "switch"),
      field("seats", ".el-slider", "slider"),
      field("verification", ".el-input-otp", "textbox group"),
      shared.keypad("button"),
      buttons("form > button", [TEXT.save]),
    ],
  },
  shared.hoveredRow(".on-hover"),
  shared.reportsMenu("nav .el-sub-menu", ".el-menu--popup .el-menu-item"),
  shared.rowMenu(ROW_MENU, ROW_ITEMS),
  shared.confirmation(ROW_MENU, ROW_ITEMS, DIALOG),
  shared.invitation("button", DIALOG),
  shared.openList("region", SELECT, OPTIONS),
  shared.openList("modules", SELECT, OPTIONS),
  {
    name: "calendar",
    steps: [{ press: "#renewal .el-input" }],
    labels: [
      buttons(
        ".el-date-picker__header button",
        WORDS.previousYear,
        WORDS.previousMonth,
        WORDS.nextMonth,
        WORDS.nextYear,
      ),
    ],
    withheld: ".el-date-table td, .el-date-picker__header-label",
  },
  shared.chosenModule(SELECT, OPTIONS, buttons("#modules .el-tag__close", WORDS.remove)),
  shared.typedKeyword(".el-input-tag", buttons("#keywords .el-tag__close", WORDS.remove)),
];
