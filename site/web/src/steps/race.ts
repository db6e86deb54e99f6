import type { Point } from "../board/board";
import { onThemeChange } from "../board/palette";
import type { Cell } from "../cell/cell";
import { element, find, followWidth } from "../lib/dom";
import { reason } from "../lib/errors";
import { lang } from "../lib/page";
import { PaintedInput } from "../paint/input";
import { Painter } from "../paint/painter";
import { t as paintWords } from "../paint/toolbox";
import { legend } from "../views/legend";
import { SavedRace } from "../work/race";
import { Lane } from "./lane";
import { count, t } from "./names";
import { button, Transport } from "./transport";

/** How long code or paint must rest before the race is run again. */
const restMillis = { code: 900, input: 300 };

/** The cells that the two searches left differently, or nothing if they cannot be compared. */
function differences([a, b]: readonly Lane[]): Point[] | undefined {
  if (!a?.board || !b?.board || !a.complete || !b.complete) return undefined;
  const { rows, cols } = a.board;
  if (rows !== b.board.rows || cols !== b.board.cols) return undefined;
  const points = Array.from({ length: rows * cols }, (_, i) => ({
    row: Math.floor(i / cols),
    col: i % cols,
  }));
  return points.filter((at) => {
    const [left, right] = [a.best(at), b.best(at)];
    // A visited mark agrees with any distance.
    return left !== right && (left === undefined || right === undefined || (left !== true && right !== true));
  });
}

/** Two cells on one input, under one scrubber. The figure's still stands in until it is started. */
class Race {
  private readonly element = element("div", {
    class: "steps race",
    "data-role": "race",
    role: "group",
    tabindex: "-1",
  });
  private readonly transport = new Transport(this.element, () => this.draw());
  private readonly input: PaintedInput;
  private readonly painter: Painter;
  private readonly restore = button("restore-input", paintWords("restoreInput"), () =>
    this.input.replace(this.saved.original),
  );
  private readonly paint = button("paint", t("paint"), () =>
    this.setPainting(this.painter.element.hidden === true),
  );
  private readonly begin = button("race", t("race"), () => void this.run(true));
  private readonly invitation = element("div", { class: "steps-invitation" }, this.begin);
  private readonly key = element("div");
  private readonly problem = element("p", { class: "steps-note", role: "alert" });
  private stdin: string;
  private running: AbortController | undefined;
  private rerun: number | undefined;

  constructor(
    private readonly still: HTMLElement,
    private readonly lanes: Lane[],
    private readonly saved: SavedRace,
    private readonly shape: string,
  ) {
    const root = this.element;
    this.stdin = saved.stdin;
    this.input = new PaintedInput((lanes[0] as Lane).cell.engine, lang);
    this.painter = new Painter(this.input);
    this.input.on("text", ({ text, whole }) => this.setInput(text, whole));
    this.input.on("change", () => {
      this.paint.hidden = !this.input.painting?.paintable;
    });
    root.setAttribute("aria-label", t("raceTitle"));
    const head = element(
      "div",
      { class: "steps-head" },
      element("span", { class: "pane-name" }, t("raceTitle")),
      this.restore,
      this.paint,
    );
    const track = element("div", { class: "race-lanes" }, ...lanes.map((lane) => lane.element));
    root.append(head, this.painter.element, track, this.key, this.transport.element, this.transport.words);
    root.hidden = true;
    this.paint.hidden = true;
    this.begin.textContent = this.beginWords;
    this.setPainting(false);
    still.before(root);
    still.after(this.invitation, this.problem);

    for (const cell of new Set(lanes.flatMap(({ cell }) => [cell, ...cell.uses]))) {
      cell.on("source", () => this.runAfter(restMillis.code));
    }
    followWidth(root, () => this.draw());
    onThemeChange(() => this.draw());
  }

  private setPainting(on: boolean): void {
    this.painter.element.hidden = !on;
    this.paint.setAttribute("aria-pressed", String(on));
    this.painter.draw();
  }

  private setInput(text: string, whole: boolean): void {
    this.stdin = text;
    this.saved.save(text, whole);
    this.runAfter(restMillis.input);
  }

  private get beginWords(): string {
    return this.stdin === this.saved.original ? t("race") : paintWords("raceOnYours");
  }

  /** The caption speaks of the lesson's code on the lesson's input. */
  private checkCaption(): void {
    const painted = this.stdin !== this.saved.original;
    const cells = this.lanes.flatMap(({ cell }) => [cell, ...cell.uses]);
    const edited = cells.some(({ source, spec }) => source !== spec.source);
    this.still.parentElement?.toggleAttribute("data-changed", painted || edited);
    if (!painted && document.activeElement === this.restore) this.paint.focus();
    this.restore.hidden = !painted;
  }

  private runAfter(millis: number): void {
    if (this.element.hidden) return;
    this.checkCaption();
    clearTimeout(this.rerun);
    this.running?.abort();
    this.element.toggleAttribute("data-outdated", true);
    this.rerun = setTimeout(() => void this.run(false), millis);
  }

  private async run(fromStart: boolean): Promise<void> {
    this.running?.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    this.problem.textContent = "";
    this.begin.textContent = t("starting");
    this.input.follow(this.shape, this.stdin);
    const shows: (() => void)[] = [];
    try {
      for (const lane of this.lanes)
        shows.push(await lane.run({ stdin: this.stdin, shape: this.shape }, signal));
    } catch (error) {
      if (!signal.aborted) this.problem.textContent = reason(error);
      return;
    } finally {
      this.begin.textContent = this.beginWords;
    }
    if (signal.aborted) return;
    for (const show of shows) show();
    const walks = this.lanes.flatMap(({ walk }) => walk ?? []);
    this.key.replaceChildren(walks[0] ? legend(walks[0], true) : "");
    this.transport.setLength(Math.max(1, ...walks.map(({ stops }) => stops.length)), "cell");
    this.element.hidden = false;
    this.checkCaption();
    this.element.toggleAttribute("data-outdated", false);
    this.still.classList.add("race-still");
    this.invitation.hidden = true;
    if (fromStart) {
      this.element.focus({ preventScroll: true });
      this.transport.present();
    } else {
      this.transport.go(Number.POSITIVE_INFINITY);
    }
  }

  private draw(): void {
    if (this.element.hidden) return;
    const { lanes, transport } = this;
    for (const lane of lanes) lane.seek(transport.at);
    const differing = lanes.every(({ walk }) => walk?.over) ? differences(lanes) : undefined;
    // One colour means one distance on both sides.
    const searches = lanes.flatMap(({ walk }) => (walk?.search.marks === "distance" ? [walk.search] : []));
    const [near, far] = [
      Math.min(...searches.map(({ min }) => min)),
      Math.max(...searches.map(({ max }) => max)),
    ];
    for (const lane of lanes) lane.draw({ differing: differing ?? [], scale: [near, far] });
    this.painter.draw();
    const lines = lanes.map((lane) => lane.say());
    if (differing)
      lines.push(differing.length > 0 ? t("differ", { count: count(differing.length) }) : t("agree"));
    transport.say(lines.join("\n"));
  }
}

export function attachRace(figure: HTMLElement, cells: readonly Cell[]): void {
  const { race = "", stdin = "", shape = "", labels = "[]" } = figure.dataset;
  const names: string[] = JSON.parse(labels);
  const lanes = race.split(" ").flatMap((id, i) => {
    const cell = cells.find((each) => each.id === id);
    return cell ? [new Lane(cell, names[i] || id)] : [];
  });
  new Race(find(figure, '[data-role="still"]'), lanes, new SavedRace(race, stdin), shape);
}
