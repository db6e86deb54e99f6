// Whether a result still answers the program that the reader has now.
import type { UsedCell } from "../engine/wire";
import { notCode } from "./solution";

interface Program {
  source: string;
  stdin: string;
  uses: UsedCell[];
  above?: UsedCell[];
  call?: string;
}

/** Go's own words, which say nothing of what two cells share. */
const predeclared = new Set(
  `_ break case chan const continue default defer else fallthrough for func go goto if import interface map
  package range return select struct switch type var any bool byte error float32 float64 int int8 int16 int32
  int64 rune string uint uint8 uint16 uint32 uint64 true false iota nil append cap clear copy delete len make
  max min new panic print println main fmt math sort slices maps strings strconv bufio os`.split(/\s+/),
);

const knownNames = new WeakMap<UsedCell | Program, Set<string>>();

function namesIn(cell: UsedCell | Program): Set<string> {
  let names = knownNames.get(cell);
  if (!names) {
    const words =
      cell.source.replace(notCode, " ").match(/(?<![.\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];
    names = new Set(words.filter((word) => !predeclared.has(word)));
    knownNames.set(cell, names);
  }
  return names;
}

function sameCell(a: UsedCell | undefined, b: UsedCell | undefined): boolean {
  return a === b || (a?.id === b?.id && a?.source === b?.source);
}

function sameCells(a: UsedCell[], b: UsedCell[]): boolean {
  return a.length === b.length && a.every((cell, i) => sameCell(cell, b[i]));
}

/**
 * Of the cells above, those that the run replayed must be as they were. Only the engine knows whether
 * another that is new, edited or moved would now be replayed, so it counts if it shares a name with them.
 */
function sameAbove(ran: Program, now: UsedCell[], replayed: readonly string[]): boolean {
  // Every cell below an edit asks this, so only the stretch that differs is looked at.
  const then = ran.above ?? [];
  const shorter = Math.min(then.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && sameCell(then[head], now[head])) head++;
  while (tail < shorter - head && sameCell(then.at(-1 - tail), now.at(-1 - tail))) tail++;
  const [before, above] = [then.slice(head, then.length - tail), now.slice(head, now.length - tail)];
  const ids = new Set(replayed);
  const needed = (cells: UsedCell[]): UsedCell[] => cells.filter(({ id }) => ids.has(id));
  if (!sameCells(needed(before), needed(above))) return false;
  /** Each other cell, with how many replayed ones come before it. */
  const others = (cells: UsedCell[]): [UsedCell, number][] => {
    let passed = 0;
    return cells.flatMap((cell): [UsedCell, number][] => {
      if (!ids.has(cell.id)) return [[cell, passed]];
      passed++;
      return [];
    });
  };
  const known = new Map(others(before).map(([{ id, source }, passed]) => [id, { source, passed }]));
  const inRun = [ran, ...needed(then)].map(namesIn);
  return others(above).every(([cell, passed]) => {
    const old = known.get(cell.id);
    if (old?.source === cell.source && old.passed === passed) return true;
    return ![...namesIn(cell)].some((name) => inRun.some((names) => names.has(name)));
  });
}

/** `replayed` is from the result of `ran`. */
export function sameProgram(ran: Program, now: Program, replayed: readonly string[] = []): boolean {
  return (
    ran.source === now.source &&
    ran.stdin === now.stdin &&
    ran.call === now.call &&
    sameCells(ran.uses, now.uses) &&
    sameAbove(ran, now.above ?? [], replayed)
  );
}
