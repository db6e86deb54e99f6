import type { Cell } from "../cell/cell";
import { actionButton } from "../lib/dialog";
import { element, find, svgElement } from "../lib/dom";
import { current, isCell, maxEntries, type Notebook, newEntry } from "../model/notebook";
import type { Entry } from "../model/shelf";
import { attachProblem } from "../problem/panel";
import { discardButton, draftListings } from "../work/parts";
import { OwnCell } from "./cell";
import { Groups } from "./groups";
import { type Command, commandOf } from "./keys";
import { Note } from "./note";
import { announce, cellWords, t } from "./parts";

/** How long typing must rest before the cells below check whether they are stale. */
const restMillis = 100;

const icons = {
  "move-up": "M8 13V3M4 7l4-4 4 4",
  "move-down": "M8 3v10M4 9l4 4 4-4",
  duplicate: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  remove: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
} as const;

function tool(action: keyof typeof icons): HTMLElement {
  const icon = svgElement(
    "svg",
    { viewBox: "0 0 16 16", "aria-hidden": "true" },
    svgElement("path", { d: icons[action] }),
  );
  return element(
    "button",
    { type: "button", "data-action": action, "aria-label": t(action), title: t(action) },
    icon,
  );
}

interface Row {
  /** Takes the focus, and with it the keys that act on the entry as a whole. */
  frame: HTMLElement;
  view: OwnCell | Note;
}

/** The cells and notes of a notebook, or those under one cell of a lesson, and all that rearranges them. */
export class EntryList {
  readonly element = element("div", { class: "entries" });
  private readonly groups = new Groups(() => this.passDistances());
  private readonly bin = element("details", { class: "entries-removed", "data-role": "removed" });
  private readonly rows = new Map<string, Row>();
  private readonly stopListening: () => void;
  private entries: Entry[] = [];
  private drawn = "";
  private rest: number | undefined;
  private lastKey = "";
  private passing = false;

  /** In a lesson, `under` is the id of the cell above the list, and `anchor` that cell if it is still there. */
  constructor(
    private readonly notebook: Notebook,
    private readonly under?: string,
    private readonly anchor?: Cell,
  ) {
    this.element.append(this.groups.element, this.bin);
    this.stopListening = notebook.on("change", () => this.draw());
    if (anchor) this.watch(anchor);
    this.draw();
  }

  get cells(): Cell[] {
    return this.ownCells.map(({ cell }) => cell);
  }

  /** Adds an entry at the end, or beside another, and puts the cursor in it. */
  add(kind: "cell" | "note", beside?: string, side?: "before" | "after"): void {
    this.insert(newEntry(kind, {}, { under: this.under }), beside, side)?.view.focus();
  }

  dispose(): void {
    this.stopListening();
    this.groups.dispose();
    clearTimeout(this.rest);
    for (const { view } of this.rows.values()) view.dispose();
    this.element.remove();
  }

  private get ownCells(): OwnCell[] {
    return this.entries.map(({ id }) => this.rows.get(id)?.view).filter((view) => view instanceof OwnCell);
  }

  private insert(entry: Entry, beside?: string, side?: "before" | "after"): Row | undefined {
    if (this.entries.length < maxEntries)
      return this.rows.get(this.notebook.add([entry], beside, side)[0] ?? "");
    announce(t("tooMany", { limit: maxEntries }));
    return undefined;
  }

  private watch(cell: Cell): void {
    const later = (): void => {
      clearTimeout(this.rest);
      this.rest = setTimeout(() => {
        for (const each of this.cells) if (each !== cell) each.refresh();
      }, restMillis);
    };
    cell.on(cell === this.anchor ? "program" : "source", later);
    // What a cell inherits is passed on by the loop that gave it.
    const passOn = (): void => void (this.passing || this.passInputs());
    cell.on("stdin", passOn);
    cell.on("shape", passOn);
  }

  private passInputs(): void {
    this.passing = true;
    let [from, text, shape] = [this.anchor?.id ?? "", this.anchor?.stdin ?? "", this.anchor?.shape ?? ""];
    for (const own of this.ownCells) {
      own.inherit(from, text, shape);
      const { id, stdin } = own.cell;
      [from, text, shape] = [stdin === text ? from : id, stdin, own.cell.shape];
    }
    this.passing = false;
  }

  private passDistances(): void {
    this.entries.forEach(({ id }, place) => {
      const view = this.rows.get(id)?.view;
      if (view instanceof OwnCell) view.setFar(this.groups.isFar(place));
    });
  }

  private mount(entry: Entry, place: number): Row {
    const { id } = entry;
    const view = isCell(entry)
      ? new OwnCell(this.notebook, entry, this.groups.isFar(place))
      : new Note(this.notebook, entry);
    if (view instanceof OwnCell) {
      this.watch(view.cell);
      attachProblem(view.cell, this.notebook, () => this.cells);
    }
    const tools = element(
      "span",
      { class: "entry-tools" },
      ...(Object.keys(icons) as (keyof typeof icons)[]).map(tool),
    );
    find(view.root, ".cell-head").append(tools);
    const foot = element("div", { class: "entry-foot" });
    for (const action of ["insert-cell", "insert-note"] as const) {
      const label = cellWords(action === "insert-cell" ? "addCell" : "addNote");
      foot.append(element("button", { type: "button", "data-action": action }, label));
    }
    const name = view.root.getAttribute("aria-label") ?? "";
    const frame = element("div", {
      class: "entry",
      "data-entry": id,
      tabindex: "-1",
      role: "group",
      "aria-label": name,
    });
    frame.append(view.root, foot);
    for (const button of [...tools.children, ...foot.children] as HTMLElement[])
      button.addEventListener("click", () => this.perform(button.dataset.action as Command, id));

    const onKey = (event: KeyboardEvent): void => {
      const command = commandOf(event, event.target === frame, this.lastKey);
      this.lastKey = command ? "" : event.code;
      if (!command) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat || /^(select|move)-/.test(command)) this.perform(command, id);
    };
    // Capturing keeps the keys from the editor, which has its own use for them.
    frame.addEventListener("keydown", onKey, { capture: true });
    return { frame, view };
  }

  private perform(command: Command, id: string): void {
    const { notebook, entries } = this;
    const at = entries.findIndex((entry) => entry.id === id);
    const [previous, row, next] = [at - 1, at, at + 1].map((i) => this.rows.get(entries[i]?.id ?? ""));
    if (!row) return;
    const { frame, view } = row;
    const run = (): void => (view instanceof Note ? view.finish() : void view.cell.run());
    const move = (by: -1 | 1): void => {
      if (entries[at + by]) notebook.move(id, by);
      document.activeElement?.scrollIntoView({ block: "nearest" });
      const place = this.entries.findIndex((entry) => entry.id === id) + 1;
      announce(t("movedTo", { place, count: entries.length }));
    };
    const commands: Record<Command, () => unknown> = {
      run,
      "run-next": () => {
        run();
        if (!next) this.add("cell", id);
        else if (next.view instanceof Note) next.frame.focus();
        else next.view.focus();
      },
      "run-insert": () => {
        run();
        this.add("cell", id);
      },
      select: () => frame.focus({ preventScroll: true }),
      "select-previous": () => previous?.frame.focus(),
      "select-next": () => next?.frame.focus(),
      edit: () => view.focus(),
      // Past the editor, or Escape and Tab would lead back into it.
      leave: () => find(frame, ".cell-bar button").focus(),
      "insert-above": () => this.add("cell", id, "before"),
      "insert-cell": () => this.add("cell", id),
      "insert-note": () => this.add("note", id),
      "move-up": () => move(-1),
      "move-down": () => move(1),
      duplicate: () => {
        const [copy] = current(notebook.record.entries.filter((entry) => entry.id === id));
        if (copy) this.insert(copy, id)?.frame.focus();
      },
      remove: () => {
        notebook.remove(id);
        const rest = this.anchor?.root ?? this.element.closest(".notebook");
        (
          (next ?? previous)?.frame ??
          rest?.querySelector<HTMLElement>('[data-action="add-cell"], [data-action="insert-cell"]')
        )?.focus();
        announce(t("removed", { id }), notebook.entry(id) && (() => this.bringBack(id)));
      },
      "undo-remove": () => this.bringBack(this.removed[0]?.id ?? ""),
    };
    commands[command]();
  }

  /** The latest first. */
  private get removed(): Entry[] {
    return this.notebook.record.entries
      .filter(({ removed, under }) => removed && under === this.under)
      .sort((a, b) => (b.removed ?? 0) - (a.removed ?? 0));
  }

  private bringBack(id: string): void {
    if (this.notebook.entry(id)) this.notebook.bringBack(id);
    this.rows.get(id)?.frame.focus();
  }

  /** Runs at every keystroke, so it does nothing unless entries came, went or moved. */
  private draw(): void {
    const { notebook, rows, removed } = this;
    const entries = notebook.entries(this.under);
    const layout = `${entries.map(({ id, kind, uses, call, show }) => `${id} ${kind} ${uses} ${call} ${show}`)}/${removed.map(({ id }) => id)}`;
    this.entries = entries;
    if (layout === this.drawn) return;
    this.drawn = layout;

    const focused = document.activeElement;
    const kinds = new Map(entries.map((entry) => [entry.id, isCell(entry)]));
    for (const [id, { frame, view }] of rows) {
      if (kinds.get(id) === view instanceof OwnCell) continue;
      view.dispose();
      frame.remove();
      rows.delete(id);
    }
    const frames = entries.map((entry, i) => {
      const row = rows.get(entry.id) ?? this.mount(entry, i);
      rows.set(entry.id, row);
      return row.frame;
    });
    this.groups.arrange(frames);
    if (focused instanceof HTMLElement && focused !== document.activeElement)
      focused.focus({ preventScroll: true });
    this.passDistances();

    const above = this.anchor ? [...this.anchor.uses, this.anchor] : [];
    for (const own of this.ownCells) {
      own.place([...above]);
      above.push(own.cell);
    }
    this.passInputs();
    for (const cell of this.cells) cell.refresh();
    this.drawBin(removed);
  }

  private drawBin(removed: Entry[]): void {
    const { bin } = this;
    const hadFocus = bin.contains(document.activeElement);
    const summary = element("summary", {}, t("removedList", { count: removed.length }));
    const items = removed.map(({ id, draft, earlier }) => {
      const head = element(
        "div",
        { class: "work-row" },
        element("span", {}, id),
        actionButton("bring-back", t("bringBack"), () => this.bringBack(id)),
        discardButton(() => this.notebook.discard(id)),
      );
      return element(
        "div",
        {},
        head,
        ...[draft, ...earlier.map((each) => each.draft)].flatMap(draftListings),
      );
    });
    bin.replaceChildren(summary, ...items);
    bin.hidden = removed.length === 0;
    if (hadFocus) summary.focus();
  }
}
