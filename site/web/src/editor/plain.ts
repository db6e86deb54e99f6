import { element } from "../lib/dom";
import { type Editor, type EditorOptions, type LineMark, offsetOf } from "./editor";

/** A textarea over a column of line numbers. Tab indents, and Enter keeps the indentation. */
export class PlainEditor implements Editor {
  private readonly lines = element("div", { class: "plain-lines", "aria-hidden": "true" });
  private readonly area: HTMLTextAreaElement;
  private marks: readonly LineMark[] = [];
  private tabLeaves = false;

  constructor(options: EditorOptions) {
    this.area = element("textarea", {
      class: "plain-text",
      "aria-label": options.label,
      "aria-describedby": options.describedBy,
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
    });
    this.area.value = options.value;
    this.area.addEventListener("input", () => {
      this.drawLines();
      options.onChange(this.area.value);
    });
    this.area.addEventListener("keydown", (event) => this.onKey(event));
    this.area.addEventListener("blur", () => {
      this.tabLeaves = false;
    });
    options.parent.append(this.lines, this.area);
    this.drawLines();
  }

  setValue(value: string): void {
    const focused = document.activeElement;
    // Undo needs the focus. Saved work and other tabs bring text unasked, and must not take it.
    if (navigator.userActivation?.isActive) this.area.focus({ preventScroll: true });
    this.replace(0, this.area.value.length, value);
    if (focused === document.body) this.area.blur();
    else if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  setMarks(marks: readonly LineMark[]): void {
    this.marks = marks;
    this.drawLines();
  }

  focusAt(line: number, column: number): void {
    const offset = offsetOf(this.area.value, line, column);
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(offset, offset);
    this.lines.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  destroy(): void {
    this.lines.remove();
    this.area.remove();
  }

  private drawLines(): void {
    const rows = this.area.value.split("\n").map(() => element("span", { class: "line" }));
    for (const { line, kind } of this.marks) rows[line - 1]?.classList.add(`mark-${kind}`);
    this.lines.replaceChildren(...rows);
  }

  private onKey(event: KeyboardEvent): void {
    // While an IME composes, Enter and Tab are its keys. Safari says so only by key code.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Shift" || event.ctrlKey || event.metaKey || event.altKey) return;
    const tabLeaves = this.tabLeaves;
    this.tabLeaves = event.key === "Escape";

    const { value, selectionStart: from, selectionEnd: to } = this.area;
    const lineStart = value.slice(0, from).lastIndexOf("\n") + 1;
    if (event.key === "Enter") {
      const before = value.slice(lineStart, from);
      const deeper = /[{(]\s*$/.test(before) ? "\t" : "";
      this.replace(from, to, `\n${/^[\t ]*/.exec(before)?.[0]}${deeper}`);
    } else if (event.key !== "Tab" || tabLeaves) {
      return;
    } else if (from === to && !event.shiftKey) {
      this.replace(from, to, "\t");
    } else {
      const block = value.slice(lineStart, to);
      const shifted = event.shiftKey ? block.replace(/^\t/gm, "") : block.replace(/^(?=.)/gm, "\t");
      if (shifted !== block) this.replace(lineStart, to, shifted);
      if (from !== to) this.area.setSelectionRange(lineStart, lineStart + shifted.length);
    }
    event.preventDefault();
  }

  private replace(from: number, to: number, text: string): void {
    this.area.setSelectionRange(from, to);
    // execCommand is the only edit that a textarea's undo remembers.
    if (document.activeElement === this.area && document.execCommand("insertText", false, text)) return;
    this.area.setRangeText(text, from, to, "end");
    this.area.dispatchEvent(new Event("input"));
  }
}
