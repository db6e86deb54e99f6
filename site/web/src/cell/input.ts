import { element, find, textReplacer } from "../lib/dom";
import { translator } from "../lib/translate";
import type { Cell } from "./cell";
import messages from "./messages.json";

const t = translator(messages);

/** The editable input and its sample picker. */
export function attachInput(cell: Cell): void {
  const { work, spec } = cell;
  const pane = find(cell.root, ".cell-input");
  const area = find<HTMLTextAreaElement>(pane, '[data-role="stdin"]');
  const picker = find<HTMLSelectElement>(pane, '[data-role="sample"]');
  const opener = cell.root.querySelector<HTMLElement>('[data-action="input"]');
  // The reader's own text stays in the picker, so trying a sample never loses it.
  const ownOption = element("option", { value: "own" }, t("ownInput"));
  const lentOption = element("option", { value: "lent" }, t("lentInput"));
  const replaceText = textReplacer(area);
  let shown: string | undefined;

  const open = (): void => {
    pane.hidden = false;
    if (opener) opener.hidden = true;
    show();
  };
  const offer = (option: HTMLOptionElement, wanted: boolean): void => {
    if (!wanted) option.remove();
    else if (!option.isConnected) picker.append(option);
  };
  const show = (): void => {
    const { stdin, ownInput } = work;
    const index = spec.samples.findIndex(({ text }) => text === stdin);
    if (index !== 0 && pane.hidden) open();
    if (stdin !== shown && !pane.hidden) {
      shown = stdin;
      replaceText(stdin);
      area.style.setProperty("--lines", String(stdin.split("\n").length));
    }
    const isLent = index < 0 && stdin !== ownInput;
    offer(ownOption, ownInput !== undefined);
    offer(lentOption, isLent);
    if (index < 0) picker.value = isLent ? "lent" : "own";
    else if (spec.samples[picker.selectedIndex]?.text !== stdin) picker.selectedIndex = index;
  };

  area.readOnly = false;
  area.addEventListener("input", () => work.typeInput(area.value));
  picker.addEventListener("change", () =>
    work.pickInput(spec.samples[picker.selectedIndex]?.text ?? work.ownInput ?? ""),
  );
  opener?.addEventListener("click", () => {
    open();
    area.focus();
  });
  work.on("change", show);
  show();
}
