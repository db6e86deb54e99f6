import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { flood } from "../src/model/flood";

const [rows, columns] = [3, 5];
const cells = [...Array(rows * columns).keys()];
const touch = (a, b) =>
  Math.abs((a % columns) - (b % columns)) + Math.abs(Math.floor(a / columns) - Math.floor(b / columns)) === 1;

test("on every small maze, the distances are the least and the route is a real one", () => {
  for (let mask = 0; mask < 1 << (cells.length - 1); mask += 2) {
    const walls = cells.map((cell) => Boolean(mask & (1 << cell)));
    const { distance, route } = flood(walls, columns);
    // Only the true distances are 0 at the start and elsewhere one more than the nearest neighbour's.
    const want = cells.map((cell) => {
      const around = distance.filter((moves, other) => moves >= 0 && touch(cell, other));
      if (cell === 0) return 0;
      return walls[cell] || around.length === 0 ? -1 : Math.min(...around) + 1;
    });
    deepEqual(distance, want);
    equal(route.length, distance.at(-1) + 1);
    ok(route.every((cell, i) => distance[cell] === i && (i === 0 || touch(cell, route[i - 1]))));
  }
});
