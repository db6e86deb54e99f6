// In a lesson, the buttons that lead to the reader's own cells, notes and notebooks.
import { element } from "../lib/dom";
import { reason } from "../lib/errors";
import { loadScript, siteURL } from "../lib/page";
import { translator } from "../lib/translate";
import { additionsTo } from "../model/shelf";
import { thisPage } from "../work/catalog";
import { shelf } from "../work/store";
import type { Cell } from "./cell";
import messages from "./messages.json";

const t = translator(messages);

type Act = (action: string, cell?: Cell) => void;

/** The notebook's code is loaded only for a reader who presses one, or has added something here. */
export function attachOwn(cells: readonly Cell[]): void {
  const article = document.querySelector("main article");
  const place = [additionsTo(thisPage)];
  if (!article || thisPage === "") return;
  let loading: Promise<Act | undefined> | undefined;
  const load = (): Promise<Act | undefined> => {
    loading ??= new Promise((loaded) => {
      const link = element("link", { rel: "stylesheet", href: siteURL("assets/notebook.css") });
      link.onload = link.onerror = loaded;
      document.head.append(link);
    })
      .then(() => loadScript("assets/notebook.js"))
      .then(() => window.mazebookAdditions?.(cells))
      .catch((error: unknown) => {
        loading = undefined;
        cells[0]?.notify(reason(error));
        return undefined;
      });
    return loading;
  };
  const button = (action: string, label: string, cell?: Cell): HTMLElement => {
    const made = element("button", { type: "button", "data-action": action }, label);
    made.addEventListener("click", async () => (await load())?.(action, cell));
    return made;
  };

  for (const cell of cells) {
    cell.root.append(
      element(
        "div",
        { class: "cell-foot" },
        button("insert-cell", t("addCell"), cell),
        button("insert-note", t("addNote"), cell),
        button("copy-to-notebook", t("copyCell"), cell),
      ),
    );
  }
  if (cells.length > 0)
    article.after(element("div", { class: "cell-foot lesson-foot" }, button("copy-lesson", t("copyLesson"))));
  const loadIfAdded = (): void => void (shelf.get(place).entries.length > 0 && load());
  shelf.on("change", loadIfAdded);
  loadIfAdded();
}
