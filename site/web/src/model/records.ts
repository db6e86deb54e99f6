// What is kept of a reader's work. These shapes are a promise: see content/docs/formats.md.
import { type Check, count, listOf, objectOf, optional, text, time } from "../lib/shape";

export const recordVersion = 1;

/** How a cell differs from the lesson's. An absent field is as the lesson has it. */
export interface Draft {
  source?: string | undefined;
  /** The fingerprint of the lesson's code that source was edited from. */
  base?: string | undefined;
  stdin?: string | undefined;
  /** What the reader typed as input before picking a sample. */
  ownInput?: string | undefined;
  /** The shape that the reader gave the input; empty for none. */
  shape?: string | undefined;
  /** In a notebook: the problem that the cell is judged on, as model/problem.ts writes it. */
  problem?: string | undefined;
}

/** A draft that something took the place of. Only the reader deletes one. */
export interface Earlier {
  draft: Draft;
  why: string;
  at: number;
}

/** A program that solved an exercise. `uses` has those of its cells that the reader had edited. */
export interface Accepted {
  source: string;
  uses?: { id: string; source: string }[];
}

/** What the judge showed for a failed attempt. */
interface Mistake {
  stdin?: string;
  hint?: string;
}

export interface CellRecord {
  draft: Draft;
  /** Oldest first. */
  earlier: Earlier[];
  /** The options of a fence that have these names, where the reader chose others than the lesson's. */
  call?: string | undefined;
  show?: string | undefined;
  solved?: number | undefined;
  attempts?: number | undefined;
  accepted?: Accepted | undefined;
  mistakes?: Mistake[] | undefined;
  prediction?: { answer: string; base: string } | undefined;
  /** What the reader painted in the races that this cell leads, each known by its other cell and its own input. */
  races?: { against: string; over: string; stdin: string }[] | undefined;
}

export interface PageRecord {
  /** When the reader was last there, and at which heading, from 1. */
  at: number;
  heading: number;
  finished: boolean;
}

/** One kind of record. */
export interface Kind<R> {
  name: string;
  valid: Check;
  empty: R;
  /** What stands for a stored text that is not a record. */
  salvage(stored: string): R;
  /** Loses nothing of either. Where they disagree, mine stays in use. */
  merge(mine: R, other: R, why: string): R;
  withoutInputs?(record: R, drop: (input: string) => boolean): R;
}

const contents = ["source", "stdin", "ownInput", "shape", "problem"] as const;

export function sameDraft(a: Draft, b: Draft): boolean {
  return contents.every((field) => a[field] === b[field]);
}

export function conflict(a: Draft, b: Draft): boolean {
  // A cell has room for one input of the reader's, so the two fields for it go together.
  const parts = [["source"], ["stdin", "ownInput"], ["shape"], ["problem"]] as const;
  return parts.some(
    (part) =>
      [a, b].every((draft) => part.some((field) => draft[field] !== undefined)) &&
      part.some((field) => a[field] !== b[field]),
  );
}

export function without(earlier: Earlier[], draft: Draft): Earlier[] {
  return earlier.filter((entry) => !sameDraft(entry.draft, draft));
}

/** Puts a draft among the earlier versions, once. */
export function setAside(record: CellRecord, draft: Draft, why: string): CellRecord {
  if (sameDraft(draft, {})) return record;
  return { ...record, earlier: [...without(record.earlier, draft), { draft, why, at: Date.now() }] };
}

/** What the judge said of one submission. */
export interface Attempt {
  program: Accepted;
  accepted: boolean;
  counterexample?: string | undefined;
  hint?: string | undefined;
}

/** A longer counterexample is of no use to show a class. */
const longestInput = 400;
const mostMistakes = 8;

/** The first few that differ. */
function someMistakes(mistakes: Mistake[]): Mistake[] {
  const different = new Map(mistakes.map((each) => [JSON.stringify([each.stdin, each.hint]), each]));
  return [...different.values()].slice(0, mostMistakes);
}

/** Attempts are counted up to the first that is accepted. The latest accepted program is kept. */
export function withAttempt(record: CellRecord, attempt: Attempt, now: number): CellRecord {
  const { program, accepted, counterexample = "", hint } = attempt;
  const counted = record.solved === undefined ? { ...record, attempts: (record.attempts ?? 0) + 1 } : record;
  if (accepted) return { ...counted, solved: record.solved ?? now, accepted: program };
  const stdin = counterexample.length <= longestInput ? counterexample : "";
  if (record.solved !== undefined || !(stdin || hint)) return counted;
  const mistake = { ...(stdin && { stdin }), ...(hint && { hint }) };
  return { ...counted, mistakes: someMistakes([...(record.mistakes ?? []), mistake]) };
}

/** Takes in another record's attempts. The same ones may come twice, so they are not added up. */
function withAttemptsOf(mine: CellRecord, other: CellRecord, why: string): CellRecord {
  const joined = { ...mine };
  if (other.attempts !== undefined) joined.attempts = Math.max(mine.attempts ?? 0, other.attempts);
  if (other.mistakes) joined.mistakes = someMistakes([...(mine.mistakes ?? []), ...other.mistakes]);
  const source = other.accepted?.source;
  const kept = [mine.accepted, mine.draft, other.draft, ...mine.earlier.map(({ draft }) => draft)];
  return source === undefined || kept.some((each) => each?.source === source)
    ? joined
    : setAside(joined, { source }, why);
}

/** Without its undefined fields, which would hide another's in a spread. */
export function defined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

const maybeText = optional(text);
const draft = objectOf({
  source: maybeText,
  base: maybeText,
  stdin: maybeText,
  ownInput: maybeText,
  shape: maybeText,
  problem: maybeText,
});

export const cellKind: Kind<CellRecord> = {
  name: "cell",
  valid: objectOf({
    draft,
    earlier: listOf(objectOf({ draft, why: text, at: time })),
    solved: optional(time),
    attempts: optional(count),
    accepted: optional(
      objectOf({ source: text, uses: optional(listOf(objectOf({ id: text, source: text }))) }),
    ),
    mistakes: optional(listOf(objectOf({ stdin: maybeText, hint: maybeText }))),
    prediction: optional(objectOf({ answer: text, base: text })),
    races: optional(listOf(objectOf({ against: text, over: text, stdin: text }))),
  }),
  empty: { draft: {}, earlier: [] },
  // The reader's code may still be in it, to be copied out.
  salvage: (source) => ({ draft: {}, earlier: [{ draft: { source }, why: "damaged", at: 0 }] }),
  merge(mine, other, why) {
    const unknown = mine.earlier.reduce((rest, entry) => without(rest, entry.draft), other.earlier);
    const earlier = [...mine.earlier, ...unknown].sort((a, b) => a.at - b.at);
    const merged = withAttemptsOf({ ...other, ...defined(mine), earlier }, other, why);
    // The first for a race is in use.
    const races = [...(mine.races ?? []), ...(other.races ?? [])];
    if (races.length > 0)
      merged.races = [...new Map(races.map((race) => [JSON.stringify(race), race])).values()];
    if (conflict(mine.draft, other.draft)) return setAside(merged, other.draft, why);
    const both = { ...other.draft, ...defined(mine.draft) };
    return { ...merged, draft: both };
  },
  withoutInputs(record, drop) {
    const kept = (input: string | undefined): string | undefined =>
      input && drop(input) ? undefined : input;
    const light = (draft: Draft): Draft => ({
      ...draft,
      stdin: kept(draft.stdin),
      ownInput: kept(draft.ownInput),
    });
    const earlier = record.earlier.map((entry) => ({ ...entry, draft: light(entry.draft) }));
    return {
      ...record,
      draft: light(record.draft),
      earlier: earlier.filter((entry) => !sameDraft(entry.draft, {})),
      races: record.races?.filter(({ stdin }) => !drop(stdin)),
    };
  },
};

export const pageKind: Kind<PageRecord> = {
  name: "page",
  valid: objectOf({ at: time, heading: count, finished: (value) => typeof value === "boolean" }),
  empty: { at: 0, heading: 0, finished: false },
  salvage: () => pageKind.empty,
  merge: (mine, other) => ({
    ...(other.at > mine.at ? other : mine),
    finished: mine.finished || other.finished,
  }),
};
