import { element } from "./dom";
import { lang } from "./page";

/** A button that does one thing. */
export function actionButton(
  action: string,
  label: string,
  act: (event: MouseEvent) => void,
): HTMLButtonElement {
  const button = element("button", { type: "button", class: "plain-button", "data-action": action }, label);
  button.addEventListener("click", act);
  return button;
}

/** Shows a modal dialog, which leaves the page when it closes. */
export function openDialog(role: string, title: string, ...children: Node[]): HTMLDialogElement {
  const close = actionButton("close", { en: "Close", ko: "닫기" }[lang], () => dialog.close());
  const head = element("div", { class: "dialog-head" }, element("h2", {}, title), close);
  const body = element("div", { class: "dialog-body" }, head, ...children);
  const dialog = element("dialog", { "data-role": role, "aria-label": title }, body);
  // The backdrop has the dialog as its target, but so has the dialog's scroll bar.
  dialog.addEventListener("mousedown", ({ target, x, y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
