import type { Trace } from "../engine/trace";

/** One call of a function of the reader's. */
export interface Call {
  /** As in a stack trace, such as "main.dfs". */
  name: string;
  depth: number;
  /** The step at which it began. */
  start: number;
}

/** The calls of a run. */
export class Calls {
  /** For each step, the step at which its call began, and the same for that call's caller. */
  private readonly starts: Int32Array;
  private readonly callers: Int32Array;
  /** How many steps those have. */
  private read = 0;

  constructor(private readonly trace: Trace) {
    this.starts = new Int32Array(trace.steps.length);
    this.callers = new Int32Array(trace.steps.length);
  }

  /** Follows the calls up to a position, which a later `stack` then need not. */
  readUpTo(position: number): void {
    const { starts, callers } = this;
    const { steps } = this.trace;
    for (; this.read < Math.min(position, steps.length); this.read++) {
      const step = this.read;
      const depth = steps.depth(step);
      const outer = steps.call(step) >= 0 ? depth - 1 : depth;
      let open = starts[step - 1] ?? -1;
      while (open >= 0 && steps.depth(open) > outer) open = callers[open] ?? -1;
      // A caller with no line of the reader's, such as the main that calls a solution, has no step.
      if (steps.depth(open) < depth) [callers[step], open] = [open, step];
      starts[step] = open;
    }
  }

  /** The calls under way when that many lines have run, outermost first. */
  stack(position: number): Call[] {
    const { steps, functions = [] } = this.trace;
    const calls: Call[] = [];
    this.readUpTo(position);
    for (let start = this.starts[position - 1] ?? -1; start >= 0; start = this.callers[start] ?? -1) {
      calls.push({ name: functions[steps.call(start)]?.name ?? "", depth: steps.depth(start), start });
    }
    return calls.reverse();
  }
}
