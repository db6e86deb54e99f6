import { type Board, cellSize, contains, type Overlay, type Point, samePoint } from "../board/board";
import { BoardCanvas } from "../board/canvas";
import { element } from "../lib/dom";
import { reason } from "../lib/errors";
import type { Spot } from "./drawing";
import type { PaintedInput } from "./input";
import { followStrokes } from "./pointer";
import { Toolbox, t } from "./toolbox";

const arrows: Record<string, [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** An input as a picture that can be painted, by pointer or by keyboard. */
export class Painter {
  readonly element: HTMLElement;
  /** The input of the run whose searches are offered to `lay`. */
  traced: string | undefined;

  private readonly canvas = new BoardCanvas();
  private readonly surface = element(
    "div",
    { class: "paint-surface", role: "application", tabindex: "0", "aria-label": t("surface") },
    this.canvas.element,
  );
  private readonly words = element("p", { class: "paint-words", "aria-live": "polite" });
  private readonly toolbox: Toolbox;
  private board: Board | undefined;
  private shown: unknown[] = [];
  private overlay: Overlay = {};
  private cursor: Point = { row: 0, col: 0 };

  constructor(private readonly input: PaintedInput) {
    const { surface } = this;
    this.toolbox = new Toolbox(input, () => this.follow());
    this.element = element(
      "div",
      { class: "paint", "data-role": "painter" },
      this.toolbox.element,
      surface,
      this.words,
    );
    followStrokes(surface, {
      begin: (event) => this.begin(this.canvas.cellAt(event)),
      move: (event) => this.drag(this.canvas.cellAt(event)),
      end: () => input.end(),
    });
    surface.addEventListener("keydown", (event) => this.onKey(event));
    this.element.addEventListener("keydown", (event) => this.onUndoKey(event));
    for (const name of ["focus", "blur"]) surface.addEventListener(name, () => this.draw());
    input.on("change", () => this.follow());
    input.on("failure", (error) => this.words.replaceChildren(reason(error)));
    this.follow();
  }

  /** Lays a search over the picture, if it is a search of this very board, and says whether it is. */
  lay(board: Board | undefined, overlay: Overlay): boolean {
    const key = ({ rows, cols, chess, tiles, starts }: Board): string =>
      JSON.stringify([rows, cols, chess ? starts : tiles]);
    const fits = board !== undefined && this.board !== undefined && key(board) === key(this.board);
    this.overlay = fits && this.traced === this.input.text ? overlay : {};
    this.draw();
    return fits;
  }

  draw(): void {
    const { board } = this;
    const width = this.element.clientWidth;
    if (!board || width === 0) return;
    if (!contains(board, this.cursor)) this.cursor = { row: 0, col: 0 };
    const cursor = this.surface.matches(":focus-visible") ? this.cursor : undefined;
    const height = Math.max(336, Math.min(board.rows * 8, 600));
    this.canvas.draw(board, { ...this.overlay, cursor }, cellSize(board, width - 4, height));
  }

  private follow(): void {
    const { drawing, busy, text, picked } = this.input;
    this.element.setAttribute("aria-busy", String(busy));
    this.toolbox.show();
    const [was, ...before] = this.shown;
    const now = [text, picked, this.toolbox.floor];
    if (was === drawing && before[2] === now[2]) return;
    if (now.some((value, i) => value !== before[i])) this.overlay = {};
    this.shown = [drawing, ...now];
    this.board = drawing?.board(this.toolbox.floor);
    this.surface.hidden = !drawing;
    if (!drawing || !was || !this.toolbox.hasTools) this.words.textContent = this.advice;
    this.draw();
  }

  private get advice(): string {
    const { drawing, painting } = this.input;
    if (!drawing) return painting ? t(painting.unread ? "misfit" : "noGrid") : "";
    if (!this.toolbox.hasTools) return t("sizeOnly");
    return t(matchMedia("(pointer: coarse)").matches ? "helpTouch" : "help");
  }

  private spotAt(at: Point): Spot {
    return { ...at, floor: this.toolbox.floor };
  }

  private begin(at: Point): void {
    if (!this.board || !contains(this.board, at) || !this.toolbox.hasTools) return;
    this.cursor = at;
    this.report(this.input.begin(this.spotAt(at), this.toolbox.tool));
  }

  /** A fast pointer skips cells, so the stroke fills in the line from the last one. */
  private drag(to: Point): void {
    const { board, cursor: from } = this;
    if (!board || samePoint(from, to)) return;
    const length = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col));
    const between = (a: number, b: number, i: number): number => Math.round(a + ((b - a) * (i + 1)) / length);
    const line = Array.from({ length }, (_, i) => ({
      row: between(from.row, to.row, i),
      col: between(from.col, to.col, i),
    })).filter((at) => contains(board, at));
    this.cursor = line.at(-1) ?? from;
    if (line.length > 0) this.report(this.input.extend(line.map((at) => this.spotAt(at))));
  }

  /** Says what is under the cursor, or that it cannot change. */
  private report(allowed: boolean): void {
    const { row, col } = this.cursor;
    const there = this.input.drawing?.toolAt(this.spotAt(this.cursor));
    if (there)
      this.words.textContent = allowed ? `(${row}, ${col}): ${this.toolbox.nameOf(there)}` : t("fixed");
  }

  private onKey(event: KeyboardEvent): void {
    const { board, input } = this;
    const move = arrows[event.key];
    if (!board || event.ctrlKey || event.metaKey || event.altKey) return;
    if (move) {
      const to = { row: this.cursor.row + move[0], col: this.cursor.col + move[1] };
      if (contains(board, to)) this.cursor = to;
      this.report(!event.shiftKey || input.dab(this.spotAt(this.cursor), this.toolbox.tool));
    } else if (event.key === " " || event.key === "Enter") {
      this.begin(this.cursor);
      input.end();
    } else {
      return;
    }
    this.draw();
    event.preventDefault();
  }

  private onUndoKey(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.target instanceof HTMLInputElement) return;
    // With Hangul input on, the key is a jamo, and only its place tells.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
    if (letter === "Y" || (letter === "Z" && event.shiftKey)) this.input.redo();
    else if (letter === "Z") this.input.undo();
    else return;
    event.preventDefault();
  }
}
