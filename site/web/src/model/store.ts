import { Emitter } from "../lib/events";
import { isNewer, listOf, parseJSON, text } from "../lib/shape";
import { type Kind, recordVersion } from "./records";

/** A page's name, followed by a cell's id for the record of a cell. */
export type Place = readonly string[];

/**
 * Why something could not be saved. `bulky`: all but a large input was. `newer`: a later release
 * wrote the record, so it is left alone.
 */
export type Trouble = "full" | "bulky" | "blocked" | "newer";

/** What is used of local storage. Any call may throw. */
export interface KeyValues {
  keys(): string[];
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** An input of more characters than this is stored only while there is room to spare. */
export const bulkyInput = 16_000;
/** Of the five million characters that browsers allow, the rest is kept for code, notes and progress. */
const roomForInputs = 3_000_000;

/**
 * The records of one kind. Each has a key of its own and is read afresh before each change, so tabs
 * do not undo each other's work. What cannot be stored is held in memory and tried again.
 */
export class Store<R extends object> extends Emitter<{ change: undefined }> {
  trouble: Trouble | undefined;
  readonly prefix: string;
  /** Each record that waits, with the stored text that it was to replace. */
  private readonly unsaved = new Map<string, { record: R; over: string | null }>();
  /** Saves parsing a long record at every keystroke. */
  private readonly parsed = new Map<string, { json: string; record: R }>();

  constructor(
    readonly kind: Kind<R>,
    private readonly book: string,
    private readonly storage: KeyValues,
  ) {
    super();
    this.prefix = `mazebook:${kind.name}:`;
  }

  /** Says that another tab may have written. */
  hear(): void {
    this.emit("change", undefined);
  }

  get(place: Place): R {
    const key = this.key(place);
    return this.unsaved.get(key)?.record ?? this.decode(key, this.read(key));
  }

  /** Whether a later release wrote the record, which this one then neither shows nor changes. */
  isNewer(place: Place): boolean {
    const key = this.key(place);
    return this.isNewerText(key, this.read(key));
  }

  /** Where this book has a record. */
  places(): Place[] {
    return [...new Set([...this.storedKeys(), ...this.unsaved.keys()])].sort().flatMap((key) => {
      const path = key.startsWith(this.prefix) && parseJSON(key.slice(this.prefix.length));
      if (!listOf(text)(path)) return [];
      const [owner, ...place] = path as string[];
      return owner === this.book ? [place] : [];
    });
  }

  /** Every record of this book that this release can read. */
  all(): [Place, R][] {
    return this.places().flatMap((place): [Place, R][] => {
      const record = this.get(place);
      return record === this.kind.empty ? [] : [[place, record]];
    });
  }

  update(place: Place, change: (record: R) => R): void {
    this.updateAll([[place, change]]);
  }

  updateAll(changes: [Place, (record: R) => R][]): void {
    for (const [place, change] of changes) {
      const key = this.key(place);
      const { over } = this.unsaved.get(key) ?? { over: this.read(key) };
      this.unsaved.set(key, { record: change(this.get(place)), over });
    }
    this.trouble = undefined;
    for (const [key, waiting] of this.unsaved) {
      const trouble = this.save(key, waiting);
      if (!trouble) this.unsaved.delete(key);
      else if (!this.trouble || trouble !== "bulky") this.trouble = trouble;
    }
    this.emit("change", undefined);
  }

  private key(place: Place): string {
    return this.prefix + JSON.stringify([this.book, ...place]);
  }

  private read(key: string): string | null {
    try {
      return this.storage.getItem(key);
    } catch {
      return null;
    }
  }

  private storedKeys(): string[] {
    try {
      return this.storage.keys();
    } catch {
      return [];
    }
  }

  private encode(record: R): string {
    return JSON.stringify({ ...record, version: recordVersion });
  }

  private decode(key: string, json: string | null): R {
    if (json === null) return this.kind.empty;
    const known = this.parsed.get(key);
    if (known?.json === json) return known.record;
    const value = parseJSON(json);
    if (isNewer(value, recordVersion)) return this.kind.empty;
    const { version, ...fields } = (this.kind.valid(value) ? value : {}) as { version?: unknown };
    const record = version === recordVersion ? (fields as R) : this.kind.salvage(json);
    this.parsed.set(key, { json, record });
    return record;
  }

  private isNewerText(key: string, json: string | null): boolean {
    return this.decode(key, json) === this.kind.empty && isNewer(parseJSON(json ?? ""), recordVersion);
  }

  /** Returns what is then stored. */
  private write(key: string, record: R): string | null {
    const json = this.encode(record);
    if (json === this.encode(this.kind.empty)) {
      this.storage.removeItem(key);
      return null;
    }
    this.storage.setItem(key, json);
    this.parsed.set(key, { json, record });
    return json;
  }

  /** The record less its large inputs that are not stored yet, if it has any. */
  private lighten(record: R, stored: string | null): R | undefined {
    let found = false;
    const light = this.kind.withoutInputs?.(record, (input) => {
      const isNew = input.length > bulkyInput && !stored?.includes(JSON.stringify(input));
      found ||= isNew;
      return isNew;
    });
    return found ? light : undefined;
  }

  private writeIfSpare(key: string, record: R): boolean {
    const others = this.storedKeys().filter((other) => other !== key);
    const used = others.reduce((sum, other) => sum + (this.read(other)?.length ?? 0), 0);
    if (used + this.encode(record).length > roomForInputs) return false;
    try {
      this.write(key, record);
      return true;
    } catch {
      return false;
    }
  }

  private save(key: string, waiting: { record: R; over: string | null }): Trouble | undefined {
    try {
      const stored = this.storage.getItem(key);
      if (this.isNewerText(key, stored)) return "newer";
      if (stored !== waiting.over) {
        waiting.record = this.kind.merge(waiting.record, this.decode(key, stored), "tab");
        waiting.over = stored;
      }
      const light = this.lighten(waiting.record, stored);
      if (light && this.writeIfSpare(key, waiting.record)) return undefined;
      waiting.over = this.write(key, light ?? waiting.record);
      return light && "bulky";
    } catch (error) {
      return (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
    }
  }
}
