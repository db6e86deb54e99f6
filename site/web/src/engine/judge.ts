// The JSON of /api/v1/judge.
import type { Diagnostic, RunRequest, Status } from "./engine";

export type Verdict = Exclude<Status, "ok"> | "accepted" | "wrong_answer";

/** An input and its right answer. */
export interface Pair {
  name: string;
  stdin: string;
  want: string;
}

export interface JudgeRequest extends Pick<RunRequest, "source" | "uses" | "lang"> {
  problem: string;
  /** A book's own problem, for a judge in the browser. The playground has read them itself. */
  pairs?: Pair[];
}

export interface JudgedCase {
  name: string;
  verdict: Verdict | "skipped";
  millis: number;
}

export interface Counterexample {
  stdin: string;
  want: string;
  got: string;
  stderr?: string;
  /** `#` is a wall, `.` floor, `0` a start and `1` an exit; letters are keys and doors. */
  board?: string[];
  route?: [row: number, col: number][];
}

export interface JudgeResult {
  verdict: Verdict;
  /** False if a case was skipped. */
  complete: boolean;
  total: number;
  /** Ends with the first that failed. */
  cases: JudgedCase[];
  diagnostics: Diagnostic[];
  counterexample?: Counterexample;
  hint?: string;
}

export interface JudgeProgress {
  stage: "cases" | "search" | "hint";
  done: number;
  /** 0 when it is not known. */
  total: number;
  case?: JudgedCase;
}
