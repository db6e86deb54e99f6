// The reader's own cells and notes in a lesson.
import type { Cell } from "../cell/cell";
import { element } from "../lib/dom";
import { Notebook } from "../model/notebook";
import { additionsTo } from "../model/shelf";
import { thisPage } from "../work/catalog";
import { copyCell, copyLesson } from "./copy";
import { core } from "./core";
import { EntryList } from "./list";
import { t } from "./parts";

/** Shows what the reader has added, and returns the function that acts on the buttons of cell/own.ts. */
export function attachAdditions(cells: readonly Cell[]): (action: string, cell?: Cell) => void {
  const title = document.querySelector("h1")?.textContent ?? "";
  const ids = cells.map(({ id }) => id);
  const notebook = new Notebook(core.shelf, additionsTo(thisPage), { title, at: 0, entries: [] }, ids);
  const lists = new Map<string | undefined, EntryList>();

  const listUnder = (id: string | undefined): EntryList => {
    const known = lists.get(id);
    if (known) return known;
    const anchor = cells.find((cell) => cell.id === id);
    const list = new EntryList(notebook, id, anchor);
    lists.set(id, list);
    if (anchor) (anchor.root.closest("[data-exercise], [data-predict]") ?? anchor.root).after(list.element);
    else {
      if (id) list.element.prepend(element("p", { class: "work-note" }, t("orphaned", { id })));
      document.querySelector("main article")?.append(list.element);
    }
    return list;
  };
  const showAll = (): void => {
    for (const { under } of notebook.record.entries) listUnder(under);
  };
  notebook.on("change", showAll);
  showAll();

  return (action, cell) => {
    if (!cell) copyLesson(title, cells, notebook);
    else if (action === "copy-to-notebook") copyCell(title, cell);
    else
      listUnder(cell.id).add(
        action === "insert-note" ? "note" : "cell",
        notebook.entries(cell.id)[0]?.id,
        "before",
      );
  };
}
