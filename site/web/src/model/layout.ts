// Where a graph's nodes go. It depends on the graph and the room alone, so nothing moves during a search.

export interface Spot {
  x: number;
  y: number;
}

export interface Room {
  width: number;
  height: number;
  /** Half the height of a node, and half the width of each. */
  radius: number;
  halfWidths: readonly number[];
}

type Edge = readonly [from: number, to: number, ...rest: number[]];

const attempts = 6;
const longestEdge = 150;

/** The number of edges between each two nodes. Separate parts lie a little further apart than their ends. */
function hops(count: number, edges: readonly Edge[]): number[][] {
  const neighbours = Array.from({ length: count }, (): number[] => []);
  for (const [a, b] of edges) {
    neighbours[a]?.push(b);
    neighbours[b]?.push(a);
  }
  const table = neighbours.map((_, start) => {
    const row = new Array<number>(count).fill(-1);
    row[start] = 0;
    const queue = [start];
    for (const node of queue) {
      for (const next of neighbours[node] ?? []) {
        if (row[next] !== -1) continue;
        row[next] = (row[node] ?? 0) + 1;
        queue.push(next);
      }
    }
    return row;
  });
  const reach = table.map((row) => Math.max(...row));
  return table.map((row, a) =>
    row.map((d, b) => (d < 0 ? 1 + ((reach[a] ?? 0) + (reach[b] ?? 0)) / 2.5 : d)),
  );
}

/** Moves pairs of nodes towards lying as far apart as their hops say, by ever smaller steps. */
function settle(distances: number[][], seed: number): Spot[] {
  let state = seed * 7919 + 1;
  const random = (): number => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const spots = distances.map(() => ({ x: random(), y: random() }));
  const pairs = distances
    .flatMap((row, i) =>
      row.slice(0, i).map((d, j) => ({ a: spots[i] as Spot, b: spots[j] as Spot, d, order: random() })),
    )
    .sort((p, q) => p.order - q.order);
  const rounds = 40;
  const widest = Math.max(1, ...distances.flat()) ** 2;
  for (let round = 0; round < rounds; round++) {
    const rate = widest * (0.02 / widest) ** (round / (rounds - 1));
    for (const { a, b, d } of pairs) {
      const dx = a.x - b.x;
      const dy = a.y - b.y;
      const length = Math.sqrt(dx * dx + dy * dy) || 1e-6;
      const share = (Math.min(1, rate / (d * d)) * (length - d)) / (2 * length);
      a.x -= dx * share;
      a.y -= dy * share;
      b.x += dx * share;
      b.y += dy * share;
    }
  }
  return spots;
}

/** Turns a drawing so that it lies lengthwise, with the first node at the upper left, and stretches it over the room. */
function fit(spots: Spot[], { width, height, radius, halfWidths }: Room): Spot[] {
  const mean = (of: (spot: Spot) => number): number =>
    spots.reduce((sum, s) => sum + of(s), 0) / spots.length;
  const [cx, cy] = [mean((s) => s.x), mean((s) => s.y)];
  const angle =
    Math.atan2(
      2 * mean((s) => (s.x - cx) * (s.y - cy)),
      mean((s) => (s.x - cx) ** 2 - (s.y - cy) ** 2),
    ) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const stretch = (values: number[], side: number, margin: number): number[] => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const scale = Math.min(longestEdge, (side - 2 * margin) / (most - least || 1));
    const sign = (values[0] ?? 0) > 0 ? -1 : 1;
    return values.map((value) => side / 2 + sign * scale * (value - (least + most) / 2));
  };
  const along = spots.map((s) => (s.x - cx) * cos + (s.y - cy) * sin);
  const across = spots.map((s) => (s.y - cy) * cos - (s.x - cx) * sin);
  const ys = stretch(across, height, radius);
  return stretch(along, width, Math.max(...halfWidths)).map((x, i) => ({ x, y: ys[i] ?? 0 }));
}

/** The way from the nearest point of a line to a spot. */
function offLine(spot: Spot, a: Spot, b: Spot): Spot {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const t = Math.max(0, Math.min(1, ((spot.x - a.x) * dx + (spot.y - a.y) * dy) / (dx * dx + dy * dy || 1)));
  return { x: spot.x - a.x - t * dx, y: spot.y - a.y - t * dy };
}

/** Pushes nodes off one another, and off the edges that are not theirs. */
function spread(spots: Spot[], edges: readonly Edge[], { width, height, radius, halfWidths }: Room): void {
  const wanted = Math.min(4.4 * radius, 0.8 * Math.sqrt((width * height) / spots.length));
  const push = (spot: Spot, x: number, y: number, clearance: number, share: number): void => {
    const length = Math.sqrt(x * x + y * y);
    if (length >= clearance) return;
    if (length < 0.01) spot.y += 1;
    else {
      spot.x += (x / length) * (clearance - length) * share;
      spot.y += (y / length) * (clearance - length) * share;
    }
  };
  const rounds = 40;
  for (let round = 0; round < rounds; round++) {
    spots.forEach((spot, i) => {
      const half = halfWidths[i] ?? radius;
      // The last rounds see to the nodes alone, which must not overlap whatever the edges do.
      for (const [a, b] of round < rounds - 10 ? edges : []) {
        if (a === i || b === i) continue;
        const { x, y } = offLine(spot, spots[a] as Spot, spots[b] as Spot);
        push(spot, (x * radius) / half, y, radius * 1.7, 0.3);
      }
      spots.forEach((other, j) => {
        const slack = half + (halfWidths[j] ?? radius) - 2 * radius;
        if (j !== i)
          push(spot, ((spot.x - other.x) * wanted) / (wanted + slack), spot.y - other.y, wanted, 0.5);
      });
      spot.x = Math.max(half, Math.min(spot.x, width - half));
      spot.y = Math.max(radius, Math.min(spot.y, height - radius));
    });
  }
}

/** How many pairs of edges cross. */
export function crossings(spots: readonly Spot[], edges: readonly Edge[]): number {
  const side = (a: number, b: number, c: number): number => {
    const [p, q, r] = [spots[a] as Spot, spots[b] as Spot, spots[c] as Spot];
    return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
  };
  let count = 0;
  edges.forEach(([a, b], i) => {
    for (const [c, d] of edges.slice(0, i)) {
      if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) count++;
    }
  });
  return count;
}

/** The centre of each node: the best of a few seeded attempts at keeping neighbours near and edges uncrossed. */
export function layOut(edges: readonly Edge[], room: Room): Spot[] {
  const distances = hops(room.halfWidths.length, edges);
  const drawings = Array.from({ length: attempts }, (_, seed) => {
    const spots = fit(settle(distances, seed + 1), room);
    return { spots, crossed: crossings(spots, edges) };
  });
  const { spots } = drawings.reduce((best, each) => (each.crossed < best.crossed ? each : best));
  spread(spots, edges, room);
  return spots;
}
