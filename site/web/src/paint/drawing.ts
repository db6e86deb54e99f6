import type { Board, Point } from "../board/board";

export type Tool = "wall" | "floor" | "start" | "goal" | "key" | "door";

/** A problem's input as something to paint on. Painting keeps it in the problem's format. */
export interface Drawing {
  readonly format: string;
  readonly tools: readonly Tool[];
  /** The least and the greatest number of rows or columns that the painter offers. */
  readonly sides: [least: number, most: number];
  board(): Board;
  text(): string;
  /** Returns false, and changes nothing, where the problem forbids it. `letter` is for a key or door. */
  paint(at: Point, tool: Tool, letter: string): boolean;
  resize(rows: number, cols: number): void;
  randomize(): void;
}

export function randomBelow(n: number): number {
  return Math.floor(Math.random() * n);
}
