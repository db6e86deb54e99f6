// How cells, nodes, layers and key sets are written.
import type { Point } from "../board/board";
import type { Search } from "../engine/trace";
import { translator } from "../lib/translate";
import { BoardWalk } from "../model/boardwalk";
import type { AnyWalk } from "../model/timeline";
import messages from "./messages.json";

export const t = translator(messages);

/** A mask's keys, such as "a c". */
export function maskLetters(mask: number): string {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"].filter((_, bit) => mask & (1 << bit));
  return letters.length > 0 ? letters.join(" ") : t("noKeys");
}

export function maskBits(mask: number, width: number): string {
  return mask.toString(2).padStart(width, "0");
}

export function layerName({ keys, floors }: Search, layer: number): string {
  if (keys === 0) return t(floors ? "floor" : "layer", { layer });
  return layer === 0 ? t("noKeys") : t("keys", { letters: maskLetters(layer) });
}

/** A cell by the subscripts that the program uses. */
export function cellName({ kind, cols, offset }: Search, { row, col }: Point): string {
  return kind === "line" ? String(row * cols + col) : `(${row + offset}, ${col + offset})`;
}

/** A graph's node, or a board's cell without its layer. */
export function nodeName(walk: AnyWalk, node: number): string {
  return walk instanceof BoardWalk
    ? cellName(walk.search, walk.place(node))
    : (walk.search.nodes[node] ?? "");
}

/** What a walk's nodes are called. */
export function nounOf(walk: AnyWalk): string {
  return t(walk instanceof BoardWalk ? "cell" : "node");
}

export const count = new Intl.NumberFormat("en").format;
