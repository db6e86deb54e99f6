import { element } from "../lib/dom";
import { translator } from "../lib/translate";
import type { Drawing, Tool } from "./drawing";
import { KnightDrawing } from "./knight";
import messages from "./messages.json";

const t = translator(messages);

type Words = keyof typeof messages;

/** Problems that have their own word for a tool. */
const ownWords: Record<string, Partial<Record<Tool, Words>>> = {
  islands: { wall: "water", floor: "land" },
  spread: { start: "source" },
  keys: { goal: "exit" },
  knight: { start: "knight" },
};

/** The painter's tools, its sizes and its random button. */
export class Toolbox {
  readonly element = element("div", { class: "paint-toolbox" });
  tool: Tool = "wall";

  private layout = "";
  private format = "";
  private readonly letters = element(
    "select",
    { "aria-label": t("letter") },
    ...[..."abcdef"].map((letter) => new Option(letter)),
  );
  private readonly rows = element("input", { type: "number", "data-role": "rows" });
  private readonly cols = element("input", { type: "number", "data-role": "cols" });

  constructor(private readonly edit: (change: (drawing: Drawing) => void) => void) {
    for (const field of [this.rows, this.cols])
      field.addEventListener("change", () => edit((drawing) => this.resize(drawing)));
  }

  get letter(): string {
    return this.letters.value;
  }

  nameOf(tool: Tool): string {
    return t(ownWords[this.format]?.[tool] ?? tool);
  }

  show(drawing: Drawing): void {
    const { rows, cols } = drawing.board();
    this.rows.value = String(rows);
    this.cols.value = String(cols);
    const cases = drawing instanceof KnightDrawing ? drawing : undefined;
    const layout = `${drawing.format} ${cases?.cases.length}`;
    if (layout !== this.layout) this.build(drawing, cases?.cases.length ?? 1);
    this.layout = layout;
    const picker = this.element.querySelector<HTMLSelectElement>('[data-role="case"]');
    if (picker) picker.selectedIndex = cases?.picked ?? 0;
  }

  private build(drawing: Drawing, cases: number): void {
    this.format = drawing.format;
    if (!drawing.tools.includes(this.tool)) this.tool = drawing.tools[0] ?? "wall";
    const buttons = drawing.tools.map((tool) => {
      const pressed = String(tool === this.tool);
      const button = element(
        "button",
        { type: "button", "data-tool": tool, "aria-pressed": pressed },
        this.nameOf(tool),
      );
      button.addEventListener("click", () => {
        this.tool = tool;
        for (const each of buttons) each.setAttribute("aria-pressed", String(each === button));
      });
      return button;
    });
    const parts: HTMLElement[] = [
      element("div", { class: "steps-choice", role: "group", "aria-label": t("tools") }, ...buttons),
    ];
    if (drawing.tools.includes("key")) parts.push(this.letters);
    if (cases > 1) parts.push(this.casePicker(cases));

    const [least, most] = drawing.sides;
    for (const field of [this.rows, this.cols]) Object.assign(field, { min: least, max: most });
    const label = (words: Words, field: HTMLElement): HTMLElement =>
      element("label", {}, t(words), " ", field);
    if (drawing.format === "knight") parts.push(label("side", this.rows));
    else if (least < most) parts.push(label("rows", this.rows), label("cols", this.cols));

    const random = element("button", { type: "button", "data-action": "random" }, t("random"));
    random.addEventListener("click", () => this.edit((edited) => edited.randomize()));
    this.element.replaceChildren(...parts, random);
  }

  private casePicker(cases: number): HTMLElement {
    const options = Array.from({ length: cases }, (_, i) => new Option(t("case", { number: i + 1 })));
    const picker = element("select", { "aria-label": t("cases"), "data-role": "case" }, ...options);
    picker.addEventListener("change", () =>
      this.edit((drawing) => {
        if (drawing instanceof KnightDrawing) drawing.picked = picker.selectedIndex;
      }),
    );
    return picker;
  }

  private resize(drawing: Drawing): void {
    const [least, most] = drawing.sides;
    const { rows, cols } = drawing.board();
    const within = ({ value, valueAsNumber }: HTMLInputElement, old: number): number =>
      value === "" || valueAsNumber === old
        ? old
        : Math.max(least, Math.min(Math.round(valueAsNumber), most));
    drawing.resize(within(this.rows, rows), within(this.cols, cols));
    this.show(drawing);
  }
}
