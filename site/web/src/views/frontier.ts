import { BoardWalk } from "../model/boardwalk";
import type { AnyWalk } from "../model/timeline";
import { numberText } from "../model/values";
import type { Entry } from "../model/walk";
import { maskLetters, nodeName, t } from "./names";
import { type Chip, Strip } from "./strip";

function chipOf(walk: AnyWalk, { node, priority, fresh, stale }: Entry): Chip {
  const reading = walk.read(node);
  const number = walk.search.frontier === "heap" ? priority : reading;
  const notes = typeof number === "number" ? [numberText(number)] : [];
  let name = nodeName(walk, node);
  if (walk instanceof BoardWalk) {
    name = name.replace(" ", "");
    const { layer } = walk.place(node);
    const keys = layer ? maskLetters(layer).replaceAll(" ", "") : "";
    if (walk.layers.length > 1) notes.push(walk.search.keys > 0 ? `{${keys}}` : `[${layer}]`);
  }
  return {
    name,
    note: notes.join(" "),
    look: stale ? "stale" : fresh ? "fresh" : "",
    heat: typeof reading === "number" && !stale ? walk.heat(reading) : undefined,
    spoken: stale ? t("stale") : "",
  };
}

/** What waits in a search's queue, stack, deque or heap, in order. */
export class FrontierView {
  private readonly strip = new Strip("frontier");
  readonly element = this.strip.element;
  private readonly chipWidth: number;

  constructor(private readonly walk: AnyWalk) {
    this.element.hidden = walk.search.frontier === "none";
    if (walk instanceof BoardWalk) this.chipWidth = walk.search.keys > 0 ? 88 : 64;
    else
      this.chipWidth =
        24 +
        7 *
          Math.min(
            16,
            walk.search.nodes.reduce((most, { length }) => Math.max(most, length), 4),
          );
    this.element.style.setProperty("--chip", `${this.chipWidth - 4}px`);
  }

  show(width: number): void {
    const { walk } = this;
    const { frontier: kind, highestFirst } = walk.search;
    if (kind === "none") return;
    const entries = walk.frontier;
    const room = Math.max(3, Math.floor(width / this.chipWidth));
    const half = Math.ceil((room - 1) / 2);
    this.strip.show({
      title: t(kind),
      hint: t(kind === "heap" && highestFirst ? "heapEndsHighest" : `${kind}Ends`),
      length: entries.length,
      chip: (at) => chipOf(walk, entries[at] as Entry),
      room,
      beforeGap: { queue: half, deque: half, stack: 1, heap: room - 2 }[kind],
    });
  }
}
