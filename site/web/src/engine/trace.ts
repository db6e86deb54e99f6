// A run's trace as the page holds it. wire.ts explains each field.
import type * as wire from "./wire";
import type { Write } from "./wire";

export type {
  Alias,
  Graph,
  Lines,
  NodeEvent,
  Scene,
  SceneEvent,
  Search,
  TracedFunction,
  TracedObject,
  Value,
  Write,
} from "./wire";

/** One visit to a line. */
export interface Step {
  cell?: string;
  line: number;
  depth: number;
  writes: Write[];
}

/** The steps of a trace, from 0. Outside them, `line` and `depth` are 0 and nothing is written. */
export interface Steps {
  readonly length: number;
  line(i: number): number;
  /** A used cell's id, or undefined for the request's own source. */
  cell(i: number): string | undefined;
  /** How many of the reader's functions are on the stack, so main is 1. */
  depth(i: number): number;
  /** The index in the trace's functions of the call that begins at this step, or -1. */
  call(i: number): number;
  /** Decoded at each call, and a value only when it is read. Values share parts: copy before changing one. */
  writes(i: number): Write[];
}

export interface Trace extends Omit<wire.Trace, "steps"> {
  steps: Steps;
}

/** All of step i, if there is one. */
export function stepAt(steps: Steps, i: number): Step | undefined {
  if (i < 0 || i >= steps.length) return undefined;
  return { cell: steps.cell(i), line: steps.line(i), depth: steps.depth(i), writes: steps.writes(i) };
}
