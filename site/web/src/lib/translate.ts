import { type Lang, lang as pageLang } from "./page";

type Translate<Key> = (key: Key, values?: Record<string, string | number>) => string;

/**
 * Reads a feature's messages.json, filling in each {name}. The language is by default the page's,
 * which is the only one that the bundle of src/book.ts has.
 */
export function translator<Key extends string>(
  table: Record<Key, Record<Lang, string>>,
  lang: Lang = pageLang,
): Translate<Key> {
  return (key, values = {}) =>
    table[key][lang].replace(/\{(\w+)\}/g, (hole, name: string) => String(values[name] ?? hole));
}
