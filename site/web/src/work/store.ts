// The stores of this page, on the browser's local storage.
import { cellKind, type Kind, pageKind } from "../model/records";
import { notebookKind } from "../model/shelf";
import { type KeyValues, Store, type Trouble } from "../model/store";
import { book } from "./catalog";

// Even naming localStorage throws where it is blocked.
const storage: KeyValues = {
  keys: () => Object.keys(localStorage),
  getItem: (key) => localStorage.getItem(key),
  setItem: (key, value) => localStorage.setItem(key, value),
  removeItem: (key) => localStorage.removeItem(key),
};

function open<R extends object>(kind: Kind<R>): Store<R> {
  const store = new Store(kind, book, storage);
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(store.prefix)) && store.hear());
  // A page that was frozen or kept for the Back button has heard nothing.
  addEventListener("pageshow", (event) => event.persisted && store.hear());
  document.addEventListener("visibilitychange", () => !document.hidden && store.hear());
  return store;
}

export const cellStore = open(cellKind);
export const pageStore = open(pageKind);
export const shelf = open(notebookKind);

/** Why some of what the reader wrote is not saved, if so. */
export function trouble(): Trouble | undefined {
  return cellStore.trouble ?? shelf.trouble;
}
