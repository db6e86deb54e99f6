import type { Cell } from "../cell/cell";
import { Emitter } from "../lib/events";
import { thisPage } from "./catalog";
import { type CellRecord, type Draft, replaceDraft, sameDraft, setAside, without } from "./records";
import { cellStore } from "./store";

/** Keeps one cell and its record in step. It draws nothing. */
export class SavedCell extends Emitter<{ change: undefined }> {
  /** The draft that the cell shows. */
  private shown: Draft = {};
  private showing = false;
  /** While the cell shows a link's code: what the reader last made of that code. */
  private visit: { edited: Draft } | undefined;
  /** The input that the book last put in the cell. */
  private lent: string | undefined;

  constructor(readonly cell: Cell) {
    super();
    cell.on("source", () => this.edited());
    cell.on("stdin", () => this.edited());
    cell.on("shape", () => this.edited());
    cell.on("reset", () => {
      if (this.visit) this.startVisit({});
      else this.use({}, "reset");
    });
    cell.on("lend", (stdin) => this.makeRoomFor(stdin));
    cellStore.on("change", () => this.follow());
    this.follow();
  }

  get record(): CellRecord {
    return cellStore.get([thisPage, this.cell.id]);
  }

  get isNewer(): boolean {
    return cellStore.isNewer([thisPage, this.cell.id]);
  }

  get visiting(): boolean {
    return this.visit !== undefined;
  }

  update(change: (record: CellRecord) => CellRecord): void {
    cellStore.update([thisPage, this.cell.id], change);
  }

  /** Takes a draft into use. The present one becomes an earlier version. */
  use(draft: Draft, why: string): void {
    this.update((record) => replaceDraft(record, draft, why));
  }

  /** Shows a draft and leaves the saved one alone. Edits to it are saved as an earlier version. */
  startVisit(draft: Draft): void {
    this.visit = { edited: {} };
    this.show(draft);
    this.shown = this.read();
    this.emit("change", undefined);
  }

  endVisit(keep: boolean): void {
    this.visit = undefined;
    if (keep) this.use(this.shown, "replaced");
    else this.follow();
  }

  private follow(): void {
    const { draft } = this.record;
    if (!this.visit) this.show(draft);
    this.emit("change", undefined);
  }

  private show(draft: Draft): void {
    const same = sameDraft(draft, this.shown);
    this.shown = draft;
    if (same) return;
    const { cell } = this;
    this.showing = true;
    cell.setSource(draft.source ?? cell.spec.source);
    cell.setShape(draft.shape);
    // This puts it in the list of samples.
    if (draft.ownInput !== undefined) cell.setStdin(draft.ownInput);
    cell.setStdin(draft.stdin ?? cell.spec.samples[0]?.text ?? "");
    this.showing = false;
  }

  private isSample(input: string): boolean {
    return this.cell.spec.samples.some(({ text }) => text === input);
  }

  /** The input of the reader's own that the cell holds, in use or in its list. */
  private typedInput(): string | undefined {
    const { stdin, ownInput } = this.shown;
    return stdin && !this.isSample(stdin) ? stdin : ownInput;
  }

  /** A cell has room for one input besides its samples. */
  private makeRoomFor(stdin: string): void {
    const typed = this.typedInput();
    if (typed && typed !== stdin && typed !== this.lent && !this.isSample(stdin)) {
      this.update((record) => setAside(record, this.shown, "replaced"));
    }
    this.lent = stdin;
  }

  /** The cell as it is now, as a draft. */
  private read(): Draft {
    const { source, stdin, ownShape, spec } = this.cell;
    const draft: Draft = {};
    if (source !== spec.source) {
      draft.source = source;
      draft.base = this.shown.base ?? spec.fingerprint;
    }
    if (stdin !== spec.samples[0]?.text) draft.stdin = stdin;
    const typed = this.typedInput();
    if (typed && this.isSample(stdin)) draft.ownInput = typed;
    if (ownShape !== undefined) draft.shape = ownShape;
    return draft;
  }

  private edited(): void {
    if (this.showing) return;
    const { shown: before, visit } = this;
    const draft = this.read();
    this.shown = draft;
    this.update((record) => {
      if (visit) {
        const earlier = record.earlier.filter(
          (entry) => entry.why !== "link" || !sameDraft(entry.draft, visit.edited),
        );
        visit.edited = draft;
        return setAside({ ...record, earlier }, draft, "link");
      }
      // Another tab wrote, and this one has not heard yet.
      const kept = sameDraft(record.draft, before) ? record : setAside(record, record.draft, "tab");
      return { ...kept, draft, earlier: without(kept.earlier, draft) };
    });
  }
}
