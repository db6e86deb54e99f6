/** A search of a grid whose cells are numbered row by row, from the first cell to the last. */
export interface Flood {
  /** Each cell's fewest moves from the start, or -1. */
  distance: number[];
  /** A shortest route, both ends included, or nothing. */
  route: number[];
}

/** The breadth-first search of the home page, which must not wait for an engine. */
export function flood(walls: readonly boolean[], columns: number): Flood {
  const distance = walls.map((_, cell): number => (cell === 0 ? 0 : -1));
  const parent = new Map<number, number>();
  const queue = [0];
  for (const cell of queue) {
    const column = cell % columns;
    const around = [
      column + 1 < columns ? cell + 1 : -1,
      cell + columns,
      column > 0 ? cell - 1 : -1,
      cell - columns,
    ];
    for (const next of around) {
      if (walls[next] !== false || distance[next] !== -1) continue;
      distance[next] = (distance[cell] ?? 0) + 1;
      parent.set(next, cell);
      queue.push(next);
    }
  }
  const route: number[] = [];
  const goal = walls.length - 1;
  for (let at = distance[goal] === -1 ? undefined : goal; at !== undefined; at = parent.get(at))
    route.unshift(at);
  return { distance, route };
}
