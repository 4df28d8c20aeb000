/** What the screen does, apart from any library. What is entered in a field never comes here. */

import { CODE_LENGTH, CUSTOMERS, EDIT, INVITE, STAGES } from "./content.ts";
import type { Customer, DialogText, RowAction } from "./content.ts";

export interface State {
  readonly customers: readonly Customer[];
  readonly stages: readonly string[];
  readonly dialog: DialogText;
  readonly isDialogOpen: boolean;
  /** The customer whose deletion waits to be confirmed. */
  readonly doomed: Customer | null;
  readonly isDark: boolean;
}

const darkMode = matchMedia("(prefers-color-scheme: dark)");
darkMode.addEventListener("change", () => change({ isDark: darkMode.matches }));

let state: State = {
  customers: CUSTOMERS,
  stages: STAGES,
  dialog: INVITE,
  isDialogOpen: false,
  doomed: null,
  isDark: darkMode.matches,
};
let lastId = CUSTOMERS.length;
const listeners = new Set<() => void>();

function change(part: Partial<State>): void {
  state = { ...state, ...part };
  for (const listener of listeners) listener();
}

export const current = (): State => state;

export function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function actOn(customer: Customer, action: RowAction): void {
  if (action === "Edit") change({ dialog: EDIT, isDialogOpen: true });
  else if (action === "Delete") change({ doomed: customer });
  else change({ customers: [...state.customers, { ...customer, id: ++lastId, name: `${customer.name} (copy)` }] });
}

export function confirmDeletion(): void {
  change({ customers: state.customers.filter(({ id }) => id !== state.doomed?.id), doomed: null });
}

export function invite(): void {
  change({ dialog: INVITE, isDialogOpen: true });
}

export function closeDialogs(): void {
  change({ isDialogOpen: false, doomed: null });
}

export function moveStage(stage: string, onto: string): void {
  const others = state.stages.filter((other) => other !== stage);
  change({ stages: others.toSpliced(state.stages.indexOf(onto), 0, stage) });
}

export const withDigit = (pin: string, digit: string): string => (pin + digit).slice(0, CODE_LENGTH);
export const dots = (pin: string): string => "●".repeat(pin.length).padEnd(CODE_LENGTH, "○");
