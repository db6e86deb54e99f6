import type { Board, Point } from "../board/board";
import { type Drawing, randomBelow, type Tool } from "./drawing";

interface Case {
  side: number;
  start: Point;
  goal: Point;
}

/** The knight's input. It holds several cases, of which one is painted at a time. */
export class KnightDrawing implements Drawing {
  readonly format = "knight";
  readonly tools: readonly Tool[] = ["start", "goal"];
  readonly sides: [number, number] = [4, 300];
  picked = 0;

  private constructor(readonly cases: Case[]) {}

  static parse(text: string): KnightDrawing | undefined {
    const words = text.trim().split(/\s+/);
    const [count = 0, ...numbers] = words.map(Number);
    if (!/^\s*\d+[ \t]*\n/.test(text) || !words.every((word) => /^\d+$/.test(word))) return undefined;
    if (count < 1 || numbers.length !== 5 * count) return undefined;
    const cases: Case[] = [];
    for (let at = 0; at < numbers.length; at += 5) {
      const [side = 0, row = 0, col = 0, goalRow = 0, goalCol = 0] = numbers.slice(at, at + 5);
      if (side > 300 || Math.max(row, col, goalRow, goalCol) >= side) return undefined;
      cases.push({ side, start: { row, col }, goal: { row: goalRow, col: goalCol } });
    }
    return new KnightDrawing(cases);
  }

  board(): Board {
    const { side, start, goal } = this.case;
    return { rows: side, cols: side, chess: true, tiles: [], starts: [start], goals: [goal] };
  }

  text(): string {
    const cases = this.cases.map(
      ({ side, start, goal }) => `${side}\n${start.row} ${start.col}\n${goal.row} ${goal.col}\n`,
    );
    return `${cases.length}\n${cases.join("")}`;
  }

  paint(at: Point, tool: Tool): boolean {
    this.case[tool === "goal" ? "goal" : "start"] = at;
    return true;
  }

  resize(side: number): void {
    const within = ({ row, col }: Point): Point => ({
      row: Math.min(row, side - 1),
      col: Math.min(col, side - 1),
    });
    Object.assign(this.case, { side, start: within(this.case.start), goal: within(this.case.goal) });
  }

  randomize(): void {
    const anywhere = (): Point => ({ row: randomBelow(this.case.side), col: randomBelow(this.case.side) });
    Object.assign(this.case, { start: anywhere(), goal: anywhere() });
  }

  private get case(): Case {
    return this.cases[this.picked] as Case;
  }
}
