// The entry of assets/editor.js.
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  insertTab,
  isolateHistory,
} from "@codemirror/commands";
import { goLanguage } from "@codemirror/lang-go";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { type Editor, type EditorOptions, type LineMark, offsetOf } from "./editor";
import * as shared from "./shared";

Object.assign(window, { mazebookCodeMirror: shared });

// The builder gives listings the same classes, so a cell looks alike before and after this loads.
const highlighter = tagHighlighter([
  { tag: tags.keyword, class: "tok-keyword" },
  { tag: tags.typeName, class: "tok-type" },
  { tag: [tags.string, tags.character], class: "tok-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "tok-number" },
  { tag: tags.comment, class: "tok-comment" },
]);

function decorate(doc: Text, marks: readonly LineMark[]): DecorationSet {
  const ranges = marks
    .filter(({ line }) => line >= 1 && line <= doc.lines)
    .map(({ line, kind, title }) =>
      Decoration.line({ class: `mark-${kind}`, attributes: title ? { title } : {} }).range(
        doc.line(line).from,
      ),
    );
  return Decoration.set(ranges, true);
}

const replaceMarks = StateEffect.define<readonly LineMark[]>();

const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, transaction) {
    const effect = transaction.effects.find((candidate) => candidate.is(replaceMarks));
    return effect ? decorate(transaction.newDoc, effect.value) : marks.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The one change from before to after that leaves their common ends, and a cursor there, alone. */
function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

window.mazebookEditor = (options: EditorOptions): Editor => {
  const view = new EditorView({
    parent: options.parent,
    doc: options.value,
    extensions: [
      goLanguage,
      syntaxHighlighting(highlighter),
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      indentUnit.of("\t"),
      indentOnInput(),
      bracketMatching(),
      markedLines,
      // CodeMirror itself lets Tab leave after Escape.
      keymap.of([...defaultKeymap, ...historyKeymap, { key: "Tab", run: insertTab, shift: indentLess }]),
      EditorView.contentAttributes.of({
        "aria-label": options.label,
        "aria-describedby": options.describedBy,
        tabindex: "0",
      }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) options.onChange(update.state.doc.toString());
      }),
    ],
  });
  let help: ReturnType<NonNullable<Window["mazebookAssist"]>> | undefined;
  const addHelp = async (): Promise<void> => {
    const { assistant } = options;
    if (help || !assistant) return;
    await assistant.load();
    // Adding it in the midst of a composition could break that.
    if (help || !window.mazebookAssist || view.compositionStarted || !view.dom.isConnected) return;
    help = window.mazebookAssist(assistant);
    const effects = StateEffect.appendConfig.of([help.extension, EditorState.phrases.of(assistant.phrases)]);
    view.dispatch({ effects });
  };
  for (const type of ["focus", "compositionend"]) view.contentDOM.addEventListener(type, addHelp);
  return {
    recheck: () => help?.recheck(view),
    setValue(value) {
      const changes = difference(view.state.doc.toString(), value);
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
    },
    setMarks: (marks) => view.dispatch({ effects: replaceMarks.of(marks) }),
    focusAt(line, column) {
      const anchor = offsetOf(view.state.doc.toString(), line, column);
      view.focus();
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    },
    destroy: () => view.destroy(),
  };
};
