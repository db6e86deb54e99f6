import type { Completion, Diagnostic } from "../engine/wire";

/** Where an editor gets completions and errors from. Nothing here rejects. */
export interface Assistant {
  /** CodeMirror's own words, in the page's language. */
  phrases: Record<string, string>;
  /** Tries to load assets/assist.js. */
  load(): Promise<void>;
  check(source: string): Promise<Diagnostic[]>;
  complete(
    source: string,
    cursor: { line: number; column: number },
    signal: AbortSignal,
  ): Promise<Completion[]>;
}

/** A line to set apart. It gets the class `mark-KIND`, which its feature styles. */
export interface LineMark {
  line: number;
  kind: string;
  title?: string;
}

export interface EditorOptions {
  parent: HTMLElement;
  value: string;
  label: string;
  /** The id of the element that explains the keys. */
  describedBy: string;
  assistant?: Assistant;
  onChange(value: string): void;
}

/** What a cell needs from CodeMirror or the plain editor. Lines and columns count from 1. */
export interface Editor {
  /** Replaces the text as one step that the reader can undo. */
  setValue(value: string): void;
  /** Replaces all marks. */
  setMarks(marks: readonly LineMark[]): void;
  focusAt(line: number, column: number): void;
  /** Looks again at the errors that it underlines, after a change in another cell. */
  recheck?(): void;
  destroy(): void;
}

export type EditorFactory = (options: EditorOptions) => Editor;

declare global {
  interface Window {
    /** Set by assets/editor.js, unless the book was built without npm. */
    mazebookEditor?: EditorFactory;
  }
}

/** The UTF-16 offset of a place whose column counts code points, kept within the text. */
export function offsetOf(text: string, line: number, column: number): number {
  const lines = text.split("\n").slice(0, Math.max(line, 1));
  const last = [...(lines.pop() ?? "")].slice(0, Math.max(column - 1, 0)).join("");
  return [...lines, last].join("\n").length;
}
