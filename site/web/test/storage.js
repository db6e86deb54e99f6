// What the tests of saved work share.
import { cellKind } from "../src/model/records";
import { Store } from "../src/model/store";

/** A browser's local storage, with room for `quota` characters. */
export class FakeStorage {
  items = new Map();
  quota = 5_000_000;

  keys = () => [...this.items.keys()];
  getItem = (key) => this.items.get(key) ?? null;
  removeItem = (key) => void this.items.delete(key);

  get used() {
    return [...this.items.values()].reduce((sum, value) => sum + value.length, 0);
  }

  setItem(key, value) {
    const growth = value.length - (this.items.get(key)?.length ?? 0);
    if (growth > 0 && this.used + growth > this.quota) throw new DOMException("", "QuotaExceededError");
    this.items.set(key, value);
  }
}

export const storeOn = (storage, kind = cellKind) => new Store(kind, "book", storage);

/** Returns a function that picks from a list, the same way for the same seed. */
export function picker(seed) {
  let state = seed;
  return (list) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return list[Math.floor((state / 2 ** 32) * list.length)];
  };
}

/** Every text that a reader can get back from a cell's record. */
export function textsOf({ draft, earlier }) {
  return [draft, ...earlier.map((entry) => entry.draft)].flatMap(fieldsOf);
}

export const fieldsOf = ({ source, stdin, ownInput, shape, problem }) => [
  source,
  stdin,
  ownInput,
  shape,
  problem,
];
