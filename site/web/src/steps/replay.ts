import { type Step, stepAt, type Trace, type Value, type Write } from "../engine/trace";

function copy(value: Value): Value {
  return Array.isArray(value) ? value.map(copy) : value;
}

/**
 * The program's data after any number of steps. Each write notes what it replaced, so going back
 * costs what going forward did, and no snapshot is kept.
 */
export class Replay {
  /** How many steps have been applied. */
  position = 0;

  private readonly values: (Value | undefined)[] = [];
  /** A queue keeps what it has lost at the front, which makes taking and putting back cheap. */
  private readonly heads: Int32Array;
  private readonly written: Int32Array;
  private readonly replaced: (Value | undefined)[] = [];
  private readonly counters: number[] = [];

  /** The objects in `ignored` have no value. */
  constructor(
    private readonly trace: Trace,
    private readonly ignored: ReadonlySet<number>,
  ) {
    this.heads = new Int32Array(trace.objects.length + 1);
    this.written = new Int32Array(trace.objects.length + 1);
  }

  /** The step that was applied last. */
  get step(): Step | undefined {
    return stepAt(this.trace.steps, this.position - 1);
  }

  /** An object's value, which holds until the next seek. */
  value(object: number): Value | undefined {
    const value = this.values[object];
    const head = this.heads[object];
    return head && Array.isArray(value) ? value.slice(head) : value;
  }

  /** The position just after the object's latest write, or 0 before its first. */
  writtenAt(object: number): number {
    return this.written[object] ?? 0;
  }

  seek(position: number): void {
    const { steps } = this.trace;
    const target = Math.max(0, Math.min(position, steps.length));
    while (this.position < target) {
      for (const write of steps.writes(this.position++)) this.apply(write);
    }
    while (this.position > target) {
      const writes = steps.writes(--this.position);
      for (let i = writes.length - 1; i >= 0; i--) this.undo(writes[i] as Write);
    }
  }

  private apply(write: Write): void {
    const { object, op, index, value } = write;
    if (this.ignored.has(object)) return;
    const head = this.heads[object] ?? 0;
    this.counters.push(this.writtenAt(object), head);
    this.written[object] = this.position;
    if (op === "new" || op === "set") {
      this.replaced.push(this.exchange(write, copy(value)));
      if (index.length === 0) this.heads[object] = 0;
      return;
    }
    // A nil slice is a list too.
    if (index.length === 0) this.values[object] ??= [];
    const list = this.listAt(write, index.length);
    if (op === "push") list?.push(copy(value));
    else if (op === "popBack") this.replaced.push(list?.pop());
    else if (index.length > 0) this.replaced.push(list?.shift());
    else this.heads[object] = head + 1;
  }

  private undo(write: Write): void {
    const { object, op, index } = write;
    if (this.ignored.has(object)) return;
    this.heads[object] = this.counters.pop() ?? 0;
    this.written[object] = this.counters.pop() ?? 0;
    if (op === "new" || op === "set") {
      this.exchange(write, this.replaced.pop());
      return;
    }
    const list = this.listAt(write, index.length);
    if (op === "push") {
      list?.pop();
    } else if (op === "popBack" || index.length > 0) {
      const taken = this.replaced.pop();
      if (taken !== undefined) list?.[op === "popBack" ? "push" : "unshift"](taken);
    }
  }

  /** Puts a value where the write points, and returns what was there. */
  private exchange(write: Write, value: Value | undefined): Value | undefined {
    const last = write.index.length - 1;
    const holder = last < 0 ? this.values : this.listAt(write, last);
    if (!holder) return undefined;
    const at = last < 0 ? write.object : this.subscript(write, last);
    const old = holder[at];
    holder[at] = value;
    return old;
  }

  /** The list that the write's first few subscripts lead to. */
  private listAt(write: Write, subscripts: number): Value[] | undefined {
    let part = this.values[write.object];
    for (let i = 0; i < subscripts && Array.isArray(part); i++) {
      const at = this.subscript(write, i);
      part[at] ??= [];
      part = part[at];
    }
    return Array.isArray(part) ? part : undefined;
  }

  private subscript({ object, index }: Write, i: number): number {
    return (index[i] ?? 0) + (i === 0 ? (this.heads[object] ?? 0) : 0);
  }
}
