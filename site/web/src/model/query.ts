// What a reader means by what they typed into the search.

/** Something that a passage must have: as it was typed, or else without its particle, plural or punctuation. */
export interface Term {
  typed: string;
  stem: string;
}

/** Whether the book has this text anywhere. */
export type Occurs = (text: string) => boolean;

const particle =
  "에서부터|으로부터|이라는|이라고|이란|라는|라고|란|입니다|인가요?|일까요?|합니다|한다|하는|하기|하다|하면|하고|해서|되는|" +
  "에서|에게|으로|부터|까지|보다|처럼|마다|이랑|이나|랑|은|는|이|가|을|를|의|에|로|와|과|도|만|들";
const ending = new RegExp(`(?:${particle})$`);
/** They make a question of a search. */
const asking = /^(무엇|뭐|뭔가|뭔지|어떻게|왜$|(what|how|why|is|are|does|do|an?|the|to|of|in|vs)$)/i;
const quoted = /(?<!\S)["“”'‘’「『`]([^"“”「」『』`]+?)["“”'‘’」』`](?=[가-힣?!.,]*(?:\s|$))\S*|\S+/g;

function singular(word: string): string {
  if (!/^[a-z]{4,}$/i.test(word)) return word.replace(/(?<=[a-z])['’]s$/i, "");
  return word
    .replace(/ies$/i, "y")
    .replace(/(?<=vert|ind)ices$/i, "ex")
    .replace(/(?<=ss|x|ch|sh)es$|(?<![su])s$/i, "");
}

function stemOf(typed: string, occurs: Occurs): string {
  // Other marks may be code, as in queue[1:], if the book has them.
  const marks = occurs(typed) ? /[?!.,]+$/ : /^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu;
  let word = typed.replace(marks, "") || typed;
  while (ending.test(word)) {
    const shorter = word.replace(ending, "");
    // 깊이 and 경로 end as particles do, and one syllable would match too much.
    if (shorter === "" || (/^[가-힣]$/.test(shorter) && occurs(word))) break;
    word = shorter;
  }
  word = occurs(word) ? word : word.replace(/[^\p{L}\p{N}]+$/u, "") || word;
  return occurs(singular(word)) ? singular(word) : word;
}

/** Cuts a compound, such as 방문배열 or BFS탐색, into words that the book has. */
function split(word: string, occurs: Occurs): string[] | undefined {
  if (occurs(word)) return [word];
  for (let at = word.length - 1; at > 0; at--) {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    const isWord = (part: string): boolean => part.length > 1 || /[큐덱힙칸벽표값]/.test(part);
    if (!/[가-힣]/.test(word.slice(at - 1, at + 1)) || !isWord(head) || !isWord(tail) || !occurs(head))
      continue;
    const rest = split(tail, occurs);
    return rest && [head, ...rest];
  }
  return undefined;
}

const exactly = (text: string): Term => ({ typed: text, stem: text });

/** The query as it stands, with each phrase in quotes as one term. */
export function termsOf(query: string, occurs: Occurs): Term[] {
  return [...query.matchAll(quoted)].map(([typed, phrase]) =>
    phrase?.trim() ? exactly(phrase.trim()) : { typed, stem: stemOf(typed, occurs) },
  );
}

/** For when that finds nothing: phrases and compounds fall apart, and the words of a question go. */
export function looseTermsOf(query: string, occurs: Occurs): Term[] {
  return (query.match(/\S+/g) ?? [])
    .filter((word) => /[\p{L}\p{N}]/u.test(word))
    .map((word) => stemOf(word, occurs))
    .filter((stem) => !asking.test(stem))
    .flatMap((stem) => (split(stem, occurs) ?? [stem]).map(exactly));
}
