import type { Trace } from "../engine/trace";
import { element } from "../lib/dom";
import { BoardWalk } from "../model/boardwalk";
import type { AnyWalk, Round } from "../model/timeline";
import { cellName } from "../views/names";
import { t } from "./names";
import { button } from "./transport";

function onlyStart(walk: AnyWalk): string | undefined {
  if (walk.search.starts.length !== 1) return undefined;
  if (!(walk instanceof BoardWalk)) return walk.search.nodes[walk.search.starts[0] ?? 0];
  const [row = 0, col = 0] = walk.search.starts[0] ?? [];
  return cellName(walk.search, { row, col });
}

/** Names the searches of a run, and goes between them. */
export class RoundPicker {
  readonly element: HTMLElement;
  private readonly list = element("select", { "aria-label": t("searches"), "data-role": "search" });
  private readonly walks: AnyWalk[];

  constructor(
    private readonly rounds: readonly Round[],
    private readonly trace: Trace,
    onPick: (round: Round) => void,
  ) {
    this.walks = rounds.flatMap(({ walks }) => walks);
    const pick = (by: number): void => {
      const round = rounds[this.list.selectedIndex + by];
      if (round) onPick(round);
    };
    const stepper = (action: "previousSearch" | "nextSearch", sign: string, by: number): HTMLElement => {
      const made = button(by < 0 ? "previous-search" : "next-search", sign, () => pick(by));
      return Object.assign(made, { title: t(action), ariaLabel: t(action) });
    };
    this.list.append(...rounds.map((round) => new Option(this.title(round))));
    this.list.addEventListener("change", () => pick(0));
    const parts = [stepper("previousSearch", "‹", -1), this.list, stepper("nextSearch", "›", 1)];
    this.element = element("div", { class: "steps-bar" }, ...parts);
    this.element.hidden = rounds.length < 2;
  }

  select(round: Round): void {
    this.list.selectedIndex = this.rounds.indexOf(round);
  }

  /** Such as "Search 2", or nothing if the run has no other. */
  number(walk: AnyWalk): string {
    return this.walks.length > 1 ? t("searchNumber", { number: this.walks.indexOf(walk) + 1 }) : "";
  }

  /** Its number, and the reader's own name for its marks or its frontier. */
  name(walk: AnyWalk): string {
    const [object = 0] = [...walk.search.grids, ...walk.search.queues];
    return [this.number(walk), this.trace.objects[object - 1]?.name].filter(Boolean).join(" · ");
  }

  private title({ walks }: Round): string {
    const { length } = this.walks;
    const walk = walks[0] as AnyWalk;
    const first = this.walks.indexOf(walk) + 1;
    if (walks.length > 1) return t("searchesOf", { first, last: first + walks.length - 1, length });
    const [search, start] = [t("searchOf", { number: first, length }), onlyStart(walk)];
    return start === undefined ? search : t("searchFrom", { search, start });
  }
}
