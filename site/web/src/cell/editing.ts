import { assistantOf } from "../editor/assistant";
import type { Editor, EditorFactory } from "../editor/editor";
import { PlainEditor } from "../editor/plain";
import { find } from "../lib/dom";
import { loadScript } from "../lib/page";
import { translator } from "../lib/translate";
import { settings } from "../settings/settings";
import type { Cell } from "./cell";
import messages from "./messages.json";

const t = translator(messages);
const plain: EditorFactory = (options) => new PlainEditor(options);

/** How long cells stay listings while CodeMirror loads. A first start may spend much longer in npm. */
const patienceMillis = 800;

export function focusEditor(cell: Cell, options: FocusOptions = {}): void {
  cell.setFar(false);
  find(cell.root, '[data-role="editor"] :is(.cm-content, textarea, pre)').focus(options);
}

/** Keeps a cell and its editor in step, and returns the function that changes the kind of editor. */
function bind(cell: Cell): (factory: EditorFactory) => void {
  const parent = find(cell.root, '[data-role="editor"]');
  let editor: Editor | undefined;
  let mounted: EditorFactory | undefined;
  let usual = plain;
  let shown = cell.source;

  // CodeMirror only guesses its height while off screen, which would move the page under the reader.
  const reserveHeight = (): void =>
    parent.style.setProperty("--lines", String(cell.source.split("\n").length));

  const wanted = (): EditorFactory => (cell.far ? plain : usual);
  const mount = (): void => {
    mounted = wanted();
    editor?.destroy();
    parent.replaceChildren();
    shown = cell.source;
    reserveHeight();
    editor = mounted({
      parent,
      value: shown,
      label: t("code", { id: cell.id }),
      describedBy: find(cell.root, ".cell-keys").id,
      assistant: assistantOf(cell),
      onChange(value) {
        shown = value;
        cell.work.typeSource(value);
      },
    });
    editor.setMarks(cell.marks);
  };

  cell.on("source", (source) => {
    reserveHeight();
    if (source !== shown) editor?.setValue(source);
  });
  // A new editor has no history.
  cell.on("swap", () => {
    if (!editor) return;
    const hadFocus = parent.contains(document.activeElement);
    mount();
    if (hadFocus) focusEditor(cell, { preventScroll: true });
  });
  cell.on("dispose", () => {
    editor?.destroy();
    editor = undefined;
  });
  cell.on("program", () => editor?.recheck?.());
  cell.on("marks", (marks) => editor?.setMarks(marks));
  cell.on("reveal", ({ line, column }) => editor?.focusAt(line, column));

  // An editor is never swapped under a reader who is typing in it.
  const mountWhenFree = (): void => {
    if (mounted !== wanted() && (!editor || !parent.contains(document.activeElement))) mount();
  };
  parent.addEventListener("focusout", () => setTimeout(() => editor && mountWhenFree()));
  cell.on("distance", () => editor && mountWhenFree());
  return (factory) => {
    usual = factory;
    mountWhenFree();
  };
}

const switches = new Set<(factory: EditorFactory) => void>();
let loading: Promise<void> | undefined;
/** Undefined while the cells wait for CodeMirror. */
let chosen: EditorFactory | undefined;

function mountAll(): void {
  chosen = settings.current.plainEditor ? plain : (window.mazebookEditor ?? plain);
  for (const use of switches) use(chosen);
}

function choose(): void {
  if (switches.size === 0) return;
  if (settings.current.plainEditor || loading) {
    mountAll();
  } else {
    loading = loadScript("assets/editor.js").then(mountAll, mountAll);
    setTimeout(mountAll, patienceMillis);
  }
}
settings.on("change", choose);

/** Gives a cell CodeMirror, or the plain editor when that is missing, late or not wanted. */
export function attachEditing(cell: Cell): void {
  const use = bind(cell);
  switches.add(use);
  cell.on("dispose", () => switches.delete(use));
  if (switches.size === 1 && (chosen || !loading)) choose();
  else if (chosen) use(chosen);
}
