import { element } from "../lib/dom";
import { cellName, count, maskLetters, t } from "./names";
import { reuse, setText } from "./reuse";
import type { Place, Walk } from "./walk";

const chipWidth = { plain: 64, withKeys: 88 };

function newChip(): HTMLElement {
  return element("li", {}, element("span"), " ", element("b"));
}

function fillChip(chip: HTMLElement, classes: string, ...texts: [name: string, note: string]): void {
  if (chip.className !== classes) chip.className = classes;
  for (const [i, part] of [...chip.children].entries()) setText(part, texts[i] ?? "");
}

function showEntry(chip: HTMLElement, walk: Walk, place: Place, isFresh: boolean): void {
  const { search } = walk;
  const reading = walk.read(place);
  const [notes, classes] = [[] as string[], isFresh ? ["fresh"] : []];
  if (typeof reading === "number") {
    notes.push(String(reading));
    classes.push("pic-heat");
    chip.style.setProperty("--t", ((reading - search.min) / Math.max(1, search.max - search.min)).toFixed(2));
  }
  if (search.layers.length > 1) {
    const keys = place.layer ? maskLetters(place.layer).replaceAll(" ", "") : "";
    notes.push(search.keys > 0 ? `{${keys}}` : `[${place.layer}]`);
  }
  fillChip(chip, classes.join(" "), cellName(search, place).replace(" ", ""), notes.join(" "));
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
    const name = kind === "heap" ? "queue" : kind === "queue" && walk.addsAtFront ? "deque" : kind;
    setText(this.label, `${t(name)} · ${count(frontier.length)}`);
    setText(this.ends, t(`${name}Ends`));

    const room = Math.max(
      3,
      Math.floor(width / (walk.search.keys > 0 ? chipWidth.withKeys : chipWidth.plain)),
    );
    const hidden = frontier.length > room ? frontier.length - (room - 1) : 0;
    const gap = kind === "queue" ? Math.ceil((room - 1) / 2) : 1;
    reuse(this.list, Math.min(room, frontier.length), newChip).forEach((chip, i) => {
      const at = hidden > 0 && i > gap ? i + hidden - 1 : i;
      if (hidden > 0 && i === gap) fillChip(chip, "gap", `+${count(hidden)}`, "");
      else showEntry(chip, walk, frontier[at] as Place, walk.isFresh(at));
    });
  }
}
