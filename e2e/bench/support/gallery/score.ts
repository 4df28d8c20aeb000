/** Whether a snapshot's lines give a labelled control its role and a name that a person would use. */

import type { Names } from "../../../gallery/controls/labels.ts";

/** The percentage of controls that must be right. */
export const BAR = 98;

export interface Line {
  readonly text: string;
  readonly element: number;
  readonly role: string;
  /** Its name, label, hint and icon words, each as one text. */
  readonly names: readonly string[];
}

export type Verdict = "right" | "missing" | "wrong role" | "no name" | "class names for a name" | "wrong name";

const QUOTED = String.raw`"((?:[^"\\]|\\.)*)"`;
const LINE = new RegExp(String.raw`^ *- (?:\w+: )?(\w+)(?: ${QUOTED})? \[e(\d+)\](.*)$`, "gm");
const ATTRIBUTE = new RegExp(String.raw`(?:(\w+)=)?${QUOTED}`, "g");
const NAMING = new Set(["label", "hint", "icon"]);

/** Words of the libraries' class names, which say how a thing is drawn and not what it is. */
const NOISE = new Set(
  `ant anticon base btn button color css default el filled font icon inherit large lucide medium mui outlined
  primary rdp root size small svg tooltip trigger wa wrapper`.split(/\s+/),
);

/** The lines that have a reference. */
export function linesOf(snapshot: string): Line[] {
  return [...snapshot.matchAll(LINE)].map(([text, role = "", name = "", id = "", rest = ""]) => {
    const more = [...rest.matchAll(ATTRIBUTE)].map(([, key = "", value = ""]) => (NAMING.has(key) ? value : ""));
    return { text: text.trim().slice(2), element: Number(id), role, names: [name, ...more].filter(Boolean) };
  });
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function isNoise(text: string): boolean {
  const words = wordsOf(text);
  // Letters mixed with digits are a generated class's hash.
  return 2 * words.filter((word) => NOISE.has(word) || /\d[a-z]|[a-z]\d/.test(word)).length > words.length;
}

const holds = (text: string, phrase: string): boolean =>
  ` ${wordsOf(text).join(" ")} `.includes(` ${wordsOf(phrase).join(" ")} `);

/** `lines` are those on the control. One of them must have both the role and the name. */
export function verdictOn(roles: readonly string[], names: Names, lines: readonly Line[]): Verdict {
  if (lines.length === 0) return "missing";
  const inRole = lines.filter(({ role }) => roles.includes(role));
  if (inRole.length === 0) return "wrong role";
  const texts = inRole.flatMap((line) => line.names);
  if (texts.length === 0) return "no name";
  const plain = texts.filter((text) => !isNoise(text));
  if (plain.length === 0) return "class names for a name";
  return plain.some((text) => names.some((phrase) => holds(text, phrase))) ? "right" : "wrong name";
}

export function percentRight(controls: readonly { verdict: Verdict }[]): number {
  return (100 * controls.filter(({ verdict }) => verdict === "right").length) / controls.length;
}
