import { completions, isHangul } from "./hangul";

/** What package search writes. */
export interface IndexedPage {
  lang: string;
  url: string;
  title: string;
  part?: string;
  passages: Passage[];
}

interface Passage {
  anchor: string;
  heading: string;
  text: string;
  code?: boolean;
}

export interface Hit {
  page: IndexedPage;
  passage: Passage;
  /** The best pattern that the text has: the whole query, or else its words. */
  shown: RegExp;
  score: number;
}

const maxQuery = 100;

/** Korean spaces its compounds either way, so a space may stand between any two syllables. */
function pattern(word: string, unfinished: boolean): string {
  const chars = [...word];
  return chars
    .map((char, i) => {
      const gap = isHangul(char) && isHangul(chars[i - 1] ?? "") ? "\\s*" : "";
      const open = unfinished && i === chars.length - 1 ? completions(char) : undefined;
      return gap + (open ?? char.replace(/[\\^$.*+?()[\]{}|]/, "\\$&"));
    })
    .join("");
}

function hitsIn(pages: IndexedPage[], words: string[], unfinished: boolean): Hit[] {
  const patterns = words.map((word, i) => pattern(word, unfinished && i === words.length - 1));
  const each = patterns.map((source) => new RegExp(source, "iu"));
  const phrase = new RegExp(patterns.join("[\\s-]*"), "giu");
  const anyWord = new RegExp(patterns.join("|"), "giu");
  const hits = pages.flatMap((page) =>
    page.passages.flatMap((passage, i): Hit[] => {
      const name = i === 0 ? page.title : passage.code ? "" : passage.heading;
      const part = (i === 0 && page.part) || "";
      if (!each.every((word) => word.test(name) || word.test(part) || word.test(passage.text))) return [];
      const count = passage.text.match(phrase)?.length ?? 0;
      const named = each.every((word) => word.test(name)) ? (i === 0 ? 40 : 20) : 0;
      const score = named + Math.min(count, passage.code ? 2 : 10);
      return [{ page, passage, shown: count > 0 ? phrase : anyWord, score }];
    }),
  );
  // The manual is about the product, and most readers are asking about the lessons.
  const inManual = ({ page }: Hit): number => Number(page.url.startsWith("docs/"));
  return hits.sort((a, b) => inManual(a) - inManual(b) || b.score - a.score);
}

/**
 * Finds the passages that have every word, best first. Only when there are none is the last
 * syllable taken as half typed, and after that the other language tried.
 */
export function search(index: IndexedPage[], query: string, lang: string): Hit[] {
  const words = query.normalize("NFKC").slice(0, maxQuery).match(/\S+/g);
  if (!words) return [];
  const urls = new Set(index.map((page) => page.url));
  // A lesson that this language lacks is part of its course, in the other one.
  const isOwn = (page: IndexedPage): boolean =>
    page.lang === lang || !urls.has(page.url.replace(/^(ko|en)\//, `${lang}/`));
  for (const own of [true, false]) {
    const pages = index.filter((page) => isOwn(page) === own);
    for (const unfinished of [false, true]) {
      const hits = hitsIn(pages, words, unfinished);
      if (hits.length > 0) return hits;
    }
  }
  return [];
}
