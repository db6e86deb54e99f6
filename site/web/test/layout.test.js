import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { crossings, layOut } from "../src/model/layout";
import { linksOf } from "../src/model/links";
import { seeded } from "./runs";

const roomFor = (count, width, height, radius) => ({
  width,
  height,
  radius,
  halfWidths: Array(count).fill(radius),
});

test("up to 64 nodes stay in the room and off each other, the same each time", () => {
  for (let seed = 1; seed <= 24; seed++) {
    const random = seeded(seed);
    const count = [1, 2, 7, 20, 45, 64][seed % 6];
    const edges = Array.from({ length: random(3 * count) }, () => [random(count), random(count)]);
    const room = seed > 12 ? roomFor(count, 300, 212, 8) : roomFor(count, 680, 400, 14);
    const spots = layOut(edges, room);
    deepEqual(layOut(edges, room), spots);
    spots.forEach(({ x, y }, i) => {
      ok(
        x >= room.radius &&
          x <= room.width - room.radius &&
          y >= room.radius &&
          y <= room.height - room.radius,
        `seed ${seed}`,
      );
      for (const other of spots.slice(0, i))
        ok(Math.hypot(x - other.x, y - other.y) > 2 * room.radius, `seed ${seed}`);
    });
  }
});

test("a ring, a lattice and a tree are drawn with no crossing", () => {
  const nodes = (count) => Array.from({ length: count }, (_, i) => i);
  const graphs = {
    ring: [12, nodes(12).map((i) => [i, (i + 1) % 12])],
    lattice: [
      30,
      nodes(30).flatMap((i) => [...(i % 6 < 5 ? [[i, i + 1]] : []), ...(i < 24 ? [[i, i + 6]] : [])]),
    ],
    tree: [31, nodes(30).map((i) => [i >> 1, i + 1])],
  };
  for (const [name, [count, edges]] of Object.entries(graphs)) {
    equal(crossings(layOut(edges, roomFor(count, 680, 310, 14)), edges), 0, name);
  }
  const square = [
    { x: 0, y: 0 },
    { x: 1, y: 0 },
    { x: 1, y: 1 },
    { x: 0, y: 1 },
  ];
  equal(
    crossings(square, [
      [0, 2],
      [1, 3],
      [0, 1],
    ]),
    1,
  );
});

test("parallel edges share a line, and opposite ones bow apart", () => {
  const edges = [
    [0, 1, 3],
    [0, 1, 7],
    [1, 0, 2],
  ];
  const spots = [
    { x: 20, y: 50 },
    { x: 180, y: 50 },
  ];
  const links = (directed) => linksOf({ edges, directed, weighted: true }, spots, roomFor(2, 200, 100, 10));
  deepEqual(
    links(false).map(({ label }) => label),
    ["3,7,2"],
  );
  const [there, back] = links(true);
  deepEqual([there.label, back.label, there.labelAt.y < 45, back.labelAt.y > 55], ["3,7", "2", true, true]);
});
