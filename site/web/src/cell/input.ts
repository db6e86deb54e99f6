import { element, find } from "../lib/dom";
import { translator } from "../lib/translate";
import type { Cell } from "./cell";
import messages from "./messages.json";

const t = translator(messages);

/** The editable input and its sample picker. */
export function attachInput(cell: Cell): void {
  const { samples } = cell.spec;
  const pane = find(cell.root, ".cell-input");
  const area = find<HTMLTextAreaElement>(pane, '[data-role="stdin"]');
  const picker = find<HTMLSelectElement>(pane, '[data-role="sample"]');
  const opener = cell.root.querySelector<HTMLElement>('[data-action="input"]');
  // The reader's own text stays in the picker, so trying a sample never loses it.
  const ownOption = element("option", { value: "own" }, t("ownInput"));
  let ownText = "";

  const open = (): void => {
    pane.hidden = false;
    if (opener) opener.hidden = true;
  };
  const pickedText = (): string => samples[picker.selectedIndex]?.text ?? ownText;
  const show = (stdin: string): void => {
    if (area.value !== stdin) area.value = stdin;
    area.style.setProperty("--lines", String(stdin.split("\n").length));
    if (stdin !== "") open();
    if (pickedText() === stdin) return;
    const index = samples.findIndex(({ text }) => text === stdin);
    if (index < 0) {
      ownText = stdin;
      picker.append(ownOption);
    }
    picker.selectedIndex = index < 0 ? samples.length : index;
  };

  area.readOnly = false;
  area.addEventListener("input", () => cell.setStdin(area.value));
  picker.addEventListener("change", () => cell.setStdin(pickedText()));
  opener?.addEventListener("click", () => {
    open();
    area.focus();
  });
  cell.on("stdin", show);
}
