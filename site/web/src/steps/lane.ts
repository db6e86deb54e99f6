import type { Board, Overlay, Point, Reading } from "../board/board";
import type { Cell } from "../cell/cell";
import statuses from "../cell/messages.json";
import { element } from "../lib/dom";
import { translator } from "../lib/translate";
import { BoardWalk } from "../model/boardwalk";
import { type AnyWalk, walkOf } from "../model/timeline";
import { FrontierView } from "../views/frontier";
import { type Picture, pictureOf } from "../views/picture";
import { sayMove } from "../views/words";
import { t } from "./names";

const statusWords = translator(statuses);

/** One side of a race: the last search of a cell's run. */
export class Lane {
  readonly element: HTMLElement;
  walk: AnyWalk | undefined;
  /** Whether the walk holds the whole search of a run that ended well. */
  complete = false;

  private views: [Picture, FrontierView] | undefined;
  private readonly stage = element("div");
  private readonly note = element("p", { class: "steps-note" });

  constructor(
    readonly cell: Cell,
    readonly label: string,
  ) {
    const link = element("a", { href: `#cell-${cell.id}` }, t("editCell", { id: cell.id }));
    const name = element("p", { class: "race-name" }, element("b", {}, label), " ", link);
    this.element = element("div", { class: "race-lane" }, name, this.stage, this.note);
  }

  /** Runs the cell as the reader has it now, and returns the function that shows the result. */
  async run(input: { stdin: string; shape: string }, signal: AbortSignal): Promise<() => void> {
    const { status, trace } = await this.cell.engine.run(
      { ...this.cell.request(), ...input, trace: true },
      signal,
    );
    return () => {
      const search = trace?.scene.searches.at(-1) ?? trace?.scene.graphs?.at(-1);
      this.walk = trace && search && walkOf(search, trace, status !== "ok");
      this.views = this.walk && [pictureOf(this.walk), new FrontierView(this.walk)];
      this.complete = this.walk !== undefined && status === "ok" && !trace?.truncated;
      this.stage.replaceChildren(...(this.views ?? []).map((view) => view.element));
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
    const [picture, frontier] = this.views ?? [];
    picture?.show(width, 280, shared);
    frontier?.show(width);
  }

  say(): string {
    return `${this.label}: ${this.walk ? sayMove(this.walk) : this.note.textContent}`;
  }

  /** The board that was searched, if it was one. */
  get board(): Board | undefined {
    return this.walk instanceof BoardWalk ? this.walk.board : undefined;
  }

  /** A cell's least mark in any layer. */
  best(at: Point): Reading {
    const { walk } = this;
    if (!(walk instanceof BoardWalk)) return undefined;
    const readings = walk.layers.flatMap((layer) => walk.read(walk.node({ ...at, layer })) ?? []);
    return readings.sort((a, b) => Number(a) - Number(b))[0];
  }
}
