// What the text of a program says about a step.
import type { RunRequest } from "../engine/engine";
import type { Step } from "../engine/trace";

const literalsAndComments = /\/\/.*|\/\*[\s\S]*?\*\/|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

/** The source that a step's line is in, as it was run. */
export function sourceOf(request: RunRequest, { cell }: Step): string {
  return (request.uses.find(({ id }) => id === cell) ?? request).source;
}

/** A source's lines with nothing in them that could be taken for a brace. */
export function bareLines(source: string): string[] {
  return source.replace(literalsAndComments, (text) => text.replace(/[^\n]/g, "")).split("\n");
}

/**
 * The last line on which a variable can be used, if `line` declares it with `:=`. A trace knows
 * only a variable's function, and last round's loop variables would mislead.
 */
export function scopeEnd(lines: readonly string[], line: number, name: string): number | undefined {
  const text = lines[line - 1] ?? "";
  const declared = /((?:[\p{L}\p{N}_]+\s*,\s*)*[\p{L}\p{N}_]+)\s*:=/u.exec(text)?.[1]?.split(/\s*,\s*/);
  if (!declared?.includes(name)) return undefined;
  // What a statement's header declares lasts to the end of that statement, through any else.
  const inHeader = /^\s*(\}\s*else\s+)?(for|if|switch)\b/.test(text);
  let depth = inHeader && /^\s*\}/.test(text) ? 1 : 0;
  for (let at = line; at <= lines.length; at++) {
    const each = lines[at - 1] ?? "";
    for (const character of each) {
      depth += character === "{" ? 1 : character === "}" ? -1 : 0;
      if (depth < 0) return at;
    }
    if (inHeader && depth === 0 && /\}\s*$/.test(each)) return at;
  }
  return lines.length;
}

/** Whether a variable has bits set, cleared or tested anywhere. A shift count or a test for odd is no set. */
export function usesAsBits(lines: readonly string[], name: string): boolean {
  const uses = /([<>]{2}\s*)?([\p{L}\p{N}_.]+)\s*(?:\|(?!\|)|\^=|&(?!&|\s*1\b(?!\s*<<)))/gu;
  return lines.some((line) => [...line.matchAll(uses)].some(([, shift, used]) => !shift && used === name));
}
