import type { Board, Point } from "../board/board";
import { picture } from "../board/picture";
import type { Cell } from "../cell/cell";
import type { Counterexample } from "../engine/judge";
import { element } from "../lib/dom";
import { watchSteps } from "../steps/steps";
import { t } from "./words";

/** A full-size case may be megabytes. The cell's input gets all of it. */
const maxShownText = 12_000;
const maxListedRoute = 40;

export function verbatim(text: string): HTMLElement {
  const shown = text.length > maxShownText ? `${text.slice(0, maxShownText)}…` : text;
  return element("pre", { tabindex: "0" }, shown);
}

function pane(role: "input" | "want" | "got", text: string): HTMLElement {
  const name = element("span", { class: "pane-name" }, t(role));
  const body = verbatim(text.trim() === "" ? t("nothing") : text);
  body.dataset.role = role;
  return element("div", {}, name, body);
}

function points(pairs: [number, number][] = []): Point[] {
  return pairs.map(([row, col]) => ({ row, col }));
}

function boardOf(tiles: string[], { kind, starts, goals }: Counterexample): Board {
  const [rows, cols] = [tiles.length, tiles[0]?.length ?? 0];
  return { rows, cols, chess: kind === "knight", tiles, starts: points(starts), goals: points(goals) };
}

function drawing(found: Counterexample): HTMLElement[] {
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
export function drawCounterexample(cell: Cell, found: Counterexample, hint: string | undefined): HTMLElement {
  const root = element("div", { class: "counterexample", "data-role": "counterexample" });
  const panes = element("div", { class: "counterexample-panes" });
  if (found.stdin !== "") {
    root.append(element("p", {}, t("counterexample")));
    panes.append(pane("input", found.stdin));
  }
  panes.append(pane("want", found.want), pane("got", found.got));
  root.append(element("div", { class: "counterexample-body" }, ...drawing(found), panes));
  if (hint) root.append(element("p", { class: "diagnostic-hint", "data-role": "hint" }, hint));
  const watch = element(
    "button",
    { type: "button", class: "outlined", "data-action": "watch-failure" },
    t(found.stdin === "" ? "watchAlone" : "watch"),
  );
  watch.addEventListener("click", () => {
    cell.work.lendInput(found.stdin);
    watchSteps(cell);
  });
  root.append(watch);
  return root;
}
