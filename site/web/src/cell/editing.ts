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

/** Keeps a cell and its editor in step, and returns the function that changes the kind of editor. */
function bind(cell: Cell): (factory: EditorFactory) => void {
  const parent = find(cell.root, '[data-role="editor"]');
  let editor: Editor | undefined;
  let mounted: EditorFactory | undefined;
  let wanted = plain;
  let shown = cell.source;

  // CodeMirror only guesses its height while off screen, which would move the page under the reader.
  const reserveHeight = (): void =>
    parent.style.setProperty("--lines", String(cell.source.split("\n").length));

  const mount = (): void => {
    if (mounted === wanted) return;
    mounted = wanted;
    editor?.destroy();
    parent.replaceChildren();
    shown = cell.source;
    reserveHeight();
    editor = wanted({
      parent,
      value: shown,
      label: t("code", { id: cell.id }),
      describedBy: find(cell.root, ".cell-keys").id,
      onChange(value) {
        shown = value;
        cell.setSource(value);
      },
    });
    editor.setMarks(cell.marks);
  };

  cell.on("source", (source) => {
    reserveHeight();
    if (source !== shown) editor?.setValue(source);
  });
  cell.on("marks", (marks) => editor?.setMarks(marks));
  cell.on("reveal", ({ line, column }) => editor?.focusAt(line, column));

  // An editor is never swapped under a reader who is typing in it.
  const mountWhenFree = (): void => {
    if (!editor || !parent.contains(document.activeElement)) mount();
  };
  parent.addEventListener("focusout", () => setTimeout(() => editor && mountWhenFree()));
  return (factory) => {
    wanted = factory;
    mountWhenFree();
  };
}

/** Gives every cell CodeMirror, or the plain editor when that is missing, late or not wanted. */
export function attachEditing(cells: readonly Cell[]): void {
  if (cells.length === 0) return;
  const switches = cells.map(bind);
  let loading: Promise<void> | undefined;

  const mountAll = (): void => {
    const factory = settings.current.plainEditor ? plain : (window.mazebookEditor ?? plain);
    for (const use of switches) use(factory);
  };
  const choose = (): void => {
    if (!settings.current.plainEditor && !loading) {
      loading = loadScript("assets/editor.js").then(mountAll, mountAll);
      setTimeout(mountAll, patienceMillis);
    } else {
      mountAll();
    }
  };
  settings.on("change", choose);
  choose();
}
