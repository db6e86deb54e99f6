// How cells, layers and key sets are written.
import type { Point } from "../board/board";
import type { Search } from "../engine/trace";
import { translator } from "../lib/translate";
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

export function layerName({ keys }: Search, layer: number): string {
  if (keys === 0) return t("layer", { layer });
  return layer === 0 ? t("noKeys") : t("keys", { letters: maskLetters(layer) });
}

/** A cell by the subscripts that the program uses. */
export function cellName({ kind, cols, offset }: Search, { row, col }: Point): string {
  return kind === "line" ? String(row * cols + col) : `(${row + offset}, ${col + offset})`;
}

export const count = new Intl.NumberFormat("en").format;
