import type { TracedObject, Value } from "../engine/trace";
import { element } from "../lib/dom";
import type { Call } from "../model/calls";
import type { Replay } from "../model/replay";
import type { Binding, Scopes } from "../model/scope";
import type { Round } from "../model/timeline";
import { letterOf, mapText, valueText } from "../model/values";
import { maskBits, maskLetters, t } from "./names";
import { reuse, setText } from "./reuse";

/** A name and value of up to this many characters take half a row. */
const shortRow = 10;
const keyCount = 6;
const mostBits = 20;

function newRow(): HTMLElement {
  const value = element("dd", {}, element("span"), " ", element("span", { class: "gloss" }));
  return element("div", {}, element("dt"), value);
}

/** Scalars come before arrays, and locals before globals. */
function rank({ object, global }: Binding): number {
  return (object.kind === "scalar" ? 0 : 2) + (global ? 1 : 0);
}

/** The variables of the function that is running, and the globals. */
export class Variables {
  readonly name = element("span", { class: "steps-label" }, t("variables"));
  readonly element = element("dl", { class: "steps-variables", tabindex: "0", "aria-label": t("variables") });

  constructor(
    private readonly replay: Replay,
    private readonly scopes: Scopes,
  ) {}

  /**
   * Shows them at a position, and sets apart those written after the position `since`. Local arrays
   * that the picture of `round` shows are left out.
   */
  show(since: number, position: number, stack: readonly Call[], round: Round | undefined): void {
    const pictured = new Set(round?.walks.flatMap(({ search }) => [...search.grids, ...search.queues]));
    const bindings = this.scopes
      .visible(position, stack)
      .filter(({ object, global }) => global || !pictured.has(object.id))
      .sort((a, b) => rank(a) - rank(b) || a.object.id - b.object.id);
    reuse(this.element, bindings.length, newRow).forEach((row, i) => {
      const { name, object } = bindings[i] as Binding;
      const value = this.replay.value(object.id, position);
      const texts = [
        name,
        object.kind === "map" ? mapText(value) : valueText(value),
        this.maskOf(object, value) ?? letterOf(object.type, value) ?? "",
      ];
      for (const [at, part] of row.querySelectorAll("dt, dd > *").entries()) setText(part, texts[at] ?? "");
      row.classList.toggle("changed", this.replay.writtenAt(object.id, position) > since);
      row.classList.toggle("wide", texts.join("").length > shortRow);
    });
  }

  /** The bits of a mask, or of the one in a queue entry, and its letters if it could be a key set. */
  private maskOf({ id, type, bits }: TracedObject, value: Value | undefined): string | undefined {
    const { objects, scene } = this.replay.trace;
    const search = scene.searches.find(({ keys }) => keys > 0);
    const isEntry = search?.queues.some((queue) => objects[queue - 1]?.type === `[]${type}`);
    let mask: Value | undefined;
    if (typeof value !== "object") mask = bits || scene.masks.includes(id) ? value : undefined;
    else if (value && search && isEntry) mask = Object.values(value)[search.maskField];
    if (typeof mask !== "number" || mask < 0 || mask >= 1 << mostBits) return undefined;
    return maskBits(mask, keyCount) + (mask > 0 && mask < 1 << keyCount ? ` (${maskLetters(mask)})` : "");
  }
}
