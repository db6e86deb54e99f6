import { element } from "../lib/dom";
import { cellName, count, maskLetters, t } from "./names";
import type { Place, Walk } from "./walk";

const chipWidth = 64;

function chip(walk: Walk, place: Place, isFresh: boolean): HTMLElement {
  const { search } = walk;
  const reading = walk.read(place);
  const notes = typeof reading === "number" ? [String(reading)] : [];
  if (search.layers.length > 1) {
    notes.push(
      search.keys > 0
        ? `{${place.layer ? maskLetters(place.layer).replaceAll(" ", "") : ""}}`
        : `[${place.layer}]`,
    );
  }
  const name = cellName(search, place).replace(" ", "");
  const item = element("li", isFresh ? { class: "fresh" } : {}, name, " ", element("b", {}, notes.join(" ")));
  if (typeof reading === "number") {
    item.classList.add("pic-heat");
    item.style.setProperty("--t", String((reading - search.min) / Math.max(1, search.max - search.min)));
  }
  return item;
}

/** The queue, the stack or the calls under way, in order. A long one shows its two ends. */
export class Strip {
  private readonly label = element("span", { class: "steps-label" });
  private readonly ends = element("span", { class: "steps-ends" });
  private readonly list = element("ol", { "data-empty": t("empty") });
  readonly element = element(
    "div",
    { class: "steps-strip", "data-role": "frontier" },
    this.label,
    this.ends,
    this.list,
  );

  show(walk: Walk, width: number): void {
    const kind = walk.recursive ? "calls" : walk.search.frontier;
    this.element.hidden = kind === "none";
    if (kind === "none") return;
    const { frontier } = walk;
    const name = kind === "queue" && walk.addsAtFront ? "deque" : kind;
    this.element.dataset.kind = kind;
    this.label.textContent = `${t(name)} · ${count(frontier.length)}`;
    this.ends.textContent = t(`${name}Ends`);

    const chips = (from: number, to: number): HTMLElement[] =>
      frontier.slice(from, to).map((place, i) => chip(walk, place, walk.isFresh(from + i)));
    const room = Math.max(3, Math.floor(width / chipWidth));
    if (frontier.length <= room) {
      this.list.replaceChildren(...chips(0, frontier.length));
      return;
    }
    const oldest = kind === "queue" ? Math.ceil((room - 1) / 2) : 1;
    const left = frontier.length - (room - 1);
    const gap = element("li", { class: "gap" }, `+${count(left)}`);
    this.list.replaceChildren(...chips(0, oldest), gap, ...chips(oldest + left, frontier.length));
  }
}
