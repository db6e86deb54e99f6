// What a cell needs from whatever runs its code.
import type { Lang } from "../lib/page";
import type { JudgeProgress, JudgeRequest, JudgeResult } from "./judge";
import type { Trace } from "./trace";
import type * as wire from "./wire";
import type { Diagnostic } from "./wire";

export type { Diagnostic, Status } from "./wire";

export interface RunRequest extends wire.RunRequest {
  uses: wire.UsedCell[];
  lang: Lang;
}

export interface RunResult extends Omit<wire.RunResult, "trace" | "engine" | "millis"> {
  trace?: Trace;
  /** Results stored in the page have neither of these. */
  engine?: string;
  millis?: number;
}

export interface FormatResult {
  source: string;
  diagnostics: Diagnostic[];
}

/**
 * A program that fails is a result. An engine rejects only when it could not try, with an Error
 * whose message is for the reader, or when the signal aborts.
 */
export interface Engine {
  run(request: RunRequest, signal: AbortSignal): Promise<RunResult>;
  format(request: Pick<RunRequest, "source" | "lang">): Promise<FormatResult>;
  judge(
    request: JudgeRequest,
    onProgress: (progress: JudgeProgress) => void,
    signal: AbortSignal,
  ): Promise<JudgeResult>;
  /** The request's program as one main.go, or no source and the reasons why. */
  standalone(request: RunRequest): Promise<FormatResult>;
  /** These two run nothing and wait behind no run. */
  check(draft: wire.DraftRequest): Promise<wire.Checked>;
  complete(draft: wire.DraftRequest, signal: AbortSignal): Promise<wire.Completions>;
  /** Reads an input by its shape, for the painter. */
  paint(request: wire.PaintRequest): Promise<wire.Painting>;
  /** Tries a shape on samples, or proposes one from them. */
  shape(request: wire.ShapeRequest): Promise<wire.ShapePreview>;
  /** Renders a reader's Markdown notes as HTML that is safe to show. */
  notes(request: { notes: string[]; lang: Lang }): Promise<{ html: string[] }>;
}
