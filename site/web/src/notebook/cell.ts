import type { Cell, CellSpec } from "../cell/cell";
import { element, find } from "../lib/dom";
import type { Notebook } from "../model/notebook";
import type { Entry } from "../model/shelf";
import { core } from "./core";
import { barButton, t, cellWords as words } from "./parts";

/** What templates/cell.html writes for a lesson's cell. */
function markup(id: string): HTMLElement {
  const div = (name: string, ...children: Node[]): HTMLElement =>
    element("div", { class: name }, ...children);
  const key = (name: string): HTMLElement => element("kbd", {}, name);
  const stop = barButton("stop", words("stop"));
  stop.disabled = true;
  const keys = element("span", { class: "cell-keys", id: `keys:${id}` }, key("Shift"), "+", key("Enter"));
  keys.append(` ${words("keyRun")} · `, key("Esc"), ` ${words("keyLeave")}`);
  const field = {
    id: `stdin:${id}`,
    "data-role": "stdin",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
  };
  const input = div(
    "cell-input",
    div(
      "pane-head",
      element("label", { class: "pane-name", for: field.id }, words("input")),
      element(
        "select",
        { "data-role": "sample", "aria-label": words("sample") },
        new Option(words("noInput")),
      ),
    ),
    element("textarea", field),
  );
  input.hidden = true;
  const status = element("span", { "data-role": "status", role: "status" });
  const output = div(
    "cell-output",
    div("pane-head", element("span", { class: "pane-name" }, words("output")), status),
    element("div", { "data-role": "output" }),
  );
  return element(
    "div",
    { class: "cell", id: `cell-${id}`, "data-cell": id, role: "group", "aria-label": words("cell", { id }) },
    div("cell-head", element("code", { class: "cell-name" }, id)),
    element("div", { "data-role": "editor" }, element("pre", { tabindex: "0" }, element("code"))),
    div(
      "cell-bar",
      barButton("run", words("run")),
      stop,
      barButton("format", words("format")),
      barButton("input", words("addInput")),
      keys,
    ),
    element("div", { "data-role": "notice", role: "alert" }),
    div("cell-io", input, output),
  );
}

/** A cell of the reader's own: a lesson's cell with no original, which sees the cells above it. */
export class OwnCell {
  readonly cell: Cell;
  readonly root: HTMLElement;
  private readonly uses = element("span", { class: "cell-uses" });
  private inherited = { from: "", text: "", shape: "" };
  private readonly replayed = element("div", { class: "cell-replayed", "data-role": "replayed", hidden: "" });
  private shownUses: string | undefined;
  private mayUndo = false;

  constructor(
    private readonly notebook: Notebook,
    entry: Entry,
    far: boolean,
  ) {
    const { id } = entry;
    const spec: CellSpec = { id, source: "", uses: [], samples: [{ name: "", text: "" }] };
    this.root = markup(id);
    find(this.root, ".cell-head").append(this.uses);
    this.cell = new core.Cell(this.root, spec, notebook.work(entry, spec), [], core.chooseEngine());
    const lines = this.cell.source.split("\n").map((line) => element("span", { class: "line" }, `${line}\n`));
    find(this.root, "pre code").append(...lines);
    this.cell.setFar(far);
    this.cell.on("source", () => {
      this.mayUndo ||= !this.cell.far;
    });
    core.mountCell(this.cell);
    find(this.root, ".cell-output").append(this.replayed);
    this.cell.on("outcome", () => this.showReplayed());
  }

  focus(): void {
    core.focusEditor(this.cell);
  }

  /** One that has been edited keeps its editor, and so its history. */
  setFar(far: boolean): void {
    if (!this.mayUndo && far !== this.cell.far) this.cell.setFar(far);
  }

  dispose(): void {
    this.cell.dispose();
  }

  /** Tells the cell what stands above it. One from a lesson keeps to the cells that it used there. */
  place(above: readonly Cell[]): void {
    const { cell, notebook } = this;
    const { uses } = notebook.entry(cell.id) ?? {};
    cell.uses = uses ? above.filter(({ id }) => uses.includes(id)) : above;
    cell.replays = !uses;
    const names = uses && cell.uses.map(({ id }) => id).join(", ");
    if (names === this.shownUses) return;
    this.shownUses = names;
    const listed = names ? [`${words("uses")} `, element("code", {}, names)] : [t("standsAlone")];
    this.uses.replaceChildren(...(uses ? [...listed, " · ", this.usesButton("use-above", undefined)] : []));
  }

  private usesButton(action: "use-above" | "use-declarations", uses: string[] | undefined): HTMLElement {
    const button = element(
      "button",
      { type: "button", class: "link-button", "data-action": action },
      t(action),
    );
    button.addEventListener("click", () => {
      this.notebook.set(this.cell.id, { uses });
      this.focus();
    });
    return button;
  }

  /** Says what the run replayed, and warns where that read this cell's input in place of its own. */
  private showReplayed(): void {
    const { outcome, stale, uses, stdin } = this.cell;
    const ids = (!stale && outcome?.result.replayed) || [];
    const others = uses.filter((used) => ids.includes(used.id) && used.stdin !== "" && used.stdin !== stdin);
    this.replayed.replaceChildren(ids.length > 0 ? t("replayed", { cells: ids.join(", ") }) : "");
    this.replayed.hidden = ids.length === 0;
    if (others.length === 0) return;
    const warning = element(
      "span",
      { "data-tone": "stale" },
      t("otherInput", { cells: others.map(({ id }) => id).join(", ") }),
    );
    this.replayed.append(
      " ",
      warning,
      " ",
      this.usesButton(
        "use-declarations",
        uses.map(({ id }) => id),
      ),
    );
  }

  /** The input of the cell before is this one's only sample, and so in use until it gets its own. */
  inherit(from: string, text: string, shape: string): void {
    const { inherited, cell, root } = this;
    if (from === inherited.from && text === inherited.text && shape === inherited.shape) return;
    this.inherited = { from, text, shape };
    const name = text && t("inputOf", { id: from });
    Object.assign(cell.spec, { shape, samples: [{ name, text }] });
    find(root, '[data-role="sample"] option').textContent = name || words("noInput");
    find(root, '[data-action="input"]').textContent = name || words("addInput");
    cell.work.follow();
  }
}
