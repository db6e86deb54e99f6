// The offer to call a solution function, for code that has no main.
import type { Cell } from "../cell/cell";
import { element, find } from "../lib/dom";
import { translator } from "../lib/translate";
import { parametersOf, uncalledSolution } from "../model/solution";
import messages from "./messages.json";

const t = translator(messages);

export function attachCall(cell: Cell): void {
  const words = element("span");
  const button = element("button", { type: "button", "data-action": "call" });
  const bar = element("div", { class: "cell-call", "data-role": "call" }, words, button);
  let offered = "";

  const show = (): void => {
    const { call } = cell.options;
    offered = call ? "" : uncalledSolution(cell.source);
    const name = call || offered;
    if (!name) return void bar.remove();
    if (!bar.isConnected) find(cell.root, '[data-role="notice"]').before(bar);
    const parameters = parametersOf(cell.source, name);
    const signature = `${name}(${parameters ?? "…"})`;
    words.textContent = call
      ? t(parameters === "" ? "callsPlain" : "calls", { signature })
      : t("offer", { name });
    button.textContent = call ? t("stopCalling") : t("call", { name });
  };
  button.addEventListener("click", () => {
    const call = offered;
    cell.work.setOptions({ call });
    if (!call) return;
    const field = find(cell.root, '[data-role="stdin"]');
    if (cell.stdin.trim() !== "" || parametersOf(cell.source, call) === "") return void cell.run();
    if (field.closest("[hidden]")) cell.root.querySelector<HTMLElement>('[data-action="input"]')?.click();
    field.focus();
  });
  cell.on("source", show);
  cell.on("options", show);
  show();
}
