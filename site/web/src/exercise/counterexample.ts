import type { Board, Point } from "../board/board";
import { picture } from "../board/picture";
import type { Cell } from "../cell/cell";
import type { Counterexample } from "../engine/judge";
import type { InputGraph } from "../engine/wire";
import { element } from "../lib/dom";
import { GraphWalk } from "../model/walk";
import { watchSteps } from "../steps/steps";
import { GraphView } from "../views/graph";
import { t } from "./words";

/** A full-size case may be megabytes. The cell's input gets all of it. */
const maxShownText = 12_000;
const maxListedRoute = 40;

export function verbatim(text: string): HTMLElement {
  const shown = text.length > maxShownText ? `${text.slice(0, maxShownText)}…` : text;
  return element("pre", { tabindex: "0" }, shown);
}

export function pane(role: "input" | "want" | "got", text: string, title = t(role)): HTMLElement {
  const name = element("span", { class: "pane-name" }, title);
  const body = verbatim(text.trim() === "" ? t("nothing") : text);
  body.dataset.role = role;
  return element("div", {}, name, body);
}

function points(pairs: [number, number][] = []): Point[] {
  return pairs.map(([row, col]) => ({ row, col }));
}

function boardOf(tiles: string[], { kind, starts, goals, costs, terrain }: Counterexample): Board {
  const [rows, cols] = [tiles.length, tiles[0]?.length ?? 0];
  const places = { starts: points(starts), goals: points(goals) };
  return { rows, cols, chess: kind === "knight", tiles, costs, terrain, ...places };
}

function floorOf(tiles: string[]): Board {
  const marked = (mark: string): Point[] =>
    tiles.flatMap((line, row) => [...line].flatMap((tile, col) => (tile === mark ? [{ row, col }] : [])));
  const [rows, cols] = [tiles.length, tiles[0]?.length ?? 0];
  return { rows, cols, chess: false, tiles, starts: marked("0"), goals: marked("1") };
}

function drawFloor(tiles: string[], floor: number): HTMLElement {
  const label = t("floor", { floor });
  const drawn = picture(floorOf(tiles), { label, width: 160, height: 160 });
  return element("figure", {}, drawn, element("figcaption", {}, label));
}

/** The step view's drawing, before any search. */
function graphPicture({ starts = [], goals = [], ...graph }: InputGraph, side: number): Element[] {
  const unsearched = { arrival: -1, from: 0, to: 0, min: 0, max: 0, grids: [], queues: [], events: [] };
  const view = new GraphView(
    new GraphWalk(
      { ...graph, ...unsearched, starts, goals, marks: "none", frontier: "none", step: "take" },
      false,
    ),
  );
  view.show(side, side);
  return [...view.element.children];
}

function drawGraph(graph: InputGraph): HTMLElement {
  const caption = t("graph", { nodes: graph.nodes.length, edges: graph.edges.length });
  return element(
    "figure",
    { "data-role": "graph" },
    ...graphPicture(graph, 280),
    element("figcaption", {}, caption),
  );
}

/** A small picture of an input, for decoration. */
export function thumbnail(input: Counterexample): Element | undefined {
  if (input.graph) return graphPicture(input.graph, 200)[0];
  const [floor] = input.floors ?? [];
  const board = input.board ? boardOf(input.board, input) : floor && floorOf(floor);
  return board && picture(board, { width: 76, height: 76 });
}

function drawing(found: Counterexample): HTMLElement[] {
  if (found.graph) return [drawGraph(found.graph)];
  if (found.floors) return found.floors.map(drawFloor);
  const [tiles, route] = [found.board, points(found.route)];
  const listed = (name: (point: Point) => string): string =>
    t("route", {
      route:
        route.slice(0, maxListedRoute).map(name).join(" → ") + (route.length > maxListedRoute ? " …" : ""),
    });
  if (!tiles) {
    // A number line has a route and no board.
    return route.length > 0
      ? [
          element(
            "p",
            { class: "verdict-route" },
            listed(({ col }) => String(col)),
          ),
        ]
      : [];
  }
  const board = boardOf(tiles, found);
  const size = t("board", { rows: board.rows, cols: board.cols });
  const label = route.length > 0 ? `${size} ${listed(({ row, col }) => `(${row}, ${col})`)}` : size;
  const caption = element("figcaption", {}, route.length > 0 ? t("boardWithRoute") : size);
  return [
    element("figure", {}, picture(board, { label, overlay: { route }, width: 300, height: 260 }), caption),
  ];
}

/** The input that a program fails on, with its picture, both answers and the way into the step view. */
export function drawCounterexample(
  cell: Cell,
  found: Counterexample,
  hint: string | undefined,
  shape?: string,
): HTMLElement {
  const root = element("div", { class: "counterexample", "data-role": "counterexample" });
  const panes = element("div", { class: "counterexample-panes" });
  if (found.stdin !== "") {
    root.append(element("p", {}, t("counterexample")));
    panes.append(pane("input", found.stdin));
  }
  panes.append(pane("want", found.want), pane("got", found.got));
  root.append(element("div", { class: "counterexample-body" }, ...drawing(found), panes));
  if (found.reason)
    root.append(element("p", { "data-role": "reason" }, t("reason", { reason: found.reason })));
  if (hint) root.append(element("p", { class: "diagnostic-hint", "data-role": "hint" }, hint));
  const watch = element(
    "button",
    { type: "button", class: "outlined", "data-action": "watch-failure" },
    t(found.step ? "watchStep" : found.stdin === "" ? "watchAlone" : "watch"),
  );
  const judged = cell.source;
  watch.addEventListener("click", () => {
    cell.work.lendInput(found.stdin, shape);
    // An edit moves the steps.
    watchSteps(cell, cell.source === judged ? found.step?.index : undefined);
  });
  root.append(watch);
  return root;
}
