import cellMessages from "../cell/messages.json";
import { actionButton } from "../lib/dialog";
import { element } from "../lib/dom";
import { translator } from "../lib/translate";
import type { NotebookRecord } from "../model/shelf";
import messages from "./messages.json";

export const t = translator(messages);
export const cellWords = translator(cellMessages);

export const titleOf = ({ title }: Pick<NotebookRecord, "title">): string => title.trim() || t("untitled");

export function newID(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/** A button of a toolbar, which its toolbar styles. */
export function barButton(action: string, label: string): HTMLButtonElement {
  return element("button", { type: "button", "data-action": action }, label);
}

const toast = element("div", { class: "notebook-toast", "data-role": "toast", role: "status" });
document.querySelector("main")?.append(toast);
let fade: number | undefined;

/** Says what just happened. A way to undo it stays for longer, and is also in the list of what was removed. */
export function announce(words: string, undo?: () => void): void {
  const clear = (): void => toast.replaceChildren();
  toast.replaceChildren(element("span", {}, words));
  if (undo) {
    toast.append(
      actionButton("undo", t("undo"), () => {
        clear();
        undo();
      }),
    );
  }
  clearTimeout(fade);
  fade = setTimeout(clear, undo ? 15_000 : 3000);
}
