// Reads a traced result in the form of lessons/run/compact.go. The steps stay in their
// bytes, whose layout is in lessons/internal/trace/wire.go.
import type { RunResult } from "./engine";
import type { Steps } from "./trace";
import type * as wire from "./wire";
import type { Alias, SceneEvent, Search, Tables, TracedObject, Value, Write } from "./wire";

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
  /** Where each step begins, and then their end. They are looked for only as far as they are needed. */
  private readonly starts: Int32Array;
  private found = 1;
  private at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly tables: Tables,
  ) {
    this.length = tables.steps;
    this.starts = new Int32Array(tables.steps + 1);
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
    while (this.found < step + 2) this.findNext();
    this.at = this.starts[step] as number;
    this.skip(place);
    return this.next();
  }

  private findNext(): void {
    const { bytes } = this;
    this.at = this.starts[this.found - 1] as number;
    this.skip(2 + this.next());
    while ((bytes[this.at] ?? 0) > callCode) {
      this.skip(3);
      this.skip(this.next());
      const size = this.next();
      this.at += size;
    }
    this.starts[this.found++] = this.at;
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

/** Gives each search its events. A value may need more bits than a shift has. */
function readEvents(bytes: Uint8Array, searches: Search[]): void {
  let at = 0;
  const next = (): number => {
    const first = bytes[at++] ?? 0;
    let half = (first & 0x7f) >> 1;
    for (let byte = first, scale = 64; byte >= 0x80; scale *= 128) {
      byte = bytes[at++] ?? 0;
      half += (byte & 0x7f) * scale;
    }
    return first & 1 ? -1 - half : half;
  };
  for (const search of searches) {
    const [events, parents]: [SceneEvent[], number[]] = [[], []];
    for (let i = 0, count = next(), step = 0; i < count; i++) {
      step += next();
      events.push([step, next(), next(), next(), next(), next()]);
      parents.push(i - next());
    }
    Object.assign(search, { events, parents });
  }
}

export function readCompact(bytes: Uint8Array): RunResult {
  const [lengths, end] = [new DataView(bytes.buffer, bytes.byteOffset), bytes.length - 8];
  const jsonStart = end - lengths.getUint32(end + 4, true);
  const eventsStart = jsonStart - lengths.getUint32(end, true);
  const { trace, tables, ...result }: wire.RunResult & { tables?: Tables } = JSON.parse(
    decoder.decode(bytes.subarray(jsonStart, end)),
  );
  if (!trace || !tables) return result;
  readEvents(bytes.subarray(eventsStart, jsonStart), trace.scene.searches);
  const steps = new StoredSteps(bytes.subarray(0, eventsStart), tables);
  return { ...result, trace: { ...trace, ...unpack(tables), steps } };
}
