// The entry of assets/assist.js, which is loaded once the reader enters an editor.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { type Diagnostic, diagnosticCount, linter, nextDiagnostic } from "@codemirror/lint";
import { type Extension, Prec, StateEffect } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { type Assistant, offsetOf } from "./editor";

declare global {
  interface Window {
    mazebookAssist?: (assistant: Assistant) => { extension: Extension; recheck(view: EditorView): void };
  }
}

const word = /[\p{L}\p{N}_]*$/u;
const stale = StateEffect.define<null>();
const pauseMillis = 500;

async function complete(assistant: Assistant, context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit, view } = context;
  const line = state.doc.lineAt(pos);
  const before = line.text.slice(0, pos - line.from);
  const typed = word.exec(before)?.[0] ?? "";
  // Android composes every word, so only a syllable that is being built has to be left alone.
  if (view?.composing && /\P{ASCII}/u.test(typed)) return null;
  if (!explicit && (/^\d/.test(typed) || (typed === "" && !/[\p{L}\p{N}_)\]]\.$/u.test(before)))) return null;
  const abandoned = new AbortController();
  context.addEventListener("abort", () => abandoned.abort(), { onDocChange: true });
  const items = await assistant.complete(
    state.doc.toString(),
    { line: line.number, column: [...before].length + 1 },
    abandoned.signal,
  );
  const options = items.map(({ label, detail }, i) => ({
    label,
    detail: detail.replace(/^func(?=[([])/, ""),
    boost: -i / items.length,
  }));
  // After a whole name, Enter is for a new line.
  const fit = (text: string): CompletionResult | null => {
    const fitting = options.filter(({ label }) => label.toLowerCase().startsWith(text.toLowerCase()));
    if (!explicit && fitting.some(({ label }) => label === text)) return null;
    return {
      from: pos - typed.length,
      options: fitting,
      update: (_, from, to, later) => {
        const now = later.state.sliceDoc(from, to);
        return now.startsWith(typed) && word.exec(now)?.[0] === now ? fit(now) : null;
      },
    };
  };
  return fit(typed);
}

/** An underline drawn in the midst of a composition would break it. */
async function afterComposition(view: EditorView): Promise<void> {
  while (view.compositionStarted && view.hasFocus) await new Promise((later) => setTimeout(later, 100));
}

async function check(assistant: Assistant, view: EditorView): Promise<Diagnostic[]> {
  const source = view.state.doc.toString();
  const problems = await assistant.check(source);
  await afterComposition(view);
  return problems.map(({ line, column, message, hint }) => {
    const start = offsetOf(source, line, column);
    const [token = ""] = /^(?:[\p{L}\p{N}_.]+|"[^"\n]*"?|\S+)/u.exec(source.slice(start)) ?? [];
    // What is missing at a line's end is marked on the character before.
    const from = token === "" && column > 1 ? start - 1 : start;
    return {
      from,
      to: start + token.length,
      // A name that was just declared is not used yet.
      severity: message.includes("and not used") ? "warning" : "error",
      message,
      renderMessage() {
        const box = document.createElement("div");
        box.append(Object.assign(document.createElement("samp"), { lang: "en", textContent: message }));
        if (hint) box.append(Object.assign(document.createElement("p"), { textContent: hint }));
        return box;
      },
    };
  });
}

window.mazebookAssist = (assistant) => ({
  extension: [
    autocompletion({
      override: [(context) => complete(assistant, context)],
      activateOnTypingDelay: 30,
      icons: false,
    }),
    linter((view) => check(assistant, view), {
      delay: pauseMillis,
      needsRefresh: ({ transactions }) =>
        transactions.some(({ effects }) => effects.some((e) => e.is(stale))),
    }),
    Prec.high(
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "F8", run: nextDiagnostic },
      ]),
    ),
  ],
  recheck(view) {
    if (!view.hasFocus && diagnosticCount(view.state) > 0) view.dispatch({ effects: stale.of(null) });
  },
});
