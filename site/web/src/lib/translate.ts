import { type Lang, lang } from "./page";

export type Translate<Key> = (key: Key, values?: Record<string, string | number>) => string;

/** Reads a feature's messages.json in the page's language, filling in each {name}. */
export function translator<Key extends string>(table: Record<Key, Record<Lang, string>>): Translate<Key> {
  return (key, values = {}) =>
    table[key][lang].replace(/\{(\w+)\}/g, (hole, name: string) => String(values[name] ?? hole));
}
