// Notebooks as they are stored: see content/docs/formats.md. Those not in use are compressed.
import { pack, unpack } from "../lib/pack";
import { type Check, listOf, objectOf, optional, parseJSON, text, time } from "../lib/shape";
import { type CellRecord, cellKind, defined, type Kind } from "./records";
import { bulkyInput, type Store } from "./store";

/** A cell or a note. Fields that are not named here are kept through saves, exports and links. */
export interface Entry extends CellRecord {
  id: string;
  /** "cell", or else it is shown as a note. */
  kind: string;
  /** A cell from a lesson takes declarations from just these cells, as it did there. */
  uses?: string[] | undefined;
  /** In a lesson: the lesson's cell under which it stands. */
  under?: string | undefined;
  /** When it was removed. It keeps its place, to be brought back. */
  removed?: number | undefined;
}

export interface NotebookRecord {
  title: string;
  /** When it was last changed. */
  at: number;
  entries: Entry[];
  /** More lists of entries, compressed. */
  packed?: string[] | undefined;
  deleted?: number | undefined;
}

export type Shelf = Store<NotebookRecord>;

/** As in a lesson's fence. */
export const validID = /^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u;

const entryFields = objectOf({
  id: (id) => text(id) && validID.test(id as string),
  kind: text,
  uses: optional(listOf(text)),
  under: optional(text),
  removed: optional(time),
});

export const isEntry: Check = (value) => entryFields(value) && cellKind.valid(value);

export const areEntries: Check = (value) =>
  listOf(isEntry)(value) &&
  new Set((value as Entry[]).map(({ id }) => id)).size === (value as Entry[]).length;

/** An entry that only the other list has goes after the one that it follows there. */
function mergeEntries(mine: Entry[], other: Entry[], why: string): Entry[] {
  const merged = [...mine];
  let at = -1;
  for (const entry of other) {
    const index = merged.findIndex(({ id }) => id === entry.id);
    const own = merged[index];
    if (own) {
      merged[index] = { ...(cellKind.merge(own, entry, why) as Entry), removed: own.removed, uses: own.uses };
      at = index;
    } else {
      merged.splice(++at, 0, entry);
    }
  }
  return merged;
}

const damaged = (stored: string): Entry[] => [{ id: "damaged", kind: "cell", ...cellKind.salvage(stored) }];

export const notebookKind: Kind<NotebookRecord> = {
  name: "notebook",
  valid: objectOf({
    title: text,
    at: time,
    entries: areEntries,
    packed: optional(listOf(text)),
    deleted: optional(time),
  }),
  empty: { title: "", at: 0, entries: [] },
  salvage: (stored) => ({ title: "", at: 0, entries: damaged(stored) }),
  merge(mine, other, why) {
    if (mine === notebookKind.empty) return other;
    const packed = [...new Set([...(mine.packed ?? []), ...(other.packed ?? [])])];
    return {
      ...other,
      ...defined(mine),
      title: mine.title || other.title,
      at: Math.max(mine.at, other.at),
      entries: mergeEntries(mine.entries, other.entries, why),
      packed: packed.length > 0 ? packed : undefined,
      deleted: other.deleted && mine.deleted,
    };
  },
  withoutInputs: (record, drop) => ({
    ...record,
    entries: record.entries.map((entry) => cellKind.withoutInputs?.(entry, drop) as Entry),
  }),
};

/** The id of the record that holds what the reader added to a lesson. */
export const additionsTo = (page: string): string => `lesson:${page}`;
export const isAdditions = (id: string): boolean => id.startsWith(additionsTo(""));

/** The notebooks changed last stay plain, up to this many characters. */
const roomForPlain = 400_000;
const maxUnpackedBytes = 64 << 20;

/** Reads what is packed in a record, and returns the change that puts it among the entries. */
export async function unpacker({
  packed = [],
}: NotebookRecord): Promise<(record: NotebookRecord) => NotebookRecord> {
  const lists = new Map<string, Entry[]>();
  for (const data of packed) {
    const json = await unpack(data, maxUnpackedBytes).catch(() => data);
    const entries = parseJSON(json);
    lists.set(data, areEntries(entries) ? (entries as Entry[]) : damaged(json));
  }
  return (record) => {
    if (!record.packed) return record;
    const entries = record.packed.reduce(
      (all, data) => mergeEntries(all, lists.get(data) ?? [], "tab"),
      record.entries,
    );
    const rest = record.packed.filter((data) => !lists.has(data));
    return { ...record, entries, packed: rest.length > 0 ? rest : undefined };
  };
}

/** Every record with all its entries, by id. */
export function readShelf(shelf: Shelf): Promise<[string, NotebookRecord][]> {
  return Promise.all(
    shelf
      .all()
      .map(
        async ([[id = ""], record]): Promise<[string, NotebookRecord]> => [
          id,
          (await unpacker(record))(record),
        ],
      ),
  );
}

/** Unpacked again, a large input would count as new, and might then find no room. */
function hasBulkyInput(record: NotebookRecord): boolean {
  let found = false;
  notebookKind.withoutInputs?.(record, (input) => (found ||= input.length > bulkyInput));
  return found;
}

/** Makes room by compressing the older notebooks. */
export async function packShelf(shelf: Shelf, inUse = ""): Promise<void> {
  const plain = shelf
    .all()
    .filter(([[id = ""], { packed }]) => id !== inUse && !isAdditions(id) && !packed)
    .sort(([, a], [, b]) => b.at - a.at);
  const changes: Parameters<Shelf["updateAll"]>[0] = [];
  let size = 0;
  for (const [place, record] of plain) {
    const json = JSON.stringify(record.entries);
    size += json.length;
    if (size <= roomForPlain || hasBulkyInput(record)) continue;
    const packed = [await pack(json)];
    changes.push([place, (now) => (now === record ? { ...now, entries: [], packed } : now)]);
  }
  if (changes.length === 0) return;
  shelf.updateAll(changes);
  // What found no room before the last was packed may find it now.
  if (shelf.trouble) shelf.updateAll([]);
}

/** Adds notebooks from a file, merging each with its twin, and returns the ids of those that disagreed. */
export async function importNotebooks(
  shelf: Shelf,
  notebooks: { id: string; work: NotebookRecord }[],
): Promise<string[]> {
  const conflicts: string[] = [];
  const versions = ({ entries }: NotebookRecord): number => entries.flatMap(({ earlier }) => earlier).length;
  const changes: Parameters<Shelf["updateAll"]>[0] = [];
  for (const { id, work } of notebooks) {
    const unpacked = await unpacker(shelf.get([id]));
    const change = (record: NotebookRecord): NotebookRecord => {
      const mine = unpacked(record);
      const merged = notebookKind.merge(mine, work, "file");
      if (versions(merged) > Math.max(versions(mine), versions(work))) conflicts.push(id);
      return merged;
    };
    changes.push([[id], change]);
  }
  shelf.updateAll(changes);
  await packShelf(shelf);
  return conflicts;
}
