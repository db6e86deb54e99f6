import type { Drawing } from "./drawing";
import { GridDrawing, gridFormats } from "./grid";
import { KnightDrawing } from "./knight";

/** Reads an input as a picture. Several formats are rows of 0 and 1, so the likely ones are tried first. */
export function parseDrawing(
  text: string,
  likely: readonly (string | undefined)[] = [],
): Drawing | undefined {
  for (const format of [...likely, "knight", ...Object.keys(gridFormats)]) {
    const drawing = format === "knight" ? KnightDrawing.parse(text) : GridDrawing.parse(text, format ?? "");
    if (drawing) return drawing;
  }
  return undefined;
}
