import type { LineMark } from "../editor/editor";
import type { Engine, RunRequest, RunResult, Status } from "../engine/engine";
import type { Painting } from "../engine/wire";
import { reason } from "../lib/errors";
import { Emitter } from "../lib/events";
import { lang } from "../lib/page";

/** A cell as the lesson has it: the builder writes this in data-spec. */
export interface CellSpec {
  id: string;
  source: string;
  /** The same for code that differs only in comments and layout, as a translation does. */
  fingerprint: string;
  /** The ids of the cells that it uses, flat and in order. */
  uses: string[];
  expect?: Status;
  /** Whether the step view is open from the start. */
  trace?: boolean;
  /** The problem that an exercise is judged on. */
  problem?: string;
  /** What an input means, unless it is a sample with a shape of its own. */
  shape?: string;
  /** The first sample as the painter has it, if the step view is open from the start. */
  painting?: Painting;
  /** Never empty: a cell that reads nothing has one sample with no name and no text. */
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
  stdin: string;
  shape: string;
  /** A request is about to be sent; a listener may add to it. */
  request: RunRequest;
  /** The code and input are about to go back to the lesson's. */
  reset: undefined;
  /** The input is about to give way to this one, which the reader did not write. */
  lend: string;
  state: RunState;
  /** The outcome was replaced, or became stale or fresh. */
  outcome: Outcome | undefined;
  /** Words for the reader that are not a result; empty to clear them. */
  notice: string;
  marks: readonly LineMark[];
  /** Asks the editor to put its cursor here. */
  reveal: { line: number; column: number };
}

export function sameProgram(a: RunRequest, b: RunRequest): boolean {
  return (
    a.source === b.source &&
    a.stdin === b.stdin &&
    a.uses.every((used, i) => used.source === b.uses[i]?.source)
  );
}

/** The state of one cell. It draws nothing: features listen to it and call its methods. */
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

  private readonly stored: Outcome[];
  private readonly layers = new Map<string, readonly LineMark[]>();
  private running: AbortController | undefined;

  constructor(
    readonly root: HTMLElement,
    readonly spec: CellSpec,
    readonly uses: readonly Cell[],
    readonly engine: Engine,
  ) {
    super();
    this.id = spec.id;
    this.source = spec.source;
    this.stdin = spec.samples[0]?.text ?? "";
    this.stored = spec.samples.flatMap(({ text, result }): Outcome[] =>
      result ? [{ request: { ...this.request(), stdin: text }, result, origin: "stored" }] : [],
    );
    this.outcome = this.storedOutcome();
    for (const used of uses) used.on("source", () => this.refresh());
  }

  /** The program and input as the reader has them now. */
  request(): RunRequest {
    const uses = this.uses.map(({ id, source }) => ({ id, source }));
    const { source, stdin, shape } = this;
    return { source, stdin, uses, lang, ...(shape && { shape }) };
  }

  /** The text of the shape of the input at hand; empty if it has none. */
  get shape(): string {
    return this.shapeOf(this.stdin);
  }

  shapeOf(stdin: string): string {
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

  setSource(source: string): void {
    if (source === this.source) return;
    this.source = source;
    this.emit("source", source);
    this.refresh();
  }

  setStdin(stdin: string): void {
    if (stdin === this.stdin) return;
    this.stdin = stdin;
    this.emit("stdin", stdin);
    this.refresh();
  }

  /** Undefined goes back to the lesson's shape. */
  setShape(shape: string | undefined): void {
    const own = shape === (this.spec.shape ?? "") ? undefined : shape;
    if (own === this.ownShape) return;
    this.ownShape = own;
    this.emit("shape", this.shape);
  }

  /** Puts in an input of the book's making, such as a counterexample. */
  lendStdin(stdin: string): void {
    this.emit("lend", stdin);
    this.setStdin(stdin);
  }

  /** Replaces one feature's marks and leaves the others'. */
  setMarks(layer: string, marks: readonly LineMark[]): void {
    if (marks.length === 0 && !this.layers.get(layer)?.length) return;
    this.layers.set(layer, marks);
    this.emit("marks", this.marks);
  }

  reveal(line: number, column: number): void {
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
      if (diagnostics.length === 0) return this.setSource(source.trimEnd());
      const result: RunResult = { status: "compile_error", stdout: "", stderr: "", exitCode: 0, diagnostics };
      this.show({ request, result, origin: "format" });
      if (this.state !== "running") this.setState("idle");
    } catch (error) {
      this.report(error);
    }
  }

  reset(): void {
    this.emit("reset", undefined);
    this.stop();
    this.notify("");
    this.setSource(this.spec.source);
    this.setShape(undefined);
    this.setStdin(this.spec.samples[0]?.text ?? "");
    this.show(this.storedOutcome() ?? this.outcome);
    this.setState("idle");
  }

  private storedOutcome(): Outcome | undefined {
    const request = this.request();
    return this.stored.find((outcome) => sameProgram(outcome.request, request));
  }

  private isStale(outcome: Outcome | undefined): boolean {
    return outcome !== undefined && !sameProgram(outcome.request, this.request());
  }

  /** After an edit: a stored output that fits is better than a stale one. */
  private refresh(): void {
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
