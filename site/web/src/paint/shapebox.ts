import type { Cell } from "../cell/cell";
import { actionButton } from "../lib/dialog";
import { element, textReplacer } from "../lib/dom";
import { reason } from "../lib/errors";
import { lang, siteURL } from "../lib/page";
import type { PaintedInput } from "./input";
import { t } from "./toolbox";

/** How long the text must rest before it is checked. */
const restMillis = 400;
const example = "N:1..100 M:1..100\ngrid N M joined 1=floor 0=wall\nstart 0 0\ngoal N-1 M-1";

/** A cell's shape as text to edit. The cell takes only one that can be read, so that its runs are not refused. */
export class ShapeBox {
  readonly element = element("div", { class: "paint-shape" });

  private readonly area = element("textarea", {
    "data-role": "shape",
    "aria-label": t("shape"),
    placeholder: example,
    spellcheck: "false",
    autocapitalize: "off",
    wrap: "off",
  });
  private readonly replaceText = textReplacer(this.area);
  private readonly verdict = element("p", { "data-role": "shape-verdict", role: "status" });
  private readonly misfit = element("p", { class: "steps-note", "data-role": "misfit", role: "status" });
  private readonly restore = actionButton("restore-shape", t("restoreShape"), () => {
    this.cell.work.setShape(undefined);
    this.take();
    this.area.focus();
  });
  /** Why the typed text is not in use. */
  private fault = "";
  private inUse = "";
  private check: number | undefined;

  constructor(
    private readonly cell: Cell,
    private readonly input: PaintedInput,
  ) {
    const manual = element("a", { href: siteURL("docs/shapes.html") }, t("shapeManual"));
    const details = element(
      "details",
      {},
      element("summary", {}, t("shape")),
      element("p", {}, t("shapeAbout"), " ", manual),
      this.area,
      this.verdict,
      this.restore,
    );
    this.element.append(this.misfit, details);
    this.area.addEventListener("input", () => {
      clearTimeout(this.check);
      this.check = setTimeout(() => void this.offer(this.area.value), restMillis);
      this.show();
    });
    for (const event of ["shape", "stdin"] as const)
      cell.on(event, () => cell.shape !== this.inUse && this.take());
    cell.on("reset", () => this.take());
    input.on("change", () => this.show());
    this.take();
  }

  /** The typed text, or the lesson's own if they differ only in the space around them. */
  private get typed(): string {
    const [typed, own = ""] = [this.area.value, this.cell.spec.shape];
    return typed.trim() === own.trim() ? own : typed.trim() && typed;
  }

  private take(): void {
    clearTimeout(this.check);
    this.inUse = this.cell.shape;
    this.replaceText(this.inUse.trimEnd());
    this.fault = "";
    this.show();
  }

  private async offer(text: string): Promise<void> {
    const shape = this.typed;
    const { fault = "" } = shape
      ? await this.cell.engine.paint({ shape, stdin: "", lang }).catch((error) => ({ fault: reason(error) }))
      : {};
    if (text !== this.area.value) return;
    this.fault = fault;
    if (!fault) {
      this.inUse = shape;
      this.cell.work.setShape(shape);
    }
    this.show();
  }

  private show(): void {
    const { area, cell } = this;
    const painting = this.input.isCurrent ? this.input.painting : undefined;
    const fault = this.fault || painting?.fault;
    const misfit = painting?.misfit ? t("doesNotFit", { reason: painting.misfit }) : "";
    // An input that is only out of range is still drawn by its shape, and is no cause for alarm.
    const [loud, quiet] = painting?.unread ? [misfit, ""] : ["", misfit || (painting ? t("fits") : "")];
    area.rows = (area.value || example).split("\n").length;
    area.setAttribute("aria-invalid", String(Boolean(fault)));
    say(this.verdict, fault ? t("shapeFault", { reason: fault }) : quiet);
    if (this.input.isCurrent) say(this.misfit, loud);
    this.restore.hidden = !cell.spec.shape || (cell.ownShape === undefined && !this.fault);
  }
}

/** Leaves unchanged words alone, or a screen reader would say them again. */
function say(line: HTMLElement, words: string): void {
  if (line.textContent !== words) line.textContent = words;
}
