import type { Point } from "../board/board";
import type { BoardCanvas } from "../board/canvas";

const svg = "http://www.w3.org/2000/svg";

/** A move from a cell on one layer's canvas to the same cell on another's. */
export interface Jump {
  from: BoardCanvas;
  to: BoardCanvas;
  at: Point;
}

/** The arrows between layers, laid over the element that holds their canvases. */
export class JumpArrows {
  readonly element = document.createElementNS(svg, "svg");

  constructor() {
    this.element.setAttribute("class", "steps-jump");
    this.element.setAttribute("aria-hidden", "true");
  }

  show(jumps: readonly Jump[]): void {
    this.element.replaceChildren(...jumps.map((jump) => this.arrow(jump)));
  }

  private arrow({ from, to, at }: Jump): SVGPathElement {
    const origin = this.element.getBoundingClientRect();
    const [a, b] = [from.discOf(at, origin), to.discOf(at, origin)];
    // The curve bows to one side, and starts and ends at the rims of its cells.
    const bow = Math.min(0.3, 70 / Math.hypot(b.x - a.x, b.y - a.y));
    const [cx, cy] = [(a.x + b.x) / 2 - (b.y - a.y) * bow, (a.y + b.y) / 2 + (b.x - a.x) * bow];
    const beyondRim = ({ x, y, radius }: typeof a, by = 0, turn = 0): string => {
      const angle = Math.atan2(cy - y, cx - x);
      const [rimX, rimY] = [x + Math.cos(angle) * radius * 0.8, y + Math.sin(angle) * radius * 0.8];
      return `${rimX + Math.cos(angle + turn) * by} ${rimY + Math.sin(angle + turn) * by}`;
    };
    const tip = beyondRim(b);
    const barbs = `M${beyondRim(b, 10, 0.5)}L${tip}L${beyondRim(b, 10, -0.5)}`;
    const path = document.createElementNS(svg, "path");
    path.setAttribute("d", `M${beyondRim(a)}Q${cx} ${cy} ${tip}${barbs}`);
    return path;
  }
}
