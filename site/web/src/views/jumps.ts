import { svgElement } from "../lib/dom";

/** The circle that fills a cell, measured from the top left of the arrows' element. */
export interface Disc {
  x: number;
  y: number;
  radius: number;
}

/** The arrows between layers, laid over the element that holds their canvases. */
export class JumpArrows {
  readonly element = svgElement("svg", { class: "steps-jump", "aria-hidden": "true" });

  show(jumps: readonly [from: Disc, to: Disc][]): void {
    this.element.replaceChildren(...jumps.map(([from, to]) => this.arrow(from, to)));
  }

  private arrow(a: Disc, b: Disc): SVGElement {
    // The curve bows to one side, and starts and ends at the rims of its cells.
    const bow = Math.min(0.3, 70 / Math.hypot(b.x - a.x, b.y - a.y));
    const [cx, cy] = [(a.x + b.x) / 2 - (b.y - a.y) * bow, (a.y + b.y) / 2 + (b.x - a.x) * bow];
    const beyondRim = ({ x, y, radius }: Disc, by = 0, turn = 0): string => {
      const angle = Math.atan2(cy - y, cx - x);
      const [rimX, rimY] = [x + Math.cos(angle) * radius * 0.8, y + Math.sin(angle) * radius * 0.8];
      return `${rimX + Math.cos(angle + turn) * by} ${rimY + Math.sin(angle + turn) * by}`;
    };
    const tip = beyondRim(b);
    const barbs = `M${beyondRim(b, 10, 0.5)}L${tip}L${beyondRim(b, 10, -0.5)}`;
    return svgElement("path", { d: `M${beyondRim(a)}Q${cx} ${cy} ${tip}${barbs}` });
  }
}
