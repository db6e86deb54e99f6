import { type Board, type Point, samePoint } from "../board/board";
import type { Drawing, Tool } from "./drawing";
import { corridors, lockedCorridors, scatter, sources } from "./random";

interface Format {
  /** The input's word for each tile. Here S is a start and G an exit. */
  words: Record<string, string>;
  separator: "" | " ";
  tools: Tool[];
  sides: [number, number];
  /** Which of the first and the last cell must stay open, if the route runs between them. */
  corners?: "both" | "first";
  random(rows: number, cols: number): string[][];
}

const walls: Tool[] = ["wall", "floor"];
const oneIsOpen = { ".": "1", "#": "0" };
const zeroIsOpen = { ".": "0", "#": "1" };
const letters = Object.fromEntries([..."abcdefABCDEF"].map((letter) => [letter, letter]));

/** In the order in which they are tried on an input of unknown format. */
export const gridFormats: Record<string, Format> = {
  maze7: {
    words: zeroIsOpen,
    separator: " ",
    tools: walls,
    sides: [7, 7],
    corners: "first",
    random: corridors,
  },
  maze: {
    words: oneIsOpen,
    separator: "",
    tools: walls,
    sides: [2, 100],
    corners: "both",
    random: corridors,
  },
  wall: {
    words: zeroIsOpen,
    separator: "",
    tools: walls,
    sides: [1, 100],
    corners: "both",
    random: corridors,
  },
  islands: {
    words: oneIsOpen,
    separator: "",
    tools: walls,
    sides: [1, 100],
    random: (n, m) => scatter(n, m, 0.5),
  },
  spread: {
    words: { ".": "0", "#": "-1", S: "1" },
    separator: " ",
    tools: [...walls, "start"],
    sides: [1, 100],
    random: sources,
  },
  keys: {
    words: { ".": ".", "#": "#", S: "0", G: "1", ...letters },
    separator: "",
    tools: [...walls, "start", "goal", "key", "door"],
    sides: [1, 50],
    random: lockedCorridors,
  },
};

/** A picture with more cells than this has none large enough to aim at. */
const mostCells = 300 * 300;

/** The input of a problem that is a grid of tiles. */
export class GridDrawing implements Drawing {
  readonly tools: readonly Tool[];
  readonly sides: [number, number];

  private constructor(
    readonly format: string,
    private readonly rules: Format,
    private tiles: string[][],
  ) {
    this.tools = rules.tools;
    this.sides = rules.sides;
  }

  static parse(text: string, format: string): GridDrawing | undefined {
    const rules = Object.hasOwn(gridFormats, format) ? gridFormats[format] : undefined;
    if (!rules) return undefined;
    const lines = text.trim().split(/\s*\n\s*/);
    const header = format === "maze7" ? "7 7" : (lines.shift() ?? "");
    const [, rows = 0, cols = 0] = (/^(\d+)\s+(\d+)$/.exec(header) ?? []).map(Number);
    if (rows < 1 || lines.length !== rows || rows * cols > mostCells) return undefined;
    const tileOf = new Map(Object.entries(rules.words).map(([tile, word]) => [word, tile]));
    const tiles = lines.map((line) =>
      line.split(rules.separator && /\s+/).map((word) => tileOf.get(word) ?? ""),
    );
    if (tiles.some((line) => line.length !== cols || line.includes(""))) return undefined;
    const drawing = new GridDrawing(format, rules, tiles);
    return drawing.openCorners().every((at) => drawing.tile(at) === ".") ? drawing : undefined;
  }

  board(): Board {
    const { rows, cols } = this;
    const { corners } = this.rules;
    return {
      rows,
      cols,
      chess: false,
      tiles: this.tiles.map((line) => line.join("").replace(/[SG]/g, ".")),
      starts: corners ? [{ row: 0, col: 0 }] : this.find("S"),
      goals: corners ? [this.lastCell] : this.find("G"),
    };
  }

  text(): string {
    const { words, separator } = this.rules;
    const header = this.format === "maze7" ? "" : `${this.rows} ${this.cols}\n`;
    return header + this.tiles.map((line) => `${line.map((tile) => words[tile]).join(separator)}\n`).join("");
  }

  paint(at: Point, tool: Tool, letter: string): boolean {
    const tile = { wall: "#", floor: ".", start: "S", goal: "G", key: letter, door: letter.toUpperCase() }[
      tool
    ];
    const old = this.tile(at);
    if (tile === old) return true;
    if (this.openCorners().some((corner) => samePoint(corner, at))) return false;
    if (this.format === "keys") {
      // There is one start, and at least one exit.
      if (old === "S" || (old === "G" && this.find("G").length === 1)) return false;
      if (tile === "S") for (const start of this.find("S")) this.put(start, ".");
    }
    this.put(at, tile);
    return true;
  }

  resize(rows: number, cols: number): void {
    const isKeys = this.format === "keys";
    if (isKeys && rows * cols < 2) return;
    const fill = this.format === "islands" ? "#" : ".";
    this.tiles = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => this.tiles[row]?.[col] ?? fill),
    );
    for (const corner of this.openCorners()) this.put(corner, ".");
    if (!isKeys) return;
    const first = { row: 0, col: 0 };
    if (this.find("S").length === 0) this.put(first, "S");
    if (this.find("G").length === 0) this.put(this.tile(this.lastCell) === "S" ? first : this.lastCell, "G");
  }

  randomize(): void {
    this.tiles = this.rules.random(this.rows, this.cols);
  }

  private get rows(): number {
    return this.tiles.length;
  }

  private get cols(): number {
    return this.tiles[0]?.length ?? 0;
  }

  private get lastCell(): Point {
    return { row: this.rows - 1, col: this.cols - 1 };
  }

  private openCorners(): Point[] {
    const { corners } = this.rules;
    return corners ? [{ row: 0, col: 0 }, ...(corners === "both" ? [this.lastCell] : [])] : [];
  }

  private tile({ row, col }: Point): string | undefined {
    return this.tiles[row]?.[col];
  }

  private put({ row, col }: Point, tile: string): void {
    const line = this.tiles[row];
    if (line) line[col] = tile;
  }

  private find(wanted: string): Point[] {
    return this.tiles.flatMap((line, row) =>
      line.flatMap((tile, col) => (tile === wanted ? [{ row, col }] : [])),
    );
  }
}
