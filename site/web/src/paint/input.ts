import type { Engine } from "../engine/engine";
import type { Painting, PaintRequest } from "../engine/wire";
import { Emitter } from "../lib/events";
import { Drawing, type Spot, type Tool } from "./drawing";

/** An input, what the engine made of it, and which of its grids is being painted. */
interface State {
  shape: string;
  text: string;
  painting: Painting | undefined;
  picked: number;
}

interface Stroke {
  before: State;
  tool: Tool;
  /** Where the stroke picked up what it carries, if it did. */
  from?: Spot | undefined;
}

interface InputEvents {
  /** There is something new to show. */
  change: undefined;
  /** The reader changed the text by painting, or had it made `whole`, as by Random. */
  text: { text: string; shape: string; whole: boolean };
  /** Another grid is to be painted. */
  pick: undefined;
  /** The engine could not be asked. */
  failure: unknown;
}

const mostUndos = 200;

/** A stroke of these carries one thing along, where the others leave a trail. */
export function carries({ role }: Tool): boolean {
  return role === "start" || role === "goal" || role === "key" || role === "door";
}

/** An input with a shape, and the reader's edits to it. Only the engine reads shapes, and it is asked one thing at a time. */
export class PaintedInput extends Emitter<InputEvents> {
  drawing: Drawing | undefined;

  private state: State = { shape: "", text: "", painting: undefined, picked: 0 };
  private wanted = { shape: "", text: "" };
  private past: State[] = [];
  private future: State[] = [];
  private stroke: Stroke | undefined;
  private asking: Promise<void> = Promise.resolve();
  private questions = 0;

  constructor(
    private readonly engine: Pick<Engine, "paint">,
    private readonly lang: string,
  ) {
    super();
  }

  get text(): string {
    return this.state.text;
  }

  get painting(): Painting | undefined {
    return this.state.painting;
  }

  get picked(): number {
    return this.state.picked;
  }

  /** Whether the picture is behind the text, or is about to be replaced. */
  get busy(): boolean {
    return this.questions > 0 || !this.isCurrent;
  }

  get isCurrent(): boolean {
    return this.state.shape === this.wanted.shape && this.state.text === this.wanted.text;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Follows a text or a shape that was changed elsewhere. `known` saves asking the engine. */
  follow(shape: string, text: string, known?: Painting, mayAsk = true): void {
    if (shape === this.wanted.shape && text === this.wanted.text && this.questions > 0) return;
    this.wanted = { shape, text };
    if (this.isCurrent) return;
    [this.past, this.future, this.stroke] = [[], [], undefined];
    if (known || !shape) this.show({ shape, text, painting: known, picked: this.picked });
    else if (mayAsk) this.ask(() => (this.isCurrent ? undefined : this.read()));
  }

  pick(picked: number): void {
    this.show({ ...this.state, picked });
    this.emit("pick", undefined);
  }

  /** Puts another text in this one's place, as one step to undo. */
  replace(stdin: string): void {
    this.rewrite({ stdin });
  }

  /** Has the engine resize the picked grid or fill it at random, as one step to undo. */
  rewrite(edit: Partial<Pick<PaintRequest, "stdin" | "size" | "random">>): void {
    this.ask(async () => {
      const { shape, text, picked } = this.state;
      if (!this.isCurrent) return;
      const painting = await this.engine.paint({
        shape,
        stdin: text,
        lang: this.lang,
        grid: picked,
        ...edit,
      });
      if (this.wanted.text !== text || this.wanted.shape !== shape || painting.blocks.length === 0) return;
      const before = this.state;
      this.edit({ ...before, text: edit.stdin ?? painting.blocks.join(""), painting }, true);
      this.remember(before);
    });
  }

  /**
   * Starts a stroke, and says whether the shape allows it there. On what the tool would paint, it
   * rubs that out, or picks it up if the stroke goes on. A trail's tool picks up a start or a goal.
   */
  begin(at: Spot, picked: Tool): boolean {
    const { drawing } = this;
    if (!drawing || this.busy) return true;
    const there = drawing.toolAt(at);
    const same = there.role === picked.role && there.cell === picked.cell;
    const isEnd = there.role === "start" || there.role === "goal";
    const rubs = same && there.cell !== undefined && (there.role === "wall" || carries(there));
    const tool = rubs ? drawing.eraser : picked;
    const before = this.state;
    const allowed = this.paint(drawing, [at], tool);
    const holds = same ? carries(there) : isEnd && !carries(picked) && (!allowed || there.cell === undefined);
    const stays = there.cell === undefined && !drawing.canMove(there.role);
    this.stroke = holds && !stays ? { before, tool: there, from: at } : { before, tool };
    return allowed;
  }

  /** Takes the stroke through more cells. What it carries leaves those that it crosses as they were. */
  extend(spots: Spot[]): boolean {
    const { stroke, drawing } = this;
    const last = spots.at(-1);
    if (!stroke || !drawing || !last) return true;
    if (!carries(stroke.tool)) return this.paint(drawing, spots, stroke.tool);
    const fresh = new Drawing(stroke.before.painting?.blocks ?? [], drawing.grid);
    const allowed = stroke.from ? fresh.move(stroke.from, last, stroke.tool) : fresh.paint(last, stroke.tool);
    if (allowed) this.take(fresh);
    return allowed;
  }

  end(): void {
    if (this.stroke) this.remember(this.stroke.before);
    this.stroke = undefined;
  }

  /** A whole stroke on one cell, which never rubs out. */
  dab(at: Spot, tool: Tool): boolean {
    const { drawing, state } = this;
    const allowed = !drawing || this.busy || this.paint(drawing, [at], tool);
    this.remember(state);
    return allowed;
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: State[], to: State[]): void {
    const state = this.stroke || !this.isCurrent ? undefined : from.pop();
    if (!state) return;
    to.push({ ...this.state, picked: state.picked });
    this.edit(state);
  }

  private remember(before: State): void {
    if (before.text === this.state.text) return;
    this.past = [...this.past.slice(1 - mostUndos), before];
    this.future = [];
    // The edit may have mended what did not fit.
    if (this.painting?.misfit) this.ask(() => this.read());
    this.emit("change", undefined);
  }

  private paint(drawing: Drawing, spots: Spot[], tool: Tool): boolean {
    const allowed = spots.map((at) => drawing.paint(at, tool));
    this.take(drawing);
    return allowed.at(-1) ?? true;
  }

  private take(drawing: Drawing): void {
    const { painting } = this;
    const blocks = drawing.blocks();
    if (!painting || blocks.every((block, i) => block === painting.blocks[i])) return;
    this.edit({ ...this.state, text: blocks.join(""), painting: { ...painting, blocks } });
  }

  private edit(state: State, whole = false): void {
    this.wanted = { shape: state.shape, text: state.text };
    this.show(state);
    this.emit("text", { ...this.wanted, whole });
  }

  private show(state: State): void {
    const { blocks = [], grids = [] } = state.painting ?? {};
    this.state = { ...state, picked: state.picked < grids.length ? state.picked : 0 };
    const grid = grids[this.picked];
    this.drawing = grid && new Drawing(blocks, grid);
    this.emit("change", undefined);
  }

  private async read(): Promise<void> {
    const { shape, text } = this.wanted;
    const painting = await this.engine.paint({ shape, stdin: text, lang: this.lang });
    if (shape === this.wanted.shape && text === this.wanted.text)
      this.show({ shape, text, painting, picked: this.picked });
  }

  private ask(question: () => Promise<void> | undefined): void {
    this.questions++;
    this.emit("change", undefined);
    this.asking = this.asking
      .then(question)
      .catch((error: unknown) => this.emit("failure", error))
      .finally(() => {
        this.questions--;
        this.emit("change", undefined);
      });
  }
}
