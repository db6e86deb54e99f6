import { find } from "../lib/dom";
import type { Cell } from "./cell";

const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** Run, Stop, Format and Reset, and the cell's data-status. */
export function attachControls(cell: Cell): void {
  const button = (action: "run" | "stop" | "format"): HTMLButtonElement => {
    const found = find<HTMLButtonElement>(cell.root, `button[data-action="${action}"]`);
    found.addEventListener("click", () => void cell[action]());
    return found;
  };
  const run = button("run");
  const stop = button("stop");
  button("format");
  // The reader's own cells have nothing to go back to.
  cell.root.querySelector('[data-action="reset"]')?.addEventListener("click", () => cell.reset());
  const modifier = find(cell.root, ".cell-keys kbd");
  if (isApple && modifier.textContent === "Ctrl") modifier.textContent = "⌘";

  // Capturing keeps the key from the editor, which has its own use for it.
  cell.root.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) void cell.run();
    },
    { capture: true },
  );

  cell.on("state", (state) => {
    if (state === "idle") delete cell.root.dataset.status;
    else cell.root.dataset.status = state;
    if (state !== "running" && document.activeElement === stop) run.focus();
    stop.disabled = state !== "running";
  });
}
