import type { Brush, Role, Size } from "../engine/wire";
import { actionButton } from "../lib/dialog";
import { element } from "../lib/dom";
import { translator } from "../lib/translate";
import { cellOf, type Drawing, type Tool } from "./drawing";
import type { PaintedInput } from "./input";
import messages from "./messages.json";

export const t = translator(messages);

/** A tool's button: a brush, or a start or a goal that moves. */
interface Choice {
  role: Role;
  brush?: Brush;
}

const order: Role[] = ["wall", "floor", "plain", "start", "goal", "key", "door"];
/** A brush with more letters than this offers the first of them. */
const mostLetters = 128;

function choicesOf(drawing: Drawing): Choice[] {
  const brushes = drawing.grid.block < 0 ? [] : drawing.grid.brushes;
  return order.flatMap((role) => [
    ...brushes.filter((brush) => brush.role === role).map((brush) => ({ role, brush })),
    ...(drawing.canMove(role) ? [{ role }] : []),
  ]);
}

function labelled(words: string, field: HTMLElement): HTMLElement {
  return element("label", {}, words, " ", field);
}

/** A number that was typed, within the field's bounds, or else the one that it had. */
function typedIn({ value, valueAsNumber, min, max }: HTMLInputElement, old: number): number {
  return value === "" ? old : Math.max(Number(min), Math.min(Math.round(valueAsNumber), Number(max)));
}

/** The painter's controls, all of which come from the input's shape. */
export class Toolbox {
  readonly element = element("div", { class: "paint-toolbox" });
  floor = 0;

  private layout = "";
  private choices: Choice[] = [];
  private chosen = 0;
  /** Which of each brush's cells is painted. A key and its door share theirs. */
  private readonly indexes = new Map<string, number>();
  private readonly tools = element("div", { class: "steps-choice", role: "group", "aria-label": t("tools") });
  private readonly value = element("span", { class: "paint-value" });
  private readonly cases = element("select", { "aria-label": t("cases"), "data-role": "case" });
  private readonly floors = element("select", { "aria-label": t("floorPicker"), "data-role": "floor" });
  private readonly sizes = element("span", { class: "paint-group" });
  private readonly random = actionButton("random", t("random"), () =>
    this.input.rewrite({ random: 1 + Math.floor(Math.random() * 2 ** 30) }),
  );
  private readonly undo = actionButton("undo", t("undo"), () => this.input.undo());
  private readonly redo = actionButton("redo", t("redo"), () => this.input.redo());

  constructor(
    private readonly input: PaintedInput,
    onFloor: () => void,
  ) {
    this.cases.addEventListener("change", () => input.pick(this.cases.selectedIndex));
    this.floors.addEventListener("change", () => {
      this.floor = this.floors.selectedIndex;
      onFloor();
    });
    const actions = element("span", { class: "paint-group" }, this.random, this.undo, this.redo);
    this.element.append(this.tools, this.value, this.cases, this.floors, this.sizes, actions);
  }

  get hasTools(): boolean {
    return this.choices.length > 0;
  }

  get tool(): Tool {
    const { role = "floor", brush } = this.choices[this.chosen] ?? {};
    return { role, cell: brush && cellOf(brush, this.indexOf(brush)) };
  }

  /** Names what a tool paints, with its text where the role alone does not tell it. */
  nameOf({ role, cell }: Tool): string {
    const same = this.choices.flatMap(({ brush }) => (brush?.role === role ? [brush] : []));
    const isOnly = role !== "plain" && same.length <= 1 && same[0]?.lo === same[0]?.hi;
    return isOnly || cell === undefined ? this.roleName(role) : `${this.roleName(role)} ${cell}`;
  }

  show(): void {
    const { drawing, painting, picked, canUndo, canRedo, busy } = this.input;
    // A disabled button would drop the keyboard's focus.
    this.undo.setAttribute("aria-disabled", String(!canUndo));
    this.redo.setAttribute("aria-disabled", String(!canRedo));
    const { floors = 1, sizes = [] } = drawing?.grid ?? {};
    const choices = drawing ? choicesOf(drawing) : [];
    const layout = JSON.stringify([
      choices.map(({ role, brush }) => [role, brush?.lo, brush?.hi]),
      drawing?.grid.cost,
      sizes.map(({ axis }) => axis),
    ]);
    if (layout !== this.layout) this.build(choices, sizes);
    this.layout = layout;
    this.random.hidden = choices.length === 0 && !painting?.unread;
    this.floor = Math.min(this.floor, floors - 1);
    fill(this.cases, painting?.grids.length ?? 0, picked, (i) => t("case", { number: i + 1 }));
    fill(this.floors, floors, this.floor, (number) => t("floorNumber", { number }));
    this.sizes.querySelectorAll("input").forEach((field, i) => {
      const { value, least, most } = sizes[i] as Size;
      Object.assign(field, { min: least, max: most });
      // What the reader is typing stays, though an earlier answer has come.
      if (!busy && field.dataset.typing === undefined) field.value = String(value);
    });
  }

  private roleName(role: Role): string {
    return t(role === "plain" && this.input.drawing?.grid.cost ? "cost" : role);
  }

  private indexOf(brush: Brush): number {
    const first = brush.numeric ? Math.max(0, 1 - brush.lo) : 0;
    return Math.min(this.indexes.get(memoryOf(brush)) ?? first, brush.hi - brush.lo);
  }

  private build(choices: Choice[], sizes: Size[]): void {
    const { role } = this.tool;
    this.chosen =
      this.choices.length > 0
        ? Math.max(
            0,
            choices.findIndex((choice) => choice.role === role),
          )
        : 0;
    this.choices = choices;
    this.tools.replaceChildren(
      ...choices.map(({ role, brush }, i) => {
        const button = element("button", { type: "button", "data-tool": role }, this.roleName(role));
        if (brush && brush.lo === brush.hi && !this.input.drawing?.grid.listed)
          button.append(" ", element("code", {}, cellOf(brush, 0)));
        button.addEventListener("click", () => this.choose(i));
        return button;
      }),
    );
    this.tools.hidden = choices.length === 0;
    this.choose(this.chosen);
    this.sizes.replaceChildren(...sizes.map(({ axis }, i) => labelled(t(axis), this.sizeField(axis, i))));
  }

  private choose(chosen: number): void {
    this.chosen = chosen;
    for (const [i, button] of [...this.tools.children].entries())
      button.setAttribute("aria-pressed", String(i === chosen));
    const brush = this.choices[chosen]?.brush;
    this.value.replaceChildren(...(brush && brush.lo < brush.hi ? [this.valueField(brush)] : []));
  }

  /** Picks among the numbers or the letters of a brush. */
  private valueField(brush: Brush): HTMLElement {
    const { lo, hi, numeric } = brush;
    const attributes = { "aria-label": t("value"), "data-role": "value" };
    if (!numeric) {
      const letters = element("select", attributes);
      fill(letters, Math.min(hi - lo + 1, mostLetters), this.indexOf(brush), (i) => cellOf(brush, i));
      letters.addEventListener("change", () => this.indexes.set(memoryOf(brush), letters.selectedIndex));
      return letters;
    }
    const field = element("input", { ...attributes, type: "number", min: String(lo), max: String(hi) });
    const show = (): void => {
      field.value = cellOf(brush, this.indexOf(brush));
    };
    field.addEventListener("input", () =>
      this.indexes.set(memoryOf(brush), typedIn(field, lo + this.indexOf(brush)) - lo),
    );
    field.addEventListener("change", show);
    show();
    return field;
  }

  private sizeField(axis: Size["axis"], i: number): HTMLElement {
    const field = element("input", { type: "number", "data-role": axis });
    field.addEventListener("input", () => field.toggleAttribute("data-typing", true));
    field.addEventListener("change", () => {
      field.toggleAttribute("data-typing", false);
      const value = typedIn(field, this.input.drawing?.grid.sizes[i]?.value ?? 1);
      this.input.rewrite({ size: { axis, value } });
    });
    return field;
  }
}

function memoryOf({ role, lo }: Brush): string {
  return role === "key" || role === "door" ? "key" : `${role} ${lo}`;
}

/** Gives a picker its options, and hides it if there is no choice. */
function fill(picker: HTMLSelectElement, count: number, picked: number, name: (i: number) => string): void {
  if (picker.length !== count)
    picker.replaceChildren(...Array.from({ length: count }, (_, i) => new Option(name(i))));
  picker.selectedIndex = picked;
  picker.hidden = count < 2;
}
