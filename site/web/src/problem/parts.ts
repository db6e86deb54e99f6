import { element, textReplacer } from "../lib/dom";
import { translator } from "../lib/translate";
import messages from "./messages.json";

export const t = translator(messages);

export function part(title: string, about: string | Node, ...children: Node[]): HTMLElement {
  const head = element("p", {}, element("b", {}, title), " ", about);
  return element("div", { class: "own-part" }, head, ...children);
}

export interface Field {
  element: HTMLElement;
  area: HTMLTextAreaElement;
  show(text: string): void;
}

/** A labelled text box that grows with its text. */
export function field(role: string, label: string, onType: (text: string) => void): Field {
  const area = element("textarea", {
    "data-role": role,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
  });
  const replace = textReplacer(area);
  area.addEventListener("input", () => onType(area.value));
  return {
    element: element("label", {}, element("span", { class: "pane-name" }, label), area),
    area,
    show(text) {
      replace(text);
      area.rows = Math.min(10, Math.max(2, text.split("\n", 10).length));
    },
  };
}
