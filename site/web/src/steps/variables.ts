import type { RunRequest } from "../engine/engine";
import { type Step, stepAt, type Trace, type TracedObject, type Value } from "../engine/trace";
import { element } from "../lib/dom";
import { maskBits, maskLetters, t } from "./names";
import { Replay } from "./replay";
import { reuse, setText } from "./reuse";
import { bareLines, scopeEnd, sourceOf, usesAsBits } from "./source";
import { letterOf, mapText, valueText } from "./values";

/** A name and value of up to this many characters take half a row. */
const shortRow = 10;
const keyCount = 6;

function newRow(): HTMLElement {
  const value = element("dd", {}, element("span"), " ", element("span", { class: "gloss" }));
  return element("div", {}, element("dt"), value);
}

/** For each step, the position at which its call began. */
function callStarts({ steps }: Trace): Int32Array {
  const starts = new Int32Array(steps.length);
  const open: number[] = [];
  for (let at = 0; at < steps.length; at++) {
    const depth = steps.depth(at);
    while (open.length <= depth) open.push(at);
    open.length = depth + 1;
    starts[at] = open[depth] ?? 0;
  }
  return starts;
}

/** The variables of the function that is running, and the globals. */
export class Variables {
  readonly element = element("dl", { class: "steps-variables", tabindex: "0", "aria-label": t("variables") });
  private readonly replay: Replay;
  private readonly starts: Int32Array;
  private readonly byDepth: TracedObject[][] = [];

  /** For each variable that has been asked about, the first and last line of its block, if that is known. */
  private readonly blocks = new Map<number, [first: number, last: number] | undefined>();
  private readonly masks = new Map<number, boolean>();
  private readonly firstWrite: Step[] = [];

  constructor(
    private readonly trace: Trace,
    private readonly request: RunRequest,
  ) {
    for (let i = 0; i < trace.steps.length; i++) {
      for (const { object } of trace.steps.writes(i))
        this.firstWrite[object] ??= stepAt(trace.steps, i) as Step;
    }
    const pictured = new Set(trace.scene.searches.flatMap(({ grids, queues }) => [...grids, ...queues]));
    this.replay = new Replay(trace, pictured);
    this.starts = callStarts(trace);
    for (const object of trace.objects) {
      if (pictured.has(object.id)) continue;
      this.byDepth[object.depth] ??= [];
      this.byDepth[object.depth]?.push(object);
    }
  }

  /** Shows them at a position, and sets apart those written after the position `since`. */
  show(position: number, since: number): void {
    this.replay.seek(position);
    const objects = this.inScope();
    reuse(this.element, objects.length, newRow).forEach((row, i) => {
      const { id, kind, name, type } = objects[i] as TracedObject;
      const value = this.replay.value(id);
      const texts = [
        name,
        kind === "map" ? mapText(value) : valueText(value),
        this.maskOf(id) ?? letterOf(type, value) ?? "",
      ];
      for (const [at, part] of row.querySelectorAll("dt, dd > *").entries()) setText(part, texts[at] ?? "");
      row.classList.toggle("changed", this.replay.writtenAt(id) > since);
      row.classList.toggle("wide", texts.join("").length > shortRow);
    });
  }

  private inScope(): TracedObject[] {
    const { replay } = this;
    const depth = replay.step?.depth ?? 0;
    const writtenAfter = (level: number, position: number): TracedObject[] =>
      (this.byDepth[level] ?? [])
        .filter(({ id }) => replay.writtenAt(id) > position)
        .sort((a, b) => replay.writtenAt(a.id) - replay.writtenAt(b.id));
    const written = depth > 0 ? writtenAfter(depth, this.starts[replay.position - 1] ?? 0) : [];
    // Two calls on one line follow each other at one depth; of two variables with one name, the later counts.
    const locals = written.filter(
      (object) => object.function === written.at(-1)?.function && this.inBlock(object),
    );
    const named = new Map([...writtenAfter(0, 0), ...locals].map((object) => [object.name, object]));
    const rank = ({ kind, depth }: TracedObject): number => (kind === "scalar" ? 0 : 2) + (depth > 0 ? 0 : 1);
    return [...named.values()].sort((a, b) => rank(a) - rank(b) || a.id - b.id);
  }

  private inBlock({ id, name }: TracedObject): boolean {
    const first = this.firstWrite[id];
    if (first && !this.blocks.has(id)) {
      const last = scopeEnd(bareLines(sourceOf(this.request, first)), first.line, name);
      this.blocks.set(id, last === undefined ? undefined : [first.line, last]);
    }
    const [from, to] = this.blocks.get(id) ?? [0, Number.POSITIVE_INFINITY];
    const line = this.replay.step?.line ?? 0;
    return from <= line && line <= to;
  }

  /** The bits and letters of a key set, or of the one in a queue entry. */
  private maskOf(id: number): string | undefined {
    const { objects, scene } = this.trace;
    const search = scene.searches.find(({ keys }) => keys > 0);
    const value = this.replay.value(id);
    const isEntry = search?.queues.some((queue) => objects[queue - 1]?.type === `[]${objects[id - 1]?.type}`);
    let mask: Value | undefined;
    if (typeof value !== "object") mask = this.isMask(id) ? value : undefined;
    else if (value && search && isEntry) mask = Object.values(value)[search.maskField];
    if (typeof mask !== "number" || mask < 0 || mask >= 1 << keyCount) return undefined;
    return maskBits(mask, keyCount) + (mask > 0 ? ` (${maskLetters(mask)})` : "");
  }

  private isMask(id: number): boolean {
    const [object, first] = [this.trace.objects[id - 1], this.firstWrite[id]];
    if (object && first && !this.masks.has(id)) {
      const isInteger = /^u?int\d*$/.test(object.type);
      const byUse = isInteger && usesAsBits(bareLines(sourceOf(this.request, first)), object.name);
      this.masks.set(id, byUse || this.trace.scene.masks.includes(id));
    }
    return this.masks.get(id) === true;
  }
}
