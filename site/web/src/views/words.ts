// Each step in words, for everyone and above all for a screen reader.
import type { Step, TracedObject, Write } from "../engine/trace";
import { BoardWalk } from "../model/boardwalk";
import type { Replay } from "../model/replay";
import { countWhile } from "../model/sorted";
import type { AnyWalk } from "../model/timeline";
import { mapText, numberText, valueText } from "../model/values";
import { Op } from "../model/walk";
import { cellName, count, layerName, nodeName, nounOf, t } from "./names";

const listed = 8;

/** A node with its layer and its mark. */
export function describe(walk: AnyWalk, node: number): string {
  const reading = walk.read(node);
  let cell = nodeName(walk, node);
  if (!(walk instanceof BoardWalk)) cell = t("nodeNamed", { name: cell });
  else if (walk.layers.length > 1) cell += ` [${layerName(walk.search, walk.place(node).layer)}]`;
  if (typeof reading !== "number") return cell;
  const { marks } = walk.search;
  const message = marks === "distance" ? "atDistance" : marks === "label" ? "withLabel" : "withNumber";
  return t(message, { cell, value: numberText(reading) });
}

function list(walk: AnyWalk, nodes: readonly number[]): string {
  const names = nodes.slice(0, listed).map((node) => nodeName(walk, node));
  return names.join(", ") + (nodes.length > listed ? ", …" : "");
}

/** What the search found, by its own marks. */
function sayEnd(walk: AnyWalk): string {
  const { goal, goals } = walk;
  const noun = nounOf(walk);
  if (goal !== undefined) return t("overAtGoal", { cell: describe(walk, goal), noun });
  const missed =
    walk.search.marks !== "none" && goals.length > 0 && goals.every((each) => walk.read(each) === undefined);
  return t(missed ? "overNoGoal" : "over", { noun });
}

function sayJumps(walk: AnyWalk): string[] {
  if (!(walk instanceof BoardWalk)) return [];
  const { search } = walk;
  return walk.jumps.map(([, to]) =>
    t(search.floors ? "jumpsFloor" : "jumps", {
      cell: cellName(search, to),
      layer: layerName(search, to.layer),
    }),
  );
}

function sayMark(walk: AnyWalk, current: number): string[] {
  const { formerMark, search } = walk;
  const cell = describe(walk, current);
  if (walk.lastMove === Op.unmark) return [t("unmarked", { cell })];
  const changed = formerMark !== undefined && search.marks !== "visited" && formerMark !== walk.read(current);
  const [from] = walk.moves.find(([, to]) => to === current) ?? [];
  return [
    changed ? t("remarked", { cell, former: numberText(formerMark) }) : t("marked", { cell }),
    ...(from === undefined ? [] : [t("cameFrom", { cell: nodeName(walk, from), noun: nounOf(walk) })]),
  ];
}

function sayTake(walk: AnyWalk, current: number): string[] {
  const { lastMove, taken, search } = walk;
  const words = {
    cell: describe(walk, current),
    noun: nounOf(walk),
    priority: numberText(taken?.priority ?? 0),
  };
  const [added, atFront] = [walk.added(), walk.added(true)];
  const backEnd = search.frontier === "stack" ? "tookTop" : "tookBack";
  return [
    t(lastMove === Op.take ? "tookHeap" : lastMove === Op.popFront ? "tookFront" : backEnd, words),
    ...(taken?.stale ? [t("wasStale")] : []),
    t(added.length > 0 ? "added" : "addedNothing", { ...words, cells: list(walk, added) }),
    ...(atFront.length > 0 ? [t("addedAtFront", { ...words, cells: list(walk, atFront) })] : []),
  ];
}

/** A usual step: the node in hand and what came of it. */
export function sayMove(walk: AnyWalk): string {
  if (walk.over) return sayEnd(walk);
  const { current, search } = walk;
  if (current === undefined) {
    const added = walk.added();
    return added.length > 0 ? t("begins", { cells: list(walk, added) }) : t("prepares");
  }
  if (search.step === "mark") return [...sayMark(walk, current), ...sayJumps(walk)].join(" ");
  // A heap may hold one node several times.
  const noun = search.frontier === "heap" ? t("entry") : nounOf(walk);
  const waiting = t("waiting", { count: count(walk.frontier.length), noun });
  return [...sayTake(walk, current), ...sayJumps(walk), waiting].join(" ");
}

function sayWrite({ object, op, name, index, value }: Write, objects: readonly TracedObject[]): string {
  if (objects[object - 1]?.kind === "map") {
    if (op !== "push" && index.length === 0) return `${name} = ${mapText(value)}`;
    return Array.isArray(value)
      ? `${name}[${valueText(value[0])}] = ${valueText(value[1])}`
      : t("deleted", { name });
  }
  const words = { name: name + index.map((i) => `[${i}]`).join(""), value: valueText(value) };
  return op === "new" || op === "set" ? `${words.name} = ${words.value}` : t(op, words);
}

/** `x := a && b` is recorded as a zero and then the value, but the reader's line writes only the value. */
function isPlaceholder({ object, op }: Write, next: Write | undefined): boolean {
  return op === "new" && next?.object === object && next.op === "set" && next.index.length === 0;
}

/** A single line, and what it wrote, named or called. */
export function sayLine({ cell, line, writes: recorded }: Step, replay: Replay, position: number): string {
  const { objects, aliases = [], functions = [], steps } = replay.trace;
  const writes = recorded.filter((write, i) => !isPlaceholder(write, recorded[i + 1]));
  const place = cell ? t("lineOfCell", { id: cell, line }) : t("line", { line });
  const said = writes.slice(0, listed).map((write) => sayWrite(write, objects));
  // An array that a call returns, or another variable has, gets a new name and no write.
  const named = (step: number): number => countWhile(aliases, (alias) => alias.step < step);
  for (const { name, object } of aliases.slice(named(position - 1), named(position))) {
    const value = object > 0 ? replay.value(object, position) : undefined;
    if (value !== undefined) said.push(sayWrite({ object, op: "new", name, index: [], value }, objects));
  }
  const callee = steps.depth(position) > steps.depth(position - 1) && functions[steps.call(position)];
  if (callee) said.push(t("callsFunction", { name: callee.name.replace(/^main\./, "") }));
  const changes = said.join("; ") + (writes.length > listed ? "; …" : "");
  return `${place}: ${changes || t("noChange")}`;
}
