import { element } from "../lib/dom";
import { BoardWalk } from "../model/boardwalk";
import type { AnyWalk } from "../model/timeline";
import { isDrawn } from "./graph";
import { nounOf, t } from "./names";

function signsOf(walk: AnyWalk) {
  const { starts, goals, marks, frontier, stale = [], events } = walk.search;
  const board = walk instanceof BoardWalk ? walk : undefined;
  const graph = walk instanceof BoardWalk ? undefined : walk.search;
  // A graph's table says in words what a drawing says by signs.
  const drawn = !graph || isDrawn(graph);
  const numbered = board?.board.numbered === true;
  return {
    start: drawn && starts.length > 0,
    goal: drawn && goals.length > 0,
    current: drawn && events.length > 0,
    frontier: drawn && frontier !== "none",
    route: drawn && !numbered && walk.hasRoutes,
    distance: marks === "distance",
    label: board && marks === "label",
    number: drawn && marks === "number",
    distanceTag: graph && drawn && marks === "distance",
    labelTag: graph && drawn && marks === "label",
    visited: drawn && marks === "visited",
    position: numbered,
    cost: !numbered && board?.search.costs,
    terrain: !numbered && !board?.search.costs && board?.search.terrain,
    weight: drawn && graph?.weighted,
    broken: board?.breaksWalls,
    stale: stale.length > 0,
  };
}

/** Says what the signs in the pictures of some walks mean. */
export function legend(walks: AnyWalk | readonly AnyWalk[], withDifferences = false): HTMLElement {
  const items = new Map<string, HTMLElement>();
  for (const walk of [walks].flat()) {
    const shown = { ...signsOf(walk), differs: withDifferences };
    const shape = walk instanceof BoardWalk ? "board" : "graph";
    for (const sign of (Object.keys(shown) as (keyof typeof shown)[]).filter((each) => shown[each])) {
      items.set(
        sign,
        element("li", { "data-sign": sign, "data-on": shape }, t(`sign.${sign}`, { noun: nounOf(walk) })),
      );
    }
  }
  return element("ul", { class: "steps-legend", "aria-hidden": "true" }, ...items.values());
}
