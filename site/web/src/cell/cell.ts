import type { LineMark } from "../editor/editor";
import type { Engine, RunRequest, RunResult, Status } from "../engine/engine";
import type { Painting, UsedCell } from "../engine/wire";
import { reason } from "../lib/errors";
import { Emitter } from "../lib/events";
import { lang } from "../lib/page";
import { sameProgram } from "../model/stale";
import type { CellWork, Options, Original } from "../model/work";

/** A cell as the lesson has it: the builder writes this in data-spec. */
export interface CellSpec extends Original {
  id: string;
  /** The ids of the cells that it uses, flat and in order. */
  uses: string[];
  /** Whether it runs as in a notebook. `uses` then has every earlier cell. */
  above?: boolean;
  expect?: Status;
  /** Whether the step view is open from the start. */
  trace?: boolean;
  /** The problem that an exercise is judged on. */
  problem?: string;
  /** The first sample as the painter has it, if the step view is open from the start. */
  painting?: Painting;
  samples: { name: string; text: string; shape?: string; result?: RunResult }[];
}

/** A result, with the request that it answers. */
export interface Outcome {
  request: RunRequest;
  result: RunResult;
  origin: "stored" | "run" | "format";
}

/** `stopped` and `unavailable` are runs that gave no result; `idle` is no run at all. */
type RunState = "idle" | "running" | "stopped" | "unavailable" | Status;

interface CellEvents {
  source: string;
  /** The code is about to be swapped for other work, across which an editor must not undo. */
  swap: undefined;
  /** The code changed, here or in a cell that this one can use. */
  program: undefined;
  stdin: string;
  shape: string;
  /** The function to call, or the way to show the output, has changed. */
  options: undefined;
  /** A request is about to be sent; a listener may add to it. */
  request: RunRequest;
  /** The code and input have gone back to the lesson's. */
  reset: undefined;
  state: RunState;
  /** The outcome was replaced, or became stale or fresh. */
  outcome: Outcome | undefined;
  /** Words for the reader that are not a result; empty to clear them. */
  notice: string;
  marks: readonly LineMark[];
  /** Asks the editor to put its cursor here. */
  reveal: { line: number; column: number };
  /** It has come near the screen, or gone far from it. */
  distance: undefined;
  /** The cell is leaving the page: let go of all that is outside it. */
  dispose: undefined;
}

/** The state of one cell. It draws nothing: features listen to it, and change its text through `work`. */
export class Cell extends Emitter<CellEvents> {
  readonly id: string;
  source: string;
  stdin: string;
  /** The shape that the reader gave in place of the lesson's; empty for none at all. */
  ownShape: string | undefined;
  state: RunState = "idle";
  outcome: Outcome | undefined;
  /** Whether the code, the input or a used cell differs from what gave the outcome. */
  stale = false;
  /** Whether `uses` gives variables too, by being replayed, and not only declarations. */
  replays: boolean;
  /** Far from the screen a cell has the plain editor: each CodeMirror on a page slows every keystroke. */
  far = false;
  options: Options;

  private readonly stored: Outcome[];
  private readonly layers = new Map<string, readonly LineMark[]>();
  private asUsed: UsedCell | undefined;
  private shownShape: string;
  private running: AbortController | undefined;

  constructor(
    readonly root: HTMLElement,
    readonly spec: CellSpec,
    readonly work: CellWork,
    /** The cells that a lesson names, or in a notebook all above. */
    public uses: readonly Cell[],
    readonly engine: Engine,
  ) {
    super();
    this.id = spec.id;
    this.source = work.source;
    this.stdin = work.stdin;
    this.ownShape = work.draft.shape;
    this.shownShape = this.shape;
    this.replays = spec.above ?? false;
    this.options = work.options;
    const program = this.programOf(
      spec.source,
      uses.map(({ id, spec }) => ({ id, source: spec.source })),
      spec.call,
    );
    this.stored = spec.samples.flatMap(({ text, result }): Outcome[] =>
      result ? [{ request: { ...program, stdin: text }, result, origin: "stored" }] : [],
    );
    const onInput = this.stored.find(({ request }) => request.stdin === this.stdin);
    this.show(onInput ?? this.stored[0]);
    work.on("change", ({ continuous }) => this.follow(continuous));
  }

  /** Whether it shows a link's code, or uses a cell that does. */
  get visiting(): boolean {
    return [this, ...this.uses].some(({ work }) => work.visiting);
  }

  /** The program and input as the reader has them now. */
  request(): RunRequest {
    const uses = this.uses.map((used) => {
      // One object for each text, by which the check for staleness remembers its names.
      if (used.asUsed?.source !== used.source) used.asUsed = { id: used.id, source: used.source };
      return used.asUsed;
    });
    const { source, stdin, shape } = this;
    return { ...this.programOf(source, uses, this.options.call), stdin, ...(shape && { shape }) };
  }

  private programOf(source: string, uses: UsedCell[], call: string | undefined): Omit<RunRequest, "stdin"> {
    return { source, ...(this.replays ? { uses: [], above: uses } : { uses }), lang, ...(call && { call }) };
  }

  /** The text of the shape of the input at hand; empty if it has none. */
  get shape(): string {
    return this.shapeOf(this.stdin);
  }

  shapeOf(stdin: string): string {
    if (stdin === this.work.lent && this.work.lentShape) return this.work.lentShape;
    const { samples, shape = "" } = this.spec;
    const sample = samples.find(({ text }) => text === stdin);
    // Painting a sample takes over its shape, which is then not meant for the others.
    const borrowed = sample && samples.some((each) => each.shape === this.ownShape);
    return (borrowed ? undefined : this.ownShape) ?? sample?.shape ?? shape;
  }

  /** This cell, or the used cell that a diagnostic or a step names. */
  cellNamed(id: string | undefined): Cell {
    return this.uses.find((used) => used.id === id) ?? this;
  }

  get marks(): readonly LineMark[] {
    return [...this.layers.values()].flat();
  }

  /** Replaces one feature's marks and leaves the others'. */
  setMarks(layer: string, marks: readonly LineMark[]): void {
    if (marks.length === 0 && !this.layers.get(layer)?.length) return;
    this.layers.set(layer, marks);
    this.emit("marks", this.marks);
  }

  setFar(far: boolean): void {
    this.far = far;
    this.emit("distance", undefined);
  }

  reveal(line: number, column: number): void {
    this.setFar(false);
    this.emit("reveal", { line, column });
  }

  notify(words: string): void {
    this.emit("notice", words);
  }

  /** Tells the reader why the engine could not try. */
  report(error: unknown): void {
    this.notify(reason(error));
  }

  /** Runs the cell, in place of any run still under way. */
  async run(): Promise<void> {
    this.running?.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    const request = this.request();
    this.emit("request", request);
    this.notify("");
    this.setState("running");
    try {
      const result = await this.engine.run(request, signal);
      if (signal.aborted) return;
      this.show({ request, result, origin: "run" });
      this.setState(result.status);
    } catch (error) {
      if (signal.aborted) return;
      this.report(error);
      this.setState("unavailable");
    }
  }

  stop(): void {
    if (this.state !== "running") return;
    this.running?.abort();
    // What an earlier run printed would pass for this one's.
    this.show(undefined);
    this.setState("stopped");
  }

  async format(): Promise<void> {
    const request = this.request();
    this.notify("");
    try {
      const { source, diagnostics } = await this.engine.format(request);
      // What the reader typed in the meantime matters more.
      if (this.source !== request.source) return;
      // Cells have no last newline, and formatting a tidy cell should not count as an edit.
      if (diagnostics.length === 0) return this.work.typeSource(source.trimEnd());
      const result: RunResult = { status: "compile_error", stdout: "", stderr: "", exitCode: 0, diagnostics };
      this.show({ request, result, origin: "format" });
      if (this.state !== "running") this.setState("idle");
    } catch (error) {
      this.report(error);
    }
  }

  reset(): void {
    this.stop();
    this.notify("");
    this.work.reset();
    this.emit("reset", undefined);
    this.show(this.storedOutcome() ?? this.outcome);
    this.setState("idle");
  }

  dispose(): void {
    this.running?.abort();
    this.emit("dispose", undefined);
    this.root.remove();
  }

  /** To be called when a cell that this one can use has changed. */
  refresh(): void {
    this.emit("program", undefined);
    this.refreshOutcome();
  }

  private follow(continuous: boolean): void {
    const { source, stdin, ownShape, options, work } = this;
    this.source = work.source;
    this.stdin = work.stdin;
    this.ownShape = work.draft.shape;
    this.options = work.options;
    if (!continuous) this.emit("swap", undefined);
    if (this.source !== source) {
      this.emit("source", this.source);
      this.emit("program", undefined);
    }
    const reshaped = this.ownShape !== ownShape || this.shape !== this.shownShape;
    this.shownShape = this.shape;
    if (reshaped) this.emit("shape", this.shape);
    if (this.stdin !== stdin) this.emit("stdin", this.stdin);
    if (this.source !== source || this.stdin !== stdin) this.refreshOutcome();
    if (this.options.call !== options.call || this.options.show !== options.show) {
      this.emit("options", undefined);
      this.refresh();
    }
  }

  private storedOutcome(): Outcome | undefined {
    return this.stored.find((outcome) => !this.isStale(outcome));
  }

  private isStale(outcome: Outcome | undefined): boolean {
    return outcome !== undefined && !sameProgram(outcome.request, this.request(), outcome.result.replayed);
  }

  /** After an edit: a stored output that fits is better than a stale one. */
  private refreshOutcome(): void {
    const stale = this.isStale(this.outcome);
    const stored = stale || !this.outcome ? this.storedOutcome() : undefined;
    if (stored || stale !== this.stale) this.show(stored ?? this.outcome);
    if (stored && this.state !== "running") this.setState("idle");
  }

  private show(outcome: Outcome | undefined): void {
    this.outcome = outcome;
    this.stale = this.isStale(outcome);
    this.emit("outcome", outcome);
  }

  private setState(state: RunState): void {
    this.state = state;
    this.emit("state", state);
  }
}
