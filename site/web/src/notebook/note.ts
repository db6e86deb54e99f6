import { element } from "../lib/dom";
import { reason } from "../lib/errors";
import type { Notebook } from "../model/notebook";
import type { Entry } from "../model/shelf";
import type { CellWork } from "../model/work";
import { core } from "./core";
import { barButton, t } from "./parts";
import { renderNote } from "./prose";

/** A note: Markdown in a text box while it is edited, and prose otherwise. */
export class Note {
  readonly root: HTMLElement;
  private readonly work: CellWork;
  private readonly body = element("div", { class: "note-body", "data-role": "note" });
  private readonly toggle = barButton("edit-note", t("edit"));
  private area: HTMLTextAreaElement | undefined;
  private shown: string | undefined;
  private readonly id: string;

  constructor(notebook: Notebook, entry: Entry) {
    const { id } = entry;
    this.id = id;
    this.work = notebook.work(entry, { source: "", samples: [{ text: "" }] });
    const bar = element("div", { class: "cell-bar" }, this.toggle);
    const head = element("div", { class: "cell-head" }, bar);
    const label = t("noteNamed", { id });
    this.root = element(
      "div",
      { class: "note", "data-note": id, role: "group", "aria-label": label },
      head,
      this.body,
    );
    core.attachVersions(this.work, this.root, head);
    this.toggle.addEventListener("click", () => (this.area ? this.finish() : this.focus()));
    this.body.addEventListener("dblclick", () => this.area || this.focus());
    this.work.on("change", () => this.show());
    this.show();
  }

  focus(): void {
    if (!this.area) this.edit();
    this.area?.focus();
  }

  finish(): void {
    const hadFocus = document.activeElement === this.area;
    this.area = undefined;
    this.show();
    if (hadFocus) this.toggle.focus();
  }

  dispose(): void {
    this.root.remove();
  }

  private edit(): void {
    const hadFocus = document.activeElement === this.area;
    const area = element("textarea", {
      "aria-label": t("noteText", { id: this.id }),
      placeholder: t("noteHint"),
    });
    // An unseen copy of the text gives the box its height.
    const box = element("div", { class: "note-editor", "data-role": "note-editor" }, area);
    area.value = this.work.source;
    box.dataset.text = area.value;
    area.addEventListener("input", () => {
      box.dataset.text = area.value;
      this.work.typeSource(area.value);
    });
    this.area = area;
    this.shown = undefined;
    this.toggle.textContent = t("done");
    this.body.replaceChildren(box);
    if (hadFocus) area.focus();
  }

  private show(): void {
    const { source } = this.work;
    if (this.area) {
      // Other text gets a new box, which has no history to undo into.
      if (this.area.value !== source.replace(/\r\n?/g, "\n")) this.edit();
      return;
    }
    if (source === this.shown) return;
    this.shown = source;
    this.toggle.textContent = t("edit");
    this.body.replaceChildren(element("p", { class: "note-plain" }, source.trim() ? source : t("emptyNote")));
    if (!source.trim()) return;
    renderNote(source, `note:${this.id}:`).then(
      (prose) => {
        if (this.shown !== source) return;
        this.body.replaceChildren(prose);
        void core.typeset(this.body);
      },
      (error) =>
        this.shown === source && this.body.append(element("p", { class: "work-note" }, reason(error))),
    );
  }
}
