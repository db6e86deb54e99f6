import { actionButton, openDialog } from "../lib/dialog";
import { element } from "../lib/dom";
import { reason } from "../lib/errors";
import { linkOpener } from "../share/share";
import { book, pageURL } from "./catalog";
import { exportWork, importWork, readWorkFile, type WorkFile } from "./file";
import { t } from "./parts";
import { cellStore } from "./store";

const storedPerPage = location.protocol === "file:" && navigator.userAgent.includes("Firefox/");

function importReport(file: WorkFile): (Node | string)[] {
  const conflicts = importWork(file).map(({ page, cell }) => {
    const [url, name] = [pageURL(page), `${page} / ${cell}`];
    return element(
      "li",
      {},
      url ? element("a", { href: `${url}#cell-${encodeURIComponent(cell)}` }, name) : name,
    );
  });
  return [
    t("imported", { cells: file.cells.length, pages: file.pages.length }),
    cellStore.trouble ? ` ${t(cellStore.trouble)} ${t("keepFile")}` : "",
    ...(conflicts.length > 0 ? [` ${t("conflicts")}`, element("ul", {}, ...conflicts)] : []),
  ];
}

export function openWorkDialog(): void {
  const picker = element("input", { type: "file", accept: ".json,application/json", hidden: "" });
  const report = element("div", { class: "work-report", role: "status" });
  const choose = actionButton("import", t("import"), () => picker.click());
  const take = async (chosen: File): Promise<void> => {
    try {
      const file = await readWorkFile(chosen);
      const accept = (): void => {
        report.replaceChildren(...importReport(file));
        choose.focus();
      };
      if (file.book === book) return accept();
      report.replaceChildren(
        `${t("otherBook", { book: file.book })} `,
        actionButton("import-anyway", t("anyway"), accept),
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
    actionButton("export", t("export"), exportWork),
    choose,
  );
  const newer = cellStore.places().filter((place) => cellStore.isNewer(place)).length;
  if (newer > 0) report.append(t("newerLeftOut", { count: newer }));
  const dialog = openDialog(
    "work",
    t("title"),
    element("p", {}, t("about"), storedPerPage ? ` ${t("perPage")}` : ""),
    buttons,
    picker,
    report,
    ...linkOpener(),
  );
}
