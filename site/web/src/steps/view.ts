import { onThemeChange } from "../board/palette";
import { picture } from "../board/picture";
import type { Cell, Outcome } from "../cell/cell";
import type { Lines } from "../engine/trace";
import { element, find, followWidth } from "../lib/dom";
import { lang, served } from "../lib/page";
import { sameProgram } from "../model/stale";
import { PaintedInput } from "../paint/input";
import { Painter } from "../paint/painter";
import { ShapeBox } from "../paint/shapebox";
import { count, t } from "./names";
import { Player } from "./player";
import { button } from "./transport";

/** How long the input must rest before the cell runs on it. */
const restMillis = 300;

function sayRepeats({ cell, first, last }: Lines, ownId: string): string {
  return t("repeats", { id: cell ?? ownId, lines: t(first === last ? "oneLine" : "lines", { first, last }) });
}

/** A cell's step view. While it is open, every run of the cell is traced. */
export class StepView {
  readonly element = element("div", { class: "steps", "data-role": "steps", role: "group", tabindex: "-1" });

  private readonly player: Player;
  private readonly input: PaintedInput;
  private readonly painter: Painter;
  private readonly invitation = element("div", { class: "steps-invitation" });
  private readonly inviteWords = element("p");
  private readonly note = element("p", { class: "steps-note", role: "status" });
  private readonly invite = button("watch-run", t("invite"), () => void this.start());
  private readonly paint = button("paint", t("paint"), () => this.setPainting(!this.player.painter));
  private shown: Outcome | undefined;
  private rerun: number | undefined;

  constructor(
    private readonly cell: Cell,
    onClose: () => void,
  ) {
    const root = this.element;
    this.player = new Player(cell, root);
    this.input = new PaintedInput(cell.engine, lang);
    this.painter = new Painter(this.input);
    root.setAttribute("aria-label", t("titleOf", { id: cell.id }));
    const close = button("close-steps", t("close"), () => {
      this.close();
      onClose();
    });
    const name = element("span", { class: "pane-name" }, t("title"));
    const head = element("div", { class: "steps-head" }, name, this.player.choices, this.paint, close);
    root.append(head, this.invitation, this.painter.element, this.note, this.player.element);
    root.append(new ShapeBox(cell, this.input).element);
    root.hidden = true;
    find(cell.root, ".cell-io").before(root);

    cell.on("request", (request) => {
      clearTimeout(this.rerun);
      if (!root.hidden) request.trace = true;
    });
    cell.on("outcome", (outcome) => this.take(outcome));
    cell.on("state", () => this.refresh());
    cell.on("stdin", () => this.followInput());
    cell.on("shape", () => this.followInput());
    cell.root.addEventListener("focusin", () => this.readInput());
    this.input.on("change", () => this.preview());
    this.input.on("pick", () => this.showPainted());
    this.input.on("text", ({ text, shape, whole }) => {
      // What is painted on a sample keeps that sample's shape.
      cell.work[whole ? "makeInput" : "typeInput"](
        text,
        cell.shapeOf(text) === shape ? cell.ownShape : shape,
      );
    });
    cell.on("program", () => {
      this.player.transport.pause();
      this.redraw();
    });
    cell.on("dispose", () => this.close());
    followWidth(root, () => this.redraw());
    cell.on(
      "dispose",
      onThemeChange(() => this.redraw()),
    );
  }

  open(): void {
    if (!this.element.hidden) return;
    this.element.hidden = false;
    this.player.unload();
    this.setPainting(false);
    this.followInput();
  }

  /** Runs the cell, and brings the view on screen with the keys in its hands. */
  async start(step?: number): Promise<void> {
    const { element: root } = this;
    root.focus({ preventScroll: true });
    root.scrollIntoView({ block: "nearest" });
    await this.cell.run();
    if (step !== undefined) this.player.showLine(step);
    if (document.activeElement === root) root.scrollIntoView({ block: "nearest" });
  }

  private close(): void {
    clearTimeout(this.rerun);
    this.element.hidden = true;
    this.shown = undefined;
    this.player.unload();
  }

  private setPainting(on: boolean): void {
    this.player.painter = on ? this.painter : undefined;
    this.paint.setAttribute("aria-pressed", String(on));
    if (on) {
      this.readInput();
      this.showPainted();
    }
    this.preview();
    this.redraw();
  }

  /** A painter wants to see the result, not to sit through the search. */
  private showPainted(): void {
    const { walks } = this.player;
    const { painting, picked } = this.input;
    const walk = walks.length === painting?.grids.length ? walks[picked] : walks.at(-1);
    this.player.goTo(walk?.search.to ?? this.shown?.result.trace?.steps.length ?? 0);
  }

  /** An offline page does not load the engine for a cell that the reader has not touched. */
  private readInput(): void {
    const { spec, shape, stdin, root } = this.cell;
    if (this.element.hidden) return;
    const isFirst = stdin === spec.samples[0]?.text && this.cell.ownShape === undefined;
    const mayAsk = served || this.shown || this.player.painter || root.matches(":focus-within");
    this.input.follow(shape, stdin, isFirst ? spec.painting : undefined, Boolean(mayAsk));
  }

  /** Offers the painter if the shape has a grid, and shows that grid until there is a run to show. */
  private preview(): void {
    const { painting, drawing, isCurrent } = this.input;
    this.paint.hidden = !painting?.paintable && !this.player.painter;
    if (this.shown || this.player.painter) return;
    const board = isCurrent ? drawing?.board(0) : undefined;
    if (!this.invite.isConnected) this.invitation.append(element("div", {}, this.invite, this.inviteWords));
    this.inviteWords.textContent = t(painting?.paintable ? "inviteGrid" : "inviteLines");
    this.invitation.querySelector("canvas")?.remove();
    if (board) this.invitation.prepend(picture(board, { width: 144, height: 96 }));
  }

  private followInput(): void {
    if (this.element.hidden) return;
    const { cell, player } = this;
    this.readInput();
    this.preview();
    clearTimeout(this.rerun);
    if (this.shown || player.painter) this.rerun = setTimeout(() => void cell.run(), restMillis);
    this.refresh();
  }

  private take(outcome: Outcome | undefined): void {
    if (this.element.hidden || outcome?.origin !== "run" || !outcome.request.trace || outcome === this.shown)
      return;
    this.shown = outcome;
    this.painter.traced = outcome.request.stdin;
    this.readInput();
    const { trace } = outcome.result;
    if (trace && trace.steps.length > 0)
      this.player.load(outcome.request, trace, outcome.result.status !== "ok");
    else this.player.unload();
    this.refresh();
    if (this.player.element.hidden) return;
    if (this.player.painter) this.showPainted();
    else this.player.transport.present();
  }

  private redraw(): void {
    if (this.element.hidden) return;
    this.refresh();
    if (this.player.painter) this.painter.draw();
    this.player.redraw();
  }

  /** Shows the parts that apply, and says what the reader should know about the trace. */
  private refresh(): void {
    const { cell, shown, player } = this;
    const trace = shown?.result.trace;
    const edited =
      shown !== undefined &&
      !sameProgram(shown.request, { ...cell.request(), stdin: shown.request.stdin }, shown.result.replayed);
    this.painter.element.hidden = !player.painter;
    this.invitation.hidden = shown !== undefined || player.painter !== undefined;
    player.element.hidden = !trace?.steps.length;
    this.element.toggleAttribute(
      "data-outdated",
      edited || (shown && shown.request.stdin !== cell.stdin) === true,
    );

    const notes = [];
    if (edited) notes.push(t("edited"));
    if (shown && !trace?.steps.length)
      notes.push(t(trace && shown.result.engine === "go" ? "compiled" : "noSteps"));
    else if (trace?.repeats) notes.push(sayRepeats(trace.repeats, cell.id));
    else if (trace?.truncated) notes.push(t("truncated", { lines: count(trace.steps.length) }));
    else if (shown && shown.result.status !== "ok") notes.push(t("failed"));
    if (this.note.textContent !== notes.join(" ")) this.note.textContent = notes.join(" ");
  }
}
