import { completions, isHangul } from "./hangul";
import { looseTermsOf, type Occurs, type Term, termsOf } from "./query";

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
  /** The cell whose prediction this text would give away. */
  veil?: string;
}

export interface Hit {
  page: IndexedPage;
  passage: Passage;
  /** The best pattern that the text has: the whole query, or else its words. */
  shown: RegExp;
  score: number;
}

const maxQuery = 100;

/** A pattern for just this text, however it is spaced. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "[\\s-]*");
}

/** Korean spaces its compounds either way, so a space may stand between any two syllables. */
function pattern(word: string, unfinished: boolean): string {
  const chars = [...word.replace(/\s+/g, " ")];
  return chars
    .map((char, i) => {
      const gap = isHangul(char) && isHangul(chars[i - 1] ?? "") ? "\\s*" : "";
      const open = unfinished && i === chars.length - 1 ? completions(char) : undefined;
      return gap + (open ?? literalPattern(char));
    })
    .join("");
}

function hitsIn(pages: IndexedPage[], terms: Term[], unfinished: boolean): Hit[] {
  if (terms.length === 0) return [];
  const patterns = terms.map(({ typed, stem }, i) => {
    const whole = pattern(typed, unfinished && i === terms.length - 1);
    return stem === typed ? whole : `(?:${whole}|${pattern(stem, false)})`;
  });
  const each = patterns.map((source) => new RegExp(source, "iu"));
  const phrase = new RegExp(patterns.join("[\\s-]*"), "giu");
  const anyWord = new RegExp(patterns.join("|"), "giu");
  const hits = pages.flatMap((page) =>
    page.passages.flatMap((passage, i): Hit[] => {
      const name = i === 0 ? page.title : passage.code || passage.veil ? "" : passage.heading;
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
 * syllable taken as half typed, then the query read loosely, and after that the other language tried.
 */
export function search(index: IndexedPage[], query: string, lang: string): Hit[] {
  const typed = query.normalize("NFKC").slice(0, maxQuery);
  const urls = new Set(index.map((page) => page.url));
  // A lesson that this language lacks is part of its course, in the other one.
  const isOwn = (page: IndexedPage): boolean =>
    page.lang === lang || !urls.has(page.url.replace(/^(ko|en)\//, `${lang}/`));
  for (const own of [true, false]) {
    const pages = index.filter((page) => isOwn(page) === own);
    const occurs: Occurs = (text) => {
      const wanted = new RegExp(pattern(text, false), "iu");
      return pages.some(
        ({ title, passages }) =>
          wanted.test(title) || passages.some((each) => wanted.test(each.text) || wanted.test(each.heading)),
      );
    };
    const terms = termsOf(typed, occurs);
    let hits = hitsIn(pages, terms, false);
    if (hits.length === 0) hits = hitsIn(pages, terms, true);
    if (hits.length === 0) hits = hitsIn(pages, looseTermsOf(typed, occurs), false);
    if (hits.length > 0) return hits;
  }
  return [];
}
