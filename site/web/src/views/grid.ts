import {
  type Crop,
  cellSize,
  hasTags,
  legibleSize,
  type Overlay,
  type Point,
  roomySize,
} from "../board/board";
import { BoardCanvas } from "../board/canvas";
import { element } from "../lib/dom";
import type { BoardWalk, Jump, Place } from "../model/boardwalk";
import { clamp } from "../model/sorted";
import { type Disc, JumpArrows } from "./jumps";
import { cellName, layerName, maskBits, t } from "./names";
import { reuse, setAttribute, setText } from "./reuse";

const gap = 12;
const labelHeight = 24;
/** Below this width, all that belongs to a picture must fit in its height. */
const narrow = 520;
const loupe = {
  size: 30,
  wide: { rows: 7, cols: 7 },
  narrow: { rows: 5, cols: 3 },
  below: { rows: 3, cols: 5 },
};
/** What the thumbnails and the route's layers take on a phone. */
const layersHeight = 112;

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
function sizeForAll({ board, layers, search }: BoardWalk, width: number, height: number): number {
  const labelWidth = search.keys > 0 ? 124 : 56;
  const sizes = layers.slice(0, 16).map((_, i) => {
    const [across, down] = [i + 1, Math.ceil(layers.length / (i + 1))];
    const each = (width + gap) / across - gap - 1;
    return each < labelWidth ? 0 : cellSize(board, each, (height + gap) / down - gap - labelHeight);
  });
  return Math.max(...sizes);
}

/**
 * The picture of a search on a board. Layers lie side by side while their numbers stay legible; past
 * that, one is large and the rest are thumbnails. A board too large for numbers gets a loupe.
 */
export class GridView {
  readonly element = element("div", { class: "steps-stage" });
  private readonly main = panel();
  private readonly lens = panel();
  private readonly thumbnails = element("div", { class: "steps-thumbnails" });
  /** The layers that the route passes through, in order. Each brings its layer up. */
  private readonly legs = element("div", { class: "steps-legs", role: "group", "aria-label": t("route") });
  private readonly arrows = new JumpArrows();
  /** Thumbnails far along their row, which need not be drawn: there may be 64. */
  private readonly outOfSight = new Set<Element>();
  private readonly sight = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries)
        this.outOfSight[isIntersecting ? "delete" : "add"](target);
      this.again(false);
    },
    { root: this.thumbnails, rootMargin: "0px 50%" },
  );
  private readonly layers = new Map<number, Panel>();
  private arrangement = "";
  private pointed: Point | undefined;
  private picked: Place | undefined;
  private again = (_follow: boolean): void => {};

  constructor(private readonly walk: BoardWalk) {
    this.thumbnails.addEventListener("scroll", () => this.again(false), { passive: true });
    this.lens.element.setAttribute("aria-hidden", "true");
    const point = (at: Point | undefined): void => {
      this.pointed = at;
      if (this.lens.element.isConnected) this.again(false);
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
    if (this.pointed && !this.main.canvas.element.matches(":hover")) this.pointed = undefined;
    const overlays = this.walk.overlays();
    const overlay = (layer: number): Overlay => ({ ...overlays(layer), ...extra });
    this.again = (follow) => this.draw(width, height, overlay, follow);
    this.again(true);
  }

  private draw(width: number, height: number, overlay: (layer: number) => Overlay, follow: boolean): void {
    const { board, layers } = this.walk;
    const layered = layers.length > 1;
    const legible = hasTags(board) ? roomySize : legibleSize;
    const together = layered ? sizeForAll(this.walk, width, width > narrow ? height * 1.25 : height) : 0;
    if (together >= Math.max(legible, legibleSize + (width > narrow ? 5 : 0))) {
      this.arrange("together", () => {
        for (const layer of layers) this.layer(layer).canvas.element.ariaHidden = null;
        return [...layers.map((layer) => this.layer(layer).element), this.arrows.element];
      });
      for (const layer of layers) this.paint(this.layer(layer), layer, overlay(layer), together);
      this.drawJumps(this.jumps());
      return;
    }

    const node = this.walk.current ?? this.walk.goal;
    const focus = this.picked ?? (node === undefined ? undefined : this.walk.place(node));
    const layer = focus && layers.includes(focus.layer) ? focus.layer : (this.walk.search.layers[0] ?? 0);
    const room = layered && width <= narrow ? Math.max(height - layersHeight, 120) : height;
    const needsLens = cellSize(board, width, room) < legible;
    const lens = width > narrow ? loupe.wide : width > 300 ? loupe.narrow : loupe.below;
    const lensRoom = needsLens && lens !== loupe.below ? lens.cols * loupe.size + gap + 2 : 0;
    this.arrange(`one ${needsLens}`, () => {
      this.thumbnails.replaceChildren(...(layered ? layers.map((each) => this.thumbnail(each)) : []));
      return [
        this.main.element,
        ...(needsLens ? [this.lens.element] : []),
        ...(layered ? [this.thumbnails, this.legs, this.arrows.element] : []),
      ];
    });
    const shown = overlay(layer);
    const tall = needsLens && !layered && width > narrow ? room * 1.2 : room;
    this.paint(this.main, layer, shown, cellSize(board, width - lensRoom, tall));
    if (needsLens) {
      const rows = Math.min(lens.rows, Math.max(3, Math.floor(room / loupe.size)));
      this.drawLens(
        layer,
        shown,
        this.pointed ?? focus ?? board.starts[0] ?? { row: 0, col: 0 },
        rows,
        lens.cols,
      );
    }
    if (!layered) return;
    const small = cellSize(board, 100, width > narrow ? 50 : 30);
    for (const each of layers) {
      const thumbnail = this.layer(each);
      if (!this.outOfSight.has(thumbnail.element)) this.paint(thumbnail, each, overlay(each), small);
      thumbnail.element.parentElement?.setAttribute("aria-pressed", String(each === layer));
    }
    this.showLegs(layer, follow);
    const jumps = this.jumps().filter((jump) => jump.some((end) => end.layer === layer));
    if (follow) {
      for (const each of [
        layer,
        ...jumps
          .flat()
          .map((end) => end.layer)
          .filter((each) => each !== layer),
      ]) {
        reveal(this.layer(each).element.parentElement);
      }
    }
    this.drawJumps(jumps, layer);
  }

  /** This step's moves into another layer, and the route's at the end or while the reader follows it. */
  private jumps(): Jump[] {
    return this.walk.over || this.picked ? this.walk.routeJumps : this.walk.jumps;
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
    const button = element("button", { type: "button" }, this.layer(layer).element);
    // Its label names it, even before it is drawn. The large board reads its numbers out.
    this.label(this.layer(layer), layer);
    this.layer(layer).canvas.element.ariaHidden = "true";
    this.sight.observe(this.layer(layer).element);
    button.addEventListener("click", () => {
      const entry = this.entries().find((place) => place.layer === layer);
      this.picked = entry ?? { row: 0, col: 0, layer };
      this.again(false);
    });
    return button;
  }

  /** Where the route begins, and where it enters each next layer. */
  private entries(): Place[] {
    const [start] = this.walk.route;
    return start === undefined ? [] : [this.walk.place(start), ...this.walk.routeJumps.map(([, to]) => to)];
  }

  private showLegs(shown: number, follow: boolean): void {
    const { search } = this.walk;
    const entries = this.entries();
    const newLeg = (): HTMLElement => {
      const button = element("button", { type: "button" });
      button.addEventListener("click", () => {
        this.picked = this.entries()[[...this.legs.children].indexOf(button)];
        this.again(true);
      });
      return button;
    };
    const buttons = reuse(this.legs, entries.length, newLeg);
    buttons.forEach((button, i) => {
      const entry = entries[i] as Place;
      setText(button, `${cellName(search, entry)} ${layerName(search, entry.layer)}`);
      setAttribute(button, "aria-pressed", String(entry.layer === shown));
    });
    if (follow && !this.picked) reveal(buttons.at(-1));
  }

  private label(target: Panel, layer: number): void {
    if (target.element.dataset.layer === String(layer)) return;
    target.element.dataset.layer = String(layer);
    const { search } = this.walk;
    const bits = search.keys > 0 ? [element("code", {}, maskBits(layer, search.keys)), " "] : [];
    target.label.replaceChildren(...bits, element("span", {}, layerName(search, layer)));
  }

  private paint(target: Panel, layer: number, overlay: Overlay, size: number): void {
    const { walk } = this;
    target.canvas.draw(walk.boardOf(layer), overlay, size);
    if (walk.layers.length < 2) return;
    this.label(target, layer);
    // A floor is there whether the search comes to it or not.
    target.element.toggleAttribute("data-unreached", !walk.search.floors && !walk.hasReached(layer));
    target.element.toggleAttribute("data-current", overlay.current !== undefined);
  }

  private drawLens(layer: number, overlay: Overlay, at: Point, height: number, width: number): void {
    const board = this.walk.boardOf(layer);
    const [rows, cols] = [Math.min(height, board.rows), Math.min(width, board.cols)];
    const crop: Crop = {
      row: clamp(at.row - (rows >> 1), 0, board.rows - rows),
      col: clamp(at.col - (cols >> 1), 0, board.cols - cols),
      rows,
      cols,
    };
    this.lens.canvas.draw(board, { ...overlay, cursor: this.pointed }, loupe.size, crop);
    setText(this.lens.label, t("around", { cell: cellName(this.walk.search, at) }));
  }

  /** An arrow to a thumbnail that is out of view ends at that side of the row. */
  private drawJumps(jumps: readonly Jump[], large?: number): void {
    const origin = jumps.length > 0 ? this.arrows.element.getBoundingClientRect() : new DOMRect();
    const disc = (layer: number, at: Point): Disc => {
      const found = (layer === large ? this.main : this.layer(layer)).canvas.discOf(at, origin);
      return { ...found, x: clamp(found.x, 0, origin.width) };
    };
    this.arrows.show(jumps.map(([from, to]) => [disc(from.layer, to), disc(to.layer, to)]));
  }
}

/** Scrolls an item's row to it, and never the page. */
function reveal(item: HTMLElement | null | undefined): void {
  const row = item?.parentElement;
  if (!item || !row) return;
  row.scrollLeft = clamp(
    row.scrollLeft,
    item.offsetLeft + item.offsetWidth - row.clientWidth,
    item.offsetLeft,
  );
}
