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
  onChange(value: string): void;
}

/** What a cell needs from CodeMirror or the plain editor. Lines and columns count from 1. */
export interface Editor {
  /** Replaces the text as one step that the reader can undo. */
  setValue(value: string): void;
  /** Replaces all marks. */
  setMarks(marks: readonly LineMark[]): void;
  focusAt(line: number, column: number): void;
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
