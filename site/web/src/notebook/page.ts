import { actionButton } from "../lib/dialog";
import { element, find } from "../lib/dom";
import { reason } from "../lib/errors";
import type { Contents } from "../model/lessonfile";
import { current, Notebook, named, newEntry } from "../model/notebook";
import { blankProblem, writeProblem } from "../model/problem";
import { isAdditions, packShelf, unpacker } from "../model/shelf";
import { notebookMark } from "../share/link";
import { notebookHash } from "../work/catalog";
import { core } from "./core";
import { exportIpynb, exportMarkdown, fromFragment, isFresh, readFile, toFragment } from "./files";
import { openLibrary } from "./library";
import { EntryList } from "./list";
import { announce, newID, t, titleOf } from "./parts";

const { shelf } = core;

const blank = (): Contents => ({ title: "", entries: named([newEntry("cell")]) });

function newest(): string | undefined {
  const kept = shelf.all().filter(([[id = ""], { deleted }]) => !deleted && !isAdditions(id));
  return kept.sort(([, a], [, b]) => b.at - a.at)[0]?.[0][0];
}

/** The notebook's page: one notebook at a time, named in the address. */
export class NotebookPage {
  private readonly name: HTMLInputElement;
  private readonly notice: HTMLElement;
  private readonly runAll: HTMLElement;
  private readonly banner = element("div", { class: "work-note work-row" });
  private readonly bookTitle = document.title;
  private shown: { notebook: Notebook; list: EntryList; link: string | undefined } | undefined;
  private bannerKind = "";
  private running: AbortController | undefined;

  constructor(private readonly root: HTMLElement) {
    this.name = find(root, '[data-role="notebook-name"]');
    this.notice = find(root, '[data-role="notebook-notice"]');
    this.runAll = find(root, '[data-action="run-all"]');
    this.notice.after(this.banner);
    this.name.addEventListener("input", () => this.shown?.notebook.rename(this.name.value));

    const actions: Record<string, (notebook: Notebook, list: EntryList) => unknown> = {
      "add-cell": (_, list) => list.add("cell"),
      "add-note": (_, list) => list.add("note"),
      "run-all": (_, list) => (this.running ? this.running.abort() : this.run(list.cells)),
      "new-notebook": () => {
        this.create(blank());
        this.name.focus();
      },
      notebooks: ({ id }) =>
        openLibrary(id, (deleted) => deleted === this.shown?.notebook.id && void this.open(newest())),
      // The builder must be told which cells fail, and only a run shows that.
      "export-markdown": async (notebook, list) => {
        const ranAll = await this.run(list.cells.filter((cell) => cell.source.trim() && !isFresh(cell)));
        if (notebook !== this.shown?.notebook) return;
        exportMarkdown(this.contents, list.cells);
        if (!ranAll) this.notice.textContent = t("exportedUnrun");
      },
      "export-ipynb": (_, { cells }) => exportIpynb(this.contents, cells),
      "share-notebook": async () =>
        core.offerLink(await toFragment(this.contents), t("shareTitle"), t("shareAbout")),
    };
    for (const [action, act] of Object.entries(actions)) {
      find(root, `[data-action="${action}"]`).addEventListener("click", () =>
        this.attempt(() => this.shown && act(this.shown.notebook, this.shown.list)),
      );
    }
    const picker = find<HTMLInputElement>(root, '[data-role="notebook-file"]');
    picker.addEventListener("change", () => {
      const files = [...(picker.files ?? [])];
      void this.attempt(async () => {
        for (const file of files) {
          const contents = await readFile(file).catch((error) => {
            throw new Error(t("notOpened", { name: file.name, reason: reason(error) }));
          });
          this.create(contents);
          announce(t("opened", { name: file.name }));
        }
        // Or choosing the same file again would do nothing.
      }).then(() => Object.assign(picker, { value: "" }));
    });
    addEventListener("hashchange", () => void this.attempt(() => this.follow()));
    void this.attempt(() => this.follow());
  }

  private get contents(): Contents {
    const { title = "", entries = [] } = this.shown?.notebook.record ?? {};
    return { title, entries: current(entries) };
  }

  private async attempt(act: () => unknown): Promise<void> {
    this.notice.textContent = "";
    try {
      await act();
    } catch (error) {
      this.notice.textContent = reason(error);
    }
  }

  /** Opens what the address names. Any other fragment is a place in the page. */
  private async follow(): Promise<void> {
    const { hash } = location;
    const id = hash.startsWith(notebookHash) ? new URLSearchParams(hash.slice(1)).get("notebook") : undefined;
    if (hash.startsWith(notebookMark) && hash !== this.shown?.link) {
      try {
        this.show(newID(), await fromFragment(hash), hash);
      } finally {
        if (!this.shown) await this.open(newest());
      }
    } else if (hash === "#own-problem") {
      const cell = newEntry("cell", { problem: writeProblem(blankProblem) });
      this.show(newID(), { title: "", entries: named([cell]) });
    } else if (!this.shown || (id && id !== this.shown.notebook.id)) {
      await this.open(id || newest());
    }
    this.setAddress();
  }

  private async open(id = newID()): Promise<void> {
    const stored = shelf.get([id]);
    if (stored.packed) shelf.update([id], await unpacker(stored));
    // Its lesson is gone, and with it the cells that these stood under.
    if (isAdditions(id) && stored.entries.some(({ under }) => under))
      shelf.update([id], (record) => ({
        ...record,
        entries: record.entries.map((entry) => ({ ...entry, under: undefined })),
      }));
    this.show(id, blank());
  }

  private create(contents: Contents): void {
    const id = newID();
    history.pushState(null, "", notebookHash + id);
    this.show(id, contents);
    this.shown?.notebook.save();
  }

  /** `contents` is shown until a notebook is stored under this id. */
  private show(id: string, contents: Contents, link?: string): void {
    this.running?.abort();
    this.shown?.list.dispose();
    this.shown?.notebook.close();
    const notebook = new Notebook(shelf, id, { ...contents, at: 0 });
    const list = new EntryList(notebook);
    this.shown = { notebook, list, link };
    find(this.root, '[data-role="entries"]').append(list.element);
    notebook.on("change", () => this.draw());
    this.draw();
    this.setAddress();
    void packShelf(shelf, id);
  }

  private setAddress(): void {
    const { notebook, link } = this.shown ?? {};
    if (!notebook) return;
    history.replaceState(null, "", link ?? notebookHash + encodeURIComponent(notebook.id));
    const language = document.querySelector<HTMLAnchorElement>('a[data-action="language"]');
    if (language) language.hash = location.hash;
  }

  private draw(): void {
    const { shown, name, banner } = this;
    if (!shown) return;
    const { notebook } = shown;
    const { record } = notebook;
    if (name.value !== record.title) name.value = record.title;
    const title = `${titleOf(record)} · ${this.bookTitle}`;
    if (document.title !== title) document.title = title;
    if (shown.link && notebook.isStored) {
      shown.link = undefined;
      this.setAddress();
    }
    const kind = shown.link ? "visiting" : record.deleted ? "isDeleted" : notebook.isNewer ? "isNewer" : "";
    banner.hidden = kind === "";
    if (kind === this.bannerKind) return;
    this.bannerKind = kind;
    banner.dataset.role = kind;
    banner.replaceChildren(kind && element("span", {}, t(kind)));
    const act = (action: string, label: string, change: () => unknown): void =>
      banner.append(
        actionButton(action, label, () => {
          change();
          this.runAll.focus();
        }),
      );
    const save = (): void => this.shown?.notebook.save();
    if (kind === "isDeleted") act("bring-back", t("bringBack"), save);
    if (kind !== "visiting") return;
    act("keep-shared", t("keep"), save);
    act("leave-shared", t("leave"), () => this.open(newest()));
  }

  /** Runs cells one after another, and says whether each gave a result. A failure does not stop the rest. */
  private async run(cells: EntryList["cells"]): Promise<boolean> {
    this.running?.abort();
    const running = new AbortController();
    this.running = running;
    this.runAll.textContent = t("stopAll");
    for (const cell of cells) {
      if (running.signal.aborted) break;
      if (!cell.root.isConnected || !cell.source.trim()) continue;
      running.signal.onabort = () => cell.stop();
      await cell.run();
      if (cell.state === "stopped" || cell.state === "unavailable") running.abort();
    }
    if (this.running === running) {
      this.running = undefined;
      this.runAll.textContent = t("runAll");
    }
    // A cell whose output was up to date may have been left out, and counts too.
    const failed = this.shown?.list.cells.filter((cell) => isFresh(cell) && cell.state !== "ok").length;
    if (!running.signal.aborted && cells.length > 0)
      announce(failed ? t("ranWithFailures", { failed }) : t("ranAll"));
    return !running.signal.aborted;
  }
}
