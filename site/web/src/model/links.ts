// A graph's edges as lines between laid-out nodes.
import type { Graph } from "../engine/trace";
import type { Room, Spot } from "./layout";
import { numberText } from "./values";

/** One line of a drawing. Parallel edges share it, and its label lists their weights. */
export interface Link {
  from: number;
  to: number;
  label: string;
  /** A cubic curve, from rim to rim. */
  curve: [Spot, Spot, Spot, Spot];
  labelAt: Spot;
}

const between = (a: Spot, b: Spot, t: number): Spot => ({
  x: a.x + (b.x - a.x) * t,
  y: a.y + (b.y - a.y) * t,
});
const distance = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.y - b.y);

function pointOn([a, b, c, d]: Link["curve"], t: number): Spot {
  const middle = between(b, c, t);
  return between(between(between(a, b, t), middle, t), between(middle, between(c, d, t), t), t);
}

/** For each node, its neighbours and the weights of the edges to them. */
export function neighboursOf({ nodes, edges, directed }: Graph): [to: number, weight: number][][] {
  const lists = nodes.map((): [number, number][] => []);
  for (const [from, to, weight] of edges) {
    lists[from]?.push([to, weight]);
    if (!directed && from !== to) lists[to]?.push([from, weight]);
  }
  return lists;
}

export function linksOf({ edges, directed, weighted }: Graph, spots: readonly Spot[], room: Room): Link[] {
  const { radius, halfWidths } = room;
  const joined = new Map<string, { from: number; to: number; weights: number[] }>();
  for (const [a, b, weight] of edges) {
    const [from, to] = directed || a < b ? [a, b] : [b, a];
    const pair = joined.get(`${from} ${to}`) ?? { from, to, weights: [] };
    joined.set(`${from} ${to}`, pair);
    pair.weights.push(weight);
  }

  /** Where the line from a node's centre towards a spot leaves the node, which is a circle or a pill. */
  const rim = (node: number, towards: Spot): Spot => {
    const centre = spots[node] as Spot;
    const length = distance(centre, towards) || 1;
    const [ux, uy] = [Math.abs(towards.x - centre.x) / length, Math.abs(towards.y - centre.y) / length];
    const straight = (halfWidths[node] ?? radius) - radius;
    const onSide = radius * ux <= straight * uy;
    const reach = onSide ? radius / uy : straight * ux + Math.sqrt(radius ** 2 - (straight * uy) ** 2);
    return between(centre, towards, (reach + 2) / length);
  };
  /** The direction from a node that is furthest from its edges and its tag, and stays in the room. */
  const clearestWay = (node: number): number => {
    const { x, y } = spots[node] as Spot;
    const others = edges.flatMap(([a, b]) => (a === b ? [] : a === node ? [b] : b === node ? [a] : []));
    const taken = others.map((other) => Math.atan2((spots[other]?.y ?? 0) - y, (spots[other]?.x ?? 0) - x));
    const crowding = (angle: number): number => {
      const [tipX, tipY] = [x + Math.cos(angle) * 2 * radius, y + Math.sin(angle) * 2 * radius];
      const outside = tipX < 0 || tipY < 0 || tipX > room.width || tipY > room.height;
      return Math.max(...[...taken, -Math.PI / 4].map((each) => Math.cos(each - angle))) + (outside ? 2 : 0);
    };
    const angles = Array.from({ length: 12 }, (_, i) => (i * Math.PI) / 6);
    return angles.reduce((best, each) => (crowding(each) < crowding(best) ? each : best));
  };
  const curveOf = (from: number, to: number): Link["curve"] => {
    const [a, b] = [spots[from] as Spot, spots[to] as Spot];
    if (from === to) {
      const angle = clearestWay(from);
      const out = (turn: number): Spot => ({
        x: a.x + Math.cos(angle + turn) * ((halfWidths[from] ?? radius) + 2.4 * radius),
        y: a.y + Math.sin(angle + turn) * 3.4 * radius,
      });
      const [left, right] = [out(-0.55), out(0.55)];
      return [rim(from, left), left, right, rim(to, right)];
    }
    // Edges both ways bow apart.
    const bow = directed && joined.has(`${to} ${from}`) ? Math.min(0.2, 18 / distance(a, b)) : 0;
    const middle = { x: (a.x + b.x) / 2 + (b.y - a.y) * bow, y: (a.y + b.y) / 2 - (b.x - a.x) * bow };
    const [start, end] = [rim(from, middle), rim(to, middle)];
    const control = bow > 0 ? middle : between(start, end, 0.5);
    return [start, between(start, control, 2 / 3), between(end, control, 2 / 3), end];
  };

  const links = [...joined.values()].map(({ from, to, weights }): Link => {
    const curve = curveOf(from, to);
    return {
      from,
      to,
      label: weighted ? weights.map(numberText).join(",") : "",
      curve,
      labelAt: pointOn(curve, 0.5),
    };
  });
  if (weighted) placeLabels(links, spots, radius);
  return links;
}

/** Slides each label along its line to where it is clear of nodes, their tags, other labels and other lines. */
function placeLabels(links: Link[], spots: readonly Spot[], radius: number): void {
  const tags = spots.map(({ x, y }) => ({ x: x + radius, y: y - radius }));
  const dots = links.map(({ curve }) => Array.from({ length: 15 }, (_, i) => pointOn(curve, (i + 1) / 16)));
  const taken = [...spots, ...tags];
  links.forEach((link, i) => {
    const others = dots.filter((_, j) => j !== i).flat();
    const nearest = (at: Spot, among: Spot[], enough: number): number =>
      Math.sqrt(
        among.reduce((least, { x, y }) => Math.min(least, (x - at.x) ** 2 + (y - at.y) ** 2), enough ** 2),
      );
    const choices = [0.5, 0.4, 0.6, 0.3, 0.7, 0.22].map((t) => {
      const at = pointOn(link.curve, t);
      return { at, clear: nearest(at, taken, 20) + nearest(at, others, 12) };
    });
    link.labelAt = choices.reduce((best, each) => (each.clear > best.clear ? each : best)).at;
    taken.push(link.labelAt);
  });
}
