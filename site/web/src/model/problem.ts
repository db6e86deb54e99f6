// The reader's own problem, on which a notebook's cell is judged. A draft holds it as JSON.
import { listOf, objectOf, optional, parseJSON, text } from "../lib/shape";

export const helperRoles = ["reference", "generator", "checker"] as const;
export type HelperRole = (typeof helperRoles)[number];

/** Each helper is the id of another cell. */
export interface OwnProblem extends Partial<Record<HelperRole, string | undefined>> {
  cases: { stdin: string; want: string }[];
  shape?: string | undefined;
  /** Whether the shape is the page's proposal, which follows the cases until the reader edits it. */
  proposed?: boolean | undefined;
}

const valid = objectOf({
  cases: listOf(objectOf({ stdin: text, want: text })),
  ...Object.fromEntries(["shape", ...helperRoles].map((name) => [name, optional(text)])),
});

/** Undefined if the text is not a problem. */
export function readProblem(stored: string | undefined): OwnProblem | undefined {
  const value = parseJSON(stored ?? "");
  return valid(value) ? (value as OwnProblem) : undefined;
}

export const writeProblem = (problem: OwnProblem): string => JSON.stringify(problem);

export const blankProblem: OwnProblem = { cases: [{ stdin: "", want: "" }] };

/** The cases that have anything in them, each named by its place. */
export function filledCases({ cases }: OwnProblem): { name: string; stdin: string; want: string }[] {
  return cases
    .map(({ stdin, want }, i) => ({ name: String(i + 1), stdin, want }))
    .filter(({ stdin, want }) => (stdin + want).trim() !== "");
}
