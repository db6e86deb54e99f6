import { Emitter } from "../lib/events";
import { isNewer, listOf, parseJSON, text } from "../lib/shape";
import { book } from "./catalog";
import { cellKind, type Kind, pageKind, recordVersion } from "./records";

/** A page's name, followed by a cell's id for the record of a cell. */
export type Place = readonly string[];

/** Why something could not be saved. `newer`: a later release wrote the record, so it is left alone. */
export type Trouble = "full" | "blocked" | "newer";

function readItem(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/**
 * The records of one kind. Each has a key of its own and is read afresh before each change, so tabs
 * do not undo each other's work. What cannot be stored is held in memory and tried again.
 */
class Store<R extends object> extends Emitter<{ change: undefined }> {
  trouble: Trouble | undefined;
  private readonly prefix: string;
  /** Each record that waits, with the stored text that it was to replace. */
  private readonly unsaved = new Map<string, { json: string; over: string | null }>();

  constructor(readonly kind: Kind<R>) {
    super();
    this.prefix = `mazebook:${kind.name}:`;
    const changed = (): void => this.emit("change", undefined);
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(this.prefix)) && changed());
    // A page that was frozen or kept for the Back button has heard nothing.
    addEventListener("pageshow", (event) => event.persisted && changed());
    document.addEventListener("visibilitychange", () => !document.hidden && changed());
  }

  get(place: Place): R {
    const key = this.key(place);
    return this.decode(this.unsaved.get(key)?.json ?? readItem(key));
  }

  /** Whether a later release wrote the record, which this one then neither shows nor changes. */
  isNewer(place: Place): boolean {
    return isNewer(parseJSON(readItem(this.key(place)) ?? ""), recordVersion);
  }

  /** Where this book has a record. */
  places(): Place[] {
    return [...new Set([...storedKeys(), ...this.unsaved.keys()])].sort().flatMap((key) => {
      const path = key.startsWith(this.prefix) && parseJSON(key.slice(this.prefix.length));
      if (!listOf(text)(path)) return [];
      const [owner, ...place] = path as string[];
      return owner === book ? [place] : [];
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
      const over = this.unsaved.has(key) ? (this.unsaved.get(key)?.over ?? null) : readItem(key);
      this.unsaved.set(key, { json: this.encode(change(this.get(place))), over });
    }
    this.trouble = undefined;
    for (const [key, { json, over }] of this.unsaved) {
      const trouble = this.save(key, json, over);
      if (trouble) this.trouble = trouble;
      else this.unsaved.delete(key);
    }
    this.emit("change", undefined);
  }

  private key(place: Place): string {
    return this.prefix + JSON.stringify([book, ...place]);
  }

  private encode(record: R): string {
    return JSON.stringify({ ...record, version: recordVersion });
  }

  private decode(json: string | null): R {
    const value = parseJSON(json ?? "");
    if (json === null || isNewer(value, recordVersion)) return this.kind.empty;
    if (!this.kind.valid(value)) return this.kind.salvage(json);
    const { version, ...record } = value as { version: unknown };
    return version === recordVersion ? (record as R) : this.kind.salvage(json);
  }

  private save(key: string, json: string, over: string | null): Trouble | undefined {
    try {
      const stored = localStorage.getItem(key);
      if (isNewer(parseJSON(stored ?? ""), recordVersion)) return "newer";
      const merged =
        stored === over ? json : this.encode(this.kind.merge(this.decode(json), this.decode(stored), "tab"));
      if (merged === this.encode(this.kind.empty)) localStorage.removeItem(key);
      else localStorage.setItem(key, merged);
      return undefined;
    } catch (error) {
      return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
    }
  }
}

export const cellStore = new Store(cellKind);
export const pageStore = new Store(pageKind);
