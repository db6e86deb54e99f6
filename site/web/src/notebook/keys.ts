// Jupyter's keys, as far as they apply.

/** While the entry as a whole has the focus. Keys go by place, so they work with a Korean layout too. */
const selectedKeys = {
  Enter: "edit",
  Tab: "leave",
  ArrowUp: "select-previous",
  KeyK: "select-previous",
  ArrowDown: "select-next",
  KeyJ: "select-next",
  KeyA: "insert-above",
  KeyB: "insert-cell",
  KeyM: "insert-note",
  KeyC: "duplicate",
  KeyZ: "undo-remove",
} as const;

export type Command =
  | (typeof selectedKeys)[keyof typeof selectedKeys]
  | "run"
  | "run-next"
  | "run-insert"
  | "select"
  | "move-up"
  | "move-down"
  | "remove";

/** `lastKey` is the code of the key before, if that did nothing. */
export function commandOf(event: KeyboardEvent, selected: boolean, lastKey: string): Command | undefined {
  const { key, code, shiftKey, altKey, target } = event;
  const control = event.ctrlKey || event.metaKey;
  // While an IME composes, the keys are its own. Safari says so only by key code.
  if (event.isComposing || (event.keyCode === 229 && !selected)) return undefined;
  if (key === "Enter" && control) return "run";
  if (key === "Enter" && shiftKey) return "run-next";
  if (key === "Enter" && altKey) return "run-insert";
  // Esc closes a list of completions first.
  if (key === "Escape")
    return (target as Element).matches("textarea, .cm-content:not([aria-controls])") ? "select" : undefined;
  if (!selected) return undefined;
  if (altKey || (control && shiftKey))
    return ({ ArrowUp: "move-up", ArrowDown: "move-down" } as const)[key as "ArrowUp"];
  if (control || shiftKey) return undefined;
  if (key === "Delete" || (code === "KeyD" && lastKey === code && !event.repeat)) return "remove";
  return selectedKeys[code as keyof typeof selectedKeys];
}
