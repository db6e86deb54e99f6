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
  /** Whether any function is called while a call of it is under way. */
  readonly recursive: boolean = false;
  /** For each step, the step at which its call began, and the same for that call's caller. */
  private readonly starts: Int32Array;
  private readonly callers: Int32Array;

  constructor(private readonly trace: Trace) {
    const { steps } = trace;
    this.starts = new Int32Array(steps.length);
    this.callers = new Int32Array(steps.length);
    const open: number[] = [];
    const underWay = new Int32Array((trace.functions?.length ?? 0) + 1);
    const tally = (start: number, by: number): number => {
      const at = steps.call(start) + 1;
      underWay[at] = (underWay[at] ?? 0) + by;
      return at > 0 ? (underWay[at] ?? 0) : 0;
    };
    // A caller with no line of the reader's, such as the main that calls a solution, has no step.
    const deepest = (): number => (open.length > 0 ? steps.depth(open.at(-1) ?? 0) : 0);
    for (let step = 0; step < steps.length; step++) {
      const depth = steps.depth(step);
      const begins = steps.call(step) >= 0;
      while (open.length > 0 && deepest() > (begins ? depth - 1 : depth)) tally(open.pop() ?? 0, -1);
      if (deepest() < depth) {
        this.callers[step] = open.at(-1) ?? -1;
        if (tally(step, 1) > 1) this.recursive = true;
        open.push(step);
      }
      this.starts[step] = open.at(-1) ?? -1;
    }
  }

  /** The calls under way when that many lines have run, outermost first. */
  stack(position: number): Call[] {
    const { steps, functions = [] } = this.trace;
    const calls: Call[] = [];
    for (let start = this.starts[position - 1] ?? -1; start >= 0; start = this.callers[start] ?? -1) {
      calls.push({ name: functions[steps.call(start)]?.name ?? "", depth: steps.depth(start), start });
    }
    return calls.reverse();
  }
}
