import { type Crop, cellSize, contains, legibleSize, type Overlay, type Point } from "../board/board";
import { BoardCanvas } from "../board/canvas";
import { element } from "../lib/dom";
import { layerName, maskBits, t } from "./names";
import type { Place, Walk } from "./walk";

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
  private readonly jump = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  private readonly layers = new Map<number, Panel>();
  private arrangement = "";
  private pointed: Point | undefined;
  private picked: number | undefined;
  private again = (): void => {};

  constructor(readonly walk: Walk) {
    this.jump.setAttribute("class", "steps-jump");
    this.jump.setAttribute("aria-hidden", "true");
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
    this.again = () => this.draw(width, height, (layer) => ({ ...overlays(layer), ...extra }));
    this.again();
  }

  private draw(width: number, height: number, overlay: (layer: number) => Overlay): void {
    const { board, search } = this.walk;
    const layered = search.layers.length > 1;
    const together = layered ? sizeForAll(this.walk, width, height * 1.25) : 0;
    if (together >= legibleSize + 5) {
      this.arrange("together", () => [...search.layers.map((layer) => this.layer(layer).element), this.jump]);
      for (const layer of search.layers) this.paint(this.layer(layer), layer, overlay(layer), together);
      this.drawJumps();
      return;
    }

    const focus = this.walk.current ?? this.walk.goal;
    const layer = this.picked ?? focus?.layer ?? search.layers[0] ?? 0;
    const needsLens = cellSize(board, width, height) < legibleSize;
    const lensRoom = needsLens && width > 520 ? loupe.cells * loupe.size + gap : 0;
    this.arrange(`one ${needsLens}`, () => {
      this.thumbnails.replaceChildren(...(layered ? search.layers.map((each) => this.thumbnail(each)) : []));
      return [
        this.main.element,
        ...(needsLens ? [this.lens.element] : []),
        ...(layered ? [this.thumbnails] : []),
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
    for (const each of search.layers) {
      const thumbnail = this.layer(each);
      this.paint(thumbnail, each, overlay(each), cellSize(board, 100, 50));
      thumbnail.element.parentElement?.setAttribute("aria-pressed", String(each === layer));
    }
    const button = this.layer(layer).element.parentElement;
    if (button && this.picked === undefined) {
      // Only the row scrolls, never the page.
      const { offsetLeft, offsetWidth } = button;
      const { scrollLeft } = this.thumbnails;
      this.thumbnails.scrollLeft = Math.min(
        offsetLeft,
        Math.max(scrollLeft, offsetLeft + offsetWidth - width),
      );
    }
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
    button.addEventListener("click", () => {
      this.picked = layer;
      this.again();
    });
    return button;
  }

  private paint(target: Panel, layer: number, overlay: Overlay, size: number): void {
    const { board, search, current } = this.walk;
    target.canvas.draw(board, overlay, size);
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
    this.lens.label.textContent = t("around", { row: at.row + search.offset, col: at.col + search.offset });
  }

  /** An arrow for each move into another layer: this step's, or at the end the route's. */
  private drawJumps(): void {
    const { board, current, fresh, over, route } = this.walk;
    const moves = over ? route.map((to, i) => [route[i - 1], to]) : fresh.map((to) => [current, to]);
    const arrows = moves.flatMap(([from, to]) =>
      from && to && from.layer !== to.layer && contains(board, to) ? [this.arrow(from, to)] : [],
    );
    this.jump.replaceChildren(...arrows);
  }

  private arrow(from: Place, to: Place): SVGPathElement {
    const origin = this.element.getBoundingClientRect();
    const locate = (place: Place): [number, number] => {
      const [x, y] = this.layer(place.layer).canvas.centreOf(place);
      return [x - origin.left, y - origin.top];
    };
    const [[x1, y1], [x2, y2]] = [locate(from), locate(to)];
    const reach = this.layer(to.layer).canvas.element.clientWidth / this.walk.board.cols / 2;
    // The curve bows to one side, and starts and ends at the rims of its cells.
    const bow = Math.min(0.4, 90 / Math.hypot(x2 - x1, y2 - y1));
    const [cx, cy] = [(x1 + x2) / 2 - (y2 - y1) * bow, (y1 + y2) / 2 + (x2 - x1) * bow];
    const toward = (x: number, y: number, by: number, turn = 0): string => {
      const angle = Math.atan2(cy - y, cx - x);
      const [rimX, rimY] = [x + Math.cos(angle) * reach * 0.8, y + Math.sin(angle) * reach * 0.8];
      return `${rimX + Math.cos(angle + turn) * by} ${rimY + Math.sin(angle + turn) * by}`;
    };
    const tip = toward(x2, y2, 0);
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    const barbs = `M${toward(x2, y2, 10, 0.5)}L${tip}L${toward(x2, y2, 10, -0.5)}`;
    path.setAttribute("d", `M${toward(x1, y1, 0)}Q${cx} ${cy} ${tip}${barbs}`);
    return path;
  }
}
