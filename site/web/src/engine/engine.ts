// The JSON of /api/v1, and what a cell needs from whatever runs its code.
import type { Lang } from "../lib/page";
import type { JudgeProgress, JudgeRequest, JudgeResult } from "./judge";
import type { Trace } from "./trace";

export type Status =
  "ok" | "compile_error" | "unsupported" | "runtime_error" | "time_limit" | "memory_limit" | "output_limit";

export interface RunRequest {
  source: string;
  stdin: string;
  uses: { id: string; source: string }[];
  lang: Lang;
  trace?: boolean;
}

export interface Diagnostic {
  /** A used cell's id; absent for the request's own source. */
  cell?: string;
  /** From 1, columns in code points; 0 when the message has no place. */
  line: number;
  column: number;
  message: string;
  hint?: string;
}

export interface RunResult {
  status: Status;
  stdout: string;
  stderr: string;
  exitCode: number;
  diagnostics: Diagnostic[];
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
}
