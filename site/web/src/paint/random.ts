// Random grids, as rows of tiles.
import { randomBelow } from "./drawing";

const moves = [
  [1, 0],
  [0, 1],
  [0, -1],
  [-1, 0],
] as const;

function put(tiles: string[][], row: number, col: number, tile: string): void {
  const line = tiles[row];
  if (line) line[col] = tile;
}

export function scatter(rows: number, cols: number, wallShare: number): string[][] {
  return Array.from({ length: rows }, () =>
    Array.from({ length: cols }, () => (Math.random() < wallShare ? "#" : ".")),
  );
}

/** Corridors that join the top left to the bottom right, with loops, so that the route taken matters. */
export function corridors(rows: number, cols: number): string[][] {
  const tiles = scatter(rows, cols, 1);
  put(tiles, 0, 0, ".");
  const trail: [number, number][] = [[0, 0]];
  for (let top = trail.at(-1); top; top = trail.at(-1)) {
    const [row, col] = top;
    const ways = moves.filter(([down, across]) => tiles[row + 2 * down]?.[col + 2 * across] === "#");
    const way = ways[randomBelow(ways.length)];
    if (!way) {
      trail.pop();
      continue;
    }
    for (const far of [1, 2]) put(tiles, row + far * way[0], col + far * way[1], ".");
    trail.push([row + 2 * way[0], col + 2 * way[1]]);
  }
  // Corridors meet at even rows and columns, which the last cell may not be on.
  put(tiles, rows - 1, cols - 1, ".");
  put(tiles, rows - 1, (cols - 1) & ~1, ".");
  return tiles.map((line, row) =>
    line.map((tile, col) => ((row + col) % 2 === 1 && Math.random() < 0.25 ? "." : tile)),
  );
}

/** Corridors from a start to an exit, with a door before the exit and its key within reach. */
export function lockedCorridors(rows: number, cols: number): string[][] {
  const tiles = corridors(rows, cols);
  const doors = moves
    .map(([down, across]) => [rows - 1 + down, cols - 1 + across] as const)
    .filter(([row, col]) => tiles[row]?.[col] === "." && row + col > 0);
  for (const [row, col] of doors) put(tiles, row, col, "A");
  put(tiles, rows - 1, cols - 1, "G");
  put(tiles, 0, 0, "S");

  const reached = new Set([0]);
  for (const cell of reached) {
    for (const [down, across] of moves) {
      const [row, col] = [Math.floor(cell / cols) + down, (cell % cols) + across];
      if (tiles[row]?.[col] === ".") reached.add(row * cols + col);
    }
  }
  const key = [...reached][1 + randomBelow(reached.size - 1)];
  if (key === undefined) for (const [row, col] of doors) put(tiles, row, col, ".");
  else put(tiles, Math.floor(key / cols), key % cols, "a");
  return tiles;
}

/** Scattered walls and a few starts. */
export function sources(rows: number, cols: number): string[][] {
  const tiles = scatter(rows, cols, 0.15);
  for (let left = 2 + randomBelow(2); left > 0; left--) put(tiles, randomBelow(rows), randomBelow(cols), "S");
  return tiles;
}
