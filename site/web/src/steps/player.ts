import { cellSize } from "../board/board";
import type { Cell } from "../cell/cell";
import type { RunRequest } from "../engine/engine";
import { type Step, stepAt, type Trace } from "../engine/trace";
import { element } from "../lib/dom";
import type { Painter } from "../paint/painter";
import { Excerpt } from "./excerpt";
import { legend } from "./legend";
import { t } from "./names";
import { sourceOf } from "./source";
import { Stage } from "./stage";
import { Strip } from "./strip";
import { Timeline, type Unit } from "./timeline";
import { button, Transport } from "./transport";
import { Variables } from "./variables";
import type { Walk } from "./walk";
import { sayLine, sayMove } from "./words";

const stageHeight = 336;

/** One traced run, as it is being played. */
interface Showing {
  request: RunRequest;
  timeline: Timeline;
  excerpt: Excerpt;
  variables: Variables;
}

/** Plays a cell's trace: the picture, the frontier, the controls, the code and the variables. */
export class Player {
  readonly element: HTMLElement;
  readonly transport: Transport;
  /** Choices that belong in the view's heading. */
  readonly choices = element("div", { class: "steps-choices" });
  /** While set, a search of the board being painted is drawn on that board. */
  painter: Painter | undefined;

  private showing: Showing | undefined;
  private stage: Stage | undefined;
  private lit: { cell: Cell; line: number } | undefined;
  private wanted: Unit = "cell";
  /** Kept between steps, because measuring lays the page out. 0 until it is measured. */
  private width = 0;
  private readonly picture = element("div", { class: "steps-picture" });
  private readonly strip = new Strip();
  private readonly detail = element("div", { class: "steps-detail" });
  private readonly searches = element("select", { "aria-label": t("searches"), "data-role": "search" });
  private readonly units = (["cell", "line"] as const).map((unit) =>
    button(`by-${unit}`, t(`by.${unit}`), () => this.setUnit(unit)),
  );

  constructor(
    private readonly cell: Cell,
    area: HTMLElement,
  ) {
    this.transport = new Transport(area, () => this.draw());
    const { element: controls, words } = this.transport;
    this.element = element(
      "div",
      { class: "steps-player" },
      this.picture,
      this.strip.element,
      controls,
      words,
      this.detail,
    );
    const units = element(
      "div",
      { class: "steps-choice", role: "group", "aria-label": t("unit") },
      ...this.units,
    );
    this.choices.append(this.searches, units);
    this.searches.addEventListener("change", () =>
      this.goTo((this.walks[this.searches.selectedIndex]?.search.from ?? 0) + 1),
    );
  }

  get walks(): readonly Walk[] {
    return this.showing?.timeline.walks ?? [];
  }

  /** Takes a trace in place of the last one. Nothing is drawn until the transport moves. */
  load(request: RunRequest, trace: Trace, failed: boolean): void {
    const timeline = new Timeline(trace, failed);
    const excerpt = new Excerpt(this.cell.id, request);
    const variables = new Variables(trace, request);
    this.showing = { request, timeline, excerpt, variables };
    const label = element("span", { class: "steps-label" }, t("variables"));
    this.detail.replaceChildren(excerpt.element, element("div", {}, label, variables.element));
    const { length } = timeline.walks;
    this.searches.replaceChildren(
      ...timeline.walks.map((_, i) => new Option(t("searchOf", { number: i + 1, length }))),
    );
    this.searches.hidden = length < 2;
    this.choices.hidden = length === 0;
    this.showUnit();
  }

  unload(): void {
    this.transport.pause();
    this.showing = this.stage = undefined;
    this.choices.hidden = true;
    this.painter?.lay(undefined, {});
    this.light(undefined);
  }

  /** Stops at the step that holds a position of the trace. */
  goTo(position: number): void {
    if (this.showing) this.transport.go(this.showing.timeline.stepAt(this.unit, position));
  }

  /** Draws the same step again, in whatever room there is now. */
  redraw(): void {
    this.width = 0;
    this.draw();
  }

  private draw(): void {
    if (!this.showing) return;
    const { timeline, excerpt, variables } = this.showing;
    const { unit, transport } = this;
    const position = timeline.position(unit, transport.at);
    const step = stepAt(timeline.trace.steps, position - 1);
    const walk = timeline.walkAt(position);
    // A canvas and the editor wait for the page's layout, so they come before what changes it.
    this.drawWalk(walk);
    this.light(step);
    if (walk) this.strip.show(walk, this.width);
    if (!step) return;
    excerpt.show(step);
    variables.show(position, timeline.position(unit, transport.at - 1));
    transport.say(walk && unit === "cell" ? sayMove(walk) : sayLine(step, timeline.trace.objects));
  }

  private get unit(): Unit {
    return this.walks.length > 0 ? this.wanted : "line";
  }

  private setUnit(unit: Unit): void {
    const position = this.showing?.timeline.position(this.unit, this.transport.at) ?? 0;
    this.wanted = unit;
    this.showUnit();
    this.goTo(position);
  }

  private showUnit(): void {
    for (const each of this.units)
      each.setAttribute("aria-pressed", String(each.dataset.action === `by-${this.unit}`));
    this.transport.setLength(this.showing?.timeline.length(this.unit) ?? 0, this.unit);
  }

  private drawWalk(walk: Walk | undefined): void {
    this.width ||= this.element.clientWidth;
    const { width } = this;
    const [only, other] = walk?.search.layers ?? [];
    const flat = other === undefined ? walk : undefined;
    const laid = this.painter?.lay(flat?.board, flat?.overlays()(only ?? 0) ?? {});
    this.picture.hidden = !walk || laid === true;
    if (!walk) {
      this.strip.element.hidden = true;
      return;
    }
    if (this.stage?.walk !== walk) {
      this.stage = new Stage(walk);
      this.picture.replaceChildren(this.stage.element, legend(walk));
      this.searches.selectedIndex = this.walks.indexOf(walk);
    }
    // The controls must not move under the pointer when the next search has a smaller board.
    const tallest = this.walks.reduce(
      (most, { board }) => Math.max(most, board.rows * cellSize(board, width, stageHeight)),
      0,
    );
    this.picture.style.setProperty("--tallest", this.walks.length > 1 ? `${tallest}px` : "0");
    if (!laid) this.stage.show(width, stageHeight);
  }

  /** Lights the step's line in its editor, unless that cell has been edited since the run. */
  private light(step: Step | undefined): void {
    const request = this.showing?.request;
    const target = step && this.cell.cellNamed(step.cell);
    const ran = request && step && sourceOf(request, step);
    const lit = step && target && target.source === ran ? { cell: target, line: step.line } : undefined;
    if (lit?.cell === this.lit?.cell && lit?.line === this.lit?.line) return;
    const layer = `steps:${this.cell.id}`;
    if (this.lit?.cell !== lit?.cell) this.lit?.cell.setMarks(layer, []);
    lit?.cell.setMarks(layer, [{ line: lit.line, kind: "step" }]);
    this.lit = lit;
  }
}
