import { find } from "../lib/dom";
import type { Cell } from "./cell";

const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** Run, Stop, Format and Reset, and the cell's data-status. */
export function attachControls(cell: Cell): void {
  const button = (action: "run" | "stop" | "format" | "reset"): HTMLButtonElement => {
    const found = find<HTMLButtonElement>(cell.root, `button[data-action="${action}"]`);
    found.addEventListener("click", () => void cell[action]());
    return found;
  };
  const run = button("run");
  const stop = button("stop");
  button("format");
  button("reset");
  if (isApple) find(cell.root, ".cell-keys kbd").textContent = "⌘";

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
