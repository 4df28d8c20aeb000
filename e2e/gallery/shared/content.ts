/** The words and the data of every app. All of it is made up. */

export interface Customer {
  readonly id: number;
  readonly name: string;
  readonly email: string;
  readonly plan: string;
  readonly amount: string;
}

export const CUSTOMERS: readonly Customer[] = [
  { id: 1, name: "Acorn Bakery", email: "hello@acorn.test", plan: "Starter", amount: "$29.00" },
  { id: 2, name: "Birch Cycles", email: "shop@birch.test", plan: "Team", amount: "$145.00" },
  { id: 3, name: "Cedar Dental", email: "desk@cedar.test", plan: "Business", amount: "$480.00" },
  { id: 4, name: "Dune Surfboards", email: "waves@dune.test", plan: "Starter", amount: "$58.00" },
  { id: 5, name: "Ember Pottery", email: "kiln@ember.test", plan: "Team", amount: "$116.00" },
  { id: 6, name: "Fjord Ferries", email: "crew@fjord.test", plan: "Business", amount: "$960.00" },
  { id: 7, name: "Grove Books", email: "read@grove.test", plan: "Starter", amount: "$87.00" },
  { id: 8, name: "Heron Tailors", email: "fit@heron.test", plan: "Team", amount: "$232.00" },
];

export const COLUMNS = [
  { key: "name", title: "Name" },
  { key: "email", title: "Email" },
  { key: "plan", title: "Plan" },
  { key: "amount", title: "Amount" },
] as const;

export const TEXT = {
  product: "Ledger Admin",
  heading: "Customers",
  reports: "Reports",
  actions: "Actions",
  invite: "Invite teammate",
  form: "Account details",
  stages: "Onboarding stages",
  save: "Save",
  saved: "Changes saved",
  cancel: "Cancel",
  done: "Done",
  delete: "Delete",
  deleteTitle: "Delete this customer?",
  deleteWarning: "This cannot be undone.",
  backspace: "Backspace",
  choose: "Select…",
  chooseDate: "Pick a date",
} as const;

export const PAGES = ["Dashboard", "Invoices", "Products"] as const;
export const REPORTS = ["Revenue", "Churn", "Forecast"] as const;
export const STAGES = ["Kickoff call", "Data import", "Training", "Go live"] as const;
export const ROW_ACTIONS = ["Edit", "Duplicate", "Delete"] as const;
export type RowAction = (typeof ROW_ACTIONS)[number];
/** The buttons that show only an icon. */
export const TOOLS = ["Refresh", "Download", "Settings"] as const;
export type Tool = (typeof TOOLS)[number];

/** Each key is also the id of the element around that field. */
export const LABELS = {
  company: "Company",
  region: "Region",
  warehouse: "Warehouse",
  modules: "Modules",
  keywords: "Keywords",
  renewal: "Renewal date",
  billing: "Billing cycle",
  priority: "Priority",
  newsletter: "Send the newsletter",
  reminders: "Payment reminders",
  seats: "Seats",
  verification: "Verification code",
  approval: "Approval PIN",
} as const;
export type Field = keyof typeof LABELS;

// No option of a select is a word that stands anywhere else, so finding one proves where it came from.
export const REGIONS = ["Belmarsk", "Quorvania", "Ostrelle", "Drovnik"];
export const WAREHOUSES = ["Harrowmede", "Pellingrove", "Thistlewock", "Umberfell"];
export const MODULES = ["Fennelytics", "Glimmerdesk", "Jorvapay", "Nimbuscribe"];
export const CYCLES = ["Monthly", "Quarterly", "Yearly"];
export const PRIORITIES = ["Relaxed", "Normal", "Urgent"];

export const MOST_SEATS = 1000;
export const CODE_LENGTH = 6;
export const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"];
/** Calendars open on this month, whatever day it is. */
export const FIRST_MONTH = new Date(2041, 2, 1);

export interface DialogText {
  readonly title: string;
  /** The labels of its one-line field and of its text area. */
  readonly line: string;
  readonly area: string;
}

export const INVITE: DialogText = { title: "Invite a teammate", line: "Full name", area: "Message" };
export const EDIT: DialogText = { title: "Edit customer", line: "Nickname", area: "Internal note" };

/** Web Awesome fetches its icons one by one, so the build copies these beside it. */
export const ICONS = {
  Refresh: "arrow-clockwise",
  Download: "download",
  Settings: "gear",
  more: "three-dots-vertical",
  backspace: "backspace",
  grip: "grip-vertical",
  filter: "funnel",
  print: "printer",
  mail: "envelope",
  star: "star",
} as const;
