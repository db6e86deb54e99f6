import { Emitter } from "../lib/events";
import { type Draft, sameDraft } from "./records";
import { type Entry, type NotebookRecord, type Shelf, unpacker, validID } from "./shelf";
import { CellWork, type Original } from "./work";

/** More would take a page too long to draw. */
export const maxEntries = 1000;

/** With no id yet: it gets one in a notebook. */
export function newEntry(kind: "cell" | "note", draft: Draft = {}, fields: Partial<Entry> = {}): Entry {
  return { id: "", kind, draft, earlier: [], ...fields };
}

export const isCell = ({ kind }: Entry): boolean => kind === "cell";

/** What a copy, a link or a file takes: the entries in sight, without their past. */
export function current(entries: Entry[]): Entry[] {
  return entries.filter(({ removed }) => !removed).map((entry) => ({ ...entry, earlier: [] }));
}

/** Gives each new entry an id that none has, its own if possible. Their `uses` follow. */
export function named(added: Entry[], taken: Iterable<string> = []): Entry[] {
  const ids = new Set(taken);
  const renamed = new Map<string, string>();
  const numbers = { c: 1, n: 1 };
  return added.map((entry) => {
    const letter = isCell(entry) ? "c" : "n";
    let { id } = entry;
    while (!validID.test(id) || ids.has(id)) id = letter + numbers[letter]++;
    ids.add(id);
    const uses = entry.uses?.map((used) => renamed.get(used) ?? used);
    renamed.set(entry.id, id);
    return { ...entry, id, ...(uses && { uses }) };
  });
}

/**
 * One notebook, or what the reader added to one lesson. Each change is made to the record as it is
 * stored just then. A new notebook, or one from a link, is not stored until its first change.
 */
export class Notebook extends Emitter<{ change: undefined }> {
  readonly close: () => void;
  private readonly works = new Map<string, { work: CellWork; entry: Entry }>();

  /** `reserved` are the ids of a lesson's own cells. */
  constructor(
    private readonly shelf: Shelf,
    readonly id: string,
    public record: NotebookRecord,
    private readonly reserved: readonly string[] = [],
  ) {
    super();
    this.close = shelf.on("change", () => this.follow());
    this.follow();
  }

  get isStored(): boolean {
    return this.shelf.get([this.id]) !== this.shelf.kind.empty;
  }

  get isNewer(): boolean {
    return this.shelf.isNewer([this.id]);
  }

  entry(id: string): Entry | undefined {
    return this.record.entries.find((entry) => entry.id === id);
  }

  /** The entries in sight, in the notebook or under one cell of the lesson. */
  entries(under?: string): Entry[] {
    return this.record.entries.filter((entry) => !entry.removed && entry.under === under);
  }

  /** The text of an entry, which changes by the same rule as a lesson's cell. */
  work(entry: Entry, original: Original): CellWork {
    const { id } = entry;
    const work = new CellWork(original, {
      get: () => this.works.get(id)?.entry ?? entry,
      isNewer: () => this.isNewer,
      // To type in what another tab has removed brings it back.
      update: (change) =>
        this.changeEntries((entries) => {
          const old = entries.find((each) => each.id === id);
          const changed = { ...(change(old ?? work.slot.get()) as Entry), removed: undefined };
          return old ? entries.map((each) => (each === old ? changed : each)) : [...entries, changed];
        }),
    });
    this.works.set(id, { work, entry });
    return work;
  }

  save(): void {
    this.change((record) => record);
  }

  rename(title: string): void {
    this.change((record) => ({ ...record, title }));
  }

  /** Adds entries beside one, or else at the end, and returns their ids. */
  add(added: Entry[], beside?: string, side: "before" | "after" = "after"): string[] {
    let ids: string[] = [];
    this.changeEntries((entries) => {
      const fresh = named(added, [...entries.map(({ id }) => id), ...this.reserved]);
      ids = fresh.map(({ id }) => id);
      const index = entries.findIndex(({ id }) => id === beside);
      const at = index < 0 ? entries.length : index + Number(side === "after");
      return [...entries.slice(0, at), ...fresh, ...entries.slice(at)];
    });
    return ids;
  }

  /** Sets fields of an entry other than its text. */
  set(id: string, fields: Partial<Omit<Entry, "id" | "draft" | "earlier">>): void {
    this.changeEntries((entries) =>
      entries.map((entry) => (entry.id === id ? { ...entry, ...fields } : entry)),
    );
  }

  /** Swaps an entry with its neighbour in sight. */
  move(id: string, by: -1 | 1): void {
    this.changeEntries((entries) => {
      const moved = entries.find((entry) => entry.id === id);
      const row = entries.filter((entry) => !entry.removed && entry.under === moved?.under);
      const other = moved && !moved.removed && row[row.indexOf(moved) + by];
      return other
        ? entries.map((entry) => (entry === moved ? other : entry === other ? moved : entry))
        : entries;
    });
  }

  /** An entry with anything in it is kept, to be brought back. */
  remove(id: string): void {
    this.changeEntries((entries) =>
      entries.flatMap((entry) => {
        if (entry.id !== id) return entry;
        return sameDraft(entry.draft, {}) && entry.earlier.length === 0
          ? []
          : { ...entry, removed: Date.now() };
      }),
    );
  }

  bringBack(id: string): void {
    this.set(id, { removed: undefined });
  }

  /** Deletes a removed entry for good. */
  discard(id: string): void {
    this.changeEntries((entries) => entries.filter((entry) => entry.id !== id || !entry.removed));
  }

  private changeEntries(change: (entries: Entry[]) => Entry[]): void {
    this.change((record) => ({ ...record, entries: change(record.entries) }));
  }

  private change(change: (record: NotebookRecord) => NotebookRecord): void {
    this.shelf.update([this.id], (stored) => {
      // Another tab may have deleted or packed it. What is packed is merged when it is read.
      const base = stored === this.shelf.kind.empty ? this.record : stored;
      const entries = base.packed && base.entries.length === 0 ? this.record.entries : base.entries;
      return { ...change({ ...base, entries }), at: Date.now(), deleted: undefined };
    });
  }

  private follow(): void {
    const stored = this.shelf.get([this.id]);
    if (stored.packed) {
      void unpacker(stored).then((change) => this.shelf.update([this.id], change));
      if (stored.entries.length === 0) return;
    }
    if (stored !== this.shelf.kind.empty) this.record = stored;
    for (const entry of this.record.entries) {
      const shown = this.works.get(entry.id);
      if (!shown || shown.entry === entry) continue;
      shown.entry = entry;
      shown.work.follow();
    }
    this.emit("change", undefined);
  }
}
