import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { BoardWalk } from "../src/model/boardwalk";
import { Timeline } from "../src/model/timeline";
import { GraphWalk, Op } from "../src/model/walk";
import { graphOf, searchOf, traceOf } from "./runs";

const { mark, unmark, push, popFront, clear, pushFront, take } = Op;
const waiting = (walk) => walk.frontier.map(({ node }) => node);

function at(walk, position) {
  walk.seek(position);
  return walk;
}

// a reaches b for 7 and c for 2, and then c reaches b for 5.
const dijkstra = graphOf(
  [
    [mark, 0, 0, -1],
    [push, 0, 0, -1],
    [take, 0, 0, 1],
    [mark, 1, 7, 2],
    [push, 1, 7, 2],
    [mark, 2, 2, 2],
    [push, 2, 2, 2],
    [take, 2, 2, 6],
    [mark, 1, 5, 7],
    [push, 1, 5, 7],
    [take, 1, 5, 9],
    [take, 1, 7, 4],
  ],
  { frontier: "heap", stale: [[4, 8]], goals: [1], arrival: 8 },
);

test("a step runs from one take to the next", () => {
  deepEqual(new GraphWalk(dijkstra, true).stops, [2, 7, 10, 11, 12, 13]);
});

test("a heap is in order of priority, and an entry is stale only once it is outdated", () => {
  const walk = new GraphWalk(dijkstra, true);
  const entries = (position) =>
    at(walk, position).frontier.map(({ priority, stale, fresh }) => [priority, stale, fresh]);
  deepEqual(entries(7), [
    [2, false, true],
    [7, false, true],
  ]);
  deepEqual(entries(10), [
    [5, false, true],
    [7, true, false],
  ]);
  deepEqual([at(walk, 11).taken.stale, at(walk, 12).taken.stale], [false, true]);
  deepEqual(waiting(at(new GraphWalk({ ...dijkstra, highestFirst: true }, true), 7)), [1, 2]);
});

test("the route is the entry's own, and at the end the arrival's", () => {
  const walk = new GraphWalk(dijkstra, true);
  deepEqual(
    [11, 12, 13].map((position) => at(walk, position).route),
    [
      [0, 2, 1],
      [0, 1],
      [0, 2, 1],
    ],
  );
  deepEqual([walk.over, walk.current, walk.goal], [true, undefined, 1]);
  deepEqual(at(new GraphWalk({ ...dijkstra, arrival: -1 }, true), 13).route, []);
  equal(at(new GraphWalk(dijkstra, false), 13).over, false);
});

test("a moment is the same from either side", () => {
  const state = (walk) => [[0, 1, 2].map((node) => walk.read(node)), walk.frontier, walk.route, walk.moves];
  const walk = new GraphWalk(dijkstra, true);
  for (let position = 13; position >= 0; position--) {
    deepEqual(state(at(walk, position)), state(at(new GraphWalk(dijkstra, true), position)));
  }
  deepEqual([at(walk, 9).read(1), at(walk, 8).read(1), at(walk, 3).read(1)], [5, 7, undefined]);
});

test("a deque takes entries at both ends, and a clear empties it", () => {
  const events = [
    [push, 0, 0, -1],
    [popFront, 0, 0, 0],
    [push, 1, 0, 1],
    [pushFront, 2, 0, 1],
    [pushFront, 3, 0, 1],
    [clear, 0, 0, -1],
  ];
  const walk = at(new GraphWalk(graphOf(events, { frontier: "deque" }), true), 5);
  deepEqual(
    [waiting(walk), walk.added(), walk.added(true)],
    [
      [3, 2, 1],
      [1, 2, 3],
      [2, 3],
    ],
  );
  deepEqual(waiting(at(walk, 6)), []);
});

test("a push that nothing led to starts afresh, but the late mark of a start does not", () => {
  const events = [
    [push, 0, 0, -1],
    [popFront, 0, 0, 0],
    [mark, 0, 0, -1],
    [push, 4, 0, -1],
    [popFront, 4, 0, 3],
  ];
  const walk = new GraphWalk(graphOf(events), true);
  deepEqual(walk.stops, [1, 3, 4, 5, 6]);
  deepEqual([at(walk, 3).current, at(walk, 4).current, walk.added()], [0, undefined, [4]]);
});

test("backtracking keeps the way to the node that it unmarks", () => {
  const events = [
    [mark, 0, 1, -1],
    [mark, 1, 1, 0],
    [unmark, 1, 0, -1],
  ];
  const walk = new GraphWalk(graphOf(events, { frontier: "none", step: "mark", marks: "visited" }), true);
  deepEqual([at(walk, 2).moves, walk.read(1)], [[[0, 1]], true]);
  deepEqual([at(walk, 3).route, walk.read(1)], [[0, 1], undefined]);
});

test("each floor has its own walls, start and goal, reached or not", () => {
  const floors = [
    ["..", ".."],
    ["#.", ".."],
    ["##", "#."],
  ];
  const events = [
    [mark, 0, 1, 1, 0, -1],
    [mark, 0, 1, 0, 1, 0],
  ];
  const ends = { starts: [[0, 1]], startFloors: [1], goals: [[1, 1]], goalFloors: [2] };
  const walk = at(
    new BoardWalk(searchOf(events, { floors, layers: [1, 0], step: "mark", ...ends }), true),
    2,
  );
  const boards = walk.layers.map((floor) => walk.boardOf(floor));
  deepEqual(
    boards.map(({ tiles }) => tiles),
    floors,
  );
  deepEqual(
    boards.map(({ starts, goals }) => [starts.length, goals.length]),
    [
      [0, 0],
      [1, 0],
      [0, 1],
    ],
  );
  deepEqual(walk.routeJumps, [
    [
      { row: 0, col: 1, layer: 1 },
      { row: 0, col: 1, layer: 0 },
    ],
  ]);
  deepEqual(
    [0, 1, 2].map((floor) => walk.overlays()(floor).read(0, 1)),
    [1, 0, undefined],
  );
});

test("an entry off the board is not taken for a cell of it", () => {
  const walk = at(
    new BoardWalk(
      searchOf([
        [mark, 1, 0, 0, 3, -1],
        [push, 0, 2, 0, 0, -1],
      ]),
      true,
    ),
    2,
  );
  const [node] = waiting(walk);
  deepEqual([walk.place(node), walk.read(node)], [{ row: 0, col: 2, layer: 0 }, undefined]);
});

test("searches that take turns share a round, and only one has a node in hand", () => {
  const marking = (steps, from, to) =>
    graphOf([], { from, to, step: "mark", events: steps.map((step, node) => [step, mark, node, 0, -1]) });
  const graphs = [marking([0, 2], 0, 4), marking([1], 0, 4), marking([5], 4, 7)];
  const timeline = new Timeline(traceOf([], Array(7).fill({}), { scene: { searches: [], graphs } }), false);
  const { stops } = timeline;
  deepEqual(
    Array.from({ length: stops.length }, (_, i) => stops.position(i)),
    [1, 2, 3, 4, 6, 7],
  );
  const currents = (position) => timeline.roundAt(position).walks.map(({ current }) => current);
  deepEqual([2, 3, 6].map(currents), [[undefined, 0], [1, undefined], [0]]);
  equal(stops.stopAt(5), 4);
});
