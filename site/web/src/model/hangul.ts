// What a half-typed Korean word may yet become. On the way to 너비 an IME shows 넙, and on the way to 탐색, 탐새.

const firstSyllable = 0xac00;
const firstInitial = 0x1100;
const initials = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
/** The keys of each final consonant, in Unicode's order. */
const finals =
  ",ㄱ,ㄲ,ㄱㅅ,ㄴ,ㄴㅈ,ㄴㅎ,ㄷ,ㄹ,ㄹㄱ,ㄹㅁ,ㄹㅂ,ㄹㅅ,ㄹㅌ,ㄹㅍ,ㄹㅎ,ㅁ,ㅂ,ㅂㅅ,ㅅ,ㅆ,ㅇ,ㅈ,ㅊ,ㅋ,ㅌ,ㅍ,ㅎ".split(
    ",",
  );
const vowels = 21;
/** How many compound vowels follow ㅗ, ㅜ and ㅡ, and start with them. */
const compounds: Record<number, number> = { 8: 3, 13: 3, 18: 1 };

function syllable(initial: number, vowel: number, final: number): string {
  return String.fromCharCode(firstSyllable + (initial * vowels + vowel) * finals.length + final);
}

function anySyllable(initial: number, fromVowel = 0, toVowel = vowels - 1): string {
  return `[${syllable(initial, fromVowel, 0)}-${syllable(initial, toVowel, finals.length - 1)}]`;
}

export function isHangul(char: string): boolean {
  return /\p{Script=Hangul}/u.test(char);
}

/** A pattern for all that further keys could make of a character in NFKC, if it is Hangul. */
export function completions(char: string): string | undefined {
  const lone = char.charCodeAt(0) - firstInitial;
  if (lone >= 0 && lone < initials.length) return anySyllable(lone);
  if (!/[가-힣]/.test(char)) return undefined;

  const index = char.charCodeAt(0) - firstSyllable;
  const final = index % finals.length;
  const vowel = Math.floor(index / finals.length) % vowels;
  const initial = Math.floor(index / finals.length / vowels);
  const keys = finals[final];
  if (!keys) return anySyllable(initial, vowel, vowel + (compounds[vowel] ?? 0));

  const longer = finals.flatMap((other, i) => (other.startsWith(keys) ? [syllable(initial, vowel, i)] : []));
  // A vowel would take the last consonant on into the next syllable.
  const shorter = syllable(initial, vowel, finals.indexOf(keys.slice(0, -1)));
  return `(?:[${longer.join("")}]|${shorter}\\s*${anySyllable(initials.indexOf(keys.slice(-1)))})`;
}
