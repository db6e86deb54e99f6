// Each step in words, for everyone and above all for a screen reader.
import type { Step, TracedObject, Write } from "../engine/trace";
import { cellName, count, layerName, t } from "./names";
import { mapText, valueText } from "./values";
import { Op, type Place, type Walk } from "./walk";

const listed = 8;

function describe(walk: Walk, place: Place): string {
  const { search } = walk;
  const reading = walk.read(place);
  const layer = search.layers.length > 1 ? ` [${layerName(search, place.layer)}]` : "";
  const cell = cellName(search, place) + layer;
  if (typeof reading !== "number") return cell;
  return t(search.marks === "label" ? "withLabel" : "atDistance", { cell, value: reading });
}

/** What the search found, by its own marks. */
function sayEnd(walk: Walk): string {
  const { goal, search } = walk;
  if (search.goals.length === 0 || search.marks === "none") return t("over");
  return goal ? t("overAtGoal", { cell: describe(walk, goal) }) : t("overNoGoal");
}

/** A usual step: the cell in hand and what came of it. */
export function sayMove(walk: Walk): string {
  if (walk.over) return sayEnd(walk);
  const { current, fresh, lastMove, search } = walk;
  const names = fresh.slice(0, listed).map((place) => cellName(search, place));
  const cells = names.join(", ") + (fresh.length > listed ? ", …" : "");
  if (!current) return fresh.length > 0 ? t("begins", { cells }) : t("prepares");

  const cell = describe(walk, current);
  if (lastMove === Op.mark) return t("marked", { cell });
  if (lastMove === Op.unmark) return t("unmarked", { cell });
  const jumps = fresh
    .filter(({ layer }) => layer !== current.layer)
    .map((place) => t("jumps", { cell: cellName(search, place), layer: layerName(search, place.layer) }));
  return [
    t(lastMove === Op.popFront ? "tookFront" : "tookTop", { cell }),
    fresh.length > 0 ? t("added", { cells }) : t("addedNothing"),
    ...jumps,
    t("waiting", { count: count(walk.frontier.length) }),
  ].join(" ");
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

/** A single line, and what it wrote. */
export function sayLine({ cell, line, writes: recorded }: Step, objects: readonly TracedObject[]): string {
  const writes = recorded.filter((write, i) => !isPlaceholder(write, recorded[i + 1]));
  const place = cell ? t("lineOfCell", { id: cell, line }) : t("line", { line });
  const said = writes.slice(0, listed).map((write) => sayWrite(write, objects));
  const changes = said.join("; ") + (writes.length > listed ? "; …" : "");
  return `${place}: ${changes || t("noChange")}`;
}
