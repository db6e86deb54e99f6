// Reads a traced result in the form that run.Result.WriteCompact gives it. The steps stay in their
// bytes, whose layout is in lessons/internal/trace/wire.go.
import type { RunResult } from "./engine";
import type { Steps } from "./trace";
import type * as wire from "./wire";
import type { Alias, Tables, TracedObject, Value, Write } from "./wire";

export const compactType = "application/vnd.mazebook.compact";

const callCode = 1;
const hasRuns = 16;
const ops = [undefined, undefined, "set", "new", "push", "popFront", "popBack", "new"] as const;

const decoder = new TextDecoder();

/** Reads JSON in whose arrays ITEM*N stands for N items, which then share their memory. */
function parseRuns(text: string): Value {
  const marked = text.replace(/"[^"]*"|\*(\d+)/g, (string, count) => (count ? `,{"*":${count}}` : string));
  return JSON.parse(marked, (_, value) => {
    if (!Array.isArray(value)) return value;
    const items: Value[] = [];
    for (const item of value) {
      if (!item?.["*"]) items.push(item);
      else for (let more = item["*"] - 1, last = items.at(-1) ?? null; more > 0; more--) items.push(last);
    }
    return items;
  });
}

/** Most writes are only ever sorted by object, so a value is parsed when it is first asked for. */
class StoredWrite implements Write {
  private parsed: Value | undefined;

  constructor(
    private readonly code: number,
    readonly object: number,
    readonly name: string,
    readonly index: number[],
    private readonly bytes: Uint8Array,
    private readonly start: number,
    private readonly end: number,
  ) {}

  get op(): Write["op"] {
    return ops[this.code % hasRuns] as Write["op"];
  }

  get value(): Value {
    if (this.parsed === undefined) {
      const text = decoder.decode(this.bytes.subarray(this.start, this.end));
      this.parsed = this.code < hasRuns ? (JSON.parse(text) as Value) : parseRuns(text);
    }
    return this.parsed;
  }
}

class StoredSteps implements Steps {
  readonly length: number;
  /** Where each step begins, and then their end. */
  private readonly starts: Int32Array;
  private at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly tables: Tables,
  ) {
    this.length = tables.steps;
    this.starts = new Int32Array(tables.steps + 1);
    for (let step = 0; this.at < bytes.length; ) {
      const start = this.at;
      const code = this.next();
      if (code <= callCode) {
        this.starts[step++] = start;
        this.skip(2 + code);
      } else {
        this.skip(2);
        this.skip(this.next());
        const size = this.next();
        this.at += size;
      }
    }
    this.starts[tables.steps] = bytes.length;
  }

  line(i: number): number {
    return this.tables.lines[this.field(i, 1)]?.line ?? 0;
  }

  cell(i: number): string | undefined {
    return this.tables.lines[this.field(i, 1)]?.cell;
  }

  depth(i: number): number {
    return Math.max(this.field(i, 2), 0);
  }

  call(i: number): number {
    return this.field(i, 0) === callCode ? this.field(i, 3) : -1;
  }

  writes(i: number): Write[] {
    const writes: Write[] = [];
    const code = this.field(i, 0);
    if (code < 0) return writes;
    for (this.skip(2 + code); this.at < (this.starts[i + 1] as number); ) {
      const code = this.next();
      const object = this.next();
      const name = this.tables.names[this.next()] ?? "";
      const index: number[] = [];
      for (let left = this.next(); left > 0; left--) index.push(this.next());
      const size = this.next();
      writes.push(new StoredWrite(code, object, name, index, this.bytes, this.at, this.at + size));
      this.at += size;
    }
    return writes;
  }

  /** One of the numbers that a step begins with, or -1 if there is no such step. */
  private field(step: number, place: number): number {
    if (!(step >= 0 && step < this.length)) return -1;
    this.at = this.starts[step] as number;
    this.skip(place);
    return this.next();
  }

  private next(): number {
    for (let number = 0, shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++] ?? 0;
      number |= (byte & 0x7f) << shift;
      if (byte < 0x80) return number;
    }
  }

  private skip(numbers: number): void {
    for (let left = numbers; left > 0; ) if ((this.bytes[this.at++] ?? 0) < 0x80) left--;
  }
}

function unpack({ forms, objects, aliases }: Tables): { objects: TracedObject[]; aliases: Alias[] } {
  const rows = <Row>(numbers: number[], width: number, make: (row: number[], i: number) => Row): Row[] =>
    Array.from({ length: numbers.length / width }, (_, i) =>
      make(numbers.slice(i * width, (i + 1) * width), i),
    );
  return {
    objects: rows(objects, 2, ([form = 0, depth = 0], i) => ({
      ...(forms[form] as TracedObject),
      id: i + 1,
      depth,
    })),
    aliases: rows(aliases, 4, ([form = 0, depth = 0, step = 0, object = 0]) => {
      const { id: _id, kind: _kind, type: _type, ...variable } = forms[form] as TracedObject;
      return { ...variable, depth, step, object };
    }),
  };
}

export function readCompact(bytes: Uint8Array): RunResult {
  const end = bytes.length - 4;
  const start = end - new DataView(bytes.buffer, bytes.byteOffset).getUint32(end, true);
  const { trace, tables, ...result }: wire.RunResult & { tables?: Tables } = JSON.parse(
    decoder.decode(bytes.subarray(start, end)),
  );
  if (!trace || !tables) return result;
  const steps = new StoredSteps(bytes.subarray(0, start), tables);
  return { ...result, trace: { ...trace, ...unpack(tables), steps } };
}
