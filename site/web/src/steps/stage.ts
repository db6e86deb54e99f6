import { type Crop, cellSize, legibleSize, type Overlay, type Point, roomySize } from "../board/board";
import { BoardCanvas } from "../board/canvas";
import { element } from "../lib/dom";
import { JumpArrows } from "./jumps";
import { cellName, layerName, maskBits, t } from "./names";
import { setText } from "./reuse";
import type { Walk } from "./walk";

const gap = 16;
const labelHeight = 24;
const labelWidth = 124;
/** Beside the board it is square. On a phone it goes below, and is lower. */
const loupe = { cells: 7, rowsBelow: 3, size: 32 };

interface Panel {
  canvas: BoardCanvas;
  label: HTMLElement;
  element: HTMLElement;
}

function panel(): Panel {
  const canvas = new BoardCanvas();
  const label = element("span", { class: "steps-layer-name" });
  return { canvas, label, element: element("div", { class: "steps-layer" }, label, canvas.element) };
}

/** The largest cells with which all the layers fit, side by side and in rows. */
function sizeForAll({ board, search }: Walk, width: number, height: number): number {
  const sizes = search.layers.map((_, i) => {
    const [across, down] = [i + 1, Math.ceil(search.layers.length / (i + 1))];
    const each = (width + gap) / across - gap;
    return each < labelWidth ? 0 : cellSize(board, each, (height + gap) / down - gap - labelHeight);
  });
  return Math.max(...sizes);
}

/**
 * The picture of one search. Layers lie side by side while their numbers stay legible; past that,
 * one is large and the rest are thumbnails. A board too large for numbers gets a loupe.
 */
export class Stage {
  readonly element = element("div", { class: "steps-stage" });
  private readonly main = panel();
  private readonly lens = panel();
  private readonly thumbnails = element("div", { class: "steps-thumbnails" });
  private readonly arrows = new JumpArrows();
  /** Thumbnails far along their row, which need not be drawn: there may be 64. */
  private readonly outOfSight = new Set<Element>();
  private readonly sight = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries)
        this.outOfSight[isIntersecting ? "delete" : "add"](target);
      this.again();
    },
    { root: this.thumbnails, rootMargin: "0px 50%" },
  );
  private readonly layers = new Map<number, Panel>();
  private arrangement = "";
  private pointed: Point | undefined;
  private picked: number | undefined;
  private again = (): void => {};

  constructor(readonly walk: Walk) {
    this.thumbnails.addEventListener("scroll", () => this.again(), { passive: true });
    this.lens.element.setAttribute("aria-hidden", "true");
    const point = (at: Point | undefined): void => {
      this.pointed = at;
      if (this.lens.element.isConnected) this.again();
    };
    const { canvas } = this.main;
    for (const name of ["pointermove", "pointerdown"] as const) {
      canvas.element.addEventListener(name, (event) => point(canvas.cellAt(event)));
    }
    canvas.element.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "mouse" && point(undefined),
    );
  }

  /** Draws the walk as it stands, and follows its current cell again. */
  show(width: number, height: number, extra: Overlay = {}): void {
    this.picked = undefined;
    if (!this.main.canvas.element.matches(":hover")) this.pointed = undefined;
    const overlays = this.walk.overlays();
    const overlay = (layer: number): Overlay => ({ ...overlays(layer), ...extra });
    this.again = () => this.draw(width, height, overlay, false);
    this.draw(width, height, overlay, true);
  }

  private draw(width: number, height: number, overlay: (layer: number) => Overlay, follow: boolean): void {
    const { board, search } = this.walk;
    const layered = search.layers.length > 1;
    const together = layered ? sizeForAll(this.walk, width, height * 1.25) : 0;
    if (together >= legibleSize + 5) {
      this.arrange("together", () => [
        ...search.layers.map((layer) => this.layer(layer).element),
        this.arrows.element,
      ]);
      for (const layer of search.layers) this.paint(this.layer(layer), layer, overlay(layer), together);
      this.drawJumps();
      return;
    }

    const focus = this.walk.current ?? this.walk.goal;
    const layer = this.picked ?? focus?.layer ?? search.layers[0] ?? 0;
    const needsLens = cellSize(board, width, height) < (board.numbered ? roomySize : legibleSize);
    const lensRoom = needsLens && width > 520 ? loupe.cells * loupe.size + gap : 0;
    this.arrange(`one ${needsLens}`, () => {
      this.thumbnails.replaceChildren(...(layered ? search.layers.map((each) => this.thumbnail(each)) : []));
      return [
        this.main.element,
        ...(needsLens ? [this.lens.element] : []),
        ...(layered ? [this.thumbnails, this.arrows.element] : []),
      ];
    });
    const shown = overlay(layer);
    this.paint(
      this.main,
      layer,
      shown,
      cellSize(board, width - lensRoom, needsLens && !layered ? height * 1.2 : height),
    );
    const centre = this.pointed ?? focus ?? board.starts[0] ?? { row: 0, col: 0 };
    if (needsLens) this.drawLens(shown, centre, lensRoom > 0 ? loupe.cells : loupe.rowsBelow);
    if (!layered) return;
    const small = cellSize(board, 100, 50);
    for (const each of search.layers) {
      const thumbnail = this.layer(each);
      if (!this.outOfSight.has(thumbnail.element)) this.paint(thumbnail, each, overlay(each), small);
      thumbnail.element.parentElement?.setAttribute("aria-pressed", String(each === layer));
    }
    if (follow) {
      this.scrollTo(layer);
      for (const [from, to] of this.walk.jumps) {
        if (from === layer || to.layer === layer) this.scrollTo(from === layer ? to.layer : from);
      }
    }
    this.drawJumps(layer);
  }

  private arrange(arrangement: string, parts: () => Element[]): void {
    if (arrangement !== this.arrangement) this.element.replaceChildren(...parts());
    this.arrangement = arrangement;
  }

  private layer(layer: number): Panel {
    const found = this.layers.get(layer) ?? panel();
    this.layers.set(layer, found);
    return found;
  }

  private thumbnail(layer: number): HTMLElement {
    const name = layerName(this.walk.search, layer);
    const button = element("button", { type: "button", "aria-label": name }, this.layer(layer).element);
    this.sight.observe(this.layer(layer).element);
    button.addEventListener("click", () => {
      this.picked = layer;
      this.again();
    });
    return button;
  }

  private paint(target: Panel, layer: number, overlay: Overlay, size: number): void {
    const { board, search, current } = this.walk;
    target.canvas.draw(layer === search.layers[0] ? board : { ...board, starts: [] }, overlay, size);
    if (search.layers.length < 2) return;
    if (target.element.dataset.layer !== String(layer)) {
      target.element.dataset.layer = String(layer);
      const bits = search.keys > 0 ? [element("code", {}, maskBits(layer, search.keys)), " "] : [];
      target.label.replaceChildren(...bits, element("span", {}, layerName(search, layer)));
    }
    target.element.toggleAttribute("data-unreached", !this.walk.hasReached(layer));
    target.element.toggleAttribute("data-current", current?.layer === layer);
  }

  private drawLens(overlay: Overlay, at: Point, height: number): void {
    const { board, search } = this.walk;
    const [rows, cols] = [Math.min(height, board.rows), Math.min(loupe.cells, board.cols)];
    const clamp = (centre: number, span: number, whole: number): number =>
      Math.max(0, Math.min(centre - (span >> 1), whole - span));
    const crop: Crop = {
      row: clamp(at.row, rows, board.rows),
      col: clamp(at.col, cols, board.cols),
      rows,
      cols,
    };
    this.lens.canvas.draw(board, { ...overlay, cursor: this.pointed }, loupe.size, crop);
    setText(this.lens.label, t("around", { cell: cellName(search, at) }));
  }

  /** With one layer shown large, its jumps lead to and from the thumbnails that are in view. */
  private drawJumps(large?: number): void {
    const canvasOf = (layer: number): BoardCanvas => (layer === large ? this.main : this.layer(layer)).canvas;
    const shows = (a: number, b: number): boolean => a === large && this.isInView(b);
    const jumps = this.walk.jumps.filter(
      ([from, { layer }]) => large === undefined || shows(from, layer) || shows(layer, from),
    );
    this.arrows.show(jumps.map(([from, at]) => ({ from: canvasOf(from), to: canvasOf(at.layer), at })));
  }

  private isInView(layer: number): boolean {
    const { offsetLeft, offsetWidth } = this.layer(layer).element;
    const middle = offsetLeft + offsetWidth / 2 - this.thumbnails.scrollLeft;
    return middle > 0 && middle < this.thumbnails.clientWidth;
  }

  /** Only the row scrolls, never the page. */
  private scrollTo(layer: number): void {
    const { offsetLeft = 0, offsetWidth = 0 } = this.layer(layer).element.parentElement ?? {};
    const { scrollLeft, clientWidth } = this.thumbnails;
    this.thumbnails.scrollLeft = Math.min(
      offsetLeft,
      Math.max(scrollLeft, offsetLeft + offsetWidth - clientWidth),
    );
  }
}
