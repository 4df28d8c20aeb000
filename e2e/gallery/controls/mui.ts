/** The controls of the MUI app. Model-labelled: see `labels.ts`. */

import { CYCLES, PAGES, PRIORITIES, TEXT } from "../shared/content.ts";
import * as shared from "./labels.ts";

const { WORDS, buttons, field, worded } = shared;

const SHELL = ".MuiInputBase-root";
const ROW_MENU = "td > button";
const ROW_ITEMS = '.MuiMenu-root [role="menuitem"]';
const DIALOG = { fields: `.MuiDialog-root ${SHELL}`, footer: ".MuiDialogActions-root button" };

export const VIEWS: readonly shared.View[] = [
  {
    name: "first view",
    steps: [],
    labels: [
      worded("nav a", "link", PAGES),
      buttons("nav button", [TEXT.reports]),
      shared.toolbar("button", WORDS.filter, WORDS.print),
      shared.rowMenus(ROW_MENU),
      shared.stages("#stages > li"),
      field("company", SHELL, "textbox"),
      field("region", SHELL, "combobox"),
      field("warehouse", SHELL, "combobox"),
      field("modules", SHELL, "combobox"),
      field("keywords", SHELL, "combobox textbox"),
      field("renewal", ".MuiPickersInputBase-root", "textbox combobox spinbutton group"),
      buttons("#renewal button", WORDS.calendar),
      worded("#billing .MuiFormControlLabel-root", "radio", CYCLES),
      worded("#priority button", "button radio", PRIORITIES),
      field("newsletter", "label", "checkbox"),
      field("reminders", "label", "switch"),
      field("seats", ".MuiSlider-root", "slider"),
      field("verification", ".slots", "textbox"),
      shared.keypad("button"),
      buttons("form > button", [TEXT.save]),
    ],
  },
  shared.hoveredRow("td > span > button"),
  shared.reportsMenu("nav button", '.MuiPopper-root [role="menuitem"]'),
  shared.rowMenu(ROW_MENU, ROW_ITEMS),
  shared.confirmation(ROW_MENU, ROW_ITEMS, DIALOG),
  shared.invitation("button", DIALOG),
  shared.openList("region", SHELL, '[role="option"]'),
  shared.openList("modules", SHELL, '[role="option"]'),
  {
    name: "calendar",
    steps: [{ press: "#renewal button" }],
    labels: [
      buttons(
        ".MuiPickersCalendarHeader-root button",
        ["year", "arrow drop down"],
        WORDS.previousMonth,
        WORDS.nextMonth,
      ),
    ],
    withheld: ".MuiPickerDay-root, .MuiPickersCalendarHeader-labelContainer",
  },
  shared.typedKeyword(
    SHELL,
    // The chip takes the focus and the Delete key, so it stands for its cross.
    buttons("#keywords .MuiChip-root", WORDS.remove),
    buttons("#keywords .MuiAutocomplete-clearIndicator", WORDS.clear),
  ),
];
