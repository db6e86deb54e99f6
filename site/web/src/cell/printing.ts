import { element, find } from "../lib/dom";
import type { Cell } from "./cell";

/** Editors clip long lines on paper, so a cell prints as a listing. Attach this before its editor. */
export function attachPrinting(cell: Cell): void {
  const editor = find(cell.root, '[data-role="editor"]');
  const highlighted = find(editor, "pre");
  const copy = element("div", { class: "cell-printed" });

  const print = (): void => {
    const lines = cell.source.split("\n").map((line) => element("span", { class: "line" }, `${line}\n`));
    const edited = cell.source !== cell.spec.source || cell.source === "";
    copy.replaceChildren(
      edited ? element("pre", {}, element("code", {}, ...lines)) : highlighted.cloneNode(true),
    );
    editor.before(copy);
    addEventListener("afterprint", () => copy.remove(), { once: true });
  };
  addEventListener("beforeprint", print);
  cell.on("dispose", () => removeEventListener("beforeprint", print));
}
