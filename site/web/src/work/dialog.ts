import { actionButton, openDialog } from "../lib/dialog";
import { element } from "../lib/dom";
import { reason } from "../lib/errors";
import { additionsTo, importNotebooks, isAdditions } from "../model/shelf";
import { settings } from "../settings/settings";
import { linkOpener } from "../share/share";
import { book, notebookURL, pageURL, storedPerPage } from "./catalog";
import { exportWork, importWork, readersName, readWorkFile, type WorkFile } from "./file";
import { t } from "./parts";
import { cellStore, shelf, trouble } from "./store";

async function importReport(file: WorkFile): Promise<(Node | string)[]> {
  const conflicts = importWork(file).map(({ page, cell }) => {
    const [url, name] = [pageURL(page), `${page} / ${cell}`];
    return element(
      "li",
      {},
      url ? element("a", { href: `${url}#cell-${encodeURIComponent(cell)}` }, name) : name,
    );
  });
  const { notebooks = [] } = file;
  for (const id of await importNotebooks(shelf, notebooks)) {
    const lesson = isAdditions(id) ? pageURL(id.slice(additionsTo("").length)) : undefined;
    const name = shelf.get([id]).title || id;
    conflicts.push(element("li", {}, element("a", { href: lesson ?? notebookURL(id) }, name)));
  }
  const unsaved = trouble();
  return [
    t("imported", { cells: file.cells.length, pages: file.pages.length }),
    notebooks.length > 0 ? ` ${t("importedNotebooks", { count: notebooks.length })}` : "",
    unsaved ? ` ${t(unsaved)} ${t("keepFile")}` : "",
    ...(conflicts.length > 0 ? [` ${t("conflicts")}`, element("ul", {}, ...conflicts)] : []),
  ];
}

function nameField(): HTMLElement {
  const field = element("input", {
    "data-role": "name",
    value: readersName(),
    maxlength: "40",
    autocomplete: "name",
  });
  field.addEventListener("input", () => settings.set({ name: field.value || undefined }));
  return element("label", { class: "work-name" }, t("name"), field);
}

export function openWorkDialog(): void {
  const picker = element("input", { type: "file", accept: ".json,application/json", hidden: "" });
  const report = element("div", { class: "work-report", role: "status" });
  const choose = actionButton("import", t("import"), () => picker.click());
  const take = async (chosen: File): Promise<void> => {
    try {
      const file = await readWorkFile(chosen);
      const accept = async (): Promise<void> => {
        report.replaceChildren(...(await importReport(file)));
        choose.focus();
      };
      if (file.book === book) return await accept();
      report.replaceChildren(
        `${t("otherBook", { book: file.book })} `,
        actionButton("import-anyway", t("anyway"), () => void accept()),
      );
    } catch (error) {
      report.replaceChildren(`${reason(error)} ${t("unchanged")}`);
    }
  };
  picker.addEventListener("change", () => {
    const chosen = picker.files?.[0];
    // Or choosing the same file again would do nothing.
    if (chosen) void take(chosen).then(() => (picker.value = ""));
  });
  report.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && dialog.close());
  const buttons = element(
    "div",
    { class: "dialog-row" },
    actionButton("export", t("export"), () => void exportWork()),
    choose,
  );
  const newer = [cellStore, shelf].flatMap((store) =>
    store.places().filter((place) => store.isNewer(place)),
  ).length;
  if (newer > 0) report.append(t("newerLeftOut", { count: newer }));
  const dialog = openDialog(
    "work",
    t("title"),
    element("p", {}, t("about"), storedPerPage ? ` ${t("perPage")}` : ""),
    nameField(),
    buttons,
    picker,
    report,
    ...linkOpener(),
  );
}
