// The rule that keeps a reader's work: text is only ever replaced by typing over it, or is set aside
// where they can get it back; and a visit to a link changes nothing until it is kept.
import { Emitter } from "../lib/events";
import { blankProblem, writeProblem } from "./problem";
import { type CellRecord, type Draft, type Earlier, sameDraft, setAside, without } from "./records";
import { bulkyInput, type Place, type Store } from "./store";

/** As a fence has them; each is empty if it is not set. */
export interface Options {
  call: string;
  show: string;
}

/** A cell before the reader has touched it. */
export interface Original extends Partial<Options> {
  source: string;
  /** The same for code that differs only in comments and layout, as a translation does. */
  fingerprint?: string;
  /** What an input means, unless it is a sample with a shape of its own. */
  shape?: string;
  /** Never empty: a cell that reads nothing has one sample with no name and no text. */
  samples: { text: string; shape?: string }[];
}

type Change = (record: CellRecord) => CellRecord;

/** Where a cell's record is kept. */
export interface Slot {
  get(): CellRecord;
  update(change: Change): void;
  isNewer(): boolean;
}

interface Visit {
  link: Draft;
  /** The earlier version that follows the reader's typing. */
  edits: Draft | undefined;
  options: Options;
  /** Progress made with the link's code, which counts if that is kept. */
  held: Change[];
}

/** `continuous` is false if the text was swapped, so that undoing across the swap would replace work. */
type WorkEvents = { change: { continuous: boolean } };

/** The code, input and shape of one cell or note, and every way in which they change. */
export class CellWork extends Emitter<WorkEvents> {
  /** What is shown. Outside a visit it is the record's, as last heard. */
  draft: Draft;
  /** An input of the book's making, which is shown and never stored. */
  lent: string | undefined;
  /** What that input means, if not what the cell's others do. */
  lentShape: string | undefined;

  /** The last input that the painter made whole. The next need not set it aside. */
  private made: string | undefined;
  private visit: Visit | undefined;

  constructor(
    readonly original: Original,
    readonly slot: Slot,
  ) {
    super();
    this.draft = slot.get().draft;
  }

  get source(): string {
    return this.draft.source ?? this.original.source;
  }

  get stdin(): string {
    return this.lent ?? this.draft.stdin ?? this.firstInput;
  }

  /** The reader's input, whether in use or waiting behind a sample. */
  get ownInput(): string | undefined {
    const { stdin, ownInput } = this.draft;
    return stdin !== undefined && !this.isSample(stdin) ? stdin : ownInput;
  }

  get options(): Options {
    return this.visit?.options ?? this.optionsOf(this.slot.get());
  }

  get visiting(): boolean {
    return this.visit !== undefined;
  }

  /** Catches up with the record, which something else may have changed. */
  follow(): void {
    const { draft } = this.visit ? this : this.slot.get();
    const continuous = draft.source === this.draft.source;
    if (draft.stdin !== this.draft.stdin) this.lent = undefined;
    this.draft = draft;
    this.emit("change", { continuous });
  }

  typeSource(source: string): void {
    if (source === this.source) return;
    const { draft, original } = this;
    const own = source === original.source ? undefined : source;
    const base = own === undefined ? undefined : (draft.base ?? original.fingerprint);
    this.edit({ ...draft, source: own, base }, "replaced", { source: draft.source });
  }

  /** Typing or painting, which replaces the input in sight and no other. */
  typeInput(stdin: string, shape = this.draft.shape): void {
    if (stdin !== this.stdin) this.takeInput(stdin, shape, this.stdin);
  }

  /** Takes an input that was made whole, as by the painter's Random. */
  makeInput(stdin: string, shape = this.draft.shape): void {
    this.takeInput(stdin, shape, this.made);
    this.made = stdin;
  }

  /** Picks a sample or the reader's own input. The latter stays to be picked again. */
  pickInput(stdin: string): void {
    const { draft, ownInput } = this;
    if (stdin !== ownInput && stdin !== this.firstInput && stdin.length > bulkyInput) this.lendInput(stdin);
    else {
      this.lent = undefined;
      const waiting = stdin === ownInput ? undefined : ownInput || undefined;
      this.edit({ ...draft, stdin: this.stored(stdin), ownInput: waiting }, "input");
    }
  }

  /** Shows an input of the book's making, such as a counterexample. */
  lendInput(stdin: string, shape?: string): void {
    const { draft, ownInput, visit } = this;
    this.lent = stdin;
    this.lentShape = shape;
    this.emit("change", { continuous: true });
    if (ownInput && ownInput === draft.stdin && ownInput !== stdin && !visit)
      this.slot.update((record) => setAside(record, { stdin: ownInput, shape: draft.shape }, "input"));
  }

  /** Undefined goes back to the original's shape, which is no typing. */
  setShape(shape: string | undefined): void {
    const { draft, original } = this;
    const own = shape === (original.shape ?? "") ? undefined : shape;
    const typedOver = shape === undefined ? {} : { shape: draft.shape };
    if (own !== draft.shape) this.edit({ ...draft, shape: own }, "input", typedOver);
  }

  /** Changes the reader's own problem. Unless the change is `typed`, the one before is set aside. */
  setProblem(problem: string | undefined, typed: boolean): void {
    const { draft } = this;
    if (problem !== draft.problem)
      this.edit({ ...draft, problem }, "problem", typed ? { problem: draft.problem } : {});
  }

  setOptions(changed: Partial<Options>): void {
    const { options: old, original, visit } = this;
    const options = { ...old, ...changed };
    if (options.call === old.call && options.show === old.show) return;
    const own = (name: keyof Options): string | undefined =>
      options[name] === (original[name] ?? "") ? undefined : options[name];
    if (visit) {
      visit.options = options;
      this.emit("change", { continuous: true });
    } else this.slot.update((record) => ({ ...record, call: own("call"), show: own("show") }));
  }

  /** Goes back to the original, or during a visit to the link. */
  reset(): void {
    this.lent = undefined;
    this.edit(this.visit?.link ?? {}, "reset");
    this.setOptions(this.optionsOf({}));
  }

  /** Takes another draft into use. */
  use(draft: Draft): void {
    this.lent = undefined;
    this.edit(draft, "replaced", {}, true);
  }

  /** Brings back an earlier version. One that is only an input, or a problem, leaves the rest alone. */
  restore({ draft, why }: Earlier): void {
    if (why === "problem") {
      this.setProblem(draft.problem, false);
      this.discard(draft);
      return;
    }
    if (why !== "input") {
      const problem = draft.problem ?? this.draft.problem;
      this.use(problem === undefined ? draft : { ...draft, problem });
      if (problem !== draft.problem) this.discard(draft);
      return;
    }
    const { stdin, ownInput, shape } = draft;
    this.lent = undefined;
    this.edit({ ...this.draft, stdin, ownInput, shape }, "input");
    this.discard(draft);
  }

  discard(draft: Draft): void {
    this.slot.update((record) => ({ ...record, earlier: without(record.earlier, draft) }));
  }

  /** Records progress that the cell's code earned, which during a visit is not the reader's yet. */
  earn(change: Change): void {
    if (this.visit) this.visit.held.push(change);
    else this.slot.update(change);
  }

  /** Shows a link's draft, or what the reader has already made of it, and leaves the saved one alone. */
  startVisit(link: Draft, edits?: Draft): void {
    this.visit = { link, edits, options: this.optionsOf({}), held: [] };
    this.lent = undefined;
    this.draft = edits ?? link;
    this.emit("change", { continuous: false });
  }

  endVisit(keep: boolean): void {
    const { draft, visit, original } = this;
    this.visit = undefined;
    this.lent = undefined;
    this.draft = this.slot.get().draft;
    if (keep) {
      const source = draft.source === original.source ? undefined : draft.source;
      const base = source === undefined ? undefined : original.fingerprint;
      this.use({ ...draft, source, base, stdin: this.stored(draft.stdin ?? this.firstInput) });
      this.setOptions(visit?.options ?? {});
      for (const change of visit?.held ?? []) this.slot.update(change);
    } else {
      this.emit("change", { continuous: false });
    }
  }

  private get firstInput(): string {
    return this.original.samples[0]?.text ?? "";
  }

  private optionsOf({ call, show }: Pick<CellRecord, keyof Options>): Options {
    const { original } = this;
    return { call: String(call ?? original.call ?? ""), show: String(show ?? original.show ?? "") };
  }

  private stored(stdin: string): string | undefined {
    return stdin === this.firstInput ? undefined : stdin;
  }

  private isSample(input: string): boolean {
    return this.original.samples.some(({ text }) => text === input);
  }

  private takeInput(stdin: string, shape: string | undefined, spent: string | undefined): void {
    const { draft, ownInput } = this;
    const waiting = this.isSample(stdin) && ownInput !== spent ? ownInput : undefined;
    this.lent = undefined;
    this.edit({ ...draft, stdin: this.stored(stdin), ownInput: waiting, shape }, "input", { stdin: spent });
  }

  /** Whether a draft has text of the reader's that none of the others has. */
  private exceeds({ source, stdin, ownInput, shape, problem }: Draft, ...others: Draft[]): boolean {
    const { original } = this;
    const lacks = (text: string | undefined, ...rest: (string | undefined)[]): boolean =>
      Boolean(text) && !rest.includes(text);
    const inputs = others.flatMap((other) => [other.stdin, other.ownInput]);
    const { samples } = original;
    return (
      lacks(source, original.source, ...others.map((other) => other.source)) ||
      lacks(problem, writeProblem(blankProblem), ...others.map((other) => other.problem)) ||
      lacks(shape, ...[...samples, ...others].map((other) => other.shape)) ||
      [stdin, ownInput].some((input) => lacks(input, ...inputs, ...samples.map(({ text }) => text)))
    );
  }

  /** Every change of the draft comes through here. `typedOver` is what may go without being set aside. */
  private edit(draft: Draft, why: string, typedOver: Draft = {}, swapped = false): void {
    const { draft: shown, visit } = this;
    this.draft = draft;
    this.emit("change", { continuous: !swapped });
    if (visit) {
      this.keepEdits(visit, draft, this.exceeds(shown, draft, typedOver, visit.link));
      return;
    }
    this.slot.update((record) => {
      const old = record.draft;
      // Another tab may have written without this one hearing of it.
      const reason = sameDraft(old, shown) ? why : "tab";
      const { stdin, ownInput, shape, problem } = old;
      const aside =
        reason === "input" ? { stdin, ownInput, shape } : reason === "problem" ? { problem } : old;
      const kept = this.exceeds(old, draft, typedOver) ? setAside(record, aside, reason) : record;
      return { ...kept, draft, earlier: swapped ? without(kept.earlier, draft) : kept.earlier };
    });
  }

  /** What is typed during a visit is an earlier version from the start, so leaving loses nothing. */
  private keepEdits(visit: Visit, draft: Draft, keepLast: boolean): void {
    const last = keepLast ? undefined : visit.edits;
    const isOwn = this.exceeds(draft, visit.link);
    visit.edits = undefined;
    if (!isOwn && !last) return;
    this.slot.update((record) => {
      const earlier = record.earlier.filter(
        (entry) => !last || entry.why !== "link" || !sameDraft(entry.draft, last),
      );
      if (!isOwn || earlier.some((entry) => sameDraft(entry.draft, draft))) return { ...record, earlier };
      visit.edits = draft;
      return setAside({ ...record, earlier }, draft, "link");
    });
  }
}

/** The work on a lesson's cell, which has a record of its own. */
export function lessonWork(store: Store<CellRecord>, place: Place, original: Original): CellWork {
  const work = new CellWork(original, {
    get: () => store.get(place),
    update: (change) => store.update(place, change),
    isNewer: () => store.isNewer(place),
  });
  store.on("change", () => work.follow());
  return work;
}
