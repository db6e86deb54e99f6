// The page's script leaves src/core.ts here for this bundle.
import type * as shared from "../core";

declare global {
  interface Window {
    mazebookCore: typeof shared;
    /** Set by assets/notebook.js on a lesson's page. */
    mazebookAdditions?: (cells: readonly shared.Cell[]) => (action: string, cell?: shared.Cell) => void;
  }
}

export const core = window.mazebookCore;
