import { onThemeChange } from "../board/palette";
import { picture } from "../board/picture";
import { type Cell, type Outcome, sameProgram } from "../cell/cell";
import { element, find, followWidth } from "../lib/dom";
import { Painter } from "../paint/painter";
import { parseDrawing } from "../paint/parse";
import { count, t } from "./names";
import { Player } from "./player";
import { button } from "./transport";

/** How long the input must rest before the cell runs on it. */
const restMillis = 300;

/** A cell's step view. While it is open, every run of the cell is traced. */
export class StepView {
  readonly element = element("div", { class: "steps", "data-role": "steps", role: "group", tabindex: "-1" });

  private readonly player: Player;
  private readonly painter = new Painter((text) => this.painted(text));
  private readonly invitation = element("div", { class: "steps-invitation" });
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
    root.setAttribute("aria-label", t("titleOf", { id: cell.id }));
    const close = button("close-steps", t("close"), () => {
      this.close();
      onClose();
    });
    const name = element("span", { class: "pane-name" }, t("title"));
    const head = element("div", { class: "steps-head" }, name, this.player.choices, this.paint, close);
    root.append(head, this.invitation, this.painter.element, this.note, this.player.element);
    root.hidden = true;
    find(cell.root, ".cell-io").before(root);

    cell.on("request", (request) => {
      clearTimeout(this.rerun);
      if (!root.hidden) request.trace = true;
    });
    cell.on("outcome", (outcome) => this.take(outcome));
    cell.on("state", () => this.refresh());
    cell.on("stdin", () => this.followInput());
    for (const each of [cell, ...cell.uses]) {
      each.on("source", () => {
        this.player.transport.pause();
        this.redraw();
      });
    }
    followWidth(root, () => this.redraw());
    onThemeChange(() => this.redraw());
  }

  open(): void {
    if (!this.element.hidden) return;
    this.element.hidden = false;
    this.player.unload();
    this.setPainting(false);
    this.followInput();
  }

  /** Runs the cell, and brings the view on screen with the keys in its hands. */
  async start(): Promise<void> {
    const { element: root } = this;
    root.focus({ preventScroll: true });
    root.scrollIntoView({ block: "nearest" });
    await this.cell.run();
    if (document.activeElement === root) root.scrollIntoView({ block: "nearest" });
  }

  private close(): void {
    clearTimeout(this.rerun);
    this.element.hidden = true;
    this.shown = undefined;
    this.player.unload();
  }

  /** The problems that the input is likely to be for. */
  private get formats(): (string | undefined)[] {
    const { problem, samples } = this.cell.spec;
    return [problem, ...samples.map(({ name }) => name.split("/")[0]), this.player.walks[0]?.search.kind];
  }

  private setPainting(on: boolean): void {
    this.player.painter = on ? this.painter : undefined;
    this.paint.setAttribute("aria-pressed", String(on));
    if (on) {
      this.painter.setText(this.cell.stdin, this.formats);
      this.showPainted();
    }
    this.redraw();
  }

  private painted(text: string): void {
    if (text === this.cell.stdin) this.showPainted();
    else this.cell.setStdin(text);
  }

  /** A painter wants to see the result, not to sit through the search. */
  private showPainted(): void {
    const { walks } = this.player;
    const walk = this.painter.drawing?.format === "knight" ? walks[this.painter.picked] : walks.at(-1);
    this.player.goTo(walk?.search.to ?? this.shown?.result.trace?.steps.length ?? 0);
  }

  private followInput(): void {
    if (this.element.hidden) return;
    const { cell, player } = this;
    if (player.painter) this.painter.setText(cell.stdin, this.formats);
    const board = parseDrawing(cell.stdin, this.formats)?.board();
    this.paint.hidden = !board && !player.painter;
    if (!this.shown) {
      const preview = board ? picture(board, { width: 144, height: 96 }) : "";
      const words = element("p", {}, t(board ? "inviteGrid" : "inviteLines"));
      this.invitation.replaceChildren(preview, element("div", {}, this.invite, words));
    }
    clearTimeout(this.rerun);
    if (this.shown || player.painter) this.rerun = setTimeout(() => void cell.run(), restMillis);
    this.refresh();
  }

  private take(outcome: Outcome | undefined): void {
    if (this.element.hidden || outcome?.origin !== "run" || !outcome.request.trace || outcome === this.shown)
      return;
    this.shown = outcome;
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
      shown !== undefined && !sameProgram(shown.request, { ...cell.request(), stdin: shown.request.stdin });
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
    else if (trace?.truncated) notes.push(t("truncated", { lines: count(trace.steps.length) }));
    else if (shown && shown.result.status !== "ok") notes.push(t("failed"));
    if (this.note.textContent !== notes.join(" ")) this.note.textContent = notes.join(" ");
  }
}
