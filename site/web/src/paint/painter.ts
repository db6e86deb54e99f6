import { type Board, cellSize, contains, type Overlay, type Point, samePoint, tileAt } from "../board/board";
import { BoardCanvas } from "../board/canvas";
import { element } from "../lib/dom";
import { translator } from "../lib/translate";
import type { Drawing, Tool } from "./drawing";
import { KnightDrawing } from "./knight";
import messages from "./messages.json";
import { parseDrawing } from "./parse";
import { Toolbox } from "./toolbox";

const t = translator(messages);
const arrows: Record<string, [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** An input as a picture that can be painted, by pointer or by keyboard. */
export class Painter {
  readonly element: HTMLElement;
  drawing: Drawing | undefined;

  private readonly canvas = new BoardCanvas();
  private readonly surface = element(
    "div",
    { class: "paint-surface", role: "application", tabindex: "0", "aria-label": t("surface") },
    this.canvas.element,
  );
  private readonly words = element("p", { class: "paint-words", "aria-live": "polite" });
  private readonly toolbox = new Toolbox((change) => this.edit(change));
  private text: string | undefined;
  private overlay: Overlay = {};
  private cursor: Point = { row: 0, col: 0 };
  /** The tool of the stroke under way. */
  private stroke: Tool | undefined;

  constructor(private readonly onChange: (text: string) => void) {
    const { surface } = this;
    this.element = element(
      "div",
      { class: "paint", "data-role": "painter" },
      this.toolbox.element,
      surface,
      this.words,
    );
    surface.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      surface.setPointerCapture(event.pointerId);
      this.begin(this.canvas.cellAt(event));
    });
    surface.addEventListener("pointermove", (event) => this.stroke && this.drag(this.canvas.cellAt(event)));
    surface.addEventListener("lostpointercapture", () => {
      this.stroke = undefined;
    });
    surface.addEventListener("keydown", (event) => this.onKey(event));
    for (const name of ["focus", "blur"]) surface.addEventListener(name, () => this.draw());
  }

  /** Which of the input's cases is being painted. */
  get picked(): number {
    return this.drawing instanceof KnightDrawing ? this.drawing.picked : 0;
  }

  /** Follows the input's text. `likely` names the formats to try first. */
  setText(text: string, likely: readonly (string | undefined)[]): void {
    if (text === this.text) return;
    this.text = text;
    this.overlay = {};
    this.drawing = parseDrawing(text, [this.drawing?.format, ...likely]);
    this.surface.hidden = this.toolbox.element.hidden = !this.drawing;
    this.words.textContent = t(this.drawing ? "help" : "unknown");
    if (this.drawing) this.toolbox.show(this.drawing);
    this.draw();
  }

  /** Lays a search over the picture, if it is a search of this very board, and says whether it is. */
  lay(board: Board | undefined, overlay: Overlay): boolean {
    const own = this.drawing?.board();
    const key = ({ rows, cols, chess, tiles, starts }: Board): string =>
      JSON.stringify([rows, cols, chess ? starts : tiles]);
    const fits = board !== undefined && own !== undefined && key(board) === key(own);
    this.overlay = fits ? overlay : {};
    this.draw();
    return fits;
  }

  draw(): void {
    const board = this.drawing?.board();
    const width = this.element.clientWidth;
    if (!board || width === 0) return;
    if (!contains(board, this.cursor)) this.cursor = { row: 0, col: 0 };
    const cursor = this.surface.matches(":focus-visible") ? this.cursor : undefined;
    const height = Math.max(336, Math.min(board.rows * 8, 600));
    this.canvas.draw(board, { ...this.overlay, cursor }, cellSize(board, width - 4, height));
  }

  /** A stroke that begins on what it would paint rubs out instead. */
  private begin(at: Point): void {
    const board = this.drawing?.board();
    if (!board || !contains(board, at)) return;
    const { tool, letter } = this.toolbox;
    const painted = { wall: "#", key: letter, door: letter.toUpperCase() }[tool as string];
    this.stroke = painted === tileAt(board, at.row, at.col) ? "floor" : tool;
    this.dab([at]);
  }

  /** A fast pointer skips cells, so the stroke fills in the line from the last one. */
  private drag(to: Point): void {
    const from = this.cursor;
    const length = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col));
    const between = (a: number, b: number, i: number): number => Math.round(a + ((b - a) * (i + 1)) / length);
    const line = Array.from({ length }, (_, i) => ({
      row: between(from.row, to.row, i),
      col: between(from.col, to.col, i),
    }));
    this.dab(this.stroke === "wall" || this.stroke === "floor" ? line : line.slice(-1));
  }

  private dab(points: Point[]): void {
    const { drawing, stroke } = this;
    const board = drawing?.board();
    const inside = points.filter((at) => board && contains(board, at));
    if (!drawing || !stroke || inside.length === 0) return;
    let allowed = true;
    this.edit(() => {
      for (const at of inside) {
        this.cursor = at;
        allowed = drawing.paint(at, stroke, this.toolbox.letter);
      }
    });
    this.words.textContent = allowed ? this.describe() : t("fixed");
  }

  private edit(change: (drawing: Drawing) => void): void {
    if (!this.drawing) return;
    const before = JSON.stringify(this.drawing.board());
    change(this.drawing);
    if (JSON.stringify(this.drawing.board()) === before) return;
    this.overlay = {};
    this.text = this.drawing.text();
    this.toolbox.show(this.drawing);
    this.draw();
    this.onChange(this.text);
  }

  /** What is under the cursor. */
  private describe(): string {
    const board = this.drawing?.board();
    if (!board) return "";
    const { row, col } = this.cursor;
    const tile = tileAt(board, row, col);
    const isAt = (points: readonly Point[]): boolean => points.some((at) => samePoint(at, this.cursor));
    let what = this.toolbox.nameOf(tile === "#" ? "wall" : "floor");
    if (/[a-f]/i.test(tile)) what = `${t(tile < "a" ? "door" : "key")} ${tile}`;
    else if (isAt(board.starts)) what = this.toolbox.nameOf("start");
    else if (tile !== "#" && isAt(board.goals)) what = this.toolbox.nameOf("goal");
    return `(${row}, ${col}): ${what}`;
  }

  private onKey(event: KeyboardEvent): void {
    const board = this.drawing?.board();
    const move = arrows[event.key];
    if (!board || event.ctrlKey || event.metaKey || event.altKey) return;
    if (move) {
      const to = { row: this.cursor.row + move[0], col: this.cursor.col + move[1] };
      if (contains(board, to)) this.cursor = to;
      this.words.textContent = this.describe();
      this.stroke = this.toolbox.tool;
      if (event.shiftKey) this.dab([this.cursor]);
    } else if (event.key === " " || event.key === "Enter") {
      this.begin(this.cursor);
    } else {
      return;
    }
    this.stroke = undefined;
    this.draw();
    event.preventDefault();
  }
}
