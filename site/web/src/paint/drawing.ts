import type { Board, Point } from "../board/board";
import type { Brush, PaintedGrid, Pin, Role, Slot } from "../engine/wire";

/** A cell of one floor. */
export interface Spot extends Point {
  floor: number;
}

/** What a stroke does: it writes a cell or, without one, moves a start or a goal that the input gives as numbers. */
export interface Tool {
  role: Role;
  cell?: string | undefined;
}

/** The text of a brush's cell, counted from its first. */
export function cellOf({ numeric, lo }: Brush, index: number): string {
  return numeric ? String(lo + index) : String.fromCodePoint(lo + index);
}

function indexIn({ numeric, lo, hi }: Brush, cell: string): number | undefined {
  const value = numeric ? Number(cell) : [...cell].length === 1 && cell.codePointAt(0);
  return typeof value === "number" && lo <= value && value <= hi ? value - lo : undefined;
}

function isMovable(pin: Pin): boolean {
  return (pin.role === "start" || pin.role === "goal") && pin.at.some((slot) => slot.block >= 0);
}

function sameSpot(a: Spot, b: Spot): boolean {
  return a.row === b.row && a.col === b.col && a.floor === b.floor;
}

/** One grid of an input, which can be painted without asking the engine. It keeps the shape's rules. */
export class Drawing {
  private readonly pieces: string[];
  /** Floor by floor and row by row. */
  private readonly cells: string[];

  constructor(
    blocks: readonly string[],
    readonly grid: PaintedGrid,
  ) {
    this.pieces = [...blocks];
    const { rows, cols, floors, block, listed, brushes, spaced } = grid;
    const lines = (blocks[block] ?? "").split("\n").slice(0, -1);
    if (block >= 0 && !listed) {
      this.cells = lines.flatMap((line) => (spaced ? line.split(" ") : [...line]));
      return;
    }
    const [unlisted = "", named = ""] = brushes.map((brush) => cellOf(brush, 0));
    this.cells = new Array(rows * cols * floors).fill(unlisted);
    for (const line of lines) {
      const words = line.split(" ");
      const [row = 0, col = 0] = listed?.at.map(({ word, offset }) => Number(words[word]) + offset) ?? [];
      this.cells[row * cols + col] = named;
    }
  }

  /** The input's text, in the pieces that the grid's slots count. */
  blocks(): string[] {
    const { cols, block, listed, brushes, spaced } = this.grid;
    const lines: string[] = [];
    if (listed && brushes[1]) {
      for (const { row, col } of this.find(brushes[1])) {
        const words: number[] = [];
        listed.at.forEach(({ word, offset }, axis) => {
          words[word] = (axis === 0 ? row : col) - offset;
        });
        lines.push(`${words.join(" ")}\n`);
      }
      this.write(listed.count, lines.length);
    } else if (block >= 0) {
      for (let at = 0; at < this.cells.length; at += cols)
        lines.push(`${this.cells.slice(at, at + cols).join(spaced ? " " : "")}\n`);
    }
    return this.pieces.map((text, i) => (i === block ? lines.join("") : text));
  }

  board(floor: number): Board {
    const { rows, cols, chess, cost, pins } = this.grid;
    const ends: Partial<Record<Role, Point[]>> = { start: [], goal: [] };
    const table = <T>(fill: T): T[][] => Array.from({ length: rows }, () => new Array(cols).fill(fill));
    const tiles = table(".");
    let costs: number[][] | undefined;
    let terrain: string[][] | undefined;
    const put = <T>(into: T[][], { row, col }: Point, value: T): T[][] => {
      (into[row] as T[])[col] = value;
      return into;
    };
    for (let i = 0; i < rows * cols; i++) {
      const at = { row: Math.floor(i / cols), col: i % cols };
      const cell = this.cellAt({ ...at, floor });
      const brush = this.brushOf(cell);
      if (brush) ends[brush.role]?.push(at);
      if (brush?.tiles) put(tiles, at, brush.tiles[indexIn(brush, cell) ?? 0] ?? brush.tiles);
      if (cost && brush?.role !== "wall" && Number.isInteger(Number(cell)))
        costs = put(costs ?? table(0), at, Number(cell));
      else if (cell && !brush?.tiles) terrain = put(terrain ?? table(""), at, cell);
    }
    for (const pin of pins) {
      const { floor: on, ...at } = this.spotOf(pin);
      if (on !== floor) continue;
      if (pin.role === "wall" || pin.role === "floor") put(tiles, at, pin.role === "wall" ? "#" : ".");
      else ends[pin.role]?.push(at);
    }
    const { start: starts = [], goal: goals = [] } = ends;
    return { rows, cols, chess, tiles: tiles.map((row) => row.join("")), starts, goals, costs, terrain };
  }

  /** What is at a spot, as the tool that would put it there. */
  toolAt(at: Spot): Tool {
    const cell = this.cellAt(at);
    const role = this.brushOf(cell)?.role ?? (cell ? "plain" : "floor");
    const pin = this.grid.pins.find((each) => sameSpot(this.spotOf(each), at));
    return pin && (role !== "wall" || isMovable(pin)) ? { role: pin.role } : { role, cell };
  }

  /** The tool that rubs out. */
  get eraser(): Tool {
    const { brushes } = this.grid;
    const brush =
      brushes.find(({ role }) => role === "floor") ?? brushes.find(({ role }) => role === "plain");
    return brush ? { role: brush.role, cell: cellOf(brush, 0) } : { role: "floor" };
  }

  /** Whether the input says where a start or a goal is by numbers of its own. */
  canMove(role: Role): boolean {
    return this.grid.pins.some((pin) => pin.role === role && isMovable(pin));
  }

  /** Returns false, and changes nothing, where the shape forbids it. */
  paint(at: Spot, { role, cell }: Tool): boolean {
    if (cell === undefined) return this.movePin(role, at, at);
    const old = this.cellAt(at);
    if (cell === old) return true;
    const [was, brush] = [this.brushOf(old), this.brushOf(cell)];
    const pinned = this.grid.pins.filter((pin) => sameSpot(this.spotOf(pin), at));
    if (pinned.some((pin) => pin.role === "wall" || pin.role === "floor" || (pin.open && role === "wall")))
      return false;
    if (this.grid.listed && !reaches(this.grid.listed.at, at)) return false;
    if (was !== brush && was && was.least > 0 && this.find(was).length <= was.least) return false;
    if (was !== brush && brush && brush.most < this.cells.length) {
      // The only start moves, where a wall too many is refused.
      const others = this.find(brush);
      if (others.length >= brush.most && (brush.most !== 1 || !this.lift(others[0] as Spot))) return false;
    }
    this.cells[this.indexOf(at)] = cell;
    return true;
  }

  /** Takes what a tool put at one spot to another. After false the drawing is to be thrown away. */
  move(from: Spot, to: Spot, tool: Tool): boolean {
    if (tool.cell === undefined) return this.movePin(tool.role, from, to);
    return this.lift(from) && this.paint(to, tool);
  }

  private lift(at: Spot): boolean {
    const { cell } = this.eraser;
    if (cell !== undefined) this.cells[this.indexOf(at)] = cell;
    return cell !== undefined;
  }

  /** Of several pins it moves the one nearest to `near`. */
  private movePin(role: Role, near: Spot, to: Spot): boolean {
    const distance = (pin: Pin): number => {
      const { row, col, floor } = this.spotOf(pin);
      return Math.hypot(row - near.row, col - near.col, floor - near.floor);
    };
    const [pin] = this.grid.pins
      .filter((each) => each.role === role && isMovable(each))
      .sort((a, b) => distance(a) - distance(b));
    if (!pin || !reaches(pin.at, to)) return false;
    if (pin.open && this.brushOf(this.cellAt(to))?.role === "wall") return false;
    pin.at.forEach((slot, axis) => {
      this.write(slot, [to.row, to.col, to.floor][axis] ?? 0);
    });
    return true;
  }

  private spotOf(pin: Pin): Spot {
    const [row = 0, col = 0, floor = 0] = pin.at.map(
      ({ block, word, offset }) => Number(this.pieces[block]?.split(" ")[word] ?? 0) + offset,
    );
    return { row, col, floor };
  }

  private write({ block, word, offset }: Slot, value: number): void {
    const words = this.pieces[block]?.trimEnd().split(" ");
    if (!words) return;
    words[word] = String(value - offset);
    this.pieces[block] = `${words.join(" ")}\n`;
  }

  private indexOf({ row, col, floor }: Spot): number {
    return (floor * this.grid.rows + row) * this.grid.cols + col;
  }

  private cellAt(at: Spot): string {
    return this.cells[this.indexOf(at)] ?? "";
  }

  private brushOf(cell: string): Brush | undefined {
    return this.grid.brushes.find((brush) => indexIn(brush, cell) !== undefined);
  }

  private find(brush: Brush): Spot[] {
    const { rows, cols } = this.grid;
    return this.cells.flatMap((cell, i) =>
      indexIn(brush, cell) === undefined
        ? []
        : [{ row: Math.floor(i / cols) % rows, col: i % cols, floor: Math.floor(i / cols / rows) }],
    );
  }
}

/** Whether the numbers that stand for a row, a column and a floor may name this spot. */
function reaches(slots: readonly Slot[], { row, col, floor }: Spot): boolean {
  return slots.every(({ least, most }, axis) => {
    const value = [row, col, floor][axis] ?? 0;
    return least <= value && value <= most;
  });
}
