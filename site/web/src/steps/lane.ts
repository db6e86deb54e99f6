import type { Overlay, Point, Reading } from "../board/board";
import type { Cell } from "../cell/cell";
import statuses from "../cell/messages.json";
import { element } from "../lib/dom";
import { translator } from "../lib/translate";
import { t } from "./names";
import { Stage } from "./stage";
import { Strip } from "./strip";
import { Walk } from "./walk";
import { sayMove } from "./words";

const statusWords = translator(statuses);

/** One side of a race: the last search of a cell's run. */
export class Lane {
  readonly element: HTMLElement;
  walk: Walk | undefined;
  /** Whether the walk holds the whole search of a run that ended well. */
  complete = false;

  private stage: Stage | undefined;
  private readonly picture = element("div");
  private readonly strip = new Strip();
  private readonly note = element("p", { class: "steps-note" });

  constructor(
    readonly cell: Cell,
    readonly label: string,
  ) {
    const link = element("a", { href: `#cell-${cell.id}` }, t("editCell", { id: cell.id }));
    const name = element("p", { class: "race-name" }, element("b", {}, label), " ", link);
    this.element = element("div", { class: "race-lane" }, name, this.picture, this.strip.element, this.note);
  }

  /** Runs the cell as the reader has it now, and returns the function that shows the result. */
  async run(input: { stdin: string; shape: string }, signal: AbortSignal): Promise<() => void> {
    const { status, trace } = await this.cell.engine.run(
      { ...this.cell.request(), ...input, trace: true },
      signal,
    );
    return () => {
      const search = trace?.scene.searches.at(-1);
      this.walk = trace && search && new Walk(search, trace, status !== "ok");
      this.stage = this.walk && new Stage(this.walk);
      this.complete = this.walk !== undefined && status === "ok" && !trace?.truncated;
      this.picture.replaceChildren(this.stage?.element ?? "");
      this.strip.element.hidden = true;
      if (status !== "ok") this.note.textContent = statusWords(status);
      else if (!search) this.note.textContent = t("noSearch");
      else this.note.textContent = trace?.truncated ? t("cutShort") : "";
    };
  }

  /** Goes to a usual step, or to the end if this lane has fewer. */
  seek(at: number): void {
    this.walk?.seek(this.walk.stops[at] ?? this.walk.search.to);
  }

  draw(shared: Overlay): void {
    const width = this.element.clientWidth;
    this.stage?.show(width, 280, shared);
    if (this.walk) this.strip.show(this.walk, width);
  }

  say(): string {
    return `${this.label}: ${this.walk ? sayMove(this.walk) : this.note.textContent}`;
  }

  /** A cell's least mark in any layer. */
  best(at: Point): Reading {
    const readings =
      this.walk?.search.layers.flatMap((layer) => this.walk?.read({ ...at, layer }) ?? []) ?? [];
    return readings.sort((a, b) => Number(a) - Number(b))[0];
  }
}
